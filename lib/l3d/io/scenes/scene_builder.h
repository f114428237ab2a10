#pragma once

#include <l3d/io/import/import_job.h>

namespace l3d::io {

// What the JSON and XML scene files of Brown University's CSCI 1230 have in common.

struct scene_coefficients {
  double ambient = 0.5, diffuse = 0.5, specular = 0.5;
};

struct scene_camera {
  point position{5, 5, 5};
  vector up{0, 1, 0};
  std::optional<vector> look{};
  point focus{};  ///< Counts only if there is no `look`.
  double height_angle = 45;
  double aperture = 0;
};

struct scene_light {
  std::string type = "point";
  rgb color = white;
  point position{};
  vector direction{};
  vector attenuation{1, 0, 0};
  double angle = 0, penumbra = 0;
};

struct scene_primitive {
  std::string type, mesh_file{}, texture_file{}, bump_file{};
  rgb ambient = black, diffuse = white, specular = black, reflective = black, transparent = black;
  double shininess = 0, blend = 0, repeat_u = 1, repeat_v = 1;
};

class scene_builder {
 public:
  explicit scene_builder(import_job& job) : job_{job} {}

  /// A node with no parent yet.
  index add_group(const std::string& name) { return append(job_.nodes, {name}); }

  /// Throws if the transform is not affine.
  void place(index group, const matrix& transform);
  void link(index parent, index child) { job_.nodes[parent].children.push_back(child); }

  /// Must be set before any primitive is added.
  scene_coefficients coefficients;

  void add(const scene_camera& source);
  void add(const scene_light& source, index parent);
  void add(const scene_primitive& source, index parent);

  /// The one group for a master or template, which `build` makes on first use. Throws if it comes to hold itself.
  index master(const std::string& name, const std::function<index()>& build);

  /// Adds the ambient light, and one note on all that only a ray tracer could show.
  void finish();

 private:
  std::filesystem::path folder_holding(const std::string& name);
  material_entry material_of(const scene_primitive& source);
  index_list unit_shape(const std::string& type);
  index_list meshes_in(const std::string& name);

  import_job& job_;
  std::map<std::string, index> masters_, images_;
  std::map<std::string, index_list> shapes_, meshes_;
  std::set<std::string> left_out_;
  bool has_ambient_color_ = false;
};

/// A turn about an axis. Files spell "no turn" with an axis of no length, too.
matrix scene_rotation(const vector& axis, double angle_in_degrees);

/// An error that already says where in the scene file it is.
class located_error : public error {
 public:
  located_error(std::size_t line, const std::string& cause) : error{"line " + std::to_string(line) + ": " + cause} {}
};

/// Runs `action`, and gives the errors that have no line yet the line of `text[offset]`.
template <class Action>
auto located(std::string_view text, std::size_t offset, Action action) {
  try {
    return action();
  } catch (const located_error&) {
    throw;
  } catch (const error& failure) {
    throw located_error{line_at(text, offset), failure.what()};
  }
}

}  // namespace l3d::io
