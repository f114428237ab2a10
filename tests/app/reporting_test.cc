#include <l3d/app/pipeline.h>
#include <l3d/app/run.h>
#include <l3d/files.h>
#include <l3d/printable.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <cstdio>
#include <filesystem>
#include <random>

#include "tests/support/scratch_folder.h"

using namespace l3d;
using namespace std::string_literals;

namespace {

/// The exit status and the standard error of an app whose callback throws `thrown`.
template <class Thrown>
std::string ending_of(const Thrown& thrown) {
  struct thrower : pipeline {
    thrower(const factory_manager& factories, const Thrown& thrown) : pipeline{factories, {}}, thrown{thrown} {}
    void draw_event() override { throw thrown; }  // NOLINT
    Thrown thrown;
  };
  const testing::scratch_folder folder;
  const int original = dup(STDERR_FILENO);
  std::FILE* const captured = std::fopen((folder / "errors").c_str(), "w");
  dup2(fileno(captured), STDERR_FILENO);
  const std::array arguments{"bin/app", "--screen=offscreen", "--frames=1"};
  const int status = run<thrower>(arguments.size(), arguments.data(), {}, thrown);
  dup2(original, STDERR_FILENO);
  close(original);
  std::fclose(captured);
  return std::to_string(status) + ' ' + read_file(folder / "errors");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reporting)

BOOST_AUTO_TEST_CASE(ordinary_text_is_printable_as_it_is) {
  const std::string text = "C:\\a \"b\" é\u00a0ж 日本\u3000語 می\u200cروم 👩\u200d🚀 \U0010ffff";
  BOOST_TEST(printable(text) == text);
}

BOOST_AUTO_TEST_CASE(controls_and_malformed_bytes_are_replaced) {
  BOOST_TEST(printable("a\tb\r\nc\u2028") == "a b  c ");
  BOOST_TEST(printable("\x1b]0;\0\a\x7f\u0080\u009f"s) == "�]0;�����");
  BOOST_TEST(printable("\u202egnp.exe\u202c\u2066\u2069") == "�gnp.exe���");
  BOOST_TEST(printable("caf\xe9.obj") == "caf�.obj");
  // Too long a form, a surrogate, past U+10FFFF, and cut off.
  BOOST_TEST(printable("\xc0\xaf|\xed\xa0\x80|\xf4\x90\x80\x80|\xe2\x82") == "��|���|����|��");
}

BOOST_AUTO_TEST_CASE(any_bytes_become_text_that_needs_no_more_mending) {
  std::mt19937 random{1};
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes(random() % 12, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    const std::string shown = printable(bytes);
    BOOST_REQUIRE_EQUAL(printable(shown), shown);
    for (const char32_t c : std::filesystem::path{shown}.u32string()) BOOST_REQUIRE(c >= ' ' && (c < 127 || c > 159));
  }
}

BOOST_AUTO_TEST_CASE(whatever_a_callback_throws_is_reported_in_one_line) {
  BOOST_TEST(ending_of(error{"no \x1b[2J\nfile"}) == "1 app: no �[2J file\n");
  BOOST_TEST(ending_of("a string"s) == "1 app: a string\n");
  BOOST_TEST(ending_of(+"a literal") == "1 app: a literal\n");
  BOOST_TEST(ending_of(42) == "1 app: something was thrown that is not a std::exception\n");
}

BOOST_AUTO_TEST_SUITE_END()
