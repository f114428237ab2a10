#include <l3d/io/finish/rehearsal.h>
#include <l3d/io/import/text.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <charconv>
#include <format>

namespace l3d::io {

const clip& choose_clip(std::span<const clip> clips, std::string_view name_or_number) {
  if (clips.empty()) throw error{"it has no animation"};
  if (const auto named = std::ranges::find(clips, name_or_number, &clip::name); named != clips.end()) return *named;
  std::size_t number = clips.size();
  const char *start = std::to_address(name_or_number.begin()), *end = std::to_address(name_or_number.end());
  if (std::from_chars(start, end, number).ptr == end && number < clips.size()) return clips[number];

  std::string names;
  for (const clip& each : clips) names += (names.empty() ? "" : ", ") + each.name();
  throw error{std::format("it has no animation {}; from 0 to {}, they are: {}", in_quotes(name_or_number),
                          clips.size() - 1, names)};
}

rehearsal::rehearsal(const actor& original, const clip& movement) : stand_in_{actor::copy_of(original)} {
  stand_in_->player().play(movement, {.loop = false});
}

box rehearsal::bounds_under(const matrix& m) const {
  constexpr double poses_per_second = 30, most_poses = 300, most_work = 20e6, work_per_object = 100;
  const clip& movement = *stand_in_->player().current();
  const node_counts& counts = stand_in_->counts();
  const double work = static_cast<double>(counts.triangles + counts.lines + counts.points) +
                      static_cast<double>(counts.objects) * work_per_object;
  const double wanted = std::min({movement.duration().count() * poses_per_second, most_poses, most_work / (work + 1)});
  const int steps = std::max(static_cast<int>(wanted), 8);

  transform_node placed{m};
  placed.add(stand_in_);
  box all;
  for (int step = 0; step <= steps; ++step) {
    stand_in_->player().seek(movement.start() + movement.duration() * step / steps);
    all.include(tight_bounds(placed));
  }
  return all;
}

}  // namespace l3d::io
