#include <l3d/geometry/rig.h>
#include <l3d/geometry/shapes.h>

#include <boost/test/unit_test.hpp>

#include "tests/animation/failure.h"
#include "tests/support/near.h"
#include "tests/support/random_values.h"
#include "tests/support/simd_levels.h"
#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

// [plain]
point deformed(const mesh& rest, const rig_data& data, std::uint32_t vertex, std::span<const matrix> joints,
               std::span<const double> weights) {
  point morphed = rest.data().positions[vertex].as_point();
  for (std::size_t k = 0; k < weights.size(); ++k)
    morphed += weights[k] * data.targets[k].positions[vertex].as_vector();

  vector sum;
  double total = 0;
  for (const influence& pull : data.influences) {
    if (pull.vertex != vertex) continue;
    sum += pull.weight * (joints[pull.joint] * morphed - point{});
    total += pull.weight;
  }
  return total > 0 ? point{} + sum / total : morphed;
}
// [/plain]

struct random_rigs : random_values {
  rig_data rig_for(const mesh& rest) {
    rig_data data{.targets{{}, {}}};
    for (std::uint32_t vertex = 0; vertex < rest.data().positions.size(); ++vertex) {
      for (int pulls = index(7); pulls > 0; --pulls) {
        data.influences.push_back({vertex, static_cast<std::uint32_t>(index(9)), static_cast<float>(number(0, 2))});
      }
      data.targets[0].positions.emplace_back(direction() / 20);
      data.targets[1].positions.emplace_back(vertex > 40 ? direction() / 20 : vector{});
    }
    return data;
  }

  std::vector<matrix> joints() {
    std::vector<matrix> all(9);
    for (matrix& each : all) each = scaling(0.3) * affine();
    return all;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(rigs, random_rigs)

BOOST_AUTO_TEST_CASE(vertices_follow_the_formula_and_stay_in_their_bounds) {
  const mesh rest = sphere(11);
  const rig_data data = rig_for(rest);
  const rig form{rest, data};
  const std::vector<matrix> placed = joints();
  const std::array weights{-0.7, 1.5};
  const mesh widest = mesh{form.posed(placed, weights).data()};
  for (std::uint32_t i = 0; i < rest.data().positions.size(); ++i) {
    BOOST_TEST(near(widest.data().positions[i].as_point(), deformed(rest, data, i, placed, weights), 1e-5));
  }
  for_each_simd_level([&] {
    const mesh posed = form.posed(placed, weights);
    BOOST_TEST((posed.data().positions == widest.data().positions));
    BOOST_TEST((posed.data().indices == rest.data().indices && posed.rest() == rest));
    BOOST_TEST((posed.bounds().contains(widest.bounds().min) && posed.bounds().contains(widest.bounds().max)));
  });
}

BOOST_AUTO_TEST_CASE(normals_and_tangents_follow_a_stretch) {
  const mesh_data slope{
      .positions{{0, 0, 0}}, .normals{{1, 1, 0}}, .kind = primitive::points, .tangents{{{1, -1, 0}, -1}}};
  const std::array stretch{scaling({2, 1, 1})};
  const mesh posed = rig{mesh{slope}, {.influences{{0, 0}}}}.posed(stretch);
  BOOST_TEST(near(posed.data().normals[0].as_vector(), normalized(vector{1, 2, 0}), 1e-6));
  BOOST_TEST(near(posed.data().tangents[0].direction.as_vector(), normalized(vector{2, -1, 0}), 1e-6));
  BOOST_TEST(posed.data().tangents[0].hand == -1);
}

BOOST_AUTO_TEST_CASE(dual_quaternions_keep_the_girth_of_a_twist) {
  const mesh dot{{.positions{{1, 0, 0}}, .kind = primitive::points}};
  const std::array twist{rotation_y(-170_deg), translation({0, 2, 0}) * rotation_y(70_deg)};
  rig_data data{.influences{{0, 0}, {0, 1}}};
  const point halfway = translation({0, 1, 0}) * rotation_y(130_deg) * point{1, 0, 0};
  BOOST_TEST(near(rig{dot, data}.posed(twist).data().positions[0].as_point(), lerp({0, 1, 0}, halfway, 0.5), 1e-6));
  data.skinning = skinning::dual_quaternion;
  for_each_simd_level([&] {
    const mesh posed = rig{dot, data}.posed(twist);
    BOOST_TEST(near(posed.data().positions[0].as_point(), halfway, 1e-6));
    BOOST_TEST(posed.bounds().contains(posed.data().positions[0].as_point()));
  });
}

BOOST_AUTO_TEST_CASE(a_posed_mesh_is_drawn_as_its_arrays_are) {
  const mesh rest = torus(0.3, 150);
  const rig form{rest, rig_for(rest)};
  on_each_rasterizer([&](stage& set) {
    object_node& shown = set.scene.add(mesh{});
    for (int frame = 0; frame < 3; ++frame) {
      const mesh posed = form.posed(std::vector(9, translation(direction() / 9) * rotation(direction(), turn())));
      shown.set_shape(posed);
      const image lazily = set.draw();
      shown.set_shape(mesh{posed.data()});
      BOOST_TEST(count_differences(lazily, set.draw()) == 0);
      BOOST_TEST(count_pixels(lazily, black) < 97 * 97 - 50);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_posed_mesh_outlives_its_rig_and_never_changes) {
  std::optional<rig> form{std::in_place, cube(), rig_data{.targets{morph_toward(cube(), cube())}}};
  const mesh first = form->posed({}, std::array{1.0});
  for (int i = 0; i < 3; ++i) BOOST_TEST(form->posed({}).data().positions.size() == cube().data().positions.size());
  form.reset();
  BOOST_TEST((first.data().positions == cube().data().positions));
  BOOST_TEST(rig(mesh{}, {}).posed({}).data().positions.empty());
}

BOOST_AUTO_TEST_CASE(bad_rigs_are_refused) {
  BOOST_TEST(failure_of([] { rig{cube(), {.influences{{99, 0}}}}; }).contains("vertex 99"));
  BOOST_TEST(failure_of([] { rig{cube(), {.influences{{0, 0, -1}}}}; }).contains("the weight -1"));
  BOOST_TEST(failure_of([] { rig{cube(), {.targets{{"smile", {{1, 1, 1}}}}}}; }).contains("\"smile\" has 1 offsets"));
  BOOST_TEST(failure_of([] { morph_toward(cube(), square(), "flat"); }).contains("\"flat\" has 4 vertices"));
}

BOOST_AUTO_TEST_SUITE_END()
