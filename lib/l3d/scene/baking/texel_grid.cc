#include <l3d/math/box_2d.h>
#include <l3d/parallel.h>
#include <l3d/scene/baking/sampling.h>
#include <l3d/scene/baking/texel_grid.h>
#include <l3d/spatial/nearest.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d::baking {
namespace {

constexpr std::size_t texels_per_job = 1024;

// In texels: how far a measuring place keeps from its triangle's edges, where a wall may stand, and from its face.
constexpr double edge_margin = 0.05, lift = 0.02;

/// Bilinear filtering reads texels up to √2 away.
constexpr double filter_reach = 1.42;

constexpr std::array<pixel, 8> neighbor_steps{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

rgb darker(const rgb& a, const rgb& b) { return {std::min(a.r, b.r), std::min(a.g, b.g), std::min(a.b, b.b)}; }

/// The weights of a triangle's corners at `p`, moved in from its edges.
std::array<double, 3> inner_weights(const triangle_corners& flat, const point& p) {
  const double area = face_normal(flat).z;
  std::array<double, 3> weights{};
  for (std::size_t k = 0; k < 3; ++k) {
    const point &from = flat[(k + 1) % 3], &to = flat[(k + 2) % 3];
    const double least = std::min(edge_margin * distance(from, to) / area, 0.25);
    weights[k] = std::fmax(cross(to - from, p - from).z / area, least);
  }
  const double sum = weights[0] + weights[1] + weights[2];
  return {weights[0] / sum, weights[1] / sum, weights[2] / sum};
}

}  // namespace

template <class Visit>
void texel_grid::for_each_neighbor(std::size_t texel, const Visit& visit) const {
  if (!is_measured(texel)) return;
  for (std::size_t i = 0; i < neighbor_steps.size(); ++i) {
    const std::size_t neighbor = texel + index_of(neighbor_steps[i].x, neighbor_steps[i].y);
    if (is_measured(neighbor)) visit(neighbor, 1U << i);
  }
}

texel_grid::texel_grid(const bake_scene& scene, const atlas& sheet)
    : scene_{scene}, sheet_{sheet}, texels_(index_of(0, sheet.height)) {
  parallel_for_each(sheet.charts.size(), 1, [&](std::size_t i) { locate(sheet.charts[i]); });
  parallel_for_each(size(), texels_per_job, [&](std::size_t texel) {
    if (is_measured(texel) && is_buried(texel)) texels_[texel].measured = false;
  });
  parallel_for_each(size(), texels_per_job, [&](std::size_t texel) {
    for_each_neighbor(texel, [&](std::size_t neighbor, unsigned bit) {
      if (is_walled_off(texel, neighbor)) texels_[texel].walled_off |= bit;
    });
  });
}

/// Gives each texel that filtering may read the nearest point of the chart.
void texel_grid::locate(const atlas::chart& chart) {
  const rectangle& area = chart.texels;
  std::vector<double> gaps(static_cast<std::size_t>(area.width) * area.height, filter_reach);
  for (const std::uint32_t triangle : chart.triangles) {
    triangle_corners flat;
    for (std::size_t k = 0; k < 3; ++k)
      flat[k] = {sheet_.corners[3UZ * triangle + k].x, sheet_.corners[3UZ * triangle + k].y, 0};
    if (!(face_normal(flat).z > 0)) continue;
    const box reach = grown(box_around(flat), 1);
    for (auto y = static_cast<int>(reach.min.y); y < reach.max.y; ++y) {
      for (auto x = static_cast<int>(reach.min.x); x < reach.max.x; ++x) {
        const point center{x + 0.5, y + 0.5, 0}, nearest = nearest_point(flat, center);
        double& gap = gaps[static_cast<std::size_t>(y - area.y) * area.width + x - area.x];
        if (distance(center, nearest) >= gap) continue;
        gap = distance(center, nearest);
        const std::array<double, 3> weights = inner_weights(flat, nearest);
        texels_[index_of(x, y)] = {triangle, static_cast<float>(weights[1]), static_cast<float>(weights[2]), true};
      }
    }
  }
}

texel_place texel_grid::place_of(std::size_t texel) const {
  const texel_state& at = texels_[texel];
  const mesh_data& data = scene_.triangles().data();
  const auto blended = [&](const std::vector<float3>& values) {
    const auto corner = [&](std::size_t k) { return values[3UZ * at.triangle + k].as_vector(); };
    return corner(0) + (corner(1) - corner(0)) * at.u + (corner(2) - corner(0)) * at.v;
  };
  const vector facing = normalized(face_normal(corners_of(data, at.triangle))), normal = blended(data.normals);
  return {point{} + blended(data.positions) + facing * (lift * sheet_.texel_size),
          length(normal) > 0 ? normalized(normal) : facing, facing};
}

std::size_t texel_grid::texel_at(const mesh_hit& at) const {
  const point_2d* corners = &sheet_.corners[3 * at.triangle];
  const point_2d p = corners[0] + (corners[1] - corners[0]) * at.u + (corners[2] - corners[0]) * at.v;
  return index_of(static_cast<int>(p.x), static_cast<int>(p.y));
}

bool texel_grid::is_buried(std::size_t texel) const {
  constexpr int rays = 12, others_allowed = 4;  // Some may meet other things that are buried here too.
  const texel_place at = place_of(texel);
  spiral around{rays, texel, at.facing};
  int unseen = 0;
  for (int i = 0; i < rays && unseen >= i - others_allowed; ++i) {
    const std::optional<mesh_hit> met = scene_.first_hit({at.position, around.next_direction()});
    if (!met) return false;
    unseen += scene_.is_unseen_side(*met) ? 1 : 0;
  }
  return unseen >= rays - others_allowed;
}

bool texel_grid::is_walled_off(std::size_t texel, std::size_t neighbor) const {
  const texel_place a = place_of(texel), b = place_of(neighbor);
  // The line clears the bulge of a curved surface, and runs a little past both ends in case one lies in a wall.
  const vector clearance = (a.facing + b.facing) * (length(a.facing - b.facing) * sheet_.texel_size / 4);
  const vector overshoot = normalized(b.position - a.position) * (lift * sheet_.texel_size / 4);
  return scene_.is_blocked(a.position + clearance - overshoot, b.position - a.position + overshoot * 2);
}

void texel_grid::blur(texel_values& values) const {
  const texel_values sharp = values;
  parallel_for_each(size(), texels_per_job, [&](std::size_t texel) {
    rgb sum = sharp[texel];
    int count = 1;
    for_each_neighbor(texel, [&](std::size_t neighbor, unsigned bit) {
      if ((texels_[texel].walled_off & bit) != 0) return;
      sum = sum + sharp[neighbor];
      ++count;
    });
    values[texel] = sum * (1.0 / count);
  });
}

// [mend]
void texel_grid::mend(texel_values& values) const {
  const texel_values measured = values;
  parallel_for_each(size(), texels_per_job, [&](std::size_t texel) {
    for_each_neighbor(texel, [&](std::size_t neighbor, unsigned bit) {
      if ((texels_[texel].walled_off & bit) != 0) values[texel] = darker(values[texel], measured[neighbor]);
    });
  });
  parallel_for_each(sheet_.charts.size(), 1, [&](std::size_t i) { fill(sheet_.charts[i].texels, values); });
}
// [/mend]

/// Spreads outward from the measured texels, ring by ring. Each new one takes the darkest of its older neighbours.
void texel_grid::fill(const rectangle& chart, texel_values& values) const {
  constexpr int unreached = -1;
  std::vector<int> rings(static_cast<std::size_t>(chart.width) * chart.height, unreached);
  const auto ring_of = [&](pixel p) -> int& {
    return rings[static_cast<std::size_t>(p.y - chart.y) * chart.width + p.x - chart.x];
  };
  std::vector<pixel> queue;
  for (int y = chart.y; y < chart.bottom(); ++y) {
    for (int x = chart.x; x < chart.right(); ++x) {
      if (is_measured(index_of(x, y))) ring_of(queue.emplace_back(x, y)) = 0;
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const pixel from = queue[next];
    for (const pixel& step : neighbor_steps) {
      const pixel to{from.x + step.x, from.y + step.y};
      if (!chart.contains(to)) continue;
      const rgb& known = values[index_of(from.x, from.y)];
      rgb& value = values[index_of(to.x, to.y)];
      if (ring_of(to) == unreached) {
        ring_of(queue.emplace_back(to)) = ring_of(from) + 1;
        value = known;
      } else if (ring_of(to) > ring_of(from)) {
        value = darker(value, known);
      }
    }
  }
}

void texel_grid::stitch(texel_values& values) const {
  constexpr int rounds = 12;
  constexpr double steps_per_texel = 3;
  using tap = std::pair<std::size_t, double>;
  const auto taps_at = [this](const point_2d& p) {
    const int x = static_cast<int>(p.x - 0.5), y = static_cast<int>(p.y - 0.5);
    const double right = p.x - 0.5 - x, below = p.y - 0.5 - y;
    return std::array<tap, 4>{{{index_of(x, y), (1 - right) * (1 - below)},
                               {index_of(x + 1, y), right * (1 - below)},
                               {index_of(x, y + 1), (1 - right) * below},
                               {index_of(x + 1, y + 1), right * below}}};
  };
  // The least change to eight texels that makes two filtered values equal is in proportion to their weights.
  const auto level = [&](const point_2d& here, const point_2d& there) {
    const std::array sides{std::pair{taps_at(here), 1.0}, std::pair{taps_at(there), -1.0}};
    rgb difference;
    double squares = 0;
    for (const auto& [taps, sign] : sides) {
      for (const auto& [texel, weight] : taps) {
        difference = difference + values[texel] * (sign * weight);
        squares += weight * weight;
      }
    }
    for (const auto& [taps, sign] : sides) {
      for (const auto& [texel, weight] : taps)
        values[texel] = values[texel] + difference * (-sign * weight / squares / 2);
    }
  };
  const auto end_of = [this](std::uint32_t edge) { return sheet_.corners[edge - edge % 3 + (edge + 1) % 3]; };
  for (int round = 0; round < rounds; ++round) {
    for (const auto& [one, other] : sheet_.seams) {
      const int steps = 1 + static_cast<int>(steps_per_texel * distance(sheet_.corners[one], end_of(one)));
      for (int i = 0; i < steps; ++i) {
        const double t = (i + 0.5) / steps;
        level(lerp(sheet_.corners[one], end_of(one), t), lerp(end_of(other), sheet_.corners[other], t));
      }
    }
  }
}

}  // namespace l3d::baking
