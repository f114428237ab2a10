#include <l3d/platform/key.h>

#include <string_view>

namespace l3d {

key key_for(char32_t character) {
  // Each of these follows the order of key_code.
  constexpr std::u32string_view plain = U"`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./ \n\t\b\x1b";
  constexpr std::u32string_view shifted = U"~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:\"ZXCVBNM<>?";
  constexpr std::u32string_view arrows = U"←→↑↓";

  const auto among = [character](std::u32string_view characters, key_code first) {
    const std::size_t place = characters.find(character);
    if (place == std::u32string_view::npos) return key_code::none;
    return static_cast<key_code>(static_cast<std::size_t>(first) + place);
  };
  if (const key_code code = among(arrows, key_code::left); code != key_code::none) return {0, code};
  if (const key_code code = among(shifted, key_code::grave); code != key_code::none) {
    return {character, code, {.shift = true}};
  }
  return {character, among(plain, key_code::grave)};
}

char32_t command_of(const key& pressed) {
  constexpr char32_t end_of_latin = 0x370, lower_case_bit = 0x20;
  const char32_t lower = pressed.character | lower_case_bit;
  if (lower >= U'a' && lower <= U'z') return pressed.modifiers.shift ? lower - lower_case_bit : lower;
  if (pressed.character < end_of_latin) return pressed.character;
  for (char32_t ascii = U'!'; ascii <= U'~'; ++ascii) {
    const key in_us = key_for(ascii);
    if (in_us.code == pressed.code && in_us.modifiers.shift == pressed.modifiers.shift) return ascii;
  }
  return pressed.character;
}

}  // namespace l3d
