#include <l3d/raster/reference/texturing.h>

#include <algorithm>
#include <cmath>

namespace l3d::reference {
namespace {

rgba lerp(const rgba& a, const rgba& b, double t) {
  return {l3d::lerp(a.color, b.color, t), std::lerp(a.alpha, b.alpha, t)};
}

/// Brings a whole-numbered texel position into 0 … size − 1.
int wrapped(double position, int size, texture_wrap wrap) {
  const auto modulo = [position](double period) { return position - period * std::floor(position / period); };
  if (wrap == texture_wrap::repeat) position = modulo(size);
  if (wrap == texture_wrap::mirror) position = std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
  return position > 0 ? static_cast<int>(std::min(position, size - 1.0)) : 0;
}

/// Rows count from the bottom, as v does.
rgba texel(const image& level, const sampler& how, double column, double row) {
  const color found = level.color_at(
      {wrapped(column, level.width(), how.wrap_u), level.height() - 1 - wrapped(row, level.height(), how.wrap_v)});
  return {found, found.a / 255.0};
}

// [bilinear]
rgba bilinear(const image& level, const sampler& how, vector_2d uv) {
  const double x = uv.x * level.width() - 0.5, y = uv.y * level.height() - 0.5;
  const double left = std::floor(x), bottom = std::floor(y);
  const auto along_row = [&](double row) {
    return lerp(texel(level, how, left, row), texel(level, how, left + 1, row), x - left);
  };
  return lerp(along_row(bottom), along_row(bottom + 1), y - bottom);
}
// [/bilinear]

/// Exact at powers of two and a straight line between them, as in graphics hardware.
double rough_log2(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  return exponent + 2 * mantissa - 2;
}

}  // namespace

// [sample]
rgba sample(const texture& picture, const sampler& how, vector_2d uv, vector_2d step_x, vector_2d step_y) {
  const std::span<const image> levels = picture.levels();
  const int width = levels[0].width(), height = levels[0].height();
  uv = {uv.x * how.repeat_u, uv.y * how.repeat_v};
  if (how.filter == texture_filter::nearest) {
    return texel(levels[0], how, std::floor(uv.x * width), std::floor(uv.y * height));
  }

  // Each level has half the texels a side, so the right one is the logarithm of the pixel's size in texels.
  const auto squared_texels = [&](vector_2d step) {
    const vector_2d texels{step.x * how.repeat_u * width, step.y * how.repeat_v * height};
    return dot(texels, texels);
  };
  const double squared_size = std::max(squared_texels(step_x), squared_texels(step_y));
  if (how.filter == texture_filter::bilinear || !(squared_size > 1)) return bilinear(levels[0], how, uv);

  const double level = std::min(rough_log2(squared_size) / 2, static_cast<double>(levels.size() - 1));
  const auto finer = static_cast<std::size_t>(level), coarser = std::min(finer + 1, levels.size() - 1);
  return lerp(bilinear(levels[finer], how, uv), bilinear(levels[coarser], how, uv), level - std::floor(level));
}
// [/sample]

}  // namespace l3d::reference
