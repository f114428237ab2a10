#pragma once

#include <cstdint>

namespace l3d {

// clang-format off
/// A place on the keyboard, named after what a US keyboard has there: `key_code::w` is above `key_code::s` in every
/// layout.
enum class key_code : std::uint8_t {
  none,
  grave, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0, minus, equal,
  q, w, e, r, t, y, u, i, o, p, left_bracket, right_bracket, backslash,
  a, s, d, f, g, h, j, k, l, semicolon, apostrophe,
  z, x, c, v, b, n, m, comma, period, slash,
  space, enter, tab, backspace, escape,
  left, right, up, down, home, end, page_up, page_down, insert, forward_delete,
  left_shift, right_shift, left_control, right_control, left_alt, right_alt, left_super, right_super, caps_lock,
  f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  keypad_0, keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
  keypad_period, keypad_plus, keypad_minus, keypad_times, keypad_divide, keypad_enter
};
// clang-format on

struct modifiers {
  bool shift = false, control = false, alt = false, super = false;

  friend bool operator==(const modifiers&, const modifiers&) = default;
};

/// Use `character` for commands named by a letter, and `code` for arrows and for keys chosen by their place.
struct key {
  /// What the key types in the user's layout, with Shift but without Control; 0 if nothing.
  /// Enter is '\n', Tab '\t', Backspace '\b' and Escape '\x1b'.
  char32_t character = 0;
  key_code code = key_code::none;
  l3d::modifiers modifiers{};
  bool repeat = false;  ///< The key was already down, and the keyboard is repeating it.

  friend bool operator==(const key&, const key&) = default;
};

/// The key that types `character` on a US keyboard. ←, →, ↑ and ↓ stand for the arrow keys.
key key_for(char32_t character);

/// The character to look up among commands that are named in ASCII. Caps Lock does not change it, and a letter of
/// another alphabet gives what a US keyboard has in its place.
char32_t command_of(const key& pressed);

}  // namespace l3d
