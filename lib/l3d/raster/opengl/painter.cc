#include <l3d/error.h>
#include <l3d/raster/opengl/cube_faces.h>
#include <l3d/raster/opengl/painter.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace l3d::opengl {
namespace {

GLenum mode_for(primitive kind) {
  return kind == primitive::triangles ? GL_TRIANGLES : kind == primitive::lines ? GL_LINES : GL_POINTS;
}

bool has_range(const light& source) {
  if (const auto* lamp = std::get_if<point_light>(&source)) return lamp->range > 0;
  const auto* lamp = std::get_if<spot_light>(&source);
  return lamp != nullptr && lamp->range > 0;
}

texel_form form_for(const material& look) {
  if (is_in_light(look)) return texel_form::light;
  return look.blends() && !look.shader ? texel_form::rough : texel_form::exact;
}

void set_faces(const draw_batch& batch, const draw_state& state) {
  const culling cull = state.only_backs ? culling::front : state.only_fronts ? culling::back : batch.material.cull;
  enable_if(cull != culling::none, GL_CULL_FACE);
  glCullFace(cull == culling::front ? GL_FRONT : GL_BACK);
  glFrontFace(state.clockwise_fronts ? GL_CCW : GL_CW);  // The picture is upside down to OpenGL.

  // A unit is the last of the 23 bits of a float's fraction.
  constexpr float units = (1 - set_back_factor) * 0x1p23F;
  const float set_back = state.only_backs ? back_face_set_back : batch.set_back;
  enable_if(set_back > 0, GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-set_back, -units);
  glLineWidth(batch.material.line_width);
  glPointSize(batch.material.point_size);
}

void set_writes(const draw_batch& batch, coat drawn) {
  const material& look = batch.material;
  const bool paints = !batch.depth_only && drawn == coat::whole;
  const bool is_solid = look.depth_test && (!look.blends() || drawn == coat::solid_parts);
  enable_if(look.depth_test, GL_DEPTH_TEST);
  glDepthMask(is_solid);
  glColorMaski(0, paints, paints, paints, paints);
  glColorMaski(1, is_solid, is_solid, is_solid, is_solid);
  enable_if(paints && look.blends(), GL_BLEND);
  if (look.alpha == alpha_mode::add) {
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
  } else {
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
}

}  // namespace

void painter::draw(const draw_list& list, const rectangle& picture, const rectangle& area, bool with_depth_order) {
  programs_.forget_if_many();
  meshes_.forget_dead();
  textures_.forget_dead();
  if (list.calls.empty()) return;

  plan_.make(list, with_depth_order);
  meshes_.set_streams(plan_.instances, plan_.sorted_indices);
  uniforms_.clear();
  views_.clear();
  batches_.clear();
  for (const view_state& view : list.views) views_.push_back(prepare(view, picture, area));
  for (const draw_batch& batch : list.batches) {
    const view_state& view = list.views[batch.view];
    prepared_batch& prepared = batches_.emplace_back(uniforms_.add_batch(batch, view));
    if (batch.material.physical) prepared.physical = uniforms_.add_physical(*batch.material.physical, view);
  }
  uniforms_.upload();

  const draw_state* current = nullptr;
  for (const planned_draw& next : plan_.draws) {
    const draw_batch& batch = list.batches[next.state.batch];
    if (current == nullptr || list.batches[current->batch].view != batch.view) {
      use_view(list.views[batch.view], views_[batch.view]);
    }
    if (current == nullptr || *current != next.state) use_batch(list, next.state);
    current = &next.state;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
    const auto* first_index = reinterpret_cast<const void*>(next.first_index * sizeof(std::uint32_t));
    glDrawElementsInstancedBaseInstance(mode_for(batch.mesh.data().kind), static_cast<GLsizei>(next.indices),
                                        GL_UNSIGNED_INT, first_index, static_cast<GLsizei>(next.instances),
                                        next.first_instance);
  }
}

painter::prepared_view painter::prepare(const view_state& view, const rectangle& picture, const rectangle& area) {
  prepared_view prepared{.scissor = intersection(view.viewport, area)};
  for (const auto& [index, source] : std::views::enumerate(view.lights)) {
    if (std::holds_alternative<ambient_light>(source)) continue;
    prepared.lamps.push_back({static_cast<std::uint32_t>(index), static_cast<int>(source.index()), has_range(source)});
  }
  room_for_maps_.resize(std::max(room_for_maps_.size(), view.lights.size()));
  std::vector<placed_map> maps;
  for (lamp_slot& lamp : prepared.lamps) maps.append_range(place_maps(view, lamp, prepared));
  if (view.reflection) prepared.reflection = pictures_.colors_of(*view.reflection);
  prepared.uniforms = uniforms_.add_view(view, picture, prepared.lamps, maps);
  return prepared;
}

std::vector<placed_map> painter::place_maps(const view_state& view, lamp_slot& lamp, prepared_view& prepared) {
  const auto maps = std::ranges::equal_range(view.shadows, lamp.light, {}, &shadow_map::light);
  if (maps.empty()) return {};
  const auto count = static_cast<int>(maps.size());
  lamp.is_cube = std::ranges::all_of(maps, [&](const shadow_map& map) { return cube_face_of(map, view).has_value(); });
  if (!lamp.is_cube) room_for_maps_[lamp.light] = std::max(room_for_maps_[lamp.light], count);
  lamp.maps = lamp.is_cube ? faces_of_cube : room_for_maps_[lamp.light];

  const shadow_layer first = pictures_.layer_of(*maps.front().picture);
  std::vector<const shadow_layer::array*>& arrays = prepared.shadow_arrays;
  lamp.shadow_array = static_cast<int>(std::ranges::find(arrays, first.in) - arrays.begin());
  if (lamp.shadow_array == std::ssize(arrays)) arrays.push_back(first.in);

  // Backward, so that of two maps for one face the first is kept.
  std::vector<placed_map> placed(lamp.maps, {nullptr, first});
  for (int i = count - 1; i >= 0; --i) {
    const shadow_layer layer = pictures_.layer_of(*maps[i].picture);
    if (layer.in != first.in)
      throw error{"the opengl rasterizer needs all the shadow maps of a light to be of one size"};
    placed[lamp.is_cube ? cube_face_of(maps[i], view).value_or(i) : i] = {&maps[i], layer};
  }
  return placed;
}

void painter::use_view(const view_state& view, const prepared_view& prepared) const {
  set_scissor(prepared.scissor);
  for (GLenum cut = 0; cut < most_clip_planes; ++cut) enable_if(cut < view.clip_planes.size(), GL_CLIP_DISTANCE0 + cut);
  glBindTextureUnit(reflection_unit, prepared.reflection);
  GLuint unit = first_shadow_unit;
  for (const shadow_layer::array* each : prepared.shadow_arrays) glBindTextureUnit(unit++, each->texture);
}

void painter::use_batch(const draw_list& list, const draw_state& state) {
  const draw_batch& batch = list.batches[state.batch];
  const material& look = batch.material;
  const prepared_view& view = views_[batch.view];
  GLuint& program = batches_[state.batch].programs[std::to_underlying(state.drawn)];
  if (program == 0) {
    const list_traits traits{list.samples, list.keep_ids, plan_.is_projective};
    program = programs_.program_for({batch, list.views[batch.view], view.lamps, traits, state.drawn});
  }
  glUseProgram(program);
  uniforms_.bind(uniform_blocks::view_binding, view.uniforms);
  uniforms_.bind(uniform_blocks::batch_binding, batches_[state.batch].uniforms);
  meshes_.bind(batch.mesh, state.is_sorted);
  if (look.texture) textures_.bind(material_unit, look.texture, look.sampler, form_for(look));
  if (look.light_map) textures_.bind(light_map_unit, look.light_map, light_map_sampler, texel_form::exact);
  if (look.physical) {
    uniforms_.bind(uniform_blocks::physical_binding, batches_[state.batch].physical);
    textures_.bind(*look.physical, list.views[batch.view]);
  }
  set_faces(batch, state);
  set_writes(batch, state.drawn);
}

}  // namespace l3d::opengl
