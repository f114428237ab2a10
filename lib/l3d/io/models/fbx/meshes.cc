#include <l3d/io/models/fbx/objects.h>

namespace l3d::io {
namespace {

template <std::size_t Width, class Make>
auto entries_in(const fbx_record& array, Make make) {
  std::vector<decltype(make(array.numbers.data()))> entries(array.numbers.size() / Width);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = make(&array.numbers[i * Width]);
  return entries;
}

point point_at(const double* v) { return {v[0], v[1], v[2]}; }

/// The last corner of each face, or of each chain of lines, is written as −1 − its index.
void read_faces(const fbx_record& list, primitive kind, polygon_mesh& mesh) {
  index size = 0;
  for (const double& number : list.numbers) {
    mesh.corners.push_back(to_index(number < 0 ? -1 - number : number));
    ++size;
    if (number >= 0 && &number != &list.numbers.back()) continue;
    mesh.faces.push_back({.corners = size, .kind = std::min(kind, static_cast<primitive>(std::min(size, 3U)))});
    size = 0;
  }
}

/// Which of a layer's values each corner has. They may go by corner, face or position, directly or through a list.
index_list indices_in(const fbx_record& layer, std::string_view list_name, const polygon_mesh& mesh) {
  const std::string_view mapping = layer["MappingInformationType"].text();
  const std::vector<double>& list = layer[list_name].numbers;
  const bool is_listed = layer["ReferenceInformationType"].text() != "Direct" && !list.empty();
  const bool by_position = mapping.starts_with("ByVert"), by_face = mapping == "ByPolygon",
             is_shared = mapping == "AllSame";
  index_list indices;
  for (index face = 0; face < mesh.faces.size(); ++face) {
    for (index i = 0; i < mesh.faces[face].corners; ++i) {
      const index corner = indices.size(), at = is_shared     ? 0
                                                : by_face     ? face
                                                : by_position ? mesh.corners[corner]
                                                              : corner;
      indices.push_back(!is_listed ? at : at < list.size() ? to_index(list[at]) : none);
    }
  }
  return indices;
}

void read_layers(const fbx_record& source, fbx_mesh& made) {
  polygon_mesh& mesh = made.polygons;
  if (const fbx_record& layer = source["LayerElementNormal"]) {
    mesh.normals = {entries_in<3>(layer["Normals"], [](auto v) { return float3{point_at(v)}; }),
                    indices_in(layer, "NormalsIndex", mesh)};
  }
  if (const fbx_record& layer = source["LayerElementColor"]) {
    mesh.colors = {entries_in<4>(layer["Colors"], [](auto v) { return to_float4({v[0], v[1], v[2]}); }),
                   indices_in(layer, "ColorIndex", mesh)};
    mesh.drop_black_colors();
  }
  for (const fbx_record& layer : source.children) {
    if (layer.name != "LayerElementUV") continue;
    mesh.places.push_back({entries_in<2>(layer["UV"], [](auto v) { return texture_coordinate{v[0], v[1]}; }),
                           indices_in(layer, "UVIndex", mesh)});
    made.set_names.emplace_back(layer["Name"].text());
  }
  const fbx_record& layer = source["LayerElementMaterial"];
  const std::vector<double>& groups = layer["Materials"].numbers;
  const bool by_face = layer["MappingInformationType"].text() == "ByPolygon";
  for (std::size_t face = 0; face < mesh.faces.size() && !groups.empty(); ++face) {
    mesh.faces[face].group = to_index(groups[by_face ? std::min(face, groups.size() - 1) : 0]);
  }
}

void read_skin(import_job& job, const fbx_object& skin, fbx_mesh& made) {
  const std::string_view method = (*skin.record)["SkinningType"].text();
  if (method == "DualQuaternion") made.skinning = skinning::dual_quaternion;
  if (method == "Blend" && std::ranges::any_of((*skin.record)["BlendWeights"].numbers, std::identity{})) {
    job.warn("its skins that are partly of dual quaternions are blended linearly");
  }
  for (const fbx_object* cluster : skin.linked("Deformer")) {
    const std::vector<double>&positions = (*cluster->record)["Indexes"].numbers,
          &weights = (*cluster->record)["Weights"].numbers;
    if (cluster->linked("Model").empty() || positions.empty()) continue;
    const index joint = append(made.clusters, cluster);
    for (std::size_t i = 0; i < std::min(positions.size(), weights.size()); ++i) {
      made.polygons.add_influence(to_index(positions[i]), {joint, static_cast<float>(weights[i])});
    }
  }
}

void read_blend_channel(const fbx_object& channel, fbx_mesh& made) {
  const std::vector<const fbx_object*> shapes = channel.linked("Geometry");
  std::vector<double> stops = (*channel.record)["FullWeights"].numbers;
  // Blender writes a percentage for each vertex there instead, from the shape's vertex group.
  const std::vector<double> shares = stops.size() != shapes.size() ? std::exchange(stops, {}) : std::vector<double>{};
  stops.resize(shapes.size(), 100);
  const fbx_blend_channel& added = made.channels.emplace_back(&channel, made.weights.size(), std::move(stops));
  const double percent = channel["DeformPercent"].number((*channel.record)["DeformPercent"].number(0));

  for (index i = 0; i < shapes.size(); ++i) {
    made.weights.push_back(static_cast<float>(added.weight_of(i, percent)));
    std::vector<float3>& offsets = made.polygons.targets.emplace_back(shapes[i]->name()).positions;
    offsets.resize(made.polygons.positions.size());
    const std::vector<double>& positions = (*shapes[i]->record)["Indexes"].numbers;
    const std::vector<point> moves = entries_in<3>((*shapes[i]->record)["Vertices"], point_at);
    for (std::size_t k = 0; k < std::min(positions.size(), moves.size()); ++k) {
      const double share = shares.size() == moves.size() ? shares[k] / 100 : 1;
      if (to_index(positions[k]) < offsets.size()) offsets[to_index(positions[k])] = lerp(point{}, moves[k], share);
    }
  }
}

}  // namespace

double fbx_blend_channel::weight_of(index shape, double percent) const {
  std::vector<double> sorted = stops;
  sorted.push_back(0);
  std::ranges::sort(sorted);
  const auto above = std::lower_bound(sorted.begin() + 1, sorted.end() - 1, percent);
  const double low = above[-1], high = *above, share = high > low ? (percent - low) / (high - low) : 0;
  return stops[shape] == high ? share : stops[shape] == low ? 1 - share : 0;
}

fbx_mesh read_fbx_mesh(import_job& job, const fbx_object& geometry) {
  const fbx_record& source = *geometry.record;
  const bool is_line = geometry.subtype() == "Line";
  fbx_mesh made;
  if (!is_line && geometry.subtype() != "Mesh") {
    job.warn(geometry.subtype().contains("Nurbs")
                 ? "its NURBS curves and surfaces are left out"
                 : "its geometry of the kind " + in_quotes(geometry.subtype()) + " is left out");
    return made;
  }
  made.polygons.positions = entries_in<3>(source[is_line ? "Points" : "Vertices"], point_at);
  read_faces(source[is_line ? "PointsIndex" : "PolygonVertexIndex"], is_line ? primitive::lines : primitive::triangles,
             made.polygons);
  read_layers(source, made);
  for (const fbx_object* deformer : geometry.linked("Deformer")) {
    if (deformer->subtype() == "Skin" && made.clusters.empty()) {
      read_skin(job, *deformer, made);
    } else if (deformer->subtype() == "BlendShape") {
      for (const fbx_object* channel : deformer->linked("Deformer")) read_blend_channel(*channel, made);
    } else {
      job.warn("a deformer of the kind " + in_quotes(deformer->subtype()) + " is left out");
    }
  }
  return made;
}

}  // namespace l3d::io
