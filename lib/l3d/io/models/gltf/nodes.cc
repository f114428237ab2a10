#include <l3d/io/import/formats.h>
#include <l3d/io/models/assimp_import.h>
#include <l3d/io/models/gltf/arrays.h>
#include <l3d/io/models/gltf/materials.h>
#include <l3d/io/models/gltf/meshes.h>
#include <l3d/math/quaternion.h>
#include <l3d/math/transforms.h>

#include <algorithm>

namespace l3d::io {
namespace {

template <class Number>
matrix from_columns(const Number* m) {
  return {m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], 0, 0, 0, 1};
}

template <class Number>
matrix from_parts(const Number* offset, const Number* turn, const Number* scale) {
  matrix product;
  if (offset != nullptr) product = translation({offset[0], offset[1], offset[2]});
  if (turn != nullptr) product = product * rotation(quaternion{turn[3], turn[0], turn[1], turn[2]});
  return scale != nullptr ? product * scaling({scale[0], scale[1], scale[2]}) : product;
}

matrix transform_of(const tinygltf::Node& source) {
  const auto values = [](const std::vector<double>& list, std::size_t size) {
    if (!list.empty() && list.size() != size) throw error{"a node's transform has the wrong number of values"};
    return list.empty() ? nullptr : list.data();
  };
  if (const double* all = values(source.matrix, 16)) return from_columns(all);
  return from_parts(values(source.translation, 3), values(source.rotation, 4), values(source.scale, 3));
}

/// The placements that EXT_mesh_gpu_instancing gives a node's mesh.
std::vector<matrix> instances_of(const tinygltf::Model& document, const tinygltf::Value& attributes) {
  const auto read = [&](const char* name, std::size_t width) {
    return attributes.Has(name) ? read_floats(document, attributes.Get(name).GetNumberAsInt(), width)
                                : gltf_array<float>{};
  };
  const auto offsets = read("TRANSLATION", 3), turns = read("ROTATION", 4), scales = read("SCALE", 3);
  const std::size_t count = std::max({offsets.size(), turns.size(), scales.size()});
  if (count > load_limits::objects) throw error{"a node has too many instances"};
  std::vector<matrix> placements(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto at = [i](const gltf_array<float>& array) { return i < array.size() ? array[i] : nullptr; };
    placements[i] = from_parts(at(offsets), at(turns), at(scales));
  }
  return placements;
}

class gltf_converter {
 public:
  gltf_converter(import_job& job, const tinygltf::Model& document)
      : job_{job}, document_{document}, nodes_(document.nodes.size()), parents_(document.nodes.size(), -1) {}

  void convert() {
    for (int number = 0; number < std::ssize(nodes_); ++number) {
      for (const int child : document_.nodes[number].children) {
        checked(document_.nodes, child, "nodes");
        parents_[child] = number;
      }
    }
    for (const int number : roots()) job_.result().root->add(node_for(number));
  }

 private:
  std::vector<int> roots() const {
    if (!document_.scenes.empty())
      return checked(document_.scenes, std::max(document_.defaultScene, 0), "scenes").nodes;
    std::vector<int> orphans;
    for (int number = 0; number < std::ssize(parents_); ++number) {
      if (parents_[number] < 0) orphans.push_back(number);
    }
    return orphans;
  }

  std::shared_ptr<transform_node> node_for(int number) {
    const tinygltf::Node& source = checked(document_.nodes, number, "nodes");
    if (nodes_[number]) return nodes_[number];
    if (!open_.insert(number).second) throw error{"a cycle: node " + std::to_string(number) + " holds itself"};
    const nesting_level level{depth_};

    const auto made = std::make_shared<transform_node>(transform_of(source));
    made->set_name(source.name);
    if (source.mesh >= 0) add_mesh(source, *made);
    if (source.camera >= 0) add_camera(checked(document_.cameras, source.camera, "cameras"), *made);
    for (const int child : source.children) made->add(node_for(child));
    open_.erase(number);
    return nodes_[number] = made;
  }

  void add_mesh(const tinygltf::Node& source, group_node& parent) {
    const tinygltf::Mesh& parts = checked(document_.meshes, source.mesh, "meshes");
    const std::vector<double>& weights = source.weights.empty() ? parts.weights : source.weights;
    const auto [entry, is_new] = meshes_.try_emplace({source.mesh, source.skin, weights});
    if (is_new) entry->second = convert_mesh(parts, {weights, joints_of(source.skin)});

    // A skinned mesh is placed by its joints alone.
    const tinygltf::Value& instanced = member(extension(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    if (source.skin >= 0) {
      job_.result().root->add(entry->second);
    } else if (instanced.IsObject()) {
      for (const matrix& placement : instances_of(document_, instanced))
        parent.add_transform(placement).add(entry->second);
    } else {
      parent.add(entry->second);
    }
  }

  std::shared_ptr<group_node> convert_mesh(const tinygltf::Mesh& parts, const gltf_pose& pose) {
    auto group = std::make_shared<group_node>();
    group->set_name(parts.name);
    for (const tinygltf::Primitive& part : parts.primitives) {
      const auto [entry, is_new] = materials_.try_emplace(part.material);
      if (is_new) entry->second = convert_gltf_material(job_, document_, part.material);
      const gltf_material& found = entry->second;

      mesh_data data = convert_gltf_primitive(document_, part, pose, found.coordinate_set);
      if (data.indices.empty()) continue;
      transform_texture_coordinates(data, found.texture_transform);
      const mesh shape = finished_mesh(job_, std::move(data));
      group->add(shape, fitted_to(shape, found.look));
    }
    return group;
  }

  matrix placement_in_scene(int number) {
    const nesting_level level{joint_depth_};
    const matrix own = transform_of(checked(document_.nodes, number, "nodes"));
    return parents_[number] < 0 ? own : placement_in_scene(parents_[number]) * own;
  }

  std::vector<matrix> joints_of(int skin) {
    if (skin < 0) return {};
    const tinygltf::Skin& source = checked(document_.skins, skin, "skins");
    const auto binds =
        source.inverseBindMatrices < 0 ? gltf_array<float>{} : read_floats(document_, source.inverseBindMatrices, 16);
    std::vector<matrix> joints(source.joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
      joints[i] = placement_in_scene(source.joints[i]) * (i < binds.size() ? from_columns(binds[i]) : matrix{});
    }
    return joints;
  }

  void add_camera(const tinygltf::Camera& source, group_node& parent) {
    add_file_camera(job_, parent, source.name, [&](camera& viewer) {
      if (source.type == "orthographic") return viewer.set_orthographic(2 * std::abs(source.orthographic.ymag));
      viewer.set_perspective(radians(source.perspective.yfov));
    });
  }

  import_job& job_;
  const tinygltf::Model& document_;
  std::vector<std::shared_ptr<transform_node>> nodes_;
  std::vector<int> parents_;
  std::set<int> open_;
  std::map<int, gltf_material> materials_;
  std::map<std::tuple<int, int, std::vector<double>>, std::shared_ptr<group_node>> meshes_;
  int depth_ = 0, joint_depth_ = 0;
};

}  // namespace

void read_gltf(import_job& job, std::string bytes) {
  const std::optional<tinygltf::Model> document = parse_gltf(job, bytes);
  if (!document) {
    return import_with_assimp(job, assimp_format::gltf_1, bytes.starts_with("glTF") ? bytes : as_text(bytes));
  }
  std::string{}.swap(bytes);
  for (const tinygltf::Image& picture : document->images) {
    if (!picture.uri.empty()) job.mention(job.folder(), picture.uri);
  }
  gltf_converter{job, *document}.convert();
}

}  // namespace l3d::io
