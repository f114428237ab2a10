#include <l3d/raster/rasterizer_2d_imp.h>

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/raster/2d/tiled_2d.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <l3d/raster/2d/coverage-inl.h>
#include <l3d/raster/2d/pixels-inl.h>
#include <l3d/raster/2d/rim_tracer-inl.h>
#include <l3d/raster/2d/shapes-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::kernels_2d::HWY_NAMESPACE {

/// Pixels whose colours are multiplied by their alpha, so that they can be mixed like any numbers.
struct weighted_colors {
  weighted_colors() = default;
  explicit HWY_INLINE weighted_colors(colors argb) : alpha{alpha_of(argb)} {
    const auto weighted = [&](colors level)
                              HWY_ATTR { return hn::Mul(to_floats(hn::And(level, hn::Set(as_colors, 255))), alpha); };
    red = weighted(hn::ShiftRight<16>(argb));
    green = weighted(hn::ShiftRight<8>(argb));
    blue = weighted(argb);
  }

  HWY_INLINE weighted_colors toward(const weighted_colors& other, floats share) const {
    const auto lerp = [&](floats from, floats to) HWY_ATTR { return hn::MulAdd(hn::Sub(to, from), share, from); };
    weighted_colors mixed;
    mixed.alpha = lerp(alpha, other.alpha);
    mixed.red = lerp(red, other.red);
    mixed.green = lerp(green, other.green);
    mixed.blue = lerp(blue, other.blue);
    return mixed;
  }

  /// Red, green and blue, no longer multiplied. The top byte means nothing.
  HWY_INLINE colors plain() const {
    const floats scale = hn::Div(all(1), hn::Max(alpha, all(1e-3f)));
    const auto level = [&](floats value)
                           HWY_ATTR { return hn::BitCast(as_colors, hn::MulAdd(value, scale, all(rounder))); };
    return hn::Or(hn::Or(hn::ShiftLeft<16>(level(red)), hn::ShiftLeft<8>(level(green))), level(blue));
  }

  floats alpha = all(0), red = all(0), green = all(0), blue = all(0);
};

HWY_INLINE colors shuffled(colors values, integers places) {
  return hn::TableLookupLanes(values, hn::IndicesFromVec(as_colors, places));
}

/// As if from one vector twice as long.
HWY_INLINE colors shuffled(colors low, colors high, integers places) {
  const integers last = hn::Set(as_integers, lanes - 1), within = hn::And(places, last);
  return hn::IfThenElse(hn::RebindMask(as_colors, hn::Gt(places, last)), shuffled(high, within), shuffled(low, within));
}

/// Reads the rows of a picture at the places that one strip of target columns comes from.
class strip_sampler {
 public:
  HWY_INLINE strip_sampler(rasterizer_2d_imp::source_pixels source, std::span<const source_place> columns)
      : source_{source}, first_{columns.front().index} {
    HWY_ALIGN std::int32_t left[lanes], right[lanes];
    HWY_ALIGN float share[lanes];
    for (int i = 0; i < lanes; ++i) {
      const source_place& place = columns[std::min<std::size_t>(i, columns.size() - 1)];
      left[i] = place.index - first_;
      right[i] = left[i] + (place.share > 0 ? 1 : 0);
      share[i] = place.share;
    }
    left_ = hn::Load(as_integers, left);
    right_ = hn::Load(as_integers, right);
    share_ = hn::Load(as_floats, share);
    reach_ = right[lanes - 1] + 1;
  }

  HWY_INLINE weighted_colors at(source_place row) {
    if (row.index != upper_row_) upper_ = row.index == lower_row_ ? lower_ : across(row.index);
    upper_row_ = row.index;
    if (row.share > 0 && row.index + 1 != lower_row_) lower_ = across(lower_row_ = row.index + 1);
    return upper_.toward(lower_, all(row.share));
  }

 private:
  HWY_INLINE weighted_colors across(int y) const {
    const std::uint32_t* const row = &source_[{first_, y}];
    // The next strip's pixels, which can lie on two cache lines.
    hwy::Prefetch(row + 2 * reach_ - lanes);
    hwy::Prefetch(row + 2 * reach_);
    const auto [left, right] = neighbours(row);
    return weighted_colors{left}.toward(weighted_colors{right}, share_);
  }

  /// Shuffling two vectors is much quicker than gathering from memory, and serves until a picture shrinks by half.
  HWY_INLINE std::array<colors, 2> neighbours(const std::uint32_t* row) const {
    if (reach_ > 2 * lanes) return {hn::GatherIndex(as_colors, row, left_), hn::GatherIndex(as_colors, row, right_)};
    const int readable = source_.width - first_;
    const colors low = load(row, readable);
    if (reach_ <= lanes) return {shuffled(low, left_), shuffled(low, right_)};
    const colors high = load(row + lanes, readable - lanes);
    return {shuffled(low, high, left_), shuffled(low, high, right_)};
  }

  integers left_, right_;
  floats share_;
  weighted_colors upper_, lower_;
  rasterizer_2d_imp::source_pixels source_;
  int first_, reach_;
  int upper_row_ = -1, lower_row_ = -1;
};

class tiled_rasterizer_2d final : public rasterizer_2d_imp {
 public:
  void blend_spans(pixels target, std::span<const pixel_span> spans, color paint) override {
    const brush source{all(paint)};
    const shares opacity{all(paint.a * (shares::whole / 255))};
    for (const auto [y, left, right] : spans) {
      if (paint.a == 255) {
        for (int x = left; x < right; x += lanes) store(all(paint), &target[{x, y}], right - x);
      } else {
        for (int x = left; x < right; x += lanes) blend_run(source, &target[{x, y}], right - x, opacity);
      }
    }
  }

  void blend_glyphs(pixels target, std::span<const placed_glyph> glyphs, color paint) override {
    const hn::Rebind<std::uint8_t, decltype(as_colors)> as_coverage;
    const brush source{all(paint)};
    const floats opacity = per_level(paint.a);
    for (const auto [at, coverage] : glyphs) {
      for (int x = 0; x < coverage.width; x += lanes) {
        for (int y = 0; y < coverage.height; ++y) {
          const floats levels = to_floats(hn::PromoteTo(as_colors, hn::LoadU(as_coverage, &coverage[{x, y}])));
          blend_run(source, &target[{at.x + x, at.y + y}], coverage.width - x, shares{hn::Mul(levels, opacity)});
        }
      }
    }
  }

  void blend_outline(pixels target, pixel origin, const outline& shape, fill_rule rule, color paint) override {
    prefetch_corner(target);
    const auto rim = rim_finder_.find(shape, rule, {origin.x, origin.y, target.width, target.height});
    coverage_.measure(rim, target.width, target.height, lead_of(target), color_cover{target, paint});
  }

  void blend_box(pixels target, const box_2d& area, color paint) override { fill_box(target, area, paint); }

  void blend_disc(pixels target, const point_2d& center, double radius, color paint) override {
    prefetch_corner(target);
    measure_disc(center, radius, target.width, target.height, lead_of(target), color_cover{target, paint});
  }

  void blend_image(pixels target, source_pixels source, int opacity) override {
    const floats per_alpha = per_level(opacity);
    for (int y = 0; y < target.height; ++y) {
      for (int x = 0; x < target.width; x += lanes) {
        const colors argb = load(&source[{x, y}], target.width - x);
        if (opacity == 255 && color_lanes::all_opaque(argb)) {
          store(argb, &target[{x, y}], target.width - x);
        } else {
          blend_run(brush{argb}, &target[{x, y}], target.width - x, shares{hn::Mul(alpha_of(argb), per_alpha)});
        }
      }
    }
  }

  void blend_scaled(pixels target, source_pixels source, std::span<const source_place> columns,
                    std::span<const source_place> rows, int opacity) override {
    // In bands, so that going down the strips does not leave the cache.
    constexpr int band = 128;
    const floats per_alpha = per_level(opacity);
    for (int top = 0; top < target.height; top += band) {
      for (int x = 0; x < target.width; x += lanes) {
        strip_sampler sampler{source, columns.subspan(x)};
        for (int y = top; y < std::min(top + band, target.height); ++y) {
          hwy::Prefetch(&target[{x, y}] + 2 * lanes - 1);
          const weighted_colors sample = sampler.at(rows[y]);
          blend_run(brush{sample.plain()}, &target[{x, y}], target.width - x, shares{hn::Mul(sample.alpha, per_alpha)});
        }
      }
    }
  }

 private:
  /// The share that each of 255 levels of coverage is worth.
  static HWY_INLINE floats per_level(int opacity) { return all(opacity * (shares::whole / 255 / 255)); }

  rim_finder rim_finder_{std::make_unique<pairwise_tracer>()};
  strip_coverage coverage_;
};

std::unique_ptr<rasterizer_2d_imp> make_rasterizer() { return std::make_unique<tiled_rasterizer_2d>(); }

}  // namespace l3d::kernels_2d::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d {
namespace kernels_2d {
HWY_EXPORT(make_rasterizer);
}

std::unique_ptr<rasterizer_2d_imp> make_tiled_rasterizer_2d() {
  using namespace kernels_2d;
  return HWY_DYNAMIC_DISPATCH(make_rasterizer)();
}

}  // namespace l3d
#endif
