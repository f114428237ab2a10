#include <l3d/math/transforms.h>
#include <l3d/raster/opengl/draw_plan.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace l3d::opengl {
namespace {

enum class order_rule {
  as_called,
  any,  ///< The depth buffer decides, but for exact ties.
  far_to_near
};

order_rule rule_for(const draw_batch& batch, bool with_depth_order) {
  if (batch.in_depth_order && with_depth_order) return order_rule::far_to_near;
  return batch.material.blends() || !batch.material.depth_test ? order_rule::as_called : order_rule::any;
}

bool sets_backs_back(const draw_batch& batch) {
  const material& look = batch.material;
  return look.backs_lose_ties && look.cull != culling::back && batch.mesh.data().kind == primitive::triangles;
}

/// Whether a triangle runs clockwise on the screen, even if it passes behind the eye.
bool runs_clockwise(const std::array<homogeneous, 3>& corners) {
  const auto flat = [&](std::size_t i) { return vector{corners[i].x, corners[i].y, corners[i].w}; };
  return dot(flat(0), cross(flat(1), flat(2))) < 0;
}

}  // namespace

void draw_plan::make(const draw_list& list, bool with_depth_order) {
  draws.clear();
  instances.clear();
  sorted_indices.clear();
  is_projective = false;
  const auto rule_of = [&](const draw_call& call) { return rule_for(list.batches[call.batch], with_depth_order); };
  const auto same_rule = [&](const draw_call& a, const draw_call& b) { return rule_of(a) == rule_of(b); };
  for (const auto run : list.calls | std::views::chunk_by(same_rule)) {
    queue_.clear();
    for (const draw_call& call : run) {
      const view_state& view = list.views[list.batches[call.batch].view];
      queue_.push_back({{call.batch, fronts_run_clockwise(view, call.model)}, &call});
    }
    const order_rule rule = rule_of(run.front());
    if (rule == order_rule::any) group_by_state();
    add_in_order(list, rule == order_rule::far_to_near ? coat::solid_parts : coat::whole);
    if (rule == order_rule::far_to_near) add_far_to_near(list);
  }
}

/// Only where it pays, for it may change which of two surfaces at the very same depth is seen.
void draw_plan::group_by_state() {
  constexpr std::ptrdiff_t most_changes = 256;
  const auto changes = std::ranges::count_if(queue_ | std::views::pairwise, [](const auto& pair) {
    return std::get<0>(pair).state != std::get<1>(pair).state;
  });
  if (changes <= most_changes) return;
  std::ranges::stable_sort(
      queue_, {}, [](const queued_call& each) { return 2 * each.state.batch + (each.state.clockwise_fronts ? 1 : 0); });
}

void draw_plan::add_in_order(const draw_list& list, coat drawn) {
  const auto same_state = [](const queued_call& a, const queued_call& b) { return a.state == b.state; };
  for (const auto alike : queue_ | std::views::chunk_by(same_state)) {
    const draw_batch& batch = list.batches[alike.front().state.batch];
    planned_draw draw{.state = alike.front().state,
                      .first_instance = static_cast<std::uint32_t>(instances.size()),
                      .instances = static_cast<std::uint32_t>(alike.size()),
                      .indices = batch.mesh.data().indices.size()};
    for (const queued_call& each : alike) add_instance(list, *each.call);
    if (drawn == coat::solid_parts && !has_solid_parts(batch)) continue;
    draw.state.drawn = drawn;
    if (sets_backs_back(batch)) {
      draws.emplace_back(draw).state.only_backs = true;
      if (batch.material.cull == culling::front) continue;
      draw.state.only_fronts = true;
    }
    draws.push_back(draw);
  }
}

/// The queue's instances are the last that were added.
void draw_plan::add_far_to_near(const draw_list& list) {
  primitives_.clear();
  for (std::uint32_t call = 0; call < queue_.size(); ++call) queue_primitives(list, call);
  std::ranges::stable_sort(primitives_, std::greater{}, &queued_primitive::distance);

  const auto first_instance = static_cast<std::uint32_t>(instances.size() - queue_.size());
  const auto same_draw = [](const queued_primitive& a, const queued_primitive& b) {
    return a.call == b.call && a.is_back == b.is_back;
  };
  for (const auto alike : primitives_ | std::views::chunk_by(same_draw)) {
    planned_draw draw{.state = queue_[alike.front().call].state,
                      .first_instance = first_instance + alike.front().call,
                      .first_index = sorted_indices.size()};
    draw.state.is_sorted = true;
    draw.state.only_backs = alike.front().is_back;
    const mesh_data& data = list.batches[draw.state.batch].mesh.data();
    for (const queued_primitive& each : alike) {
      sorted_indices.append_range(std::span{data.indices}.subspan(each.first_index, std::to_underlying(data.kind)));
    }
    draw.indices = sorted_indices.size() - draw.first_index;
    draws.push_back(draw);
  }
}

/// By their centres. `is_back` is set only for backs that lose ties.
void draw_plan::queue_primitives(const draw_list& list, std::uint32_t call) {
  const auto& [state, queued] = queue_[call];
  const draw_batch& batch = list.batches[state.batch];
  const mesh_data& data = batch.mesh.data();
  const matrix to_clip = list.views[batch.view].projection * list.views[batch.view].view * queued->model;
  const auto size = static_cast<std::uint32_t>(data.kind);
  const bool has_faces = data.kind == primitive::triangles;
  for (std::uint32_t first = 0; first < data.indices.size(); first += size) {
    std::array<homogeneous, 3> corners{};
    double distance = 0;  // Past the near plane, in a unit that the projection sets.
    for (std::uint32_t i = 0; i < size; ++i) {
      corners[i] = to_clip * homogeneous{data.positions[data.indices[first + i]].as_point()};
      distance += (corners[i].z + corners[i].w) / size;
    }
    const bool back = has_faces && runs_clockwise(corners) != state.clockwise_fronts;
    if (!std::isfinite(distance) || (has_faces && batch.material.cull == (back ? culling::back : culling::front)))
      continue;
    const bool loses_ties = back && batch.material.backs_lose_ties;
    primitives_.push_back({loses_ties ? distance / set_back_factor : distance, call, first, loses_ties});
  }
}

void draw_plan::add_instance(const draw_list& list, const draw_call& call) {
  const draw_batch& batch = list.batches[call.batch];
  matrix placed = list.views[batch.view].view * call.model;
  if (const float3 origin = working_origin(batch.mesh); origin != float3{}) {
    placed = placed * translation(origin.as_vector());
  }
  is_projective = is_projective || placed(3, 0) != 0 || placed(3, 1) != 0 || placed(3, 2) != 0 || placed(3, 3) != 1;
  instances.push_back({{row_of(placed, 0), row_of(placed, 1), row_of(placed, 2), row_of(placed, 3)},
                       call.id,
                       batch.material.physical ? mean_scale(call.model) : 1});
}

}  // namespace l3d::opengl
