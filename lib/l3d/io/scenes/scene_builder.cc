#include <l3d/geometry/shapes.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/scenes/scene_builder.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/paths.h>

#include <algorithm>

namespace l3d::io {
namespace {

shape unit_shape(const std::string& type) {
  if (type == "cube") return cube();
  if (type == "sphere") return sphere();
  if (type == "cylinder") return cylinder();
  if (type == "cone") return cone();
  if (type == "torus") return torus(0.25, 64);
  throw error{"unknown primitive " + in_quotes(type) + "; it can be cube, sphere, cylinder, cone, torus or mesh"};
}

void collect_meshes(const node& at, const matrix& placement, std::vector<placed_mesh>& found) {
  if (at.kind() == node_kind::object)
    found.push_back({static_cast<const object_node&>(at).shape().standard_mesh(), placement});
  if (at.as_group() == nullptr) return;
  for (const auto& child : at.as_group()->children()) collect_meshes(*child, placement_of(at, placement), found);
}

}  // namespace

matrix scene_rotation(const vector& axis, double angle_in_degrees) {
  return angle_in_degrees == 0 ? matrix{} : rotation(axis, degrees(angle_in_degrees));
}

void scene_builder::add(const scene_camera& source) {
  camera viewer;
  viewer.look_at(source.position, source.look ? source.position + *source.look : source.focus, source.up);
  viewer.set_perspective(degrees(source.height_angle));
  if (source.aperture > 0) left_out_.insert("depth of field");
  root().add(viewer);
}

void scene_builder::add(const scene_light& source, group_node& parent) {
  const attenuation fading{source.attenuation.x, source.attenuation.y, source.attenuation.z};
  const bool is_aimed = source.type == "directional" || source.type == "spot";
  if (is_aimed && source.direction == vector{}) throw error{"a " + source.type + " light needs a direction"};

  if (source.type == "directional") {
    parent.add(directional_light{source.direction, source.color});
  } else if (source.type == "spot") {
    parent.add(spot_light{source.position, source.direction, degrees(source.angle), degrees(source.penumbra),
                          source.color, fading});
  } else if (source.type == "point" || source.type == "area") {
    if (source.type == "area") left_out_.insert("the size of area lights");
    parent.add(point_light{source.position, source.color, fading});
  } else {
    throw error{"unknown light " + in_quotes(source.type) + "; it can be point, directional, spot or area"};
  }
}

void scene_builder::add(const scene_primitive& source, group_node& parent) {
  if (source.reflective != rgb{}) left_out_.insert("reflection");
  if (source.transparent != rgb{}) left_out_.insert("refraction");
  has_ambient_color_ = has_ambient_color_ || source.ambient != rgb{};

  if (!source.bump_file.empty()) job_.mention(folder_holding(source.bump_file), source.bump_file);

  const material look = material_of(source);
  if (source.type != "mesh") return parent.add(unit_shape(source.type), look).set_name(source.type);
  for (const auto& [part, placement] : meshes_in(source.mesh_file)) {
    group_node& holder = placement == matrix{} ? parent : parent.add_transform(placement);
    holder.add(part, look).set_name(source.mesh_file);
  }
}

/// Paths start from the parent of the scene's folder; but people also keep the files beside the scene.
std::filesystem::path scene_builder::folder_holding(const std::string& name) {
  const std::filesystem::path parent = job_.folder() / "..";
  return job_.find(parent, name) ? parent : job_.folder();
}

material scene_builder::material_of(const scene_primitive& source) {
  // A ray tracer sees the inside of a shape, as from within a room made of one cube.
  material look{.diffuse = source.diffuse * coefficients.diffuse,
                .ambient = source.ambient * coefficients.ambient,
                .specular = source.specular * coefficients.specular,
                .shininess = static_cast<float>(std::max(source.shininess, 0.0)),
                .cull = culling::none};
  if (source.texture_file.empty()) return look;

  const auto [known, is_new] = textures_.try_emplace(source.texture_file);
  if (is_new) known->second = job_.external_texture(folder_holding(source.texture_file), source.texture_file);
  if (!known->second || source.blend == 0) return look;
  look.texture = known->second;
  look.texture_blend = static_cast<float>(source.blend);
  look.sampler.repeat_u = static_cast<float>(source.repeat_u);
  look.sampler.repeat_v = static_cast<float>(source.repeat_v);
  return look;
}

const std::vector<placed_mesh>& scene_builder::meshes_in(const std::string& name) {
  if (name.empty()) throw error{"a mesh needs the name of a file"};
  const auto [known, is_new] = meshes_.try_emplace(name);
  if (!is_new) return known->second;

  const auto file = job_.find(folder_holding(name), name);
  if (!file) {
    job_.warn("the mesh " + in_quotes(name) + " is missing");
    return known->second;
  }
  if (!is_flat_model_file(*file)) throw error{"the mesh " + in_quotes(name) + " is not an OBJ, STL, PLY or OFF file"};
  import_job inner{*file, job_.observer()};
  const model loaded = import_bytes(inner, job_.read(*file));
  for (const std::filesystem::path& named : loaded.files) job_.mention(named.parent_path(), named.filename().string());
  collect_meshes(*loaded.root, {}, known->second);
  return known->second;
}

std::shared_ptr<group_node> scene_builder::master(const std::string& name,
                                                  const std::function<std::shared_ptr<group_node>()>& build) {
  const auto [known, is_new] = masters_.try_emplace(name);
  if (is_new) known->second = build();
  if (!known->second) throw error{"a cycle: " + in_quotes(name) + " holds itself"};
  return known->second;
}

void scene_builder::finish() {
  job_.result().background = black;
  if (root().counts().lights > 0 || has_ambient_color_) root().add(ambient_light{white});
  if (left_out_.empty()) return;
  std::string note = "left out, as only a ray tracer can show it:";
  for (const std::string& feature : left_out_) note += (note.ends_with(':') ? " " : ", ") + feature;
  job_.warn(note);
}

}  // namespace l3d::io
