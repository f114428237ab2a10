#include <l3d/geometry/shapes.h>
#include <l3d/spatial/capsule.h>
#include <l3d/spatial/levels_of_detail.h>

#include <boost/test/unit_test.hpp>

using namespace l3d;

namespace {

/// The share of every seventh vertex of `fine` that lies within `reach` of the surface of `coarse`.
double share_within(const mesh& fine, const mesh& coarse, double reach) {
  const mesh_bvh tree{coarse};
  double near = 0, all = 0;
  for (std::size_t i = 0; i < fine.data().positions.size(); i += 7, ++all) {
    const capsule around = ball(fine.data().positions[i].as_point(), reach);
    bool found = false;
    tree.triangles().trace(beam::standing_in(around.bounds()), [&](std::size_t triangle) {
      found = found || overlaps(around, corners_of(coarse.data(), triangle));
    });
    near += found ? 1 : 0;
  }
  return near / all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(levels_of_detail)

BOOST_AUTO_TEST_CASE(each_level_is_within_its_tolerance) {
  mesh_data bumpy = sphere(128).data();
  for (float3& p : bumpy.positions)
    p = point{} + p.as_vector() * (1 + 0.1 * std::sin(14 * p.x) * std::sin(11 * p.y + 9 * p.z));
  for (const mesh& finest : {mesh{bumpy}, torus(0.3, 128)}) {
    const shape levels = with_levels_of_detail(finest);
    BOOST_TEST((levels.standard_mesh() == finest));
    BOOST_TEST((levels.within(1e-5) == finest));
    for (double tolerance = 0.001; tolerance < 0.2; tolerance *= 1.6) {
      BOOST_TEST(share_within(finest, levels.within(tolerance), tolerance) == 1);
    }
    BOOST_TEST(levels.within(0.05).primitive_count() < finest.primitive_count() / 5);
  }
}

BOOST_AUTO_TEST_CASE(what_cannot_be_simplified_stays_as_it_is) {
  BOOST_TEST(!with_levels_of_detail(cube()).curved());
  BOOST_TEST(!with_levels_of_detail(mesh{}).curved());
}

BOOST_AUTO_TEST_SUITE_END()
