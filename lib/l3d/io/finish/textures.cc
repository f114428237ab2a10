#include <l3d/image/image_file.h>
#include <l3d/io/finish/textures.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/load.h>
#include <l3d/parallel.h>

#include <algorithm>
#include <ranges>

namespace l3d::io {
namespace {

bool is_gray(const image& picture) {
  constexpr int noise = 8;
  const auto has_no_hue = [](std::uint32_t packed) {
    const color texel = color::unpack(packed);
    return std::abs(texel.b - texel.r) <= noise && std::abs(texel.b - texel.g) <= noise;
  };
  return std::ranges::all_of(std::views::iota(0, picture.height()),
                             [&](int y) { return std::ranges::all_of(picture.true_pixels().row(y), has_no_hue); });
}

/// No format says how high white is. Here it is a hundredth of the picture's side.
image normals_from_heights(const image& heights) {
  constexpr double relief = 0.01;
  const int width = heights.width(), height = heights.height();
  const auto levels = heights.true_pixels();
  const auto at = [&](int x, int y) {
    return color::unpack(levels[{(x + width) % width, (y + height) % height}]).g * (relief / 255);
  };
  image normals{width, height};
  const auto pixels = normals.true_pixels();
  for_each_pixel(normals.bounds(), [&](pixel p) {
    const double across = (at(p.x + 1, p.y) - at(p.x - 1, p.y)) * width / 2;
    const double upward = (at(p.x, p.y - 1) - at(p.x, p.y + 1)) * height / 2;
    const vector n = (normalized(vector{-across, -upward, 1}) + vector{1, 1, 1}) / 2;
    pixels[p] = to_color({n.x, n.y, n.z}).packed();
  });
  return normals;
}

texture texture_for(image picture, image_use use) {
  using enum image_use;
  if (use == bumps && is_gray(picture)) picture = normals_from_heights(picture);
  return texture{std::move(picture), use == classic || use == color ? texel_alpha::opacity : texel_alpha::data,
                 use == color || use == solid_color ? texel_encoding::srgb : texel_encoding::plain};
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

image merged(const image& colors, const image& stencil, const rectangle& size, const matrix_2d& to_stencil,
             bool white_is_clear) {
  const bool by_brightness = is_opaque(stencil);
  image result{size.width, size.height};
  const auto pixels = result.true_pixels();
  parallel_for_each(size.height, 64, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      const point_2d place{(x + 0.5) / size.width, 1 - (y + 0.5) / size.height};
      const color cover = texel_at(stencil, to_stencil * place);
      const int brightness = white_is_clear ? 255 - cover.g : cover.g;
      pixels[{x, y}] = texel_at(colors, place).with_alpha(by_brightness ? brightness : cover.a).packed();
    }
  });
  return result;
}

}  // namespace

texture_store::texture_store(model_data& data, const std::set<request>& wanted) {
  const auto bytes_of = [&](index number) { return std::as_bytes(std::span{data.images[number].bytes}); };
  index_list numbers;
  for (const auto& [number, use] : wanted) {
    if (number == none || data.images[number].name.empty()) continue;
    count_texels(data.images[number].name, encoded_bounds(bytes_of(number)).value_or(rectangle{}));
    textures_[{number, use}] = {};
    if (numbers.empty() || numbers.back() != number) numbers.push_back(number);
  }
  std::vector<std::string> failures(numbers.size());
  parallel_for_each(numbers.size(), 1, [&](std::size_t i) {
    try {
      image picture = decode_image(bytes_of(numbers[i]), data.images[numbers[i]].name);
      const auto first = textures_.lower_bound({numbers[i], {}}), end = textures_.lower_bound({numbers[i] + 1, {}});
      for (auto other = std::next(first); other != end; ++other)
        other->second = texture_for(picture, other->first.second);
      first->second = texture_for(std::move(picture), first->first.second);
    } catch (const error& failure) {
      failures[i] = failure.what();
    }
  });
  for (const std::string& failure : failures) {
    if (!failure.empty()) data.warn("a texture is left out: " + failure);
  }
}

texture texture_store::find(index image, image_use use) const {
  const auto found = textures_.find({image, use});
  return found == textures_.end() ? texture{} : found->second;
}

std::pair<texture, alpha_mode> texture_store::masked(const material_entry& source, const texture& paint,
                                                     image_use use) {
  const map_entry &mask = source.opacity.map, &shown = paint ? source.color.map : mask;
  const index painted = paint ? shown.image : none;
  const matrix_2d to_mask = mask.transform * inverse(shown.transform).value_or(matrix_2d{});
  const std::array layout{to_mask(0, 0), to_mask(0, 1), to_mask(0, 2), to_mask(1, 0), to_mask(1, 1), to_mask(1, 2)};
  return cached(masked_, {painted, {mask.image, use}, source.white_is_clear, layout}, [&] {
    if (painted == mask.image) return std::pair{paint, alpha_mode_for(paint.levels()[0])};
    const image plain{1, 1, white};
    const image &colors = paint ? paint.levels()[0] : plain, &stencil = textures_.at({mask.image, use}).levels()[0];
    const rectangle size{0, 0, std::max(colors.width(), stencil.width()), std::max(colors.height(), stencil.height())};
    count_texels("mask", size);
    const texture result = texture_for(merged(colors, stencil, size, to_mask, source.white_is_clear), use);
    return std::pair{result, alpha_mode_for(result.levels()[0])};
  });
}

void texture_store::count_texels(const std::string& name, const rectangle& size) {
  if (std::max(size.width, size.height) > image::max_side) {
    throw error{"the texture " + in_quotes(name) + " is more than " + std::to_string(image::max_side) +
                " pixels a side"};
  }
  texels_ += static_cast<std::uint64_t>(size.width) * size.height;
  if (texels_ > load_limits::texels) {
    throw error{"its textures hold more than " + std::to_string(load_limits::texels) + " pixels in all"};
  }
}

}  // namespace l3d::io
