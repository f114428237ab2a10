#include <l3d/platform/stop_signals.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>
#include <csignal>

#include <array>
#include <boost/test/unit_test.hpp>

#include "tests/support/child_process.h"
#include "tests/support/recording_pipeline.h"

using namespace l3d;

namespace {

// While it lives, standard input and output are a terminal of 2 columns and 1 line.
class tiny_terminal {
 public:
  tiny_terminal() {
    const winsize size{.ws_row = 1, .ws_col = 2};
    int device = -1;
    BOOST_REQUIRE(openpty(&user_, &device, nullptr, nullptr, &size) == 0);
    std::fflush(stdout);
    dup2(device, STDIN_FILENO);
    dup2(device, STDOUT_FILENO);
    close(device);
  }
  tiny_terminal(const tiny_terminal&) = delete;
  tiny_terminal& operator=(const tiny_terminal&) = delete;
  ~tiny_terminal() {
    dup2(input_, STDIN_FILENO);
    dup2(output_, STDOUT_FILENO);
    for (const int descriptor : {input_, output_, user_}) close(descriptor);
  }

  bool type(std::string_view text) const { return write(user_, text.data(), text.size()) == std::ssize(text); }

  bool shows(std::string_view text) {
    return testing::eventually([&] {
      std::array<char, 256> bytes{};
      if (pollfd ready{user_, POLLIN}; poll(&ready, 1, 0) > 0 && read(user_, bytes.data(), bytes.size() - 1) > 0) {
        shown_ += bytes.data();
      }
      return shown_.find(text) != std::string::npos;
    });
  }

 private:
  int input_ = dup(STDIN_FILENO), output_ = dup(STDOUT_FILENO), user_ = -1;
  std::string shown_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(any_pipeline_runs_on_the_terminal_plugin) {
  factory_registry registry;
  registry.add_plugin(testing::program("../lib/l3d-terminal.so"));
  const factory_manager factories = choose_factories({.screen = "terminal"}, registry);

  bool is_shown = false, is_restored = false;
  std::vector<key> presses;
  std::vector<mouse> clicks;
  {
    tiny_terminal terminal;
    {
      testing::recording_pipeline app{factories, {.resizable = true, .color = color_mode::indexed}};
      const auto loop = factories.create_dispatcher();
      app.draw = [&] { app.rasterizer_2d().draw_point({1, 1}, orange); };
      loop->run_frames(app, 1);
      is_shown = terminal.shows("\x1b[38;2;0;0;0m\x1b[48;2;255;140;0m▀");
      if (terminal.type("é\x1b[D\x1b[15~\xff\x1b[<2;2;1M\x03")) loop->start(app);
      presses = app.presses;
      clicks = app.clicks;
    }
    is_restored = terminal.shows("\x1b[?25h");
  }
  BOOST_TEST((is_shown && is_restored));
  BOOST_CHECK(presses == (std::vector{key_for(U'é'), key_for(U'←')}));
  BOOST_CHECK(clicks.at(0).position == (pixel{1, 0}) && clicks[0].button == mouse_button::right);
}

BOOST_AUTO_TEST_CASE(a_stop_signal_restores_the_terminal) {
  factory_registry registry;
  registry.add_plugin(testing::program("../lib/l3d-terminal.so"));
  const factory_manager factories = choose_factories({.screen = "terminal"}, registry);

  int reported = 0;
  bool is_restored = false;
  {
    tiny_terminal terminal;
    try {
      testing::recording_pipeline app{factories, {}};
      app.draw = [] { std::raise(SIGTERM), std::raise(SIGTERM); };
      factories.create_dispatcher()->start(app);
    } catch (const interrupted& stop) {
      reported = stop.signal();
    }
    termios mode{};
    is_restored = terminal.shows("\x1b[?25h") && tcgetattr(STDIN_FILENO, &mode) == 0 && (mode.c_lflag & ECHO) != 0;
  }
  BOOST_TEST(reported == SIGTERM);
  BOOST_TEST(is_restored);
  BOOST_CHECK(std::signal(SIGTERM, SIG_DFL) == SIG_DFL);
  BOOST_CHECK_NO_THROW(stop_signals::check());
}
