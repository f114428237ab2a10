#include <l3d/error.h>
#include <l3d/scene/paths.h>
#include <l3d/scene/sectors.h>
#include <l3d/spatial/bvh.h>

#include <algorithm>
#include <cctype>
#include <format>

namespace l3d {
namespace {

bool is_named(const node& candidate, std::string_view kind) {
  return std::ranges::starts_with(candidate.name(), kind, {}, [](unsigned char c) { return std::tolower(c); });
}

bool is_sector(const node& candidate) { return is_named(candidate, "sector"); }
bool is_portal(const node& candidate) { return is_named(candidate, "portal"); }

class level_sorter {
 public:
  std::shared_ptr<sector_group> sorted(node& level) && {
    constexpr std::uint64_t most_objects = 10'000'000;
    if (level.counts().objects > most_objects) throw error{std::format("sectors: over {} objects", most_objects)};
    sort(level, {}, *group_);
    if (sectors_.empty()) throw error{"sectors: no node's name starts with \"sector\""};
    const bvh tree{sectors_.size(), [this](std::size_t i) { return sectors_[i]->bounds(); }};
    for (const opening& each : openings_) join(each, tree);
    return std::move(group_);
  }

 private:
  struct opening {
    std::string name;
    std::vector<point> corners;
  };

  /// Opens groups only as far as there are sectors or portals in them.
  void sort(node& at, const matrix& parent_to_level, group_node& home) {
    if (at.counts().objects + at.counts().lights + at.counts().cameras + at.counts().animated == 0 && !is_portal(at))
      return;
    if (is_portal(at)) return add_corners(at, parent_to_level, openings_.emplace_back(at.name()).corners);
    if (is_sector(at) && &home == group_.get()) {
      group_node& sector = home.add_group();
      sector.set_name(at.name());
      sectors_.push_back(&sector);
      return sort(at, parent_to_level, sector);
    }
    const auto matters = [&](const node& each) {
      return is_portal(each) || (&home == group_.get() && is_sector(each));
    };
    if (find_path(at, matters).empty()) {
      (parent_to_level == matrix{} ? home : home.add_transform(parent_to_level)).add(at);
      return;
    }
    for (const auto& child : at.as_group()->children()) sort(*child, placement_of(at, parent_to_level), home);
  }

  static void add_corners(const node& at, const matrix& parent_to_level, std::vector<point>& corners) {
    if (const group_node* group = at.as_group()) {
      for (const auto& child : group->children()) {
        if (child->counts().triangles > 0) add_corners(*child, placement_of(at, parent_to_level), corners);
      }
    } else if (at.kind() == node_kind::object) {
      constexpr std::size_t few = 8;
      const shape& form = static_cast<const object_node&>(at).shape();
      const std::vector<float3>& positions = form.standard_mesh().data().positions;
      const auto add = [&](const point& p) { corners.push_back(parent_to_level * p); };
      if (positions.size() <= few) std::ranges::for_each(positions, add, &float3::as_point);
      if (positions.size() > few) std::ranges::for_each(form.bounds().corners(), add);
    }
  }

  void join(const opening& way, const bvh& tree) {
    if (way.corners.size() < 3) throw error{std::format("sectors: \"{}\" has no triangles", way.name)};
    const box around = box_around(way.corners);
    const box middle = grown({around.center(), around.center()}, length(around.size()) / 10);
    std::vector<const node*> joined;
    tree.trace(beam::standing_in(middle), [&](std::size_t i) { joined.push_back(sectors_[i]); });
    if (joined.empty()) throw error{std::format("sectors: \"{}\" lies at no sector", way.name)};
    if (joined.size() == 1) group_->open_to_outside(*joined.front(), way.corners);
    for (std::size_t i = 1; i < joined.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) group_->join(*joined[i], *joined[j], way.corners);
    }
  }

  std::shared_ptr<sector_group> group_ = std::make_shared<sector_group>();
  std::vector<const node*> sectors_;
  std::vector<opening> openings_;
};

}  // namespace

std::shared_ptr<sector_group> sectors_of(node& level) { return level_sorter{}.sorted(level); }

}  // namespace l3d
