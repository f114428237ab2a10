#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/models/obj_cleaning.h>
#include <l3d/math/transforms.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cstring>
#include <istream>
#include <tuple>

namespace l3d::io {
namespace {

/// One of the three lists that the corners of faces point into.
template <class Value>
class obj_list {
 public:
  explicit obj_list(const char* what) : what_{what} {}

  /// From an index that counts from 1, or back from the end, to one that counts from 0. The 0 of "none" becomes −1.
  int resolve(int index, const line_reader& lines) {
    if (index < -std::ssize(values)) fail(index, lines.number());
    if (index > highest_) std::tie(highest_, line_of_highest_) = std::pair{index, lines.number()};
    return index < 0 ? static_cast<int>(values.size()) + index : index - 1;
  }

  /// A face may come before its vertices, so this has to wait for the end of the file.
  void check() const {
    if (highest_ > std::ssize(values)) fail(highest_, line_of_highest_);
  }

  Value at(int index) const { return index < 0 ? Value{} : values[index]; }

  std::vector<Value> values;

 private:
  [[noreturn]] void fail(int index, std::size_t line) const {
    fail_at_line(line, index_out_of_range(index, values.size(), what_));
  }

  const char* what_;
  int highest_ = 0;
  std::size_t line_of_highest_ = 0;
};

/// The faces, lines or points that have one name and one material.
struct obj_part {
  std::string object, group, material;
  primitive kind;
  std::vector<tinyobj::index_t> corners{};
  std::vector<std::uint32_t> corner_counts{};
};

class obj_reader {
 public:
  obj_reader(import_job& job, std::string_view text) : job_{job}, materials_{job}, source_{job, text, materials_} {}

  void read() {
    std::istream stream{&source_};
    stream.exceptions(std::ios::badbit);  // Lets the errors of `source_` through.
    tinyobj::LoadObjWithCallback(stream, callbacks(), this);
    positions_.check();
    places_.check();
    normals_.check();
    take_colors();
    move_to_origin();
    if (parts_.empty()) add_point_cloud();
    for (obj_part& part : parts_) build(std::move(part));
  }

 private:
  static obj_reader& self(void* reader) { return *static_cast<obj_reader*>(reader); }

  static tinyobj::callback_t callbacks() {
    tinyobj::callback_t on;
    on.vertex_cb = [](void* r, float, float, float, float) {
      self(r).positions_.values.push_back(self(r).source_.position());
    };
    on.normal_cb = [](void* r, float x, float y, float z) { self(r).normals_.values.emplace_back(x, y, z); };
    on.texcoord_cb = [](void* r, float u, float v, float) { self(r).places_.values.emplace_back(u, v); };
    on.index_cb = [](void* r, tinyobj::index_t* corners, int count) { self(r).add({corners, corners + count}); };
    on.usemtl_cb = [](void* r, const char* name, int) { self(r).rename(self(r).material_, name); };
    on.object_cb = [](void* r, const char* name) {
      self(r).rename(self(r).object_, name);
      self(r).group_.clear();
    };
    on.group_cb = [](void* r, const char** names, int count) {
      std::string name;
      for (int i = 0; i < count; ++i) name.append(i == 0 ? "" : " ").append(names[i]);
      self(r).rename(self(r).group_, name);
    };
    return on;
  }

  void rename(std::string& name, const std::string& new_name) {
    name = new_name;
    part_ = nullptr;
  }

  void add(std::span<const tinyobj::index_t> corners) {
    if (part_ == nullptr || part_->kind != source_.kind()) {
      const auto [entry, is_new] = numbers_.try_emplace({object_, group_, material_, source_.kind()}, parts_.size());
      if (is_new) parts_.push_back({object_, group_, material_, source_.kind()});
      part_ = &parts_[entry->second];
    }
    const line_reader& lines = source_.lines();
    for (tinyobj::index_t corner : corners) {
      if (corner.vertex_index == 0) lines.fail("the index 0 is out of range; vertices count from 1");
      corner.vertex_index = positions_.resolve(corner.vertex_index, lines);
      corner.normal_index = normals_.resolve(corner.normal_index, lines);
      corner.texcoord_index = places_.resolve(corner.texcoord_index, lines);
      part_->corners.push_back(corner);
    }
    part_->corner_counts.push_back(corners.size());
  }

  void take_colors() {
    const std::vector<float> channels = source_.take_colors();
    if (channels.empty()) return;
    colors_ = to_colors(channels, 3);
    for (std::size_t i = 0; i < colors_.size(); ++i) {
      if (channels[i * 3] == -1) colors_[i] = white;
    }
    colors_.resize(positions_.values.size(), white);
  }

  void move_to_origin() {
    box bounds;
    for (const obj_part& part : parts_) {
      for (const tinyobj::index_t& corner : part.corners) bounds.include(positions_.at(corner.vertex_index));
    }
    for (std::size_t i = 0; parts_.empty() && i < positions_.values.size(); ++i) bounds.include(positions_.values[i]);
    const vector origin = origin_for(bounds);
    if (origin == vector{}) return;
    for (point& position : positions_.values) position -= origin;
    root_ = &root_->add_transform(translation(origin));
  }

  void add_point_cloud() {
    if (positions_.values.empty()) throw error{"there are no vertices; this is not an OBJ file"};
    if (!places_.values.empty()) throw error{"there are texture coordinates but no faces; the file is cut off"};
    job_.warn("there are no faces, so the vertices are shown as points");
    mesh_data cloud{.positions = {positions_.values.begin(), positions_.values.end()},
                    .colors = std::move(colors_),
                    .kind = primitive::points};
    if (normals_.values.size() == cloud.positions.size()) cloud.normals = std::move(normals_.values);
    const mesh shape = finished_mesh(job_, std::move(cloud));
    root_->add(shape, fitted_to(shape, plain_material()));
  }

  /// The vertex of each corner. One that repeats the latest corner at its position shares that one's vertex.
  std::vector<std::uint32_t> add_vertices(mesh_data& data, std::span<const tinyobj::index_t> corners) {
    const auto any = [&](auto index) { return std::ranges::any_of(corners, [&](auto c) { return c.*index >= 0; }); };
    const bool has_normals = any(&tinyobj::index_t::normal_index), has_places = any(&tinyobj::index_t::texcoord_index);
    std::vector<std::uint32_t> vertices(corners.size());
    latest_use_.resize(positions_.values.size());
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      const tinyobj::index_t& corner = corners[i];
      const std::uint32_t earlier = std::exchange(latest_use_[corner.vertex_index], i);
      if (earlier < i && std::memcmp(&corners[earlier], &corner, sizeof corner) == 0) {
        vertices[i] = vertices[earlier];
        continue;
      }
      vertices[i] = data.positions.size();
      data.positions.push_back(positions_.at(corner.vertex_index));
      if (has_normals) data.normals.push_back(normals_.at(corner.normal_index));
      if (has_places) data.texture_coordinates.push_back(places_.at(corner.texcoord_index));
      if (!colors_.empty()) data.colors.push_back(colors_[corner.vertex_index]);
    }
    return vertices;
  }

  void build(obj_part part) {
    mesh_data data{.kind = part.kind};
    const std::vector<std::uint32_t> vertices = add_vertices(data, std::exchange(part.corners, {}));
    std::span<const std::uint32_t> rest = vertices;
    for (const std::uint32_t count : part.corner_counts) {
      add_primitives(data, rest.first(count));
      rest = rest.subspan(count);
    }
    if (data.indices.empty()) return;

    const mapped_material& found = materials_.find(part.material);
    transform_texture_coordinates(data, found.texture_transform);
    const mesh shape = finished_mesh(job_, std::move(data));
    group_node& parent = part.object.empty() ? *root_ : group_for(part.object);
    parent.add(shape, fitted_to(shape, found.look)).set_name(part.group.empty() ? part.material : part.group);
  }

  group_node& group_for(const std::string& object) {
    group_node*& group = groups_[object];
    if (group == nullptr) {
      group = &root_->add_group();
      group->set_name(object);
    }
    return *group;
  }

  import_job& job_;
  material_library materials_;
  cleaned_obj source_;
  group_node* root_ = job_.result().root.get();
  obj_list<point> positions_{"vertices"};
  obj_list<float3> normals_{"normals"};
  obj_list<texture_coordinate> places_{"texture coordinates"};
  std::vector<color> colors_;

  std::string object_, group_, material_;
  std::vector<obj_part> parts_;
  std::map<std::tuple<std::string, std::string, std::string, primitive>, std::size_t> numbers_;
  obj_part* part_ = nullptr;

  std::vector<std::uint32_t>
      latest_use_;  ///< For each position, the corner that last named it, perhaps in another part.
  std::map<std::string, group_node*> groups_;
};

}  // namespace

void read_obj(import_job& job, std::string bytes) { obj_reader{job, as_text(std::move(bytes))}.read(); }

}  // namespace l3d::io
