#include <l3d/io/import/formats.h>
#include <l3d/io/scenes/scene_builder.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/node.h>

#include <algorithm>

namespace l3d::io {

matrix scene_rotation(const vector& axis, double angle_in_degrees) {
  return angle_in_degrees == 0 ? matrix{} : rotation(axis, degrees(angle_in_degrees));
}

void scene_builder::place(index group, const matrix& transform) {
  job_.nodes[group].placement = transform_node{transform}.transform();
  if (transform == matrix{}) job_.nodes[group].placement = std::monostate{};
}

void scene_builder::add(const scene_camera& source) {
  camera viewer;
  viewer.look_at(source.position, source.look ? source.position + *source.look : source.focus, source.up);
  viewer.set_perspective(degrees(source.height_angle));
  if (source.aperture > 0) left_out_.insert("depth of field");
  job_.add_node(model_data::root, {.camera = append(job_.cameras, {"", viewer})});
}

void scene_builder::add(const scene_light& source, index parent) {
  std::vector<light>& lights = job_.nodes[parent].lights;
  const attenuation fading{source.attenuation.x, source.attenuation.y, source.attenuation.z};
  const bool is_aimed = source.type == "directional" || source.type == "spot";
  if (is_aimed && source.direction == vector{}) throw error{"a " + source.type + " light needs a direction"};

  if (source.type == "directional") {
    lights.emplace_back(directional_light{source.direction, source.color});
  } else if (source.type == "spot") {
    lights.emplace_back(spot_light{source.position, source.direction, degrees(source.angle), degrees(source.penumbra),
                                   source.color, fading});
  } else if (source.type == "point" || source.type == "area") {
    if (source.type == "area") left_out_.insert("the size of area lights");
    lights.emplace_back(point_light{source.position, source.color, fading});
  } else {
    throw error{"unknown light " + in_quotes(source.type) + "; it can be point, directional, spot or area"};
  }
}

void scene_builder::add(const scene_primitive& source, index parent) {
  if (source.reflective != rgb{}) left_out_.insert("reflection");
  if (source.transparent != rgb{}) left_out_.insert("refraction");
  has_ambient_color_ = has_ambient_color_ || source.ambient != rgb{};

  if (!source.bump_file.empty()) job_.find(folder_holding(source.bump_file), source.bump_file);

  const index look = append(job_.materials, material_of(source));
  const index_list& shapes = source.type == "mesh"
                                 ? cached(meshes_, source.mesh_file, [&] { return meshes_in(source.mesh_file); })
                                 : cached(shapes_, source.type, [&] { return unit_shape(source.type); });
  for (const index shape : shapes) job_.nodes[parent].objects.push_back({shape, look});
}

/// Paths start from the parent of the scene's folder; but people also keep the files beside the scene.
std::filesystem::path scene_builder::folder_holding(const std::string& name) {
  const std::filesystem::path parent = job_.folder() / "..";
  return job_.find(parent, name) ? parent : job_.folder();
}

material_entry scene_builder::material_of(const scene_primitive& source) {
  // It has two sides, for a ray tracer sees the inside of a shape, as from within a room made of one cube.
  material_entry look{.shininess = static_cast<float>(std::max(source.shininess, 0.0)),
                      .ambient = source.ambient * coefficients.ambient,
                      .texture_blend = static_cast<float>(source.blend),
                      .color = {source.diffuse * coefficients.diffuse},
                      .specular = {source.specular * coefficients.specular}};
  const std::string& name = source.texture_file;
  if (name.empty()) return look;
  const index paint = cached(images_, name, [&] { return job_.external_image(folder_holding(name), name); });
  const sampler repeated{.repeat_u = static_cast<float>(source.repeat_u),
                         .repeat_v = static_cast<float>(source.repeat_v)};
  if (source.blend != 0) look.color.map = {paint, repeated};
  return look;
}

index_list scene_builder::unit_shape(const std::string& type) {
  if (!std::ranges::contains(std::array{"cube", "sphere", "cylinder", "cone", "torus"}, type)) {
    throw error{"unknown primitive " + in_quotes(type) + "; it can be cube, sphere, cylinder, cone, torus or mesh"};
  }
  return {append(job_.meshes, {.name = type, .unit_shape = type})};
}

index_list scene_builder::meshes_in(const std::string& name) {
  if (name.empty()) throw error{"a mesh needs the name of a file"};
  const auto file = job_.find(folder_holding(name), name);
  if (!file) {
    job_.warn("the mesh " + in_quotes(name) + " is missing");
    return {};
  }
  if (!is_flat_model_file(*file)) throw error{"the mesh " + in_quotes(name) + " is not an OBJ, STL, PLY or OFF file"};
  model_data inner = read_model(*file, job_.observer());
  for (const std::string& named : inner.files) job_.note(named);
  if (!inner.failure.empty()) throw error{about(*file, inner.failure)};
  index_list shapes;
  for (mesh_entry& shape : inner.meshes) {
    shape.name = name;
    shapes.push_back(append(job_.meshes, std::move(shape)));
  }
  return shapes;
}

index scene_builder::master(const std::string& name, const std::function<index()>& build) {
  const auto [known, is_new] = masters_.try_emplace(name, none);
  if (is_new) known->second = build();
  if (known->second == none) throw error{"a cycle: " + in_quotes(name) + " holds itself"};
  return known->second;
}

void scene_builder::finish() {
  job_.background = black;
  const bool has_lights = std::ranges::any_of(job_.nodes, [](const node_entry& each) { return !each.lights.empty(); });
  if (has_lights || has_ambient_color_) job_.add_node(model_data::root, {.lights = {ambient_light{white}}});
  if (left_out_.empty()) return;
  std::string note = "left out, as only a ray tracer can show it:";
  for (const std::string& feature : left_out_) note += (note.ends_with(':') ? " " : ", ") + feature;
  job_.warn(note);
}

}  // namespace l3d::io
