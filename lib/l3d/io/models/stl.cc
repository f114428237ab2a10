#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/assimp_import.h>

#include <cstring>

namespace l3d::io {
namespace {

constexpr std::size_t stl_title_size = 80, stl_header_size = 84, stl_facet_size = 50;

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
  return bytes;
}

/// Only the words that assimp needs, in lower case and checked.
std::string cleaned_text_stl(const std::string& text) {
  std::string cleaned;
  line_reader lines{text};
  bool in_solid = false;
  int corners = 3;
  const auto end_facet = [&] {
    if (corners != 3) lines.fail("a facet has " + std::to_string(corners) + " vertices; it needs 3");
  };
  for (std::string_view line; !(line = lines.next()).empty();) {
    for (std::string word; !(word = lower_case(take_word(line))).empty() && !word.starts_with('#');) {
      if (word == "vertex" && in_solid) {
        const std::string_view numbers = line;
        for (int i = 0; i < 3; ++i) lines.take_number(line);
        cleaned.append("vertex").append(numbers.begin(), line.begin()) += '\n';
        ++corners;
      } else if (word == "facet" && in_solid) {
        end_facet();
        cleaned += "facet normal 0 0 0\n";
        corners = 0;
      } else if (word.starts_with("solid") && !in_solid) {
        cleaned.append("solid ").append(take_word(line).substr(0, 200)) += '\n';
        in_solid = true;
        break;
      } else if (word.starts_with("endsolid") || word == "solid") {
        end_facet();
        if (in_solid) cleaned += "endsolid\n";
        in_solid = false;
        break;
      } else if (cleaned.empty()) {
        lines.fail("this is not an STL file, which starts with 'solid'");
      }
    }
  }
  if (in_solid) lines.fail("the file is cut off before 'endsolid'");
  return cleaned;
}

}  // namespace

void read_stl(import_job& job, std::string bytes) {
  bytes = is_binary_stl(bytes) ? cleaned_binary_stl(std::move(bytes)) : cleaned_text_stl(as_text(std::move(bytes)));
  import_with_assimp(job, assimp_format::stl, std::move(bytes));
}

}  // namespace l3d::io
