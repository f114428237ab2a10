#include <l3d/io/models/obj_cleaning.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace l3d::io {

cleaned_obj::int_type cleaned_obj::underflow() {
  for (std::string_view line; !(line = next_line()).empty();) {
    if (!clean(line)) continue;
    statement_ += '\n';
    setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
    return traits_type::to_int_type(statement_.front());
  }
  return traits_type::eof();
}

/// A backslash joins two lines, except in a comment, where it is the end of a Windows path.
std::string_view cleaned_obj::next_line() {
  const auto goes_on = [](std::string_view line) { return line.ends_with('\\') && line.find('#') == line.npos; };
  std::string_view line = lines_.next();
  if (!goes_on(line)) return line;
  for (joined_ = line; goes_on(line); joined_ += line) {
    joined_.back() = ' ';
    line = lines_.next();
  }
  return joined_;
}

bool cleaned_obj::clean(std::string_view line) {
  if (line.find('\0') != line.npos) lines_.fail("this is not text; the file is corrupt");
  statement_ = lower_case(take_word(line));
  const std::string_view keyword = statement_;
  const std::string_view numbers = trimmed(line.substr(0, line.find('#')));

  if (keyword == "mtllib") {
    materials_.add(name_in(line));
    return false;
  }
  if (keyword == "usemtl" || keyword == "o" || keyword == "g") {
    statement_.append(" ").append(name_in(line));
    return true;
  }
  if (keyword == "f" || keyword == "l" || keyword == "p") {
    kind_ = keyword == "f" ? primitive::triangles : keyword == "l" ? primitive::lines : primitive::points;
    if (!check_corners(numbers)) return false;
    statement_ = "f";
  } else if (keyword == "v") {
    take_vertex(numbers);
    statement_ += " 0";
    return true;
  } else if (keyword != "vt" && keyword != "vn") {
    if (keyword == "curv" || keyword == "surf") job_.warn("free-form curves and surfaces are left out");
    return false;
  }
  statement_.append(" ").append(numbers);
  std::ranges::replace(statement_, ',', '.');
  return true;
}

/// tinyobjloader reads whatever is not a number as 0, and the rest as floats.
double cleaned_obj::take_coordinate(std::string_view& numbers) {
  std::string_view rest = numbers;
  const std::string_view word = take_word(rest);
  std::optional<double> value = to_number(word);
  if (!value) {
    const bool is_nearly_a_number = !word.empty() && word.find_first_not_of("0123456789.eE+-") == word.npos;
    if (!is_nearly_a_number) return lines_.take_number(numbers);
    job_.warn("line " + std::to_string(lines_.number()) + ": only the start of " + in_quotes(word) + " is a number");
    std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), value.emplace());
  }
  numbers = rest;
  return *value;
}

void cleaned_obj::take_vertex(std::string_view numbers) {
  position_ = {take_coordinate(numbers), take_coordinate(numbers), take_coordinate(numbers)};
  ++vertex_count_;

  std::array<float, 3> channels{};
  for (float& channel : channels) {
    const std::string_view word = take_word(numbers);
    const std::optional<double> value = word.empty() ? std::nullopt : to_number(word);
    if (!value) return;
    channel = static_cast<float>(*value);
  }
  colors_.resize((vertex_count_ - 1) * 3, -1);
  colors_.insert(colors_.end(), channels.begin(), channels.end());
}

bool cleaned_obj::check_corners(std::string_view corners) {
  int count = 0;
  std::ptrdiff_t first_slashes = 0, slashes = 0;
  for (std::string_view word; !(word = take_word(corners)).empty(); ++count) {
    slashes = 0;
    int digits = 0;  // Ten of them could overflow tinyobjloader's int.
    for (const char letter : word) {
      digits = letter >= '0' && letter <= '9' ? digits + 1 : 0;
      slashes += letter == '/' ? 1 : 0;
      if (digits > 9 || (digits == 0 && letter != '/' && letter != '-' && letter != '+')) {
        lines_.fail(in_quotes(word) + " is not a valid index");
      }
    }
    if (count == 0) first_slashes = slashes;
  }
  const bool is_whole = count >= static_cast<int>(kind_);
  if (lines_.lacks_line_end() && (!is_whole || slashes < first_slashes)) lines_.fail("the file is cut off in a face");
  if (!is_whole) job_.warn("line " + std::to_string(lines_.number()) + ": a face with too few corners is left out");
  return is_whole;
}

}  // namespace l3d::io
