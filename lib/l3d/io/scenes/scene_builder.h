#pragma once

#include <l3d/error.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/import/text.h>
#include <l3d/scene/node.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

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

struct placed_mesh {
  mesh part;
  matrix placement;
};

struct scene_primitive {
  std::string type, mesh_file{}, texture_file{}, bump_file{};
  rgb ambient = black, diffuse = white, specular = black, reflective = black, transparent = black;
  double shininess = 0, blend = 0, repeat_u = 1, repeat_v = 1;
};

class scene_builder {
 public:
  explicit scene_builder(import_job& job) : job_{job} {}

  group_node& root() { return *job_.result().root; }

  /// Must be set before any primitive is added.
  scene_coefficients coefficients;

  void add(const scene_camera& source);
  void add(const scene_light& source, group_node& parent);
  void add(const scene_primitive& source, group_node& parent);

  /// The one group for a master or template, which `build` makes on first use. Throws if it comes to hold itself.
  std::shared_ptr<group_node> master(const std::string& name,
                                     const std::function<std::shared_ptr<group_node>()>& build);

  /// Adds the ambient light, and one note on all that only a ray tracer could show.
  void finish();

 private:
  std::filesystem::path folder_holding(const std::string& name);
  material material_of(const scene_primitive& source);
  const std::vector<placed_mesh>& meshes_in(const std::string& name);

  import_job& job_;
  std::map<std::string, std::shared_ptr<group_node>> masters_;
  std::map<std::string, std::vector<placed_mesh>> meshes_;
  std::map<std::string, texture> textures_;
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
