#include <l3d/math/format.h>
#include <l3d/math/transforms.h>
#include <l3d/math/transforms_2d.h>

#include <boost/test/unit_test.hpp>
#include <format>
#include <random>
#include <sstream>
#include <vector>

BOOST_AUTO_TEST_SUITE(formatters)

BOOST_AUTO_TEST_CASE(the_specification_applies_to_each_number) {
  BOOST_TEST(std::format("{:.1f}", l3d::point{1.5, 0, -2}) == "(1.5, 0.0, -2.0)");
  BOOST_TEST(std::format("{}", l3d::vector{0.1, -0.0, 1e300}) == "(0.1, 0, 1e+300)");
  BOOST_TEST(std::format("{:+5.1f}", l3d::point_2d{1, -2}) == "( +1.0,  -2.0)");
  BOOST_TEST(std::format("{:.{}f} {}", l3d::vector_2d{1, 2}, 3, "next") == "(1.000, 2.000) next");
  BOOST_TEST(std::format("{}", l3d::homogeneous{l3d::point{1, 2, 3}}) == "(1, 2, 3, 1)");
  BOOST_TEST(std::format("{}", l3d::quaternion{}) == "(1, 0, 0, 0)");
  BOOST_TEST(std::format("{:3}", l3d::pixel{7, -1}) == "(  7,  -1)");
}

BOOST_AUTO_TEST_CASE(colours_show_their_channels) {
  BOOST_TEST(std::format("{}", l3d::orange) == "(255, 140, 0, 255)");
  BOOST_TEST(std::format("{:02x}", l3d::orange) == "(ff, 8c, 00, ff)");
  BOOST_TEST(std::format("{}", l3d::rgb{1.0, 0.1, 0.0}) == "(1, 0.1, 0)");
}

BOOST_AUTO_TEST_CASE(angles_are_in_degrees) {
  for (int whole = -720; whole <= 720; ++whole) {
    BOOST_TEST(std::format("{}", l3d::degrees(whole)) == std::to_string(whole) + "°");
  }
  BOOST_TEST(std::format("{:.2f}", l3d::radians(1)) == "57.30°");
}

BOOST_AUTO_TEST_CASE(a_matrix_is_a_list_of_rows) {
  BOOST_TEST(std::format("{}", l3d::translation({7, 9})) == "((1, 0, 7), (0, 1, 9), (0, 0, 1))");
  BOOST_TEST(std::format("{:.0f}", l3d::rotation_z(90_deg)) ==
             "((0, -1, 0, 0), (1, 0, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))");
}

BOOST_AUTO_TEST_CASE(ranges_of_values_can_be_formatted) {
  const std::vector<l3d::point_2d> corners{{0, 0}, {1, 0.25}};
  BOOST_TEST(std::format("{::.2f}", corners) == "[(0.00, 0.00), (1.00, 0.25)]");
}

BOOST_AUTO_TEST_CASE(a_specification_that_does_not_suit_the_numbers_is_refused) {
  const l3d::point somewhere{};
  BOOST_CHECK_THROW((void)std::vformat("{:d}", std::make_format_args(somewhere)), std::format_error);
  BOOST_CHECK_THROW((void)std::vformat("{:.1f}", std::make_format_args(l3d::red)), std::format_error);
}

BOOST_AUTO_TEST_CASE(a_plain_point_reads_back_exactly) {
  std::mt19937 random{1};
  std::normal_distribution<double> coordinate{0, 1000};
  for (int i = 0; i < 200; ++i) {
    const l3d::point written{coordinate(random), coordinate(random), coordinate(random)};
    l3d::point read;
    char mark = 0;
    std::istringstream{std::format("{}", written)} >> mark >> read.x >> mark >> read.y >> mark >> read.z;
    BOOST_TEST((read == written));
  }
}

BOOST_AUTO_TEST_SUITE_END()
