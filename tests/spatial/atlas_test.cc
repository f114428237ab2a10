#include <l3d/error.h>
#include <l3d/geometry/polygon.h>
#include <l3d/geometry/shapes.h>
#include <l3d/spatial/atlas.h>
#include <l3d/spatial/mesh_bvh.h>

#include <boost/test/unit_test.hpp>

#include "tests/spatial/soup.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// A gentle ramp that goes round three times.
mesh spiral_ramp() {
  mesh_data data;
  for (std::uint32_t i = 0; i <= 60; ++i) {
    for (const double radius : {1, 2})
      data.positions.emplace_back(radius * cos(18_deg * i), i * 0.01, radius * sin(18_deg * i));
    if (i > 0) data.indices.insert(data.indices.end(), {2 * i - 2, 2 * i, 2 * i - 1, 2 * i - 1, 2 * i, 2 * i + 1});
  }
  data.normals.assign(data.positions.size(), {0, 1, 0});
  return mesh{data};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(atlases)

BOOST_AUTO_TEST_CASE(packed_rectangles_lie_apart_and_fill_most_of_the_area) {
  random_values random;
  std::vector<rectangle> pieces(200);
  for (rectangle& piece : pieces) piece = {0, 0, 1 + random.index(20), 1 + random.index(20)};
  const rectangle whole = pack(pieces);
  std::vector<int> covers(static_cast<std::size_t>(whole.width) * whole.height);
  for (const rectangle& piece : pieces) {
    BOOST_REQUIRE(piece.right() <= whole.width && piece.bottom() <= whole.height);
    for (int i = 0; i < piece.width * piece.height; ++i)
      ++covers[(piece.y + i / piece.width) * whole.width + piece.x + i % piece.width];
  }
  BOOST_TEST(std::ranges::max(covers) == 1);
  BOOST_TEST(std::ranges::count(covers, 1) > std::ssize(covers) * 4 / 5);
}

BOOST_AUTO_TEST_CASE(a_cube_has_six_charts_and_no_seams) {
  const atlas sheet = unwrap(cube(), 0.1);
  BOOST_TEST(sheet.charts.size() == 6);
  BOOST_TEST(sheet.seams.empty());
  BOOST_TEST(sheet.charts[0].texels.width == 11 + 2 * atlas::gutter);
}

BOOST_AUTO_TEST_CASE(no_two_triangles_share_a_place_and_none_is_much_squeezed) {
  for (const mesh& surface : {sphere(12), torus(0.3, 12), spiral_ramp()}) {
    const atlas sheet = unwrap(surface, 0.02);
    BOOST_TEST(!sheet.seams.empty());
    const auto flat = [&](std::size_t i) { return std::span{sheet.corners}.subspan(3 * i, 3); };
    for (std::size_t i = 0; i < surface.primitive_count(); ++i) {
      const double share =
          signed_area(flat(i)) * 0.02 * 0.02 / (length(face_normal(corners_of(surface.data(), i))) / 2);
      BOOST_REQUIRE(share > 0.79 && share < 1.6);
      const point_2d middle = lerp(lerp(flat(i)[0], flat(i)[1], 0.5), flat(i)[2], 0.3);
      for (std::size_t j = 0; j < i; ++j) BOOST_REQUIRE(winding_number(flat(j), middle) == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(texels_grow_until_the_atlas_fits) {
  const atlas sheet = unwrap(cube(), 1e-30, 64);
  BOOST_TEST(std::max(sheet.width, sheet.height) <= 64);
  BOOST_TEST(sheet.texel_size < 0.1);
  BOOST_CHECK_THROW(unwrap(cube(), 1, 8), error);
  BOOST_CHECK_THROW(unwrap(cube(), 0), error);
}

BOOST_AUTO_TEST_SUITE_END()
