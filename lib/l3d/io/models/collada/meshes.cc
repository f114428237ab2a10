#include <l3d/geometry/assembly.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/io/models/collada/document.h>

namespace l3d::io {
namespace {

/// Appends what `make` gives for each entry of a <source>. It gets three numbers, of which the last may be zeros.
template <class Value, class Make>
void append_entries(pugi::xml_node source, std::vector<Value>& values, Make make) {
  const std::vector<double> numbers = numbers_of(source.child("float_array"));
  const pugi::xml_node accessor = source.child("technique_common").child("accessor");
  const std::size_t stride = std::max(accessor.attribute("stride").as_uint(1), 1U);
  for (std::size_t at = accessor.attribute("offset").as_uint(); at + stride <= numbers.size(); at += stride) {
    values.push_back(make(numbers[at], stride > 1 ? numbers[at + 1] : 0, stride > 2 ? numbers[at + 2] : 0));
  }
}

/// The corners of the triangles of a face with holes. `rings` has the sizes of its outline and its holes.
index_list around_holes(const std::vector<point>& corners, const index_list& rings) {
  vector normal;
  for (index i = 2; i < rings[0]; ++i) normal += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  const vector across = perpendicular(normal), up = normalized(cross(normal, across));
  std::vector<std::vector<point_2d>> flat;
  for (auto next = corners.begin(); const index size : rings) {
    for (point_2d& p : flat.emplace_back(size)) {
      const vector offset = *next++ - corners[0];
      p = {dot(offset, across), dot(offset, up)};
    }
  }
  return triangulate(flat[0], std::span{flat}.subspan(1));
}

class collada_mesh_reader {
 public:
  collada_mesh_reader(const collada_document& document, pugi::xml_node vertices)
      : document_{document}, vertices_{vertices} {
    append_entries(document.source_of(vertices, "POSITION"), mesh_.positions, [](auto... v) { return point{v...}; });
  }

  /// Reads a <triangles>, <polylist> or the like.
  void read_group(pugi::xml_node group) {
    made_.groups.push_back({group.attribute("material").value()});
    read_inputs(group);
    const std::string_view tag = group.name();
    for (const pugi::xml_node list : group) {
      if (list.name() == std::string_view{"ph"}) read_face_with_holes(list);
      if (list.name() != std::string_view{"p"}) continue;
      numbers_ = numbers_of(list);
      const index count = numbers_.size() / stride_;
      using enum immediate_mode;
      if (tag == "triangles") add_faces(list, assemble(triangles, count), primitive::triangles);
      if (tag == "trifans") add_faces(list, assemble(triangle_fan, count), primitive::triangles);
      if (tag == "tristrips") add_faces(list, assemble(triangle_strip, count), primitive::triangles);
      if (tag == "lines") add_faces(list, assemble(lines, count), primitive::lines);
      if (tag == "linestrips") add_faces(list, assemble(line_strip, count), primitive::lines);
      if (tag == "polygons") add_polygons(list, {static_cast<double>(count)});
      if (tag == "polylist") add_polygons(list, numbers_of(group.child("vcount")));
    }
  }

  collada_mesh result() && {
    settle_colors(mesh_.colors.values, white);
    mesh_.drop_black_colors();
    return std::move(made_);
  }

 private:
  /// One of the indices of each corner: where it stands among them, and where its source starts among our values.
  struct input {
    index_list* indices;
    std::size_t offset, first, count;
  };

  template <class Value, class Make>
  void add_input(corner_values<Value>& to, pugi::xml_node element, std::size_t offset, Make make) {
    const pugi::xml_node source = document_.find("source", element.attribute("source").value());
    const auto [first, end] = cached(ranges_, {&to, source}, [&] {
      const std::size_t before = to.values.size();
      append_entries(source, to.values, make);
      return std::pair{before, to.values.size()};
    });
    const bool is_second = std::ranges::contains(inputs_, &to.indices, &input::indices);
    if (!is_second) inputs_.push_back({&to.indices, offset, first, end - first});
  }

  void add_input(pugi::xml_node element, std::size_t offset) {
    const std::string_view semantic = element.attribute("semantic").value();
    index_list& sets = made_.groups.back().sets;
    if (semantic == "NORMAL") add_input(mesh_.normals, element, offset, [](auto... v) { return float3{v...}; });
    if (semantic == "COLOR") add_input(mesh_.colors, element, offset, [](auto... v) { return to_float4({v...}); });
    if (semantic != "TEXCOORD" || sets.size() == mesh_.places.size()) return;
    const index column = append(sets, element.attribute("set").as_uint());
    add_input(mesh_.places[column], element, offset,
              [](double u, double v, double) { return texture_coordinate{u, v}; });
  }

  void read_inputs(pugi::xml_node group) {
    inputs_.clear();
    stride_ = 1;
    position_offset_ = 0;
    for (const pugi::xml_node element : group.children("input")) {
      const std::size_t offset = element.attribute("offset").as_uint();
      stride_ = std::max(stride_, offset + 1);
      add_input(element, offset);
      if (element.attribute("semantic").value() != std::string_view{"VERTEX"}) continue;
      position_offset_ = offset;
      for (const pugi::xml_node inner : vertices_.children("input")) add_input(inner, offset);
    }
  }

  index position_of(pugi::xml_node list, std::size_t corner) const {
    if (corner >= numbers_.size() / stride_) document_.fail_at(list, "a list has too few indices for its faces");
    const double number = numbers_[corner * stride_ + position_offset_];
    if (to_index(number) < mesh_.positions.size()) return to_index(number);
    document_.fail_at(list, index_out_of_range(std::llround(number), mesh_.positions.size()));
  }

  /// For all but positions, exporters write −1 for none.
  void add_corner(pugi::xml_node list, std::size_t corner) {
    const index added = append(mesh_.corners, position_of(list, corner));
    for (const auto& [indices, offset, first, count] : inputs_) {
      const index own = to_index(numbers_[corner * stride_ + offset]);
      indices->resize(added, none);
      indices->push_back(own < count ? first + own : none);
    }
  }

  index group_number() const { return made_.groups.size() - 1; }

  void add_faces(pugi::xml_node list, const index_list& corners, primitive kind) {
    for (const index corner : corners) add_corner(list, corner);
    const auto size = static_cast<index>(kind);
    mesh_.faces.insert(mesh_.faces.end(), corners.size() / size, {size, group_number(), kind});
  }

  void add_polygons(pugi::xml_node list, const std::vector<double>& sizes) {
    for (std::size_t corner = 0; const double size : sizes) {
      for (index i = 0; i < to_index(size); ++i) add_corner(list, corner++);
      mesh_.faces.push_back({to_index(size), group_number(), size == 2 ? primitive::lines : primitive::triangles});
    }
  }

  void read_face_with_holes(pugi::xml_node face) {
    numbers_.clear();
    index_list rings;
    std::vector<point> corners;
    for (const pugi::xml_node ring : face) {
      numbers_.append_range(numbers_of(ring));
      rings.push_back(numbers_.size() / stride_ - corners.size());
      if (rings.back() < 3) document_.fail_at(face, "an outline or hole has fewer than 3 corners");
      while (corners.size() < numbers_.size() / stride_)
        corners.push_back(mesh_.positions[position_of(face, corners.size())]);
    }
    if (!rings.empty()) add_faces(face, around_holes(corners, rings), primitive::triangles);
  }

  static constexpr std::size_t most_sets = 4;

  const collada_document& document_;
  pugi::xml_node vertices_;
  collada_mesh made_{{.places = std::vector<corner_values<texture_coordinate>>(most_sets)}};
  polygon_mesh& mesh_ = made_.polygons;
  std::map<std::pair<const void*, pugi::xml_node>, std::pair<std::size_t, std::size_t>> ranges_;
  std::vector<input> inputs_;
  std::size_t stride_ = 1, position_offset_ = 0;
  std::vector<double> numbers_;  ///< Of the list that is being read.
};

}  // namespace

collada_mesh read_collada_mesh(import_job& job, const collada_document& document, pugi::xml_node geometry) {
  const pugi::xml_node source = geometry.child("mesh");
  if (!source) job.warn("its splines and other geometry that is no mesh are left out");
  collada_mesh_reader reader{document, source.child("vertices")};
  for (const pugi::xml_node group : source) {
    if (group.child("p") || group.child("ph")) reader.read_group(group);
  }
  return std::move(reader).result();
}

}  // namespace l3d::io
