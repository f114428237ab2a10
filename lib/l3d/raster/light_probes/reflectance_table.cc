#include <l3d/image/pixel_array.h>
#include <l3d/raster/light_probes/facet_samples.h>
#include <l3d/raster/light_probes/small_floats.h>
#include <l3d/raster/physical_inputs.h>

#include <ranges>
#include <vector>

namespace l3d {
namespace {

using namespace formulas;

constexpr int facets_per_entry = 128;

std::vector<triple> facets_of(double alpha) {
  return std::views::iota(0, facets_per_entry) |
         std::views::transform([alpha](int i) { return sampled_facet(i, facets_per_entry, alpha); }) |
         std::ranges::to<std::vector>();
}

/// The mean over `facets` of `reflected(n_l, n_h, v_h)`, with each weighted by the directions of light that it stands
/// for.
double mean_reflected(const std::vector<triple>& facets, double n_v, auto reflected) {
  const triple to_eye{std::sqrt(1 - n_v * n_v), 0, n_v};
  double sum = 0;
  for (const triple& h : facets) {
    const double v_h = dot(to_eye, h), n_l = 2 * v_h * h.z - n_v;
    if (n_l > 0) sum += reflected(n_l, h.z, v_h) * n_l * 4 * v_h / h.z;
  }
  return sum / facets_per_entry;
}

pixel_array<std::uint32_t> integrated_table() {
  pixel_array<std::uint32_t> table{table_side, table_side};
  const std::vector<triple> even_facets = facets_of(1);
  for (int row = 0; row < table_side; ++row) {
    const double alpha = squared(row / (table_side - 1.0));
    const std::vector<triple> facets = facets_of(alpha);
    for (int column = 0; column < table_side; ++column) {
      const double n_v = std::max(column / (table_side - 1.0), 0.01);
      const double all =
          mean_reflected(facets, n_v, [&](real n_l, real, real) { return facet_visibility(n_l, n_v, alpha); });
      const double at_a_graze = mean_reflected(
          facets, n_v, [&](real n_l, real, real v_h) { return facet_visibility(n_l, n_v, alpha) * grazing(v_h); });
      const double sheen = mean_reflected(even_facets, n_v, [&](real n_l, real n_h, real) {
        return fibre_sheen(n_l, n_v, n_h, std::max(alpha, 1e-3)) * pi;
      });
      // What the rounding of the larger part takes or adds goes to the smaller, which keeps their sum.
      const double scale = unpacked_light(packed_light({std::min(all, 1.0) - at_a_graze, 0, 0})).r;
      table.view()[{column, row}] = packed_light({scale, std::min(all, 1.0) - scale, std::min(sheen, 1.0)});
    }
  }
  return table;
}

}  // namespace

pixel_view<const std::uint32_t> reflectance_table() {
  static const pixel_array<std::uint32_t> table = integrated_table();
  return {table.values.data(), table.width, table.height, table.width};
}

}  // namespace l3d
