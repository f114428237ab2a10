#pragma once

// The meshes and textures that the scenes are made of, all from a seed.

#include <l3d/geometry/mesh.h>
#include <l3d/image/texture.h>

#include <cstdint>
#include <random>

namespace l3d::bench {

class dice {
 public:
  explicit dice(std::uint32_t seed) : engine_{seed} {}

  double between(double low, double high) { return std::uniform_real_distribution{low, high}(engine_); }
  std::size_t below(std::size_t count) { return engine_() % count; }
  point in_box(const point& low, const point& high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }
  vector direction();
  matrix orientation();
  rgb pale_color() { return {between(0.5, 1), between(0.5, 1), between(0.5, 1)}; }

 private:
  std::mt19937 engine_;
};

/// A closed, lumpy ball of radius about 1, with 2 · columns · (rows − 1) triangles.
mesh_data boulder(dice& random, int columns, int rows);

/// 1,000 triangles, about 1 across, from y = 0 to `height`.
mesh pillar(double height);

/// Mottled, grainy brickwork that tiles.
texture masonry(dice& random, int side);

/// Cloudy, and fading to nothing at its rim.
texture puff(dice& random, int side);

/// A spray of leaves with nothing between them.
texture leaves(dice& random, int side);

}  // namespace l3d::bench
