#include <l3d/linear_color.h>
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

/// One mip level. While texels are mixed, their colours are multiplied by their weights.
struct mip_level {
  const image& texels;
  const sampler& how;
  bool weighted_by_alpha, as_light;

  /// Rows count from the bottom, as v does.
  rgba texel(double column, double row) const {
    const color found = texels.color_at(
        {wrapped(column, texels.width(), how.wrap_u), texels.height() - 1 - wrapped(row, texels.height(), how.wrap_v)});
    const double alpha = found.a / 255.0;
    const linear_rgb light = as_light ? to_linear(found) : linear_rgb{};
    return {(as_light ? rgb{light.r, light.g, light.b} : rgb{found}) * (weighted_by_alpha ? alpha : 1), alpha};
  }
};

rgba nearest(const mip_level& level, vector_2d uv) {
  return level.texel(std::floor(uv.x * level.texels.width()), std::floor(uv.y * level.texels.height()));
}

// [bilinear]
rgba bilinear(const mip_level& level, vector_2d uv) {
  const double x = uv.x * level.texels.width() - 0.5, y = uv.y * level.texels.height() - 0.5;
  const double left = std::floor(x), bottom = std::floor(y);
  const auto along_row = [&](double row) { return lerp(level.texel(left, row), level.texel(left + 1, row), x - left); };
  return lerp(along_row(bottom), along_row(bottom + 1), y - bottom);
}
// [/bilinear]

/// Exact at powers of two and a straight line between them, as in graphics hardware.
double rough_log2(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  return exponent + 2 * mantissa - 2;
}

/// A pixel's footprint as `count` round spots in a row. They need not be a whole number.
struct spots {
  double squared_size;  ///< Of one, in texels.
  double count = 1;
  vector_2d step{};  ///< From one to the next, in texture coordinates.
};

spots spots_of(const image& texels, const sampler& how, const footprint& area) {
  const auto in_texels = [&](vector_2d step) {
    return vector_2d{step.x * how.repeat_u * texels.width(), step.y * how.repeat_v * texels.height()};
  };
  const vector_2d x = in_texels(area.step_x), y = in_texels(area.step_y);
  if (how.anisotropy == 1 || how.filter != texture_filter::trilinear) return {std::max(dot(x, x), dot(y, y))};

  // A round pixel covers an ellipse, whose squared axes are the eigenvalues of the matrix (uu, uv; uv, vv).
  const double uu = x.x * x.x + y.x * y.x, uv = x.x * x.y + y.x * y.y, vv = x.y * x.y + y.y * y.y;
  const double mean = (uu + vv) / 2, spread = std::hypot((uu - vv) / 2, uv);
  const double longest = mean + spread, shortest = std::max(mean - spread, 1.0);
  if (!(longest > shortest)) return {longest};
  const double count = std::min(std::sqrt(longest / shortest), 1.0 * how.anisotropy);
  const vector_2d along = normalized(uu > vv ? vector_2d{longest - vv, uv} : vector_2d{uv, longest - uu});
  const vector_2d step = along * (std::sqrt(longest) / count);
  return {longest / (count * count), count, {step.x / texels.width(), step.y / texels.height()}};
}

// [sample]
/// Each level has half the texels a side, so the right one is the logarithm of the spot's size in texels.
double level_for(double squared_size) { return squared_size > 1 ? rough_log2(squared_size) / 2 : 0; }

rgba sample_spot(const texture& picture, const sampler& how, vector_2d uv, double squared_size, bool as_light) {
  const std::size_t last = picture.levels().size() - 1;
  const auto mip = [&](std::size_t i) {
    return mip_level{picture.levels()[std::min(i, last)], how, picture.is_weighted_by_alpha(), as_light};
  };
  const texture_filter filter = squared_size > 1 ? how.filter : how.enlarged.value_or(how.filter);
  if (filter == texture_filter::nearest) return nearest(mip(0), uv);
  if (filter == texture_filter::bilinear) return bilinear(mip(0), uv);

  const double level = std::min(level_for(squared_size), static_cast<double>(last));
  const auto finer = static_cast<std::size_t>(level);
  return lerp(bilinear(mip(finer), uv), bilinear(mip(finer + 1), uv), level - std::floor(level));
}
// [/sample]

}  // namespace

footprint transformed(const footprint& area, const coordinate_transform& by) {
  const auto turned = [&](vector_2d v) { return vector_2d{by.uu * v.x + by.uv * v.y, by.vu * v.x + by.vv * v.y}; };
  return {turned(area.uv) + vector_2d{by.u0, by.v0}, turned(area.step_x), turned(area.step_y)};
}

rgba sample(const texture& picture, const sampler& how, footprint area, bool as_light) {
  const vector_2d middle{area.uv.x * how.repeat_u, area.uv.y * how.repeat_v};
  const auto [squared_size, count, step] = spots_of(picture.levels().front(), how, area);

  // The spots at the two ends count only as far as they lie within the row.
  rgba sum{{}, 0};
  const int to_each_side = static_cast<int>(std::ceil((count - 1) / 2));
  for (int i = -to_each_side; i <= to_each_side; ++i) {
    const double share = std::min((count + 1) / 2 - std::abs(i), 1.0) / count;
    const rgba spot = sample_spot(picture, how, middle + step * i, squared_size, as_light);
    sum = {sum.color + spot.color * share, sum.alpha + spot.alpha * share};
  }
  if (picture.is_weighted_by_alpha() && sum.alpha > 0) sum.color = sum.color * (1 / sum.alpha);
  if (as_light) sum.color = to_srgb({sum.color.r, sum.color.g, sum.color.b});
  return sum;
}

double level_of(const texture& picture, const sampler& how, const footprint& area) {
  return level_for(spots_of(picture.levels().front(), how, area).squared_size);
}

}  // namespace l3d::reference
