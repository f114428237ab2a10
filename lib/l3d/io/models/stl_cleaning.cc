#include <l3d/error.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/stl_cleaning.h>

#include <algorithm>
#include <cstring>

namespace l3d::io {
namespace {

constexpr std::string_view color_mark = "COLOR=";

std::uint32_t stated_facets(const std::string& bytes) {
  std::uint32_t count = 0;
  std::memcpy(&count, bytes.data() + stl_title_size, sizeof count);
  return count;
}

/// Many binary files start with "solid" too, but no text has a zero byte where they have their count.
bool is_binary_stl(const std::string& bytes) {
  if (bytes.size() < stl_header_size) return bytes.find('\0') != bytes.npos;
  if (bytes.size() == stl_header_size + stl_facet_size * stated_facets(bytes)) return true;
  return !has_utf16_mark(bytes) && bytes.find('\0') < stl_header_size;
}

/// assimp takes a file for binary only if its size is exact.
std::string cleaned_binary_stl(std::string bytes) {
  if (bytes.size() < stl_header_size) throw error{"the file is cut off in its header"};
  const auto present = static_cast<std::uint32_t>((bytes.size() - stl_header_size) / stl_facet_size);
  const bool left_count_out = stated_facets(bytes) == 0 && (bytes.size() - stl_header_size) % stl_facet_size == 0;
  if (left_count_out) std::memcpy(bytes.data() + stl_title_size, &present, sizeof present);

  const std::uint32_t stated = stated_facets(bytes);
  if (stated > present) {
    throw error{"the file is cut off: it holds " + std::to_string(present) + " of " + std::to_string(stated) +
                " facets"};
  }
  bytes.resize(stl_header_size + stl_facet_size * stated);

  // Materialise marks a facet that has a colour by a clear top bit, where the others and assimp expect a set one.
  if (bytes.substr(0, stl_title_size).find(color_mark) == bytes.npos) return bytes;
  for (std::size_t end = stl_header_size + stl_facet_size; end <= bytes.size(); end += stl_facet_size) {
    if (bytes[end - 2] != 0 || bytes[end - 1] != 0) bytes[end - 1] ^= '\x80';
  }
  return bytes;
}

/// One solid of a text file, in the binary form, which has no spellings for assimp to stumble over.
struct growing_solid {
  std::string name;
  vector origin;
  box bounds{};
  std::string bytes = std::string(stl_header_size, '\0');
  int corners = 0;  ///< Of the facet that is being read.

  void add_vertex(const line_reader& lines, std::string_view& line) {
    if (corners == 0) bytes.append(3 * sizeof(float), '\0');
    const point position{lines.take_number(line), lines.take_number(line), lines.take_number(line)};
    bounds.include(position);
    const float3 stored = position - origin;
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    if (++corners == 3) bytes.append(2, '\0');
  }

  void end_facet(const line_reader& lines) {
    if (corners != 0 && corners != 3) lines.fail("a facet has " + std::to_string(corners) + " vertices; it needs 3");
    corners = 0;
  }
};

/// In either case of letters.
bool begins(std::string_view word, std::string_view keyword) {
  return word.size() >= keyword.size() &&
         std::equal(keyword.begin(), keyword.end(), word.begin(), [](char a, char b) { return a == (b | 0x20); });
}

std::vector<growing_solid> text_solids(const std::string& text, const vector& origin) {
  std::vector<growing_solid> solids;
  line_reader lines{text};
  bool in_solid = false;
  for (std::string_view line; !(line = lines.next()).empty();) {
    for (std::string_view word; !(word = take_word(line)).empty() && !word.starts_with('#');) {
      if (in_solid && begins(word, "vertex")) {
        solids.back().add_vertex(lines, line);
      } else if (in_solid && (begins(word, "facet") || begins(word, "endfacet"))) {
        solids.back().end_facet(lines);
      } else if (in_solid && (begins(word, "endsolid") || begins(word, "solid"))) {  // Some write "end solid".
        solids.back().end_facet(lines);
        in_solid = false;
        break;
      } else if (!in_solid && begins(word, "solid")) {
        solids.push_back({std::string{trimmed(line)}, origin});
        in_solid = true;
        break;
      } else if (!in_solid && (solids.empty() || begins(word, "facet"))) {
        lines.fail("an STL file's facets must follow the word 'solid'");
      }
    }
  }
  if (solids.empty()) throw error{"the file is blank"};
  if (in_solid) lines.fail("the file is cut off before 'endsolid'");
  return solids;
}

/// The few files that lie far away are read twice, so that no others need room for doubles.
std::vector<growing_solid> cleaned_text_stl(const std::string& text) {
  std::vector<growing_solid> solids = text_solids(text, {});
  box bounds;
  for (const growing_solid& solid : solids) bounds.include(solid.bounds);
  const vector origin = origin_for(bounds);
  if (origin == vector{}) return solids;
  solids.clear();
  return text_solids(text, origin);
}

}  // namespace

std::optional<color> stl_solid::title_color() const {
  const std::size_t mark = std::string_view{bytes}.substr(0, stl_title_size - 3).find(color_mark);
  if (mark == bytes.npos) return {};
  const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[mark + color_mark.size() + i]); };
  const color stated{channel(0), channel(1), channel(2)};
  return stated == black ? std::nullopt : std::optional{stated};  // Black is a colour that nobody filled in.
}

std::vector<stl_solid> cleaned_stl(std::string bytes, const std::string& name) {
  std::vector<stl_solid> solids;
  if (is_binary_stl(bytes)) {
    solids.push_back({name, cleaned_binary_stl(std::move(bytes))});
  } else {
    for (growing_solid& solid : cleaned_text_stl(as_text(std::move(bytes))))
      solids.push_back({solid.name, cleaned_binary_stl(std::move(solid.bytes)), solid.origin});
  }
  std::erase_if(solids, [](const stl_solid& solid) { return solid.facet_count() == 0; });
  return solids;
}

}  // namespace l3d::io
