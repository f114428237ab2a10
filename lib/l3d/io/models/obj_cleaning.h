#pragma once

#include <l3d/geometry/mesh.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/mtl.h>

#include <streambuf>
#include <string>
#include <vector>

namespace l3d::io {

/// An OBJ file as tinyobjloader should see it, one checked statement at a time. So while one of its callbacks runs,
/// this knows the line, and what the callback is not told.
class cleaned_obj : public std::streambuf {
 public:
  cleaned_obj(import_job& job, std::string_view text, material_library& materials)
      : job_{job}, lines_{text}, materials_{materials} {}

  const line_reader& lines() const { return lines_; }

  /// Lines and points are passed on as faces, and this tells them apart.
  primitive kind() const { return kind_; }

  /// Of the latest vertex.
  const point& position() const { return position_; }

  /// Red, green and blue of each vertex up to the last that has a colour; −1 for those that have none.
  std::vector<float> take_colors() { return std::move(colors_); }

 private:
  int_type underflow() override;
  std::string_view next_line();
  bool clean(std::string_view line);
  double take_coordinate(std::string_view& numbers);
  void take_vertex(std::string_view numbers);
  bool check_corners(std::string_view corners);

  import_job& job_;
  line_reader lines_;
  material_library& materials_;
  std::string joined_, statement_;
  primitive kind_ = primitive::triangles;
  point position_;
  std::vector<float> colors_;
  std::size_t vertex_count_ = 0;
};

}  // namespace l3d::io
