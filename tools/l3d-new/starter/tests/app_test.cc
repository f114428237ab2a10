// Runs the app with no display, and looks at its picture.

#include "../app.h"

#include <print>
#include <stdexcept>
#include <string>

namespace {

void expect(bool holds, const std::string& claim) {
  if (!holds) throw std::runtime_error{"it is not true that " + claim};
  std::println("passed: {}", claim);
}

}  // namespace

int main(int /*argc*/, char** argv) try {
  const auto factories = l3d::choose_factories({.screen = "offscreen", .loop = {.keys = U"xq"}});
  const auto dispatcher = factories.create_dispatcher();
  app tested{factories};

  dispatcher->run_frames(tested, 1);
  const l3d::color middle = tested.picture().color_at({tested.width() / 2, tested.height() / 2});
  expect(middle.r > middle.g && middle.g > middle.b, "the middle of the picture is orange");
  expect(!tested.has_quit(), "x does nothing");

  dispatcher->run_frames(tested, 1);
  expect(tested.has_quit(), "q quits");
  return 0;
} catch (...) {
  return l3d::report_exception(argv[0]);
}
