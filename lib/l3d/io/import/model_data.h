#pragma once

// What every reader makes of a file: plain lists whose entries name each other by index. Nothing is baked into them.
// An entry that owns memory names its members in `fields`, by which it crosses from one process to another.

#include <l3d/geometry/rig.h>
#include <l3d/math/pose.h>
#include <l3d/raster/light.h>
#include <l3d/raster/material.h>
#include <l3d/scene/camera.h>
#include <l3d/scene/track.h>

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace l3d::io {

using index = std::uint32_t;
using index_list = std::vector<index>;
inline constexpr index none = UINT32_MAX;

/// A file's number as an index, or `none` if it cannot be one.
inline index to_index(double number) { return number >= 0 && number < none ? static_cast<index>(number) : none; }

template <class Entry>
index append(std::vector<Entry>& list, std::type_identity_t<Entry> added) {
  list.push_back(std::move(added));
  return list.size() - 1;
}

/// The affine transform in 16 numbers that go down each column in turn.
matrix from_columns(const auto* m) {
  return {m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], 0, 0, 0, 1};
}

using float4 = std::array<float, 4>;

struct influence {
  index joint = 0;  ///< Among those of the node's skin.
  float weight = 0;

  friend bool operator==(const influence&, const influence&) = default;
};

/// How far each vertex moves at weight 1. Any array may be empty.
struct morph_target {
  std::string name{};
  std::vector<float3> positions{}, normals{}, tangents{};

  auto fields() { return std::tie(name, positions, normals, tangents); }
};

/// Each array of vertices is empty or has one entry for each position.
struct mesh_entry {
  std::string name{};
  std::string unit_shape{};  ///< A scene file's "sphere" or the like, in place of arrays.
  primitive kind = primitive::triangles;
  vector origin{};       ///< What the positions are measured from, so that floats keep the detail of a far model.
  bool is_flat = false;  ///< Missing normals are not to be computed.
  bool has_linear_colors = false;
  index_list indices{};
  std::vector<float3> positions{}, normals{};
  std::vector<float4> colors{}, tangents{};
  std::vector<std::vector<texture_coordinate>> places{};  ///< An array for each set.
  std::vector<std::vector<influence>> influences{};       ///< The nth array has the nth joint of each vertex.
  std::vector<morph_target> targets{};
  l3d::skinning skinning = l3d::skinning::linear;

  auto fields() {
    return std::tie(name, unit_shape, kind, origin, is_flat, has_linear_colors, indices, positions, normals, colors,
                    tangents, places, influences, targets, skinning);
  }
};

/// Still encoded. One that is missing has no name.
struct image_entry {
  std::string name, bytes;

  auto fields() { return std::tie(name, bytes); }
};

struct map_entry {
  index image = none;
  l3d::sampler sampler{};
  matrix_2d transform{};  ///< From the mesh's coordinates to the texture's.
  index set = 0;          ///< Among the mesh's `places`.
};

/// One property of a surface: a factor, times a map if there is one. A plain number is in all three channels.
struct material_input {
  rgb factor = black;
  map_entry map{};

  float number() const { return factor.r; }
  void set(double value) { factor = {value, value, value}; }
};

inline constexpr rgb unpainted{0.8, 0.8, 0.8};

/// What only some physical materials have. See `physical_material`.
struct layers_entry {
  float ior = 1.5;
  material_input specular_strength{white};
  map_entry glossiness{};
  material_input clearcoat{}, clearcoat_roughness{}, clearcoat_normal{white}, sheen{}, sheen_roughness{}, thickness{};
  rgb attenuation_color = white;
  float attenuation_distance = box::infinity;
  material_input iridescence{};
  float film_ior = 1.3, thinnest_film = 0;
  material_input thickest_film{}, anisotropy{};
  float anisotropy_radians = 0;
};

struct material_entry {
  bool is_physical = false;  ///< Then factors are linear, and roughness and metalness stand for the highlight.
  bool is_unlit = false, is_two_sided = true;
  bool map_replaces_color = false;    ///< The colour's factor counts only if its map is missing.
  bool maps_replace_numbers = false;  ///< Likewise for roughness, metalness and transmission.
  bool normals_may_be_heights = false;
  bool white_is_clear = false;        ///< In an opacity map that has no alpha.
  std::optional<alpha_mode> alpha{};  ///< If the file does not say, it follows from the opacity.
  float alpha_cutoff = 0.5, shininess = 32;
  std::optional<rgb> ambient{};
  std::optional<float> texture_blend{};
  material_input color{unpainted}, opacity{white}, emission{}, specular{}, normal{white}, occlusion{white};
  material_input roughness{white}, metalness{}, transmission{};
  index layers = none;

  /// For the formats before glTF, whose exporters write values that they do not mean.
  void settle() {
    if (!(opacity.number() > 0)) opacity.set(1);
    if (emission.map.image != none && emission.factor == rgb{}) emission.set(1);
    if (shininess > 0) return;
    if (!is_physical) specular.set(0);
    shininess = material{}.shininess;
  }
};

struct skin_entry {
  index_list joints{};                  ///< Nodes.
  std::vector<matrix> inverse_binds{};  ///< For each joint, from the mesh's space to the joint's.

  auto fields() { return std::tie(joints, inverse_binds); }
};

struct camera_entry {
  std::string name;
  camera viewer;
  double aspect = 0;  ///< Width over height of the picture that it was set up for, if the file says.

  auto fields() { return std::tie(name, viewer, aspect); }
};

struct object_entry {
  index mesh, material = none;
};

/// The materials that some meshes have in place of their own.
struct variant_entry {
  std::string name;
  std::vector<object_entry> materials{};

  auto fields() { return std::tie(name, materials); }
};

struct node_entry {
  std::string name{};
  std::variant<std::monostate, matrix, pose> placement{};
  bool is_visible = true;  ///< If not, neither is any mesh below it.
  index skin = none, camera = none;
  std::vector<float> weights{};  ///< Of its meshes' morph targets, at rest.
  std::vector<object_entry> objects{};
  std::vector<light> lights{};
  index_list children{};  ///< A node may be the child of several.

  auto fields() { return std::tie(name, placement, is_visible, skin, camera, weights, objects, lights, children); }
};

struct track_entry {
  enum property_kind : std::uint8_t { translation, rotation, scale, weights };

  index node;
  property_kind property;
  l3d::interpolation interpolation;
  std::vector<double> times{};
  std::vector<float> values{};  ///< Laid out as in glTF.
  index first_target = 0;       ///< The morph target that the first of a key's weights is for.

  auto fields() { return std::tie(node, property, interpolation, times, values, first_target); }
};

struct clip_entry {
  std::string name;
  std::vector<track_entry> tracks{};
  double start = 0;

  auto fields() { return std::tie(name, tracks, start); }
};

struct model_data {
  static constexpr index root = 0;

  std::vector<node_entry> nodes{node_entry{}};
  std::vector<mesh_entry> meshes;
  std::vector<material_entry> materials;
  std::vector<layers_entry> layers;
  std::vector<image_entry> images;
  std::vector<skin_entry> skins;
  std::vector<camera_entry> cameras;
  std::vector<clip_entry> clips;
  std::vector<variant_entry> variants;
  vector up{0, 1, 0};
  std::optional<color> background;
  bool has_physical_lights = false;
  std::vector<std::string> warnings, files;
  std::string failure;  ///< If there is one, only `files` counts.

  index add_node(index parent, node_entry child) {
    const index added = append(nodes, std::move(child));
    nodes[parent].children.push_back(added);
    return added;
  }

  void add_object(index node, mesh_entry shape, index look) {
    nodes[node].objects.push_back({append(meshes, std::move(shape)), look});
  }

  /// Repeats are dropped, and so is all after the first few dozen.
  void warn(const std::string& message);

  auto fields() {
    return std::tie(nodes, meshes, materials, layers, images, skins, cameras, clips, variants, up, background,
                    has_physical_lights, warnings, files, failure);
  }
};

}  // namespace l3d::io
