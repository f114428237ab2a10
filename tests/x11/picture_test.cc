
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <fstream>
#include <sstream>

#include "tests/support/pixel_checks.h"
#include "tests/x11/windowed_app.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

constexpr color dot_color{0, 255, 128};

struct server_kind {
  int depth;
  std::string visual_class;  ///< X's numbers, from 0 for StaticGray to 5 for DirectColor.
  int true_tolerance, indexed_tolerance;
};

void check_colors(const server_kind& kind, color_mode mode) {
  const std::vector<color> colors{black, white, red, green, blue, dot_color, gray, {200, 120, 40}};
  windowed_app app{{.width = 37, .height = 8, .color = mode}};
  for (int y = 0; y < 8; ++y) app.rasterizer_2d().draw_line({0, y}, {36, y}, colors[y]);
  app.step();
  const image shown = read_window(app.window);
  for (int y = 0; y < 8; ++y) {
    color expected = colors[y];
    if (kind.visual_class <= "1") {
      const int brightness = std::lround(0.299 * expected.r + 0.587 * expected.g + 0.114 * expected.b);
      expected = {brightness, brightness, brightness};
    }
    const int tolerance = mode == color_mode::indexed ? kind.indexed_tolerance : kind.true_tolerance;
    BOOST_TEST_CONTEXT("depth " << kind.depth << ", class " << kind.visual_class << ", mode " << int(mode) << ", row "
                                << y) {
      for (const int x : {0, 36}) BOOST_TEST(difference(shown.color_at({x, y}), expected) <= tolerance);
    }
  }
}

struct segment {
  std::string permissions;
  int attachments;
};

std::vector<segment> segments_made_by(pid_t creator) {
  std::vector<segment> found;
  std::ifstream table{"/proc/sysvipc/shm"};
  for (std::string line; std::getline(table, line);) {
    std::string skipped;
    segment each{};
    pid_t made_by = 0;
    std::istringstream{line} >> skipped >> skipped >> each.permissions >> skipped >> made_by >> skipped >>
        each.attachments;
    if (made_by == creator) found.push_back(each);
  }
  return found;
}

// Steers the dot along the top to the right edge and down to the corner, and reads its trail back from the window.
void check_drawdot(const std::string& path) {
  child_process drawdot{{path, "--fps", "0"}};
  const std::string window = find_window("^drawdot$");
  xdotool({"key", "l"});
  BOOST_REQUIRE(eventually([&] { return read_window(window).color_at({319, 0}) == dot_color; }));
  xdotool({"key", "Down"});
  BOOST_REQUIRE(eventually([&] { return read_window(window).color_at({319, 199}) == dot_color; }));

  const image shown = read_window(window);
  BOOST_REQUIRE(shown.bounds() == (rectangle{0, 0, 320, 200}));
  int wrong = 0;
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 320; ++x) wrong += shown.color_at({x, y}) != (y == 0 || x == 319 ? dot_color : black);
  }
  BOOST_TEST(wrong == 0);
  xdotool({"key", "q"});
  BOOST_TEST(drawdot.wait() == 0);
  BOOST_TEST(drawdot.errors() == "");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pictures)

BOOST_AUTO_TEST_CASE(drawdot_follows_real_keys_at_depths_8_and_24) {
  for (const int depth : {8, 24}) {
    const xvfb display{depth};
    check_drawdot(program("drawdot"));
  }
}

// Each tolerance is half a step of the visual's coarsest channel, or of the colour cube, and one for rounding.
BOOST_AUTO_TEST_CASE(every_visual_shows_the_right_colors) {
  const std::vector<server_kind> kinds{{24, "4", 0, 0}, {24, "5", 0, 0},  {30, "4", 1, 1}, {16, "4", 5, 5},
                                       {15, "4", 5, 5}, {8, "4", 43, 43}, {8, "3", 26, 0}, {8, "2", 43, 43},
                                       {8, "1", 1, 1},  {8, "0", 1, 1}};
  for (const server_kind& kind : kinds) {
    const xvfb display{kind.depth, {"-cc", kind.visual_class}};
    check_colors(kind, color_mode::true_color);
    check_colors(kind, color_mode::indexed);
  }
}

BOOST_AUTO_TEST_CASE(a_palette_change_recolors_the_window_with_no_drawing) {
  for (const int depth : {8, 24}) {
    const xvfb display{depth};
    windowed_app app{{.width = 10, .height = 10, .color = color_mode::indexed}};
    app.picture().indexed_pixels()[{3, 4}] = 77;
    app.step();
    app.picture().indexed_info()->set_entry(77, orange);
    app.screen().refresh_palette();
    BOOST_CHECK(read_window(app.window).color_at({3, 4}) == orange);
  }
}

BOOST_AUTO_TEST_CASE(a_segment_is_private_and_cannot_outlive_the_app) {
  const xvfb display;
  child_process drawdot{{program("drawdot")}};
  const std::string window = find_window("^drawdot$");
  BOOST_REQUIRE(eventually([&] { return read_window(window).color_at({0, 0}) == dot_color; }));
  const std::vector<segment> segments = segments_made_by(drawdot.id());
  BOOST_REQUIRE_EQUAL(segments.size(), 1U);
  BOOST_TEST(segments[0].permissions == "1600");  // The 1 marks it as removed.
  BOOST_TEST(segments[0].attachments == 2);
  drawdot.send_signal(SIGKILL);
  BOOST_TEST(eventually([&] { return segments_made_by(drawdot.id()).empty(); }));
}

BOOST_AUTO_TEST_CASE(pixels_are_sent_when_there_is_no_shared_memory) {
  const xvfb display{24, {"-extension", "MIT-SHM"}};
  check_drawdot(program("drawdot"));
}

// The server takes a client called ssh to be remote, and answers its attach with BadRequest.
BOOST_AUTO_TEST_CASE(pixels_are_sent_over_ssh) {
  const xvfb display;
  const scratch_folder folder;
  std::filesystem::create_symlink(program("drawdot"), folder / "ssh");
  check_drawdot(folder / "ssh");
}

// Over TCP the server cannot tell whose the segment is, and answers with BadAccess.
BOOST_AUTO_TEST_CASE(pixels_are_sent_when_the_server_may_not_attach) {
  const xvfb display{16, {"-listen", "inet"}};
  setenv("DISPLAY", (std::string{"127.0.0.1"} + std::getenv("DISPLAY")).c_str(), 1);
  check_colors({16, "4", 5, 5}, color_mode::true_color);
  const windowed_app app;
  BOOST_TEST(segments_made_by(getpid()).empty());
}

BOOST_AUTO_TEST_CASE(the_picture_may_be_drawn_on_as_soon_as_the_blit_returns) {
  const xvfb display;
  windowed_app app{{.width = 800, .height = 600}};
  app.rasterizer_2d().clear(red);
  app.screen().blit_screen();
  app.picture().true_pixels()[{799, 599}] = blue.packed();
  BOOST_CHECK(read_window(app.window).color_at({799, 599}) == red);
}

BOOST_AUTO_TEST_SUITE_END()
