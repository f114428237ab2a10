#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace l3d::io {

/// An FBX file, in text or in binary, is a tree of these. Their values are sorted by kind.
struct fbx_record {
  std::string name{};
  std::vector<double> numbers{};     ///< Lone ones, and those of an array.
  std::vector<std::int64_t> ids{};   ///< The first whole numbers again, as a double would round them.
  std::vector<std::string> texts{};  ///< Also raw data.
  std::vector<fbx_record> children{};

  /// The first child of that name, or an empty record.
  const fbx_record& operator[](std::string_view child) const;

  explicit operator bool() const { return !name.empty(); }
  double number(double fallback) const { return numbers.empty() ? fallback : numbers.front(); }
  std::string_view text(std::size_t which = 0) const {
    return which < texts.size() ? texts[which] : std::string_view{};
  }
};

bool is_binary_fbx(std::string_view bytes);

/// The records of the file, as the children of one. Throws for a version before 7.
fbx_record parse_fbx(std::string bytes);

}  // namespace l3d::io
