#include <l3d/raster/common/draw_recorder.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace l3d {
namespace {

void add_shoulder_light(view_state& state) {
  // A left-handed projection looks along +z.
  const matrix& projection = state.projection;
  const double forward = (projection(3, 2) != 0 ? projection(3, 2) : projection(2, 2)) < 0 ? -1 : 1;
  state.lights.emplace_back(ambient_light{});
  state.lights.emplace_back(directional_light{.direction = {0.35, -0.5, 0.8 * forward}, .color = {0.8, 0.8, 0.8}});
}

void move_to_view_space(view_state& state) {
  for (light& source : state.lights) source = state.view * source;
  for (plane& cut : state.clip_planes) cut = state.view * cut;
  if (state.shadows.empty()) return;
  const matrix to_world = inverse(state.view).value_or(matrix{});
  for (shadow_map& map : state.shadows) {
    map.to_map = map.to_map * to_world;
    map.lift = transposed(to_world) * map.lift;
  }
}

/// Lets go of the pictures, and keeps the memory.
void reset(view_state& state) {
  const view_state first;
  state = first;
}

bool same_texels(const texture& a, const texture& b) { return a.levels().data() == b.levels().data(); }

/// Ten bits from what most often tells one batch from another.
std::size_t batch_hash(const mesh& shape, const material& look) {
  auto hash = reinterpret_cast<std::uint64_t>(&shape.bounds()) +
              3 * reinterpret_cast<std::uint64_t>(look.texture.levels().data());
  for (const float part : {look.diffuse.r, look.diffuse.g, look.diffuse.b, look.opacity}) {
    hash = hash * 31 + std::bit_cast<std::uint32_t>(part);
  }
  return hash * 0x9e3779b97f4a7c15 >> 54;
}

}  // namespace

view_state& draw_recorder::changed_state() {
  state_changed_ = true;
  return state_;
}

void draw_recorder::record(const mesh& shape, const matrix& model, const material& look, std::uint32_t id,
                           const rectangle& area) {
  if (shape.rest().data().indices.empty()) return;
  if (state_.viewport != area) changed_state().viewport = area;
  if (state_changed_) begin_view();
  const request& known = request_for(shape, look);
  for (std::uint32_t batch = known.first_batch; batch < known.end_of_batches; ++batch) {
    list.calls.push_back({model, batch, id});
  }
}

bool draw_recorder::is_full() const {
  constexpr std::size_t most_calls = 1 << 16;
  return list.calls.size() >= most_calls && !list.batches[list.calls.back().batch].in_depth_order;
}

void draw_recorder::forget_draws() {
  for (view_state& view : list.views) reset(spare_views_.emplace_back(std::move(view)));
  list.views.clear();
  list.batches.clear();
  list.calls.clear();
  list.clear_color.reset();
  requests_.clear();
  state_changed_ = true;
}

void draw_recorder::forget_settings() {
  reset(changed_state());
  viewport.reset();
}

void draw_recorder::begin_view() {
  view_state& added = list.views.emplace_back();
  if (!spare_views_.empty()) {
    added = std::move(spare_views_.back());
    spare_views_.pop_back();
  }
  added = state_;
  move_to_view_space(added);
  added.lights_stand_in = added.lights.empty() && added.environment;
  if (added.lights.empty()) add_shoulder_light(added);
  if (added.fog) added.fog->start = std::min(added.fog->start, added.fog->end);
  requests_.clear();
  state_changed_ = false;
}

const draw_recorder::request& draw_recorder::request_for(const mesh& shape, const material& look) {
  const auto matches = [&](const request& known) {
    return known.shape == shape && known.look == look && same_texels(known.colors, look.texture) &&
           same_texels(known.light_map, look.light_map);
  };
  std::uint32_t& recent = recent_requests_[batch_hash(shape, look)];
  if (recent < requests_.size() && matches(requests_[recent])) return requests_[recent];

  require_valid(look);
  const auto first_batch = static_cast<std::uint32_t>(list.batches.size());
  is_shadow_map ? plain_.add_caster(shape, look, list) : plain_.add(shape, look, list);
  recent = static_cast<std::uint32_t>(requests_.size());
  return requests_.emplace_back(shape, look, look.texture.snapshot(), look.light_map.snapshot(), first_batch,
                                static_cast<std::uint32_t>(list.batches.size()));
}

}  // namespace l3d
