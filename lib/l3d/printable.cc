#include <l3d/printable.h>

#include <cwchar>
#include <locale>

namespace l3d {
namespace {

struct encoded_character {
  char32_t code;
  std::string_view bytes;
};

/// A byte that starts no character counts as a control character.
encoded_character first_character(std::string_view text) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* const first = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* read = first;
  std::mbstate_t state{};
  char32_t code = 0;
  char32_t* written = &code;
  utf8.in(state, first, first + text.size(), read, &code, &code + 1, written);
  return {code, text.substr(0, read == first ? 1 : read - first)};
}

bool is_tab_or_line_break(char32_t c) { return (c >= U'\t' && c <= U'\r') || c == U'\u2028' || c == U'\u2029'; }
bool is_control(char32_t c) { return c < U' ' || (c >= 0x7f && c <= 0x9f); }
bool overrides_direction(char32_t c) { return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069); }

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    text.remove_prefix(bytes.size());
    if (is_tab_or_line_break(code)) {
      shown += ' ';
    } else if (is_control(code) || overrides_direction(code)) {
      shown += "\ufffd";
    } else {
      shown += bytes;
    }
  }
  return shown;
}

}  // namespace l3d
