#pragma once

#include <string>
#include <string_view>

namespace l3d {

/// Any bytes, such as a name from a file, as one line of valid UTF-8 that a terminal or a title can only show.
/// Tabs and line breaks become spaces. Other control characters, those that override the direction of writing, and
/// bytes that are not UTF-8 become U+FFFD. All else stays as it is.
std::string printable(std::string_view text);

}  // namespace l3d
