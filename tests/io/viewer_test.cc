#include "tests/io/samples.h"
#include "tests/support/xvfb.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// The square fills the pixels from 100 to 300 each way, and is red.
struct running_viewer : sample_folder {
  running_viewer() { point_at(150, 150); }

  std::string write_model() const {
    write("a.mtl", "newmtl m\nKd 1 0 0\n");
    return write("a.obj", "mtllib a.mtl\no house\ng wall\nusemtl m\n" + square_obj);
  }

  void point_at(int x, int y) const {
    xdotool({"mousemove", "--window", window, std::to_string(x), std::to_string(y)});
  }

  bool comes_to_show(pixel p, color wanted) const {
    return eventually([&] { return read_window(window).color_at(p) == wanted; });
  }

  xvfb display;
  child_process viewer{{program("l3d-view"), write_model(), "--size", "400x400", "--eye", "1,1,2", "--fov", "90",
                        "--shading", "unlit", "--background", "0,0,0"}};
  std::string window = find_window("a.obj - l3d-view");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(l3d_view, running_viewer)

BOOST_AUTO_TEST_CASE(the_mouse_names_zooms_pans_and_orbits) {
  BOOST_REQUIRE(comes_to_show({290, 110}, red));
  xdotool({"click", "1"});
  BOOST_CHECK(eventually([&] { return viewer.output() == "house / wall\n"; }));

  // Five notches double the size. The corner under the pointer stays.
  point_at(100, 100);
  xdotool({"click", "--repeat", "5", "--delay", "1", "4"});
  BOOST_CHECK(comes_to_show({390, 104}, red) && comes_to_show({104, 104}, red) && comes_to_show({96, 96}, black));

  xdotool({"mousedown", "3", "mousemove_relative", "50", "0", "mouseup", "3"});
  BOOST_CHECK(comes_to_show({146, 104}, black) && comes_to_show({154, 104}, red));

  // A quarter turn shows the square edge on.
  xdotool({"key", "1"});
  BOOST_CHECK(comes_to_show({130, 200}, red));
  xdotool({"mousedown", "1", "mousemove_relative", "225", "0", "mouseup", "1"});
  BOOST_CHECK(comes_to_show({210, 200}, black));

  xdotool({"key", "q"});
  BOOST_CHECK_EQUAL(viewer.wait(), 0);
}

BOOST_AUTO_TEST_CASE(it_reloads_and_keeps_the_last_good_model) {
  BOOST_REQUIRE(comes_to_show({150, 150}, red));
  write("a.mtl", "newmtl m\nKd 0 0 1\n");
  BOOST_CHECK(comes_to_show({150, 150}, blue));

  write("a.obj", "f 1 2 3\n");
  BOOST_CHECK(eventually([&] { return mentions(viewer.errors(), "a.obj: line 1: "); }));
  xdotool({"key", "t"});
  BOOST_CHECK(comes_to_show({150, 150}, black));
  xdotool({"key", "t"});
  BOOST_CHECK(comes_to_show({150, 150}, blue));

  write_model();
  BOOST_CHECK(comes_to_show({150, 150}, red));
}

BOOST_AUTO_TEST_CASE(keys_show_and_dim_the_backdrop) {
  const auto level = [&] { return read_window(window).color_at({50, 200}).g; };
  BOOST_REQUIRE(comes_to_show({150, 150}, red));
  xdotool({"key", "k"});
  BOOST_REQUIRE(eventually([&] { return level() > 40; }));
  const int before = level();
  xdotool({"key", "minus", "minus"});
  BOOST_CHECK(eventually([&] { return level() < before - 20; }));
  xdotool({"key", "n"});
  BOOST_CHECK(comes_to_show({50, 200}, black));
}

BOOST_AUTO_TEST_SUITE_END()
