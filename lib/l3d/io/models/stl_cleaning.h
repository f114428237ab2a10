#pragma once

#include <l3d/color.h>
#include <l3d/math/vector.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace l3d::io {

/// A binary STL is a title, the number of facets, and the facets.
inline constexpr std::size_t stl_title_size = 80, stl_header_size = 84, stl_facet_size = 50;

struct stl_solid {
  std::string name;
  std::string bytes;  ///< A binary STL of just the size that it states.
  vector origin{};    ///< What its positions are measured from.

  std::size_t facet_count() const { return (bytes.size() - stl_header_size) / stl_facet_size; }

  /// The colour that Materialise puts in the title, for the facets that have none of their own.
  std::optional<color> title_color() const;
};

/// The solids of a text or binary file that have any facets. That of a binary file is given `name`.
std::vector<stl_solid> cleaned_stl(std::string bytes, const std::string& name);

}  // namespace l3d::io
