#pragma once

#include <l3d/io/import/import_job.h>
#include <l3d/io/import/text.h>

#include <string>
#include <string_view>
#include <vector>

namespace l3d::io {

struct ply_type {
  std::string_view name, other_name;
  std::size_t size;
  bool is_whole;
};

struct ply_property {
  std::string name;
  const ply_type* type;
  const ply_type* list_size = nullptr;
};

struct ply_element {
  std::string name;
  std::size_t count;
  std::vector<ply_property> properties{};

  /// It would take the data of the others for that of the next element, and make one triangle of a whole strip.
  bool is_for_assimp() const { return name == "vertex" || name == "face"; }
};

struct ply_header {
  std::string encoding = "ascii";
  std::vector<ply_element> elements{};
  std::string texture_file{};
  bool is_off = false;  ///< Then a face may be followed by a colour that the header does not declare.

  std::size_t vertex_count() const;

  /// As assimp wants it spelt, for a body in binary.
  std::string text() const;
};

/// Both leave `lines` at the start of the body.
ply_header read_ply_header(import_job& job, line_reader& lines);
ply_header read_off_header(line_reader& lines);

/// The next line that is more than a comment, without its comment.
std::string_view next_row(line_reader& lines);

}  // namespace l3d::io
