#include <draco/compression/decode.h>
#include <l3d/geometry/assembly.h>
#include <l3d/io/import/bytes.h>
#include <l3d/io/models/gltf/parts.h>

#include <span>

namespace l3d::io {
namespace {

number_type component_type(gltf_value holder, bool is_index) {
  using enum number_type;
  static const std::map<std::size_t, number_type> types{{5120, int8},   {5121, uint8},  {5122, int16},
                                                        {5123, uint16}, {5125, uint32}, {5126, float32}};
  const auto found = types.find(holder["componentType"].whole());
  if (found == types.end() || (is_index && found->second == float32))
    throw error{"an accessor has the wrong component type"};
  return found->second;
}

std::size_t width_of(gltf_value accessor) {
  static const std::map<std::string_view, std::size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                                                              {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
  const auto found = widths.find(accessor["type"].text());
  if (found == widths.end()) throw error{"an accessor has the wrong type"};
  return found->second;
}

/// `count` elements, from the buffer view and offset that `place` names, of the component type that `format` names.
template <class Number>
std::vector<Number> unpack(gltf_document& document, gltf_value place, gltf_value format, std::size_t count,
                           std::size_t width) {
  const std::string_view bytes = document.view_bytes(place["bufferView"]);
  const gltf_value view = document.follow("bufferViews", place["bufferView"]);
  const std::size_t offset = place["byteOffset"].whole(),
                    spacing = view["byteStride"].or_else(place["byteStride"]).whole();
  return with_type(component_type(format, std::is_integral_v<Number>), [&]<class Stored>(Stored) {
    const std::size_t size = width * sizeof(Stored), stride = std::max(spacing, size);
    if (count > 0 && offset + (count - 1) * stride + size > bytes.size())
      throw error{"an accessor reaches beyond its buffer view"};
    const bool is_fraction =
        std::is_integral_v<Stored> && std::is_floating_point_v<Number> && format["normalized"].flag(false);
    std::vector<Number> numbers(count * width);
    for (std::size_t element = 0; element < count; ++element) {
      byte_reader in{bytes.substr(offset + element * stride, size)};
      for (Number& number : std::span{numbers}.subspan(element * width, width)) {
        const double value = in.take<Stored>();
        number = static_cast<Number>(is_fraction ? std::max(-1.0, value / std::numeric_limits<Stored>::max()) : value);
      }
    }
    return numbers;
  });
}

template <class Number>
gltf_array<Number> read_accessor(gltf_document& document, gltf_value reference) {
  constexpr std::size_t most_without_data = 1 << 25;
  const gltf_value source = document.follow("accessors", reference), sparse = source["sparse"];
  const std::size_t count = source["count"].whole(), width = width_of(source);
  if (!source["bufferView"] && count > most_without_data) throw error{"an accessor with no data has too many elements"};
  gltf_array<Number> array{source["bufferView"] ? unpack<Number>(document, source, source, count, width)
                                                : std::vector<Number>(count * width),
                           width};
  if (!sparse) return array;

  // A sparse accessor lists the elements that differ from its buffer view, or from zero.
  const index_list places = unpack<index>(document, sparse["indices"], sparse["indices"], sparse["count"].whole(), 1);
  const std::vector<Number> values = unpack<Number>(document, sparse["values"], source, places.size(), width);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= count) throw error{index_out_of_range(places[i], count, "elements")};
    std::copy_n(&values[i * width], width, &array.numbers[places[i] * width]);
  }
  return array;
}

class primitive_reader {
 public:
  primitive_reader(gltf_document& document, gltf_value source) : document_{document}, source_{source} {}

  mesh_entry read() && {
    const gltf_value draco = source_.extension("KHR_draco_mesh_compression"), attributes = source_["attributes"];
    if (draco) decode_draco(draco);
    made_.positions = triples(attributes, "POSITION");
    if (made_.positions.empty()) return {};
    if (!draco) read_indices();
    for (const index vertex : made_.indices) entry_at(made_.positions, vertex, "vertices");

    made_.normals = triples(attributes, "NORMAL");
    made_.colors = quadruples("COLOR_0", 3);
    made_.tangents = quadruples("TANGENT", 4);
    for (int set = 0; attributes["TEXCOORD_" + std::to_string(set)]; ++set) {
      const gltf_array<float> places = array(attributes, "TEXCOORD_" + std::to_string(set), 2);
      std::vector<texture_coordinate>& pairs = made_.places.emplace_back();
      for (std::size_t i = 0; i < places.size(); ++i) pairs.emplace_back(places[i][0], 1.0 - places[i][1]);
    }
    for (int set = 0; attributes["JOINTS_" + std::to_string(set)]; ++set) read_influences(std::to_string(set));
    decoded_.clear();
    for (const gltf_value target : source_["targets"].items()) {
      made_.targets.push_back({{}, triples(target, "POSITION"), triples(target, "NORMAL"), triples(target, "TANGENT")});
    }
    return std::move(made_);
  }

 private:
  /// Draco gives triangles, whatever the primitive's mode.
  void decode_draco(gltf_value packing) {
    const std::string_view bytes = document_.view_bytes(packing["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) throw error{"a Draco mesh is corrupt: " + decoded.status().error_msg_string()};
    draco::Mesh& result = *decoded.value();
    for (draco::FaceIndex face{0}; face < result.num_faces(); ++face) {
      for (const draco::PointIndex& corner : result.face(face)) made_.indices.push_back(corner.value());
    }
    for (const std::string& name : packing["attributes"].keys()) {
      const int id = result.GetAttributeIdByUniqueId(packing["attributes"][name].whole());
      if (id < 0 || result.attribute(id)->num_components() == 0) throw error{"a Draco mesh lacks " + in_quotes(name)};
      draco::PointAttribute& values = *result.attribute(id);
      const gltf_value accessor = source_["attributes"][name];
      values.set_normalized(accessor && document_.follow("accessors", accessor)["normalized"].flag(false));
      gltf_array<float>& all = decoded_[name];
      all.width = values.num_components();
      all.numbers.resize(result.num_points() * all.width);
      for (draco::PointIndex i{0}; i < result.num_points(); ++i) {
        values.ConvertValue(values.mapped_index(i), &all.numbers[i.value() * all.width]);
      }
    }
  }

  /// Strips, fans and loops become plain lists.
  void read_indices() {
    using enum immediate_mode;
    constexpr std::array modes{points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan};
    constexpr std::size_t usual = 4;
    const immediate_mode mode = entry_at(modes, source_["mode"].whole(usual), "modes of primitives");
    const bool is_indexed = static_cast<bool>(source_["indices"]);
    const index_list listed = is_indexed ? read_accessor<index>(document_, source_["indices"]).numbers : index_list{};
    made_.kind = primitive_of(mode);
    made_.indices = assemble(mode, is_indexed ? listed.size() : made_.positions.size());
    for (index& vertex : made_.indices) vertex = is_indexed ? listed[vertex] : vertex;
  }

  gltf_array<float> array(gltf_value holder, const std::string& name, std::size_t least_width) {
    gltf_array<float> found =
        decoded_.contains(name) ? std::move(decoded_[name]) : read_floats(document_, holder[name], 1);
    const bool fits = found.width >= least_width && (made_.positions.empty() || found.size() == made_.positions.size());
    if (!found.numbers.empty() && !fits) throw error{"the attribute " + name + " has the wrong type or count"};
    return found;
  }

  std::vector<float3> triples(gltf_value holder, const std::string& name) {
    const gltf_array<float> found = array(holder, name, 3);
    std::vector<float3> all(found.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = {found[i][0], found[i][1], found[i][2]};
    return all;
  }

  std::vector<float4> quadruples(const std::string& name, std::size_t least_width) {
    const gltf_array<float> found = array(source_["attributes"], name, least_width);
    std::vector<float4> all(found.size(), {0, 0, 0, 1});
    for (std::size_t i = 0; i < all.size(); ++i) std::copy_n(found[i], std::min(found.width, 4UZ), all[i].begin());
    return all;
  }

  void read_influences(const std::string& set) {
    const std::vector<float4> joints = quadruples("JOINTS_" + set, 4), weights = quadruples("WEIGHTS_" + set, 4);
    for (std::size_t k = 0; k < 4 && joints.size() == weights.size() && !joints.empty(); ++k) {
      std::vector<influence>& layer = made_.influences.emplace_back(joints.size());
      for (std::size_t i = 0; i < layer.size(); ++i) layer[i] = {to_index(joints[i][k]), weights[i][k]};
    }
  }

  gltf_document& document_;
  gltf_value source_;
  std::map<std::string, gltf_array<float>> decoded_;
  mesh_entry made_{.is_flat = true, .has_linear_colors = !document_.is_version_1()};
};

}  // namespace

gltf_array<float> read_floats(gltf_document& document, gltf_value reference, std::size_t least_width) {
  if (!reference) return {};
  gltf_array<float> array = read_accessor<float>(document, reference);
  if (array.width < least_width) throw error{"an accessor has the wrong type"};
  return array;
}

mesh_entry read_gltf_primitive(gltf_document& document, gltf_value source) {
  return primitive_reader{document, source}.read();
}

}  // namespace l3d::io
