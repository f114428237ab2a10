#include <l3d/error.h>
#include <l3d/raster/opengl/objects.h>
#include <l3d/raster/opengl/variant.h>
#include <l3d/raster/window_space.h>

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <string_view>

namespace l3d::opengl {
namespace {

/// What the switches are set from.
struct drawn {
  const draw_batch& batch;
  const view_state& view;
  list_traits list;
  coat wanted;

  const material& look = batch.material;
  const mesh_data& data = batch.mesh.data();
  bool paints = !batch.depth_only && wanted == coat::whole;
  bool is_lit = paints && look.shading != shading::unlit;
  bool has_faces = data.kind == primitive::triangles;
};

struct glsl_switch {
  std::string_view name;
  bool (*is_on)(const drawn&);
};

bool has_eye_at_origin(const matrix& projection) {
  return projection(0, 3) == 0 && projection(1, 3) == 0 && projection(3, 3) == 0;
}

constexpr auto switches = std::to_array<glsl_switch>({
    {"PROJECTIVE", [](const drawn& d) { return d.list.projective; }},
    {"PAINTS", [](const drawn& d) { return d.paints; }},
    {"IDS", [](const drawn& d) { return d.list.ids; }},
    {"SOLID_PARTS", [](const drawn& d) { return d.wanted == coat::solid_parts; }},
    {"UNLIT", [](const drawn& d) { return !d.is_lit; }},
    {"GOURAUD", [](const drawn& d) { return d.is_lit && d.look.shading == shading::gouraud; }},
    {"HIGHLIGHTS", [](const drawn& d) { return d.is_lit && d.look.specular != rgb{}; }},
    {"FACE_NORMALS",
     [](const drawn& d) {
       return (d.is_lit || d.look.shader) && d.has_faces && (d.look.shading == shading::flat || d.data.normals.empty());
     }},
    {"BACKS",
     [](const drawn& d) { return (d.is_lit || d.look.shader) && d.has_faces && d.look.cull != culling::back; }},
    {"EYE_AT_ORIGIN", [](const drawn& d) { return d.paints && has_eye_at_origin(d.view.projection); }},
    {"TINTED", [](const drawn& d) { return !d.look.texture || d.look.diffuse != rgb{white} || d.look.opacity != 1; }},
    {"GLOWS", [](const drawn& d) { return d.look.emission != rgb{} || d.look.ambient; }},
    {"REPEATS", [](const drawn& d) { return has_repeats(d.look.sampler); }},
    {"TRANSFORMS", [](const drawn& d) { return d.look.sampler.transform != coordinate_transform{}; }},
    {"SECOND_UV", [](const drawn& d) { return d.look.sampler.second_coordinates; }},
    {"PHYSICAL", [](const drawn& d) { return d.paints && d.look.physical; }},
    {"IN_LIGHT", [](const drawn& d) { return d.paints && is_in_light(d.look); }},
    {"COLORS", [](const drawn& d) { return !d.data.colors.empty(); }},
    {"TEXTURE", [](const drawn& d) { return static_cast<bool>(d.look.texture); }},
    {"TEXTURE_BLEND", [](const drawn& d) { return d.look.texture && d.look.texture_blend && !is_in_light(d.look); }},
    {"WEIGHTED", [](const drawn& d) { return d.look.texture.is_weighted_by_alpha(); }},
    {"ANISOTROPIC", [](const drawn& d) { return d.look.texture && is_anisotropic(d.look.sampler); }},
    {"LIGHT_MAP", [](const drawn& d) { return d.paints && d.look.light_map; }},
    {"WEIGHTED_LIGHT_MAP", [](const drawn& d) { return d.look.light_map.is_weighted_by_alpha(); }},
    {"USER_SHADER", [](const drawn& d) { return d.look.shader != nullptr; }},
    {"ALPHA_TEST", [](const drawn& d) { return d.look.alpha == alpha_mode::test; }},
    {"DITHERS", [](const drawn& d) { return d.batch.dithers_cut_outs; }},
    {"BLENDS", [](const drawn& d) { return d.look.blends(); }},
    {"ADDS", [](const drawn& d) { return d.look.alpha == alpha_mode::add; }},
    {"ONLY_SHADOWS", [](const drawn& d) { return d.look.alpha == alpha_mode::shadow; }},
    {"FOG", [](const drawn& d) { return d.paints && d.view.fog; }},
    {"REFLECTS", [](const drawn& d) { return d.paints && d.look.reflectance != rgb{}; }},
});
static_assert(switches.size() <= 64);

std::string shared_constants() {
  using namespace cut_out_dither;
  const auto as_unsigned = [](std::uint32_t value) { return std::format("{}u", value); };
  return define("SHADOW_MARGIN", shadow_margin) + define("SOLID_ALPHA", solid_alpha) +
         define("LEAST_ALPHA_WITH_COLOR", least_alpha_with_color) + define("PER_COLUMN", as_unsigned(per_column)) +
         define("PER_ROW", as_unsigned(per_row)) + define("PER_SAMPLE", as_unsigned(per_sample)) +
         define("PER_PRIMITIVE", as_unsigned(per_primitive)) + define("PER_ID", as_unsigned(per_id));
}

std::string sample_offsets(int samples) {
  std::string text;
  for (const auto& [x, y] : sample_positions(samples)) {
    text +=
        std::format("{}vec2({}, {}) / {}", text.empty() ? "" : ", ", x - pixel_center.x, y - pixel_center.y, subpixels);
  }
  return text;
}

std::string first_place_among(int first_map, int maps) {
  if (maps == 0) return "in_no_map";
  return std::format("in_map_or({}, position, normal, {})", first_map, first_place_among(first_map + 1, maps - 1));
}

/// Written out, as a driver that is left with a loop fetches each uniform for each pixel.
std::string code_for_lamps(std::span<const lamp_slot> lamps) {
  std::string calls;
  int first_map = 0, arrays = 0;
  for (const auto& [i, lamp] : std::views::enumerate(lamps)) {
    std::string unshadowed = "1.0";
    if (lamp.maps > 0) {
      unshadowed = std::format("unshadowed_share(shadows_{}, maps[{}].size, {})", lamp.shadow_array, first_map,
                               lamp.is_cube ? std::format("in_cube({}, {}, position, normal)", i, first_map)
                                            : first_place_among(first_map, lamp.maps));
      first_map += lamp.maps;
      arrays = std::max(arrays, lamp.shadow_array + 1);
    }
    calls += std::format("add_lamp(sum, {0}, arriving({0}, {1}, {2}, position), position, normal, {3}); ", i, lamp.kind,
                         lamp.has_range, unshadowed);
  }
  std::string text = define("LAMPS", lamps.size()) + define("MAPS", first_map) + define("ADD_EACH_LAMP", calls);
  for (int i = 0; i < arrays; ++i) {
    text += std::format("layout(binding = {}) uniform sampler2DArrayShadow shadows_{};\n", first_shadow_unit + i, i);
  }
  return text;
}

}  // namespace

variant::variant(const draw_batch& batch, const view_state& view, const std::vector<lamp_slot>& slots,
                 list_traits traits, coat wanted)
    : samples{batch.material.alpha == alpha_mode::test ? traits.samples : 1},
      clip_planes{static_cast<int>(view.clip_planes.size())} {
  const drawn subject{batch, view, traits, wanted};
  for (const auto& [bit, each] : std::views::enumerate(switches)) features |= each.is_on(subject) ? 1ULL << bit : 0;
  if (subject.paints && batch.material.physical) physical.emplace(batch, view);
  if (subject.is_lit && !(physical && view.lights_stand_in)) lamps = slots;
  if (!batch.material.shader) return;
  user_shader = batch.material.shader->glsl();
  if (user_shader.empty()) {
    throw error{"the opengl rasterizer cannot run a shader that is only in C++: override its glsl(), or use tiled"};
  }
}

std::string variant::defines() const {
  std::string text = shared_constants() + define("SAMPLES", samples) +
                     define("SAMPLE_OFFSETS", sample_offsets(samples)) + define("CLIP_PLANES", clip_planes);
  for (const auto& [bit, each] : std::views::enumerate(switches)) text += define(each.name, features >> bit & 1);
  return text + code_for_lamps(lamps) + (physical ? physical->defines() : "");
}

}  // namespace l3d::opengl
