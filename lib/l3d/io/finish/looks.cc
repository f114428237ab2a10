#include <l3d/image/image_file.h>
#include <l3d/io/finish/looks.h>
#include <l3d/io/finish/shapes.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/load.h>
#include <l3d/parallel.h>

namespace l3d::io {
namespace {

rgb shown(const material_entry& source, const rgb& factor) { return source.is_physical ? from_linear(factor) : factor; }

/// A material has one texture. Its emission map is that one if the surface is nearly black.
bool may_show_glow(const material_entry& source) {
  constexpr float nearly_black = 0.125;
  const rgb paint = shown(source, source.color.factor);
  return std::max({paint.r, paint.g, paint.b}) < nearly_black && source.emission.factor != rgb{} &&
         !(source.map_replaces_color && source.color.map.image != none);
}

/// The highlight narrows as the surface gets smoother, takes the colour of a metal, and is gone at roughness 1.
void set_highlight(material& look, const material_entry& source) {
  const double roughness = std::clamp(source.roughness.number(), 0.0F, 1.0F);
  const double metal = std::clamp(source.metalness.number(), 0.0F, 1.0F);
  look.specular = lerp(rgb{0.4, 0.4, 0.4}, look.diffuse, metal) * (1 - roughness);
  look.shininess = static_cast<float>(std::clamp(0.5 / std::pow(std::max(roughness, 0.1), 4), 4.0, 256.0));
}

/// A texture that is all clear or solid is cut out, so that leaves and fences need no sorting.
alpha_mode alpha_mode_for(const image& picture) {
  constexpr int clear = 16, solid = 240;
  alpha_mode needed = alpha_mode::opaque;
  for (int y = 0; y < picture.height(); ++y) {
    for (const std::uint32_t packed : picture.true_pixels().row(y)) {
      const int alpha = color::unpack(packed).a;
      if (alpha >= clear && alpha < solid) return alpha_mode::blend;
      if (alpha < clear) needed = alpha_mode::test;
    }
  }
  return needed;
}

/// The nearest texel of a picture that repeats.
color texel_at(const image& picture, const point_2d& place) {
  const auto wrapped = [](double value, int size) {
    return std::isfinite(value) ? std::min(static_cast<int>((value - std::floor(value)) * size), size - 1) : 0;
  };
  return color::unpack(picture.true_pixels()[{wrapped(place.x, picture.width()), wrapped(-place.y, picture.height())}]);
}

class look_maker {
 public:
  explicit look_maker(model_data& data) : data_{data}, textures_(data.images.size()) {}

  void decode(const std::set<index>& materials) {
    std::set<index> wanted;
    for (const index number : materials) {
      if (number == none) continue;
      const material_entry& source = data_.materials[number];
      const index glow = may_show_glow(source) ? source.emission.map.image : none;
      wanted.insert({source.color.map.image, source.opacity.map.image, glow});
    }
    std::erase_if(wanted, [this](index number) { return number == none || data_.images[number].name.empty(); });
    const index_list numbers{std::from_range, wanted};
    const auto bytes_of = [&](index number) { return std::as_bytes(std::span{data_.images[number].bytes}); };
    for (const index number : numbers) {
      count_texels(data_.images[number].name, encoded_bounds(bytes_of(number)).value_or(rectangle{}));
    }
    std::vector<std::string> failures(numbers.size());
    parallel_for_each(numbers.size(), 1, [&](std::size_t i) {
      try {
        textures_[numbers[i]] = texture{decode_image(bytes_of(numbers[i]), data_.images[numbers[i]].name)};
      } catch (const error& failure) {
        failures[i] = failure.what();
      }
    });
    for (const std::string& failure : failures) {
      if (!failure.empty()) data_.warn("a texture is left out: " + failure);
    }
  }

  finished_look make(const material_entry& source) {
    finished_look made{{.diffuse = shown(source, source.color.factor),
                        .ambient = source.ambient,
                        .specular = source.specular.factor,
                        .shininess = source.shininess,
                        .opacity = source.alpha == alpha_mode::opaque ? 1 : source.opacity.number(),
                        .alpha = source.alpha.value_or(alpha_mode::opaque),
                        .alpha_cutoff = source.alpha_cutoff,
                        .shading = source.is_unlit ? shading::unlit : shading::phong,
                        .cull = source.is_two_sided ? culling::none : culling::back,
                        .backs_lose_ties = true}};  // Some exporters write every face twice, once for each side.
    material& look = made.surface;
    if (show(source.color.map, made)) {
      if (source.map_replaces_color) look.diffuse = white;
      look.texture_blend = source.texture_blend;
    }
    if (source.is_physical) set_highlight(look, source);
    if (source.emission.map.image == none) {
      look.emission = shown(source, source.emission.factor);
    } else if (may_show_glow(source) && show(source.emission.map, made)) {
      look.diffuse = shown(source, source.emission.factor);
      look.shading = shading::unlit;
    } else {
      data_.warn("its emission maps are left out");
    }
    if (texture_of(source.opacity.map)) apply_mask(source, made);

    constexpr float clearness_of_glass = 0.7;  // It lets light through without being marked as blending.
    look.opacity *= 1 - clearness_of_glass * std::clamp(source.transmission.number(), 0.0F, 1.0F);
    name_other_maps(source);
    return made;
  }

 private:
  texture texture_of(const map_entry& map) const { return map.image == none ? texture{} : textures_[map.image]; }

  bool show(const map_entry& map, finished_look& made) const {
    if (!texture_of(map)) return false;
    made.surface.texture = texture_of(map);
    made.surface.sampler = map.sampler;
    made.map = map;
    return true;
  }

  void name_other_maps(const material_entry& source) {
    const auto name = [this](const material_input& input, const std::string& kind) {
      if (input.map.image != none) data_.warn("its " + kind + " maps are left out");
    };
    name(source.specular, "specular");
    name(source.normal, "normal");
    name(source.occlusion, "occlusion");
    name(source.roughness, "roughness and metalness");
    name(source.metalness, "roughness and metalness");
    name(source.transmission, "transmission");
  }

  void count_texels(const std::string& name, const rectangle& size) {
    if (std::max(size.width, size.height) > image::max_side) {
      throw error{"the texture " + in_quotes(name) + " is more than " + std::to_string(image::max_side) +
                  " pixels a side"};
    }
    texels_ += static_cast<std::uint64_t>(size.width) * size.height;
    if (texels_ > load_limits::texels) {
      throw error{"its textures hold more than " + std::to_string(load_limits::texels) + " pixels in all"};
    }
  }

  /// Gives the texture, or white, the alpha of the opacity map; or its brightness, if it has none.
  void apply_mask(const material_entry& source, finished_look& made) {
    const map_entry& mask = source.opacity.map;
    material& look = made.surface;
    const index paint = made.map.image;
    if (paint == none) show(mask, made);
    const matrix_2d to_mask = mask.transform * inverse(made.map.transform).value_or(matrix_2d{});
    const std::array layout{to_mask(0, 0), to_mask(0, 1), to_mask(0, 2), to_mask(1, 0), to_mask(1, 1), to_mask(1, 2)};
    std::tie(look.texture, look.alpha) = cached(masked_, {paint, mask.image, source.white_is_clear, layout}, [&] {
      const texture result =
          paint == mask.image ? look.texture : merged(paint, mask.image, to_mask, source.white_is_clear);
      return std::pair{result, alpha_mode_for(result.levels()[0])};
    });
    if (look.opacity < 1) look.alpha = alpha_mode::blend;
  }

  texture merged(index paint, index mask, const matrix_2d& to_mask, bool white_is_clear) {
    const image plain{1, 1, white};
    const image &colors = paint == none ? plain : textures_[paint].levels()[0], &stencil = textures_[mask].levels()[0];
    const int width = std::max(colors.width(), stencil.width()), height = std::max(colors.height(), stencil.height());
    count_texels("mask", {0, 0, width, height});
    const bool by_brightness = is_opaque(stencil);
    image result{width, height};
    const auto pixels = result.true_pixels();
    parallel_for_each(height, 64, [&](int y) {
      for (int x = 0; x < width; ++x) {
        const point_2d place{(x + 0.5) / width, 1 - (y + 0.5) / height};
        const color cover = texel_at(stencil, to_mask * place);
        const int brightness = white_is_clear ? 255 - cover.g : cover.g;
        pixels[{x, y}] = texel_at(colors, place).with_alpha(by_brightness ? brightness : cover.a).packed();
      }
    });
    return texture{std::move(result)};
  }

  model_data& data_;
  std::vector<texture> textures_;
  std::map<std::tuple<index, index, bool, std::array<double, 6>>, std::pair<texture, alpha_mode>> masked_;
  std::uint64_t texels_ = 0;
};

}  // namespace

std::map<index, finished_look> finish_looks(model_data& data, const std::set<index>& materials) {
  look_maker maker{data};
  maker.decode(materials);
  std::map<index, finished_look> looks;
  for (const index each : materials) looks[each] = maker.make(each == none ? material_entry{} : data.materials[each]);
  return looks;
}

material fitted_to(const mesh& shape, material look, bool is_plain) {
  if (is_plain && !shape.data().colors.empty()) look.diffuse = white;
  if (shape.data().texture_coordinates.empty()) look.texture = {};
  if (shape.data().kind == primitive::points) look.point_size = shape.primitive_count() < 10'000 ? 4 : 2;
  return look;
}

}  // namespace l3d::io
