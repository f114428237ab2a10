#include <l3d/io/finish/likeness.h>
#include <l3d/io/finish/looks.h>
#include <l3d/io/finish/textures.h>
#include <l3d/raster/physical_maps.h>

#include <algorithm>

namespace l3d::io {
namespace {

constexpr float no_limit = 1e30F;

/// Files hold numbers outside their ranges, and some that are no number.
float in_range(float value, float most = 1, float least = 0) { return value > least ? std::min(value, most) : least; }

linear_rgb as_light(const rgb& c, float most = 1) {
  return {in_range(c.r, most), in_range(c.g, most), in_range(c.b, most)};
}

/// A map of the file's, and where it goes in a physical material.
struct map_route {
  const map_entry& from;
  texture_map physical_material::* to;
  image_use use = image_use::numbers;
};

/// Those that are read only for their alpha count as colours, as they often share a picture with one.
std::vector<map_route> routes_of(const material_entry& source, const layers_entry& layers) {
  using p = physical_material;
  using enum image_use;
  std::vector<map_route> all{{source.metalness.map, &p::metalness_map},
                             {source.roughness.map, &p::roughness_map},
                             {layers.glossiness, &p::glossiness_map, solid_color},
                             {source.normal.map, &p::normal_map, source.normals_may_be_heights ? bumps : numbers},
                             {source.occlusion.map, &p::occlusion_map},
                             {source.emission.map, &p::emission_map, solid_color},
                             {layers.specular_strength.map, &p::specular_map, solid_color},
                             {source.specular.map, &p::specular_color_map, solid_color},
                             {layers.clearcoat.map, &p::clearcoat_map},
                             {layers.clearcoat_roughness.map, &p::clearcoat_roughness_map},
                             {layers.clearcoat_normal.map, &p::clearcoat_normal_map},
                             {layers.sheen.map, &p::sheen_map, solid_color},
                             {layers.sheen_roughness.map, &p::sheen_roughness_map, solid_color},
                             {source.transmission.map, &p::transmission_map},
                             {layers.thickness.map, &p::thickness_map},
                             {layers.iridescence.map, &p::iridescence_map},
                             {layers.thickest_film.map, &p::film_thickness_map},
                             {layers.anisotropy.map, &p::anisotropy_map}};
  return source.is_unlit ? std::vector<map_route>{} : all;
}

/// The numbers of a material that is physical in the file.
physical_material numbers_of(const material_entry& source, const layers_entry& layers) {
  constexpr float most = 1e6F;
  return {
      .metalness = in_range(source.metalness.number()),
      .roughness = in_range(source.roughness.number()),
      .emission = as_light(source.emission.factor, no_limit),
      .ior = in_range(layers.ior, most),
      .specular = in_range(layers.specular_strength.number()),
      .specular_color = as_light(source.specular.factor, most),
      .clearcoat = in_range(layers.clearcoat.number()),
      .clearcoat_roughness = in_range(layers.clearcoat_roughness.number()),
      .clearcoat_normal_scale = in_range(layers.clearcoat_normal.number(), most, -most),
      .sheen = as_light(layers.sheen.factor),
      .sheen_roughness = in_range(layers.sheen_roughness.number()),
      .transmission = in_range(source.transmission.number()),
      .thickness = in_range(layers.thickness.number(), no_limit),
      .attenuation_color = as_light(layers.attenuation_color),
      .attenuation_distance = layers.attenuation_distance > 0 ? std::max(layers.attenuation_distance, 1 / no_limit) : 0,
      .iridescence = in_range(layers.iridescence.number()),
      .film_ior = in_range(layers.film_ior, most, 1),
      .thinnest_film = in_range(layers.thinnest_film, most),
      .thickest_film = in_range(layers.thickest_film.number(), most),
      .anisotropy = in_range(layers.anisotropy.number()),
      .anisotropy_rotation = radians(in_range(layers.anisotropy_radians, most, -most))};
}

class look_maker {
 public:
  look_maker(model_data& data, const material_entry& source)
      : data_{data}, source_{source}, layers_{source.layers == none ? no_layers : data.layers[source.layers]} {
    const auto is_there = [&](const map_route& each) {
      return each.from.image != none && !data.images[each.from.image].name.empty();
    };
    for (const map_route& each : routes_of(source, layers_)) {
      if (is_there(each)) routes_.push_back(each);
    }
  }

  void list_images(std::set<texture_store::request>& wanted) const {
    wanted.insert({{source_.color.map.image, paint_use()}, {source_.opacity.map.image, paint_use()}});
    for (const map_route& each : routes_) wanted.insert({each.from.image, each.use});
  }

  finished_look make(texture_store& textures) {
    material look{.diffuse = shown(source_.color.factor),
                  .ambient = source_.ambient,
                  .specular = source_.is_physical ? black : source_.specular.factor,
                  .shininess = source_.shininess,
                  .opacity = source_.alpha == alpha_mode::opaque ? 1 : source_.opacity.number(),
                  .alpha = source_.alpha.value_or(alpha_mode::opaque),
                  .alpha_cutoff = source_.alpha_cutoff,
                  .shading = source_.is_unlit ? shading::unlit : shading::phong,
                  .cull = source_.is_two_sided ? culling::none : culling::back,
                  .backs_lose_ties = true};  // Some exporters write every face twice, once for each side.
    choose_sets();
    paint(look, textures);
    if (source_.emission.map.image == none) look.emission = shown(source_.emission.factor);
    if (is_physical()) add_physics(look, textures);
    return {look, layout_};
  }

 private:
  static inline const layers_entry no_layers;

  bool is_physical() const { return !source_.is_unlit && (source_.is_physical || !routes_.empty()); }
  rgb shown(const rgb& factor) const { return source_.is_physical ? to_srgb(as_light(factor, no_limit)) : factor; }

  image_use paint_use() const {
    if (!source_.is_physical && routes_.empty()) return image_use::classic;
    return source_.alpha == alpha_mode::opaque ? image_use::solid_color : image_use::color;
  }

  /// A mesh has room for two. Where it can be, the first is set 0, so that materials agree on their meshes.
  void choose_sets() {
    index_list sets;
    const auto note = [&](const map_entry& map) {
      if (map.image != none && !std::ranges::contains(sets, map.set)) sets.push_back(map.set);
    };
    note(source_.color.map.image != none ? source_.color.map : source_.opacity.map);
    for (const map_route& each : routes_) note(each.from);
    if (sets.size() > 2) data_.warn("the maps on a material's third set of texture coordinates are left out");
    sets.resize(2, 0);
    std::ranges::sort(sets);
    layout_ = {sets[0], sets[1] == 0 ? none : sets[1]};
  }

  sampler sampler_of(const map_entry& map) const {
    const auto at = [&](int row, int column) { return static_cast<float>(map.transform(row, column)); };
    sampler made = map.sampler;
    made.transform = {at(0, 0), at(0, 1), at(0, 2), at(1, 0), at(1, 1), at(1, 2)};
    made.second_coordinates = map.set == layout_.second_set;
    return made;
  }

  void paint(material& look, texture_store& textures) const {
    look.texture = textures.find(source_.color.map.image, paint_use());
    if (look.texture) {
      look.sampler = sampler_of(source_.color.map);
      look.texture_blend = source_.texture_blend;
      if (source_.map_replaces_color) look.diffuse = white;
    }
    if (!textures.find(source_.opacity.map.image, paint_use())) return;
    if (!look.texture) look.sampler = sampler_of(source_.opacity.map);
    std::tie(look.texture, look.alpha) = textures.masked(source_, look.texture, paint_use());
    if (look.opacity < 1) look.alpha = alpha_mode::blend;
  }

  void add_physics(material& look, const texture_store& textures) {
    physical_material made = source_.is_physical ? numbers_of(source_, layers_) : classic_numbers(look);
    if (source_.is_physical) set_highlight(look, made);
    made.normal_scale = in_range(source_.normal.number(), no_limit, -no_limit);
    made.occlusion_strength = in_range(source_.occlusion.number());
    for (const auto& [from, to, use] : routes_) {
      if (from.set != layout_.first_set && from.set != layout_.second_set) continue;
      made.*to = {textures.find(from.image, use), sampler_of(from)};
    }
    // Without its map, the whole surface would glow.
    if (source_.emission.map.image != none && !made.emission_map.texture) made.emission = {};
    if (source_.maps_replace_numbers && made.roughness_map.texture) made.roughness = 1;
    if (source_.maps_replace_numbers && made.metalness_map.texture) made.metalness = 1;
    if (source_.maps_replace_numbers && made.transmission_map.texture) made.transmission = 1;

    layout_.has_tangents = made.normal_map.texture || made.clearcoat_normal_map.texture || made.anisotropy > 0;
    const bool is_clear = made.transmission * (1 - made.metalness) > 0.5F && !made.transmission_map.texture;
    look.casts_shadows = !is_clear;
    look.physical = physical(std::move(made));
  }

  physical_material classic_numbers(material look) const {
    look.emission = source_.emission.factor;
    if (source_.specular.map.image != none && look.specular == rgb{}) look.specular = white;
    return paint_like(look);
  }

  model_data& data_;
  const material_entry& source_;
  const layers_entry& layers_;
  std::vector<map_route> routes_;
  mesh_layout layout_;
};

void drop_maps(material& look) {
  look.texture = {};
  if (!look.physical) return;
  physical_material bare = *look.physical;
  if (bare.emission_map.texture) bare.emission = {};
  for (const auto map : physical_maps) bare.*map = {};
  if (std::ranges::any_of(physical_maps, [&](auto map) { return bare.*map != (*look.physical).*map; })) {
    look.physical = physical(std::move(bare));
  }
}

}  // namespace

std::map<index, finished_look> finish_looks(model_data& data, const std::set<index>& materials) {
  const material_entry plain;
  const auto maker_of = [&](index number) { return look_maker{data, number == none ? plain : data.materials[number]}; };
  std::set<texture_store::request> wanted;
  for (const index each : materials) maker_of(each).list_images(wanted);
  texture_store textures{data, wanted};
  std::map<index, finished_look> looks;
  for (const index each : materials) looks[each] = maker_of(each).make(textures);
  return looks;
}

material fitted_to(const mesh& shape, material look, bool is_plain) {
  if (is_plain && !shape.data().colors.empty()) look.diffuse = white;
  if (shape.data().texture_coordinates.empty()) drop_maps(look);
  // glTF asks for points of one pixel, which these are once l3d-render has halved its picture.
  const bool is_sparse = shape.primitive_count() < 10'000 && !look.physical;
  if (shape.data().kind == primitive::points) look.point_size = is_sparse ? 4 : 2;
  return look;
}

}  // namespace l3d::io
