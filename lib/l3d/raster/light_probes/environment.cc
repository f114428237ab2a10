#include <l3d/error.h>
#include <l3d/raster/environment.h>
#include <l3d/raster/light_probes/facet_samples.h>
#include <l3d/raster/light_probes/light_square.h>
#include <l3d/raster/light_probes/small_floats.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

namespace l3d {
namespace {

using namespace formulas;

/// A square, and then copies of half the size down to a few texels.
using light_pyramid = std::vector<light_square>;

/// The light as a rough mirror that faces the eye shows it. Each sample reads a square whose texels are about as wide
/// as the gaps between the samples, as Křivánek and Colbert do, so that a small sun makes no speckles.
light_square blurred(const light_pyramid& sharp, double roughness, int side) {
  struct tap {
    triple way;
    const light_square* source;
  };
  const double alpha = roughness * roughness;
  const int count = static_cast<int>(std::clamp(roughness * 256, 32.0, 128.0));
  std::vector<tap> taps;
  double weights = 0;
  for (int i = 0; i < count; ++i) {
    const triple facet = sampled_facet(i, count, alpha), way = mirrored_in(facet, {0, 0, 1});
    if (way.z <= 0) continue;
    const double solid_angle = 4 / (count * facet_density(facet.z, alpha));
    const auto is_wide_enough = [&](const light_square& each) {
      return 4 * pi / squared(each.side()) > solid_angle / 2;
    };
    taps.push_back({way, &*std::ranges::find_if(sharp.begin(), sharp.end() - 1, is_wide_enough)});
    weights += way.z;
  }
  return light_square::made_by(side, [&](const triple& normal) {
    const triple across = unit(cross(normal, {0, 1, 1e-3})), up = cross(normal, across);
    linear_rgb sum;
    for (const auto& [way, source] : taps)
      sum = sum + source->along(across * way.x + up * way.y + normal * way.z) * way.z;
    return sum * (1 / weights);
  });
}

/// The light of some texels, as if it all came from their brightest part.
struct light_patch {
  triple way;
  linear_rgb light;
  double solid_angle;
};

std::vector<light_patch> patches_of(const light_square& fine) {
  constexpr int across = 24;
  std::vector<light_patch> patches(std::size_t{across} * across);
  for_each_pixel({0, 0, fine.side(), fine.side()}, [&](pixel p) {
    light_patch& patch = patches[p.y * across / fine.side() * across + p.x * across / fine.side()];
    const double solid_angle = fine.solid_angle_of(p);
    const linear_rgb light = fine.at(p) * solid_angle;
    patch.way = patch.way + unit(fine.direction_of(p)) * (light.r + light.g + light.b + 1e-12);
    patch.light = patch.light + light;
    patch.solid_angle += solid_angle;
  });
  for (light_patch& patch : patches) patch.way = unit(patch.way);
  return patches;
}

/// The same as `blurred`, for a lobe so wide that every patch is summed. No sample can then miss the sun.
light_square widely_blurred(const std::vector<light_patch>& patches, double roughness, int side) {
  const double narrowing = 1 - squared(squared(roughness));
  return light_square::made_by(side, [&](const triple& normal) {
    linear_rgb sum;
    double weights = 0;
    for (const auto& [way, light, solid_angle] : patches) {
      // `facet_density` but for a constant, with (n·h)² = (1 + n·l) / 2.
      const double n_l = std::max(dot(way, normal), 0.0), weight = n_l / squared(1 - narrowing * (1 + n_l) / 2);
      sum = sum + light * weight;
      weights += weight * solid_angle;
    }
    return sum * (1 / weights);
  });
}

pixel_array<std::uint32_t> atlas_of(const light_pyramid& sharp) {
  const int first_side = sharp.front().side();
  pixel_array<std::uint32_t> atlas{first_side + 2, static_cast<int>(top_of_step(roughness_steps + 1, first_side))};
  const auto paste = [&](const light_square& square, int step) {
    const pixel corner{0, static_cast<int>(top_of_step(step, first_side))};
    for_each_pixel({0, 0, square.side() + 2, square.side() + 2},
                   [&](pixel p) { atlas.view()[corner + p] = packed_light(square.texels()[p]); });
  };
  paste(sharp.front(), 0);
  constexpr int side_for_patches = 128;
  constexpr double least_wide = 0.35;
  const std::vector<light_patch> patches = patches_of(*std::ranges::find(sharp, side_for_patches, &light_square::side));
  for (int step = 1; step <= roughness_steps; ++step) {
    const double roughness = 1.0 * step / roughness_steps;
    const int side = static_cast<int>(side_of_step(step, first_side));
    paste(roughness < least_wide ? blurred(sharp, roughness, side) : widely_blurred(patches, roughness, side), step);
  }
  return atlas;
}

/// The light on a matte surface, as factors of polynomials in its normal; see Ramamoorthi and Hanrahan, 2001.
/// Each is a projection, times what a cosine keeps of its degree.
std::array<linear_rgb, 9> harmonics_of(const light_square& light) {
  constexpr std::array<double, 9> scales{1, 2, 2, 2, 15 / 4.0, 15 / 4.0, 15 / 4.0, 15 / 16.0, 5 / 16.0};
  std::array<linear_rgb, 9> sums{};
  double whole = 0;
  for_each_pixel({0, 0, light.side(), light.side()}, [&](pixel p) {
    const auto [x, y, z] = unit(light.direction_of(p));
    const std::array terms{1.0, x, y, z, x * y, y * z, z * x, x * x - y * y, 3 * z * z - 1};
    const double solid_angle = light.solid_angle_of(p);
    for (std::size_t i = 0; i < sums.size(); ++i)
      sums[i] = sums[i] + light.at(p) * (terms[i] * scales[i] * solid_angle);
    whole += solid_angle;
  });
  for (linear_rgb& sum : sums) sum = sum * (1 / whole);
  return sums;
}

}  // namespace

struct environment::contents {
  pixel_array<linear_rgb> panorama;
  pixel_array<std::uint32_t> atlas;
  std::array<linear_rgb, 9> harmonics;
};

environment::environment(pixel_array<linear_rgb> panorama) {
  if (panorama.values.empty()) throw error{"an environment's panorama must not be empty"};
  for (linear_rgb& light : panorama.values) {
    const auto sane = [](float value) { return std::isfinite(value) ? std::max(value, 0.0F) : 0; };
    light = {sane(light.r), sane(light.g), sane(light.b)};
  }
  constexpr int small_side = 256, large_side = 512, side_for_harmonics = 64, last_side = 4;
  light_pyramid sharp{light_square::of(panorama, panorama.width > 2 * small_side ? large_side : small_side)};
  while (sharp.back().side() > last_side) sharp.push_back(sharp.back().halved());
  const light_square& coarse = *std::ranges::find(sharp, side_for_harmonics, &light_square::side);
  shared_ = std::make_shared<const contents>(std::move(panorama), atlas_of(sharp), harmonics_of(coarse));
}

texture environment::backdrop(double exposure) const {
  if (!shared_) return {};
  const pixel_array<linear_rgb>& panorama = shared_->panorama;
  image shown{panorama.width, panorama.height};
  const pixel_view<std::uint32_t> pixels = shown.true_pixels();
  parallel_for_each(panorama.height, 16, [&](int y) {
    for (int x = 0; x < panorama.width; ++x) {
      const linear_rgb& light = panorama[{x, y}];
      const auto [r, g, b] = encoded(tone_mapped(triple{light.r, light.g, light.b} * exposure));
      pixels[{x, y}] = to_color({r, g, b}).packed();
    }
  });
  return texture{std::move(shown)};
}

pixel_view<const std::uint32_t> environment::atlas() const {
  const pixel_array<std::uint32_t>& texels = shared_->atlas;
  return {texels.values.data(), texels.width, texels.height, texels.width};
}

const std::array<linear_rgb, 9>& environment::harmonics() const { return shared_->harmonics; }

}  // namespace l3d
