#pragma once

#include <l3d/io/import/bytes.h>
#include <l3d/io/import/import_job.h>

namespace l3d::io {

struct ply_property {
  std::string name;
  number_type type = number_type::float64;
  std::optional<number_type> list_size{};
  bool is_kept = true;  ///< Otherwise its values are passed over.
  bool holds_corners = false;
  std::vector<double> values{};  ///< Of all rows.
  index_list sizes{};            ///< Of a list, in each row.
};

struct ply_element {
  std::string name;
  std::size_t count = 0;
  std::vector<ply_property> properties{};
};

/// What a PLY file holds, with each property under its usual name. An OFF file is read into the same form.
struct ply_table {
  std::vector<ply_element> elements{};
  std::vector<std::string> texture_files{};

  /// Null if there is none, or if it has no rows.
  const ply_property* find(std::string_view element, std::string_view property) const;
  std::size_t vertex_count() const;
};

ply_table parse_ply(import_job& job, std::string bytes);
ply_table parse_off(std::string bytes);

}  // namespace l3d::io
