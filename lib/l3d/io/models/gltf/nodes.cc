#include <l3d/io/import/formats.h>
#include <l3d/io/load.h>
#include <l3d/io/models/gltf/parts.h>

#include <ranges>

namespace l3d::io {
namespace {

pose pose_from(const auto* offset, const auto* turn, const auto* scale) {
  pose made;
  if (offset != nullptr) made.translation = {offset[0], offset[1], offset[2]};
  if (turn != nullptr) made.rotation = {turn[3], turn[0], turn[1], turn[2]};
  if (scale != nullptr) made.scale = {scale[0], scale[1], scale[2]};
  return made;
}

node_entry placed_node(gltf_value source) {
  node_entry made{.name{source["name"].text()},
                  .is_visible = source.extension("KHR_node_visibility")["visible"].flag(true)};
  if (source["matrix"]) {
    made.placement = from_columns(source["matrix"].numbers(std::vector<double>(16)).data());
  } else {
    made.placement =
        pose_from(source["translation"].numbers({0, 0, 0}).data(), source["rotation"].numbers({0, 0, 0, 1}).data(),
                  source["scale"].numbers({1, 1, 1}).data());
  }
  return made;
}

class gltf_reader {
 public:
  gltf_reader(import_job& job, std::string_view bytes) : job_{job}, document_{job, bytes} {}

  /// Every node gets its place, as it may be a joint. Only those of the scene get their contents.
  void read() {
    const gltf_value root = document_.root();
    job_.has_physical_lights = true;
    for (const gltf_value each : root.extension("KHR_materials_variants")["variants"].items()) {
      job_.variants.push_back({std::string{each["name"].text()}});
    }
    const std::vector<gltf_value> nodes = root["nodes"].items(), scenes = root["scenes"].items();
    for (const gltf_value source : nodes) numbers_[source] = append(job_.nodes, placed_node(source));
    std::set<index> orphans;
    for (const gltf_value source : nodes) orphans.insert(numbers_[source]);
    for (const gltf_value source : nodes) {
      for (const index child : job_.nodes[numbers_[source]].children = nodes_in(source["children"]))
        orphans.erase(child);
    }
    gltf_value scene;
    if (!scenes.empty()) scene = root["scene"] ? document_.follow("scenes", root["scene"]) : scenes.front();
    index_list waiting = scene ? nodes_in(scene["nodes"]) : index_list{std::from_range, orphans};
    job_.nodes[model_data::root].children = waiting;

    for (std::set<index> filled; !waiting.empty();) {
      const index number = waiting.back();
      waiting.pop_back();
      if (!filled.insert(number).second) continue;
      waiting.append_range(job_.nodes[number].children);
      fill(nodes[number - 1], number);
    }
    read_gltf_clips(job_, document_, [this](gltf_value node) { return numbers_.at(document_.follow("nodes", node)); });
  }

 private:
  index_list nodes_in(gltf_value references) {
    index_list found;
    for (const gltf_value reference : references.items())
      found.push_back(numbers_.at(document_.follow("nodes", reference)));
    return found;
  }

  void fill(gltf_value source, index number) {
    if (source["camera"]) add_camera(document_.follow("cameras", source["camera"]), number);
    node_entry& made = job_.nodes[number];
    if (const gltf_value lamp = source.extension("KHR_lights_punctual")["light"]) {
      if (const auto known = read_gltf_light(job_, entry_at(lights_, lamp.whole(), "lights"))) made.lights = {*known};
    }
    for (const gltf_value reference : source["mesh"].or_else(source["meshes"]).items()) {
      const gltf_value parts = document_.follow("meshes", reference);
      made.objects.append_range(cached(meshes_, parts, [&] { return read_mesh(parts); }));
      made.weights.assign_range(source["weights"].or_else(parts["weights"]).numbers());
    }
    if (source["skin"] && !document_.is_version_1()) {
      const gltf_value skin = document_.follow("skins", source["skin"]);
      made.skin = cached(numbers_, skin, [&] { return append(job_.skins, read_skin(skin)); });
    } else if (const gltf_value instances = source.extension("EXT_mesh_gpu_instancing")["attributes"]) {
      add_instances(instances, number);
    }
  }

  std::vector<object_entry> read_mesh(gltf_value parts) {
    std::vector<object_entry> objects;
    for (const gltf_value part : parts["primitives"].items()) {
      mesh_entry shape = read_gltf_primitive(document_, part);
      if (shape.indices.empty()) continue;
      shape.name = parts["name"].text();
      for (auto&& [target, name] : std::views::zip(shape.targets, parts["extras"]["targetNames"].items())) {
        if (name.is_text()) target.name = name.text();
      }
      const index mesh = append(job_.meshes, std::move(shape));
      objects.push_back({mesh, material_of(part)});
      for (const gltf_value mapping : part.extension("KHR_materials_variants")["mappings"].items()) {
        for (const gltf_value variant : mapping["variants"].items()) {
          entry_at(job_.variants, variant.whole(), "variants");
          job_.variants[variant.whole()].materials.push_back({mesh, material_of(mapping)});
        }
      }
    }
    return objects;
  }

  index material_of(gltf_value user) {
    const gltf_value look = user["material"] ? document_.follow("materials", user["material"]) : gltf_value{};
    return cached(numbers_, look, [&] { return append(job_.materials, read_gltf_material(job_, document_, look)); });
  }

  skin_entry read_skin(gltf_value source) {
    skin_entry made{nodes_in(source["joints"])};
    const gltf_array<float> binds = read_floats(document_, source["inverseBindMatrices"], 16);
    for (std::size_t i = 0; i < made.joints.size(); ++i)
      made.inverse_binds.push_back(i < binds.size() ? from_columns(binds[i]) : matrix{});
    return made;
  }

  void add_instances(gltf_value attributes, index number) {
    const gltf_array<float> offsets = read_floats(document_, attributes["TRANSLATION"], 3);
    const gltf_array<float> turns = read_floats(document_, attributes["ROTATION"], 4);
    const gltf_array<float> scales = read_floats(document_, attributes["SCALE"], 3);
    const std::size_t count = std::max({offsets.size(), turns.size(), scales.size()});
    if (job_.nodes.size() + count > load_limits::objects) throw error{"its nodes have too many instances"};
    const std::vector<object_entry> objects = std::exchange(job_.nodes[number].objects, {});
    for (std::size_t i = 0; i < count; ++i) {
      const auto at = [i](const gltf_array<float>& array) { return i < array.size() ? array[i] : nullptr; };
      job_.add_node(number, {.placement = pose_from(at(offsets), at(turns), at(scales)),
                             .weights = job_.nodes[number].weights,
                             .objects = objects});
    }
  }

  void add_camera(gltf_value source, index number) {
    const bool is_parallel = source["type"].text() == "orthographic";
    const gltf_value lens = source[is_parallel ? "orthographic" : "perspective"];
    const double half_height = std::abs(lens["ymag"].number(1));
    const double aspect = is_parallel ? std::abs(lens["xmag"].number(0)) / half_height : lens["aspectRatio"].number(0);
    job_.add_camera(number, std::string{source["name"].text()}, aspect, [&](camera& viewer) {
      is_parallel ? viewer.set_orthographic(2 * half_height) : viewer.set_perspective(radians(lens["yfov"].number(0)));
    });
  }

  import_job& job_;
  gltf_document document_;
  std::vector<gltf_value> lights_ = document_.root().extension("KHR_lights_punctual")["lights"].items();
  std::map<gltf_value, index> numbers_;  ///< Of each node, skin and material, in the job's list of its kind.
  std::map<gltf_value, std::vector<object_entry>> meshes_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have one signature.
void read_gltf(import_job& job, std::string bytes) { gltf_reader{job, bytes}.read(); }

}  // namespace l3d::io
