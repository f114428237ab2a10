// The maths of 3D, with GLM as the oracle.

#include <l3d/error.h>
#include <l3d/math/box.h>
#include <l3d/math/frames.h>
#include <l3d/math/plane.h>
#include <l3d/math/projections.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/to_string.h>
#include <l3d/math/transforms.h>

#include <boost/test/unit_test.hpp>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_projection.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/intersect.hpp>

#include "tests/support/near.h"
#include "tests/support/random_values.h"

using namespace l3d;
using testing::near;

namespace {

constexpr int trials = 200;
const glm::dmat4 glm_identity{1};

glm::dvec3 theirs(const vector& v) { return {v.x, v.y, v.z}; }
glm::dvec3 theirs(const point& p) { return {p.x, p.y, p.z}; }
glm::dquat theirs(const quaternion& q) { return {q.w, q.x, q.y, q.z}; }
vector ours(const glm::dvec3& v) { return {v.x, v.y, v.z}; }

template <std::size_t N>
auto theirs(const square_matrix<N>& m) {
  glm::mat<N, N, double> result;
  for (std::size_t i = 0; i < N * N; ++i) result[i % N][i / N] = m(i / N, i % N);
  return result;
}

template <glm::length_t N>
square_matrix<N> ours(const glm::mat<N, N, double>& m) {
  square_matrix<N> result;
  for (int i = 0; i < N * N; ++i) result(i / N, i % N) = m[i % N][i / N];
  return result;
}

template <std::size_t N>
void check_matrix_algebra(testing::random_values& random) {
  square_matrix<N> a, b;
  for (std::size_t i = 0; i < N * N; ++i) {
    a(i / N, i % N) = random.number();
    b(i / N, i % N) = random.number();
  }
  BOOST_TEST(near(a * b, ours(theirs(a) * theirs(b))));
  BOOST_TEST(near(transposed(a), ours(glm::transpose(theirs(a)))));
  BOOST_CHECK_SMALL(determinant(a) - glm::determinant(theirs(a)), 1e-9);
  BOOST_TEST(near(inverse(a).value(), ours(glm::inverse(theirs(a)))));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(space, testing::random_values)

BOOST_AUTO_TEST_CASE(vectors_agree_with_glm) {
  for (int i = 0; i < trials; ++i) {
    const vector a = direction(), b = direction();
    BOOST_CHECK_SMALL(dot(a, b) - glm::dot(theirs(a), theirs(b)), 1e-12);
    BOOST_CHECK_SMALL(length(a) - glm::length(theirs(a)), 1e-12);
    BOOST_TEST(near(cross(a, b), ours(glm::cross(theirs(a), theirs(b)))));
    BOOST_TEST(near(normalized(a), ours(glm::normalize(theirs(a)))));
    BOOST_CHECK_SMALL(dot(perpendicular(a), a), 1e-12);
    BOOST_CHECK_SMALL(length(perpendicular(a)) - 1, 1e-12);
  }
  BOOST_CHECK(normalized(vector{}) == vector{});
}

BOOST_AUTO_TEST_CASE(matrices_agree_with_glm) {
  for (int i = 0; i < trials; ++i) {
    check_matrix_algebra<3>(*this);
    check_matrix_algebra<4>(*this);
  }
}

BOOST_AUTO_TEST_CASE(singular_matrices_are_reported_and_small_ones_are_not) {
  for (int i = 0; i < trials; ++i) BOOST_TEST(!inverse(affine() * scaling({1, 0, 1})));
  BOOST_TEST(!inverse(matrix_2d{1, 2, 3, 4, 5, 6, 7, 8, 9}));
  BOOST_TEST(!inverse(scaling(std::nan(""))));
  BOOST_TEST(near(inverse(scaling(1e-9)).value(), scaling(1e9)));
  BOOST_TEST(near(inverse(translation({1e9, 0, 0})).value(), translation({-1e9, 0, 0})));
}

BOOST_AUTO_TEST_CASE(transforms_agree_with_glm) {
  for (int i = 0; i < trials; ++i) {
    const vector v = direction();
    const angle a = turn();
    const auto glm_rotation = [a](glm::dvec3 axis) { return ours(glm::rotate(glm_identity, a.in_radians(), axis)); };
    BOOST_TEST(near(translation(v), ours(glm::translate(glm_identity, theirs(v)))));
    BOOST_TEST(near(scaling(v), ours(glm::scale(glm_identity, theirs(v)))));
    BOOST_TEST(near(rotation_x(a), glm_rotation({1, 0, 0})));
    BOOST_TEST(near(rotation_y(a), glm_rotation({0, 1, 0})));
    BOOST_TEST(near(rotation_z(a), glm_rotation({0, 0, 1})));
    BOOST_TEST(near(rotation(v, a), glm_rotation(theirs(v))));
    const point eye = place(), target = place();
    BOOST_TEST(near(look_at(eye, target, v), ours(glm::lookAtRH(theirs(eye), theirs(target), theirs(v)))));
  }
  BOOST_CHECK_THROW(rotation({0, 0, 0}, 1_deg), error);
  BOOST_CHECK_THROW(look_at({1, 1, 1}, {1, 1, 1}), error);
}

BOOST_AUTO_TEST_CASE(projections_agree_with_glm) {
  for (int i = 0; i < trials; ++i) {
    const double l = number(), r = l + number(1, 4), b = number(), t = b + number(1, 4);
    const double n = number(0.01, 2), f = n + number(1, 1000), aspect = number(0.5, 2);
    const angle field = degrees(number(1, 179));
    const matrix lens = perspective(field, aspect, n, f);
    BOOST_TEST(near(lens, ours(glm::perspectiveRH_NO(field.in_radians(), aspect, n, f))));
    BOOST_TEST(near(frustum(l, r, b, t, n, f), ours(glm::frustumRH_NO(l, r, b, t, n, f))));
    BOOST_TEST(near(orthographic(l, r, b, t, n, f), ours(glm::orthoRH_NO(l, r, b, t, n, f))));

    const point p{number(), number(), number(-9, -1)};
    const glm::dvec3 window = glm::projectNO(theirs(p), glm_identity, theirs(lens), glm::dvec4{10, 0, 640, 480});
    BOOST_TEST(near(viewport({10, 0, 640, 480}) * lens * p, {window.x, 480 - window.y, window.z}, 1e-7));
  }
  BOOST_CHECK_THROW(perspective(180_deg, 1, 1, 2), error);
  BOOST_CHECK_THROW(perspective(60_deg, 1, 0, 2), error);
  BOOST_CHECK_THROW(orthographic(0, 1, 0, 1, 2, 2), error);
}

BOOST_AUTO_TEST_CASE(points_move_and_vectors_do_not) {
  BOOST_TEST(near(translation({7, 9, 1}) * point{1, 3, 0}, {8, 12, 1}));
  BOOST_TEST(near(translation({7, 9, 1}) * vector{1, 3, 0}, {1, 3, 0}));
  BOOST_TEST(near(divided({2, 4, 6, 2}), {1, 2, 3}));
}

BOOST_AUTO_TEST_CASE(shears_and_reflections) {
  BOOST_TEST(near(shear({1, 2, 3, 4, 5, 6}) * point{1, 10, 100}, {211, 413, 165}));
  BOOST_TEST(near(reflection({{0, 2, 0}, vector{0, 5, 0}}) * point{1, 5, 1}, {1, -1, 1}));
  for (int i = 0; i < trials; ++i) {
    const point on_it = place();
    const vector normal = direction(), v = direction();
    const matrix mirror = reflection({on_it, normal});
    BOOST_TEST(near(mirror * v, ours(glm::reflect(theirs(v), glm::normalize(theirs(normal))))));
    BOOST_TEST(near(mirror * on_it, on_it));
    BOOST_TEST(mirrors(mirror));
  }
}

BOOST_AUTO_TEST_CASE(normals_follow_the_inverse_transpose) {
  for (int i = 0; i < trials; ++i) {
    const matrix m = affine() * affine();
    const vector n = direction();
    const glm::dvec3 expected = glm::transpose(glm::inverse(glm::dmat3{theirs(m)})) * theirs(n);
    BOOST_TEST(near(normalized(normal_matrix(m) * n), normalized(ours(expected))));
    BOOST_TEST(mirrors(m) == (glm::determinant(theirs(m)) < 0));
    BOOST_TEST(length(m * n) <= largest_scale(m) * length(n) * (1 + 1e-12));
  }
  BOOST_CHECK_CLOSE(largest_scale(rotation_x(20_deg) * scaling({1, -3, 2})), 3, 1e-9);
}

BOOST_AUTO_TEST_CASE(quaternions_agree_with_glm) {
  for (int i = 0; i < trials; ++i) {
    const vector axis = direction(), v = direction();
    const angle amount = turn();
    const quaternion a = quaternion::about(axis, amount), b = quaternion::about(v, turn());
    const double t = number(0, 1);
    const glm::dquat expected = glm::angleAxis(amount.in_radians(), glm::normalize(theirs(axis)));
    BOOST_CHECK_CLOSE(glm::dot(theirs(a), expected), 1, 1e-9);
    BOOST_TEST(near(rotation(a), rotation(axis, amount)));
    BOOST_TEST(near(a * v, ours(theirs(a) * theirs(v))));
    BOOST_CHECK_CLOSE(glm::dot(theirs(a * b), theirs(a) * theirs(b)), 1, 1e-9);
    BOOST_TEST(near(rotation(slerp(a, b, t)), ours(glm::mat4_cast(glm::slerp(theirs(a), theirs(b), t)))));
    BOOST_CHECK_CLOSE(std::abs(dot(quaternion::of(rotation(a)), a)), 1, 1e-9);
    BOOST_TEST(near(quaternion::between(axis, v) * normalized(axis), normalized(v)));
  }
}

BOOST_AUTO_TEST_CASE(quaternions_manage_half_turns_and_no_turn) {
  for (const vector& axis : {vector{1, 0, 0}, vector{0, 1, 0}, vector{0, 0, 1}, vector{1, -1, 0}}) {
    BOOST_TEST(near(rotation(quaternion::of(rotation(axis, 180_deg))), rotation(axis, 180_deg)));
    BOOST_TEST(near(quaternion::between(axis, -axis) * axis, -axis));
  }
  BOOST_CHECK(slerp({}, {}, 0.5) == quaternion{});
}

BOOST_AUTO_TEST_CASE(a_matrix_is_a_coordinate_system) {
  const matrix m = frame({5, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1});
  BOOST_TEST(near(m * point{2, 1, 0}, {4, 2, 0}));
  BOOST_TEST(near(change_of_frame({}, m) * point{4, 2, 0}, {2, 1, 0}));
  const matrix from = affine(), to = affine();
  const point p = place();
  BOOST_TEST(near(to * (change_of_frame(from, to) * p), from * p));
  BOOST_CHECK_THROW(change_of_frame({}, scaling(0)), error);
}

BOOST_AUTO_TEST_CASE(hands_and_rows_convert) {
  for (int i = 0; i < trials; ++i) {
    const point eye = place(), target = place(), p = place();
    const glm::dmat4 left = glm::lookAtLH(theirs(other_hand(eye)), theirs(other_hand(target)), {0, 1, 0});
    BOOST_TEST(near(other_hand(look_at(eye, target)), ours(left)));

    const matrix a = affine(), b = affine();
    BOOST_TEST(near(divided(homogeneous{p} * to_row_vectors(a) * to_row_vectors(b)), b * a * p));
    BOOST_TEST(near(divided(homogeneous{p} * a), from_row_vectors(a) * p));
  }
}

BOOST_AUTO_TEST_CASE(a_transformed_box_is_the_box_of_its_corners) {
  for (int i = 0; i < trials; ++i) {
    box b, expected;
    b.include(place());
    b.include(place());
    const matrix m = affine();
    for (const point& corner : b.corners()) expected.include(m * corner);
    BOOST_TEST(near((m * b).min, expected.min));
    BOOST_TEST(near((m * b).max, expected.max));
  }
  BOOST_TEST((affine() * box{}).empty());
}

BOOST_AUTO_TEST_CASE(planes_measure_and_move) {
  const plane floor{{0, 2, 0}, {0, 2, 1}, {1, 2, 0}};
  BOOST_TEST(floor.signed_distance({9, 5, 9}) == 3);
  BOOST_TEST(intersection(ray{{0, 6, 0}, {1, -2, 0}}, floor).value() == 2);
  BOOST_TEST(!intersection(ray{{0, 6, 0}, {1, 0, 0}}, floor));
  BOOST_TEST(!intersection(ray{{0, 6, 0}, {0, 1, 0}}, floor));
  const matrix m = affine();
  BOOST_CHECK_SMALL((m * floor).signed_distance(m * point{3, 2, 7}), 1e-9);
  BOOST_TEST((m * floor).signed_distance(m * point{3, 3, 7}) > 0);
  BOOST_CHECK_THROW(plane({0, 0, 0}, {1, 1, 1}, {2, 2, 2}), error);
}

BOOST_AUTO_TEST_CASE(rays_meet_triangles_as_in_glm) {
  int hits = 0;
  for (int i = 0; i < 10 * trials; ++i) {
    const ray r{place(), direction()};
    const point a = place(), b = place(), c = place();
    glm::dvec2 weights;
    double t = 0;
    const bool on_line =
        glm::intersectRayTriangle(theirs(r.origin), theirs(r.direction), theirs(a), theirs(b), theirs(c), weights, t);
    const std::optional<triangle_hit> found = intersection(r, a, b, c);
    BOOST_REQUIRE_EQUAL(found.has_value(), on_line && t >= 0);
    if (!found) continue;
    ++hits;
    BOOST_TEST(near(vector{found->t, found->u, found->v}, {t, weights.x, weights.y}));
  }
  BOOST_TEST(hits > 20);
}

BOOST_AUTO_TEST_CASE(rays_meet_boxes) {
  const box b{{1, 1, 1}, {2, 2, 2}};
  BOOST_TEST(intersection(ray{{1.5, 1.5, 6}, {0, 0, -2}}, b).value() == 2);
  BOOST_TEST(intersection(ray{{1.5, 1.5, 1.5}, {1, 1, 1}}, b).value() == 0);
  BOOST_TEST(!intersection(ray{{1.5, 1.5, 6}, {0, 0, 1}}, b));
  BOOST_TEST(!intersection(ray{{3, 1.5, 6}, {0, 0, -1}}, b));
}

BOOST_AUTO_TEST_CASE(values_are_written_for_labels) {
  BOOST_TEST(to_string(point{1.5, -0.001, -2}) == "(1.50, 0.00, -2.00)");
  BOOST_TEST(to_string(29.6_deg) == "30°");
  BOOST_TEST(to_string(-1.7e308, 99).size() == 1 + 309 + 1 + 17U);
}

BOOST_AUTO_TEST_CASE(space_and_the_plane_use_the_same_names) {
  BOOST_TEST(near(about({1, 1, 7}, rotation_z(90_deg)) * point{2, 1, 0}, point{1, 2, 0}));
  BOOST_TEST(to_string(point_2d{1.5, -2}, 1) == "(1.5, -2.0)");
  BOOST_TEST(to_string(vector_2d{0, 3}, 0) == "(0, 3)");
  BOOST_TEST(is_finite(point{1e308, 1e308, 0}));
  BOOST_TEST(!is_finite(point{0, 0, box::infinity}));
  BOOST_TEST((box{{0, 2, 0}, {1, 1, 1}}.empty()));
  BOOST_TEST(!intersection(ray{{0.5, 1.5, 5}, {0, 0.01, -1}}, box{{0, 2, 0}, {1, 1, 1}}));
}

BOOST_AUTO_TEST_CASE(a_direction_may_have_any_length) {
  for (const double size : {1e-320, 1e-200, 1e-155, 1e155, 1e300}) {
    BOOST_TEST(near(normalized(vector{3, 0, 4} * size), vector{0.6, 0, 0.8}));
    BOOST_TEST(near(rotation({size, 0, 0}, 90_deg), rotation_x(90_deg)));
  }
}

BOOST_AUTO_TEST_SUITE_END()
