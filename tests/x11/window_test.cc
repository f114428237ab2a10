#include <l3d/files.h>
#include <l3d/platform/stop_signals.h>
#include <thread>

#include <boost/test/unit_test.hpp>
#include <chrono>
#include <csignal>
#include <numeric>

#include "tests/x11/windowed_app.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

void check_one_line_failure(child_process& app, const std::string& words) {
  BOOST_TEST(app.wait() == 1);
  const std::string errors = app.errors();
  BOOST_TEST(std::ranges::count(errors, '\n') == 1, errors);
  BOOST_TEST(errors.find(words) != std::string::npos, errors);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(windows)

BOOST_AUTO_TEST_CASE(a_window_manager_titles_enlarges_and_closes_the_window) {
  xvfb display;
  display.start_window_manager();
  windowed_app app{{.title = "l3d ключ 鍵 %s", .width = 100, .height = 60, .resizable = true}};
  BOOST_TEST(xdotool({"getwindowname", app.window}) == "l3d ключ 鍵 %s\n");
  app.screen().set_title("caf\xe9\n\x1b[2J");
  app.step();
  BOOST_TEST(xdotool({"getwindowname", app.window}) == "caf� �[2J\n");

  app.screen().set_fullscreen(true);
  BOOST_TEST(app.step_until([&] { return app.picture().bounds() == rectangle{0, 0, 800, 600}; }));
  BOOST_TEST(app.screen().is_fullscreen());
  app.screen().set_fullscreen(false);
  BOOST_TEST(app.step_until([&] { return app.picture().bounds() == rectangle{0, 0, 100, 60}; }));

  xdotool({"windowactivate", "--sync", app.window, "key", "alt+F4"});
  BOOST_TEST(app.step_until([&] { return app.has_quit(); }));

  windowed_app full{{.title = "full", .resizable = true, .fullscreen = true}};
  BOOST_TEST(full.step_until([&] { return full.width() == 800; }));
}

BOOST_AUTO_TEST_CASE(apps_that_share_a_dispatcher_each_get_all_the_time) {
  const xvfb display;
  std::array apps{windowed_app{}, windowed_app{}};
  const auto shared = choose_factories({}).create_dispatcher();
  std::array<std::vector<std::chrono::steady_clock::time_point>, 2> drawn_at;
  for (int frame = 0; frame < 16; ++frame) {
    shared->run_frames(apps[frame % 2], 1);
    drawn_at[frame % 2].push_back(std::chrono::steady_clock::now());
  }
  // However slow the machine is, the time that an app counts spans all its frames but the first and last.
  for (int i = 0; i < 2; ++i) {
    const seconds counted = std::reduce(apps[i].updates.begin() + 1, apps[i].updates.end());
    BOOST_TEST(counted.count() >= seconds{drawn_at[i][6] - drawn_at[i][0]}.count());
  }
}

BOOST_AUTO_TEST_CASE(fullscreen_needs_no_window_manager) {
  const xvfb display;
  windowed_app app{{.width = 100, .height = 60, .resizable = true, .fullscreen = true}};
  BOOST_TEST(app.step_until([&] { return app.width() == 800; }));
  app.screen().set_fullscreen(false);
  BOOST_TEST(app.step_until([&] { return app.width() == 100; }));
}

BOOST_AUTO_TEST_CASE(a_fixed_picture_is_magnified_and_centered_or_shrunk) {
  const xvfb display;
  windowed_app app;
  app.rasterizer_2d().clear(red);
  app.rasterizer_2d().draw_point({99, 59}, blue);
  app.send({"windowsize", app.window, "350", "200", "mousemove", "56", "16", "click", "1"});
  const image shown = read_window(app.window);
  BOOST_CHECK(shown.color_at({24, 10}) == black && shown.color_at({25, 9}) == black);
  BOOST_CHECK(shown.color_at({25, 10}) == red && shown.color_at({321, 187}) == red);
  BOOST_CHECK(shown.color_at({322, 187}) == blue && shown.color_at({324, 189}) == blue);
  BOOST_CHECK(shown.color_at({325, 189}) == black && shown.color_at({324, 190}) == black);
  BOOST_CHECK(app.clicks.at(0).position == (pixel{10, 2}));

  app.send({"windowsize", app.window, "50", "50"});
  const image shrunk = read_window(app.window);
  BOOST_CHECK(shrunk.color_at({0, 9}) == black && shrunk.color_at({0, 10}) == red && shrunk.color_at({49, 39}) == blue);
  BOOST_TEST(app.sizes.empty());
}

BOOST_AUTO_TEST_CASE(the_scale_follows_xft_dpi_unless_it_is_given) {
  const xvfb display;
  output_of({"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t192\n"});
  windowed_app doubled{{.title = "two", .width = 100, .height = 60, .resizable = true}};
  BOOST_TEST(read_window(doubled.window).width() == 200);
  doubled.send({"windowsize", doubled.window, "301", "100"});
  BOOST_CHECK(doubled.picture().bounds() == (rectangle{0, 0, 151, 50}));

  const windowed_app tripled{{.title = "three", .width = 100, .height = 60, .scale = 3}};
  BOOST_TEST(read_window(tripled.window).width() == 300);
  BOOST_CHECK_THROW(windowed_app({.width = 9000, .scale = 2}), error);
}

BOOST_AUTO_TEST_CASE(a_thousand_resizes_do_no_harm) {
  const xvfb display;
  windowed_app app{{.width = 100, .height = 60, .resizable = true}};
  app.draw = [&] { app.rasterizer_2d().clear(green); };
  std::vector<std::string> command{"xdotool"};
  for (int i = 0; i < 1000; ++i) {
    command.insert(command.end(),
                   {"windowsize", app.window, std::to_string(1 + i * 37 % 400), std::to_string(1 + i * 53 % 300)});
  }
  command.insert(command.end(), {"windowsize", app.window, "411", "311"});
  child_process resizer{command};
  while (resizer.is_running()) app.step();
  BOOST_REQUIRE(app.step_until([&] { return app.picture().bounds() == rectangle{0, 0, 411, 311}; }));
  BOOST_CHECK(read_window(app.window).color_at({410, 310}) == green);
}

BOOST_AUTO_TEST_CASE(a_sleeping_app_is_repainted_and_woken_by_its_timer) {
  const xvfb display;
  windowed_app app;
  app.redraw_on_demand();
  app.draw = [&] { app.rasterizer_2d().clear(orange); };
  app.send({"windowmove", app.window, "900", "0"});  // What is off the display is forgotten.
  app.updates.clear();
  xdotool({"windowmove", app.window, "0", "0"});

  int ticks = 0;
  app.set_timer(seconds{0.005});
  app.timer = [&] {
    if (read_window(app.window).color_at({50, 30}) == orange || ++ticks == 1000) app.quit();
  };
  app.factories().create_dispatcher()->start(app);
  BOOST_TEST(ticks < 1000);
  BOOST_TEST(app.updates.empty());
}

// The put fails, so a blit that waited for its completion would wait for ever.
BOOST_AUTO_TEST_CASE(a_blit_to_a_destroyed_window_throws) {
  const xvfb display;
  windowed_app app;
  xdotool({"windowclose", app.window});
  BOOST_CHECK_EXCEPTION(app.screen().blit_screen(), error, [](const error& thrown) {
    return std::string_view{thrown.what()} == "the window was destroyed by another program";
  });
}

BOOST_AUTO_TEST_CASE(frames_are_no_faster_than_asked) {
  const xvfb display;
  windowed_app app;
  choose_factories({.loop = {.fps = 100}}).create_dispatcher()->run_frames(app, 11);
  BOOST_TEST(std::accumulate(app.updates.begin() + 1, app.updates.end(), seconds{}).count() >= 0.0999);
}

BOOST_AUTO_TEST_CASE(a_missing_display_is_one_line) {
  unsetenv("DISPLAY");
  child_process app{{program("drawdot")}};
  check_one_line_failure(app, "--screen offscreen");
}

BOOST_AUTO_TEST_CASE(a_refused_connection_is_one_line) {
  // One MIT-MAGIC-COOKIE-1, which the client will not have.
  using namespace std::string_view_literals;
  const scratch_folder folder;
  write_file(folder / "cookies", "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10sixteen bytes..."sv);
  const xvfb display{24, {"-auth", folder / "cookies"}};
  child_process app{{program("drawdot")}};
  check_one_line_failure(app, "Authorization required");
}

BOOST_AUTO_TEST_CASE(a_server_that_dies_is_one_line) {
  for (const auto& arguments : std::vector<std::vector<std::string>>{{}, {"-extension", "MIT-SHM"}}) {
    xvfb display{24, arguments};
    child_process app{{program("drawdot"), "--fps", "0", "--size", "800x600"}};
    find_window("^drawdot$");
    display.server().send_signal(SIGTERM);
    check_one_line_failure(app, "lost the connection");
  }
}

BOOST_AUTO_TEST_CASE(a_stop_signal_ends_an_app_quietly_and_by_that_signal) {
  const xvfb display;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const scratch_folder folder;
    child_process app{{"env", "--default-signal", program("drawdot"), "--record", folder / "#.png"}};
    BOOST_REQUIRE(eventually([&] { return exists(folder / "1.png"); }));
    app.send_signal(signal);
    BOOST_TEST(app.wait() == 128 + signal);
    BOOST_TEST(app.errors().empty());
    for (const auto& file : std::filesystem::directory_iterator{folder / "."}) {
      BOOST_TEST(file.path().extension() == ".png");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_stop_signal_wakes_a_sleeping_app_whichever_thread_takes_it) {
  const xvfb display;
  windowed_app app;
  app.step();
  app.redraw_on_demand();
  app.request_redraw();
  std::jthread sender;
  app.draw = [&] {
    if (sender.joinable()) return;
    sender = std::jthread{[] {
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
      std::raise(SIGTERM);
    }};
  };
  BOOST_CHECK_THROW(app.factories().create_dispatcher()->start(app), interrupted);
}

BOOST_AUTO_TEST_SUITE_END()
