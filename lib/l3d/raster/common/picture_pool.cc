#include <l3d/raster/common/picture_pool.h>

#include <algorithm>

namespace l3d {

pass_result picture_pool::find(const pass_settings& settings, const draw_list& list) {
  const auto found = std::ranges::find_if(
      entries_, [&](const entry& each) { return each.is_known && suits(each, settings) && each.drawn == list; });
  return found == entries_.end() ? nullptr : mark_used(found).picture;
}

pass_result picture_pool::take(const pass_settings& settings, const draw_list* list) {
  // A map of this frame may be wanted in the next, so it is spared, unless no frame ever seems to end.
  constexpr int most_spared = 32;
  const auto is_idle = [&](const entry& each) { return each.picture.use_count() == 1 && suits(each, settings); };
  const bool spares_none = std::ranges::count_if(entries_, is_idle) > most_spared;
  auto found = std::ranges::find_if(entries_, [&](const entry& each) {
    return is_idle(each) && (spares_none || !each.is_known || each.frame < frame_);
  });
  if (found == entries_.end()) {
    found = entries_.insert(
        found, {std::make_shared<pass_picture>(settings.width, settings.height), settings.kind == pass_kind::nearness});
  }
  entry& taken = mark_used(found);
  taken.is_known = list != nullptr;
  const draw_list nothing;
  taken.drawn = list != nullptr ? *list : nothing;
  return taken.picture;
}

void picture_pool::next_frame() {
  constexpr int frames_kept = 8;
  ++frame_;
  std::erase_if(entries_, [this](const entry& each) { return each.frame + frames_kept < frame_; });
}

bool picture_pool::suits(const entry& candidate, const pass_settings& settings) {
  return candidate.picture->bounds() == rectangle{0, 0, settings.width, settings.height} &&
         candidate.is_shadow_map == (settings.kind == pass_kind::nearness);
}

picture_pool::entry& picture_pool::mark_used(std::vector<entry>::iterator used) {
  std::rotate(used, used + 1, entries_.end());
  entries_.back().frame = frame_;
  return entries_.back();
}

}  // namespace l3d
