#include <l3d/app/pipeline.h>
#include <l3d/platform/offscreen.h>

#include <boost/test/unit_test.hpp>

using namespace l3d;

namespace {

factory_manager from_flags(std::vector<const char*> words, const setup_function& prepare = {}) {
  words.insert(words.begin(), "bin/app");
  return choose_factories(static_cast<int>(words.size()), words.data(), prepare);
}

template <class Thrown = error>
std::string answer_to(const std::vector<const char*>& words, const setup_function& prepare = {}) {
  try {
    from_flags(words, prepare);
  } catch (const Thrown& thrown) {
    return thrown.what();
  }
  return "accepted";
}

class counting_screen final : public screen {
 public:
  explicit counting_screen(const screen_settings& settings) : screen{settings} {}
  void blit_screen() override { ++blits; }

  int blits = 0;
};

void add_counting_screen(setup& app) {
  app.factories.add("counting", std::make_shared<screen_factory_for<counting_screen>>("offscreen"));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(factories)

BOOST_AUTO_TEST_CASE(flags_take_precedence_over_the_app) {
  const factory_manager chosen =
      from_flags({"--screen=offscreen", "--size", "9x9", "--size", "30x20", "--color=indexed", "--keys", "-é←"});
  const pipeline app{chosen, {.width = 5, .height = 5, .color = color_mode::true_color}};
  BOOST_CHECK(app.picture().bounds() == (rectangle{0, 0, 30, 20}));
  BOOST_CHECK(app.picture().mode() == color_mode::indexed);
  BOOST_CHECK(chosen.options().loop.keys == U"-é←");
}

BOOST_AUTO_TEST_CASE(a_wrong_name_or_family_lists_the_choices) {
  BOOST_TEST(answer_to({"--screen", "vga"}) == "there is no screen 'vga'; choose from x11, offscreen");
  BOOST_TEST(answer_to({"--rasterizer", "gl"}) == "there is no rasterizer 'gl'; choose from tiled, reference, opengl");
  BOOST_TEST(answer_to({"--dispatcher", "win"}) == "there is no dispatcher 'win'; choose from x11, batch");
  BOOST_TEST(answer_to({"--screen", "offscreen", "--dispatcher", "x11"}) ==
             "the dispatcher 'x11' does not go with the screen 'offscreen'; choose from batch");
}

BOOST_AUTO_TEST_CASE(a_wrong_value_names_its_flag) {
  const std::vector<std::vector<const char*>> mistakes{{"--size", "640"},
                                                       {"--size", "0x5"},
                                                       {"--size", "5x5x5"},
                                                       {"--size", "99999x5"},
                                                       {"--scale", "0"},
                                                       {"--fps", "-1"},
                                                       {"--fps", "2.5"},
                                                       {"--frames", "1e3"},
                                                       {"--color", "cmyk"},
                                                       {"--keys", "\xff"},
                                                       {"--frames", "99999999999"},
                                                       {"--unheard-of"}};
  for (const auto& words : mistakes) BOOST_TEST(answer_to<usage_error>(words).find(words[0]) != std::string::npos);
  BOOST_TEST(answer_to({"--plugin", "missing.so"}).find("missing.so") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(an_app_adds_flags_and_arguments) {
  double speed = 1;
  std::filesystem::path file;
  const auto prepare = [&](setup& app) {
    app.flags.add("--speed", speed, "how fast", -10, 10);
    app.flags.add("file", file, "what to show");
    app.flags.require("file");
  };
  from_flags({"--speed", "-2.5", "a b.obj"}, prepare);
  BOOST_TEST(speed == -2.5);
  BOOST_TEST(file == "a b.obj");
  BOOST_TEST(answer_to({"x", "--speed=nan"}, prepare) == "--speed: 'nan' is not a number");
  BOOST_TEST(answer_to({"x", "--speed=11"}, prepare) == "--speed: 11 is more than 10");
  BOOST_TEST(answer_to({}, prepare) == "file is required (see --help)");
  BOOST_TEST(answer_to<text_request>({"--help"}, prepare).find("how fast") != std::string::npos);

  BOOST_TEST(parse_numbers("1, -2.5,+3e2", 3) == (std::vector<double>{1, -2.5, 300}));
  for (const char* text : {"1,2", "1,2,3,4", "1,,3", "1,2,inf"}) BOOST_CHECK_THROW(parse_numbers(text, 3), error);
}

BOOST_AUTO_TEST_CASE(a_registered_screen_gets_its_familys_dispatcher) {
  const factory_manager chosen = from_flags({"--screen", "counting", "--frames", "3"}, add_counting_screen);
  pipeline app{chosen};
  chosen.create_dispatcher()->start(app);
  BOOST_TEST(dynamic_cast<counting_screen&>(app.screen()).blits == 3);
  BOOST_TEST(answer_to<text_request>({"--list-factories"}, add_counting_screen) ==
             "screens: x11, offscreen, counting\nrasterizers: tiled, reference, opengl\ndispatchers: x11, batch\n");
}

BOOST_AUTO_TEST_SUITE_END()
