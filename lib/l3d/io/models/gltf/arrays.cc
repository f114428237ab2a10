#include <draco/compression/decode.h>
#include <l3d/io/models/gltf/arrays.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

namespace l3d::io {
namespace {

struct element_layout {
  int component_type;
  std::size_t width, count, offset, stride = 0;
  bool normalized = false;
};

template <class Stored, class Number>
std::vector<Number> unpack_as(std::string_view bytes, const element_layout& layout) {
  const std::size_t size = layout.width * sizeof(Stored), stride = layout.stride != 0 ? layout.stride : size;
  if (layout.count == 0) return {};
  if (layout.offset > bytes.size() || bytes.size() - layout.offset < size ||
      (bytes.size() - layout.offset - size) / stride < layout.count - 1) {
    throw error{"an accessor reaches beyond its buffer view"};
  }
  std::vector<Number> numbers(layout.count * layout.width);
  auto next = numbers.begin();
  for (std::size_t element = 0; element < layout.count; ++element) {
    for (std::size_t i = 0; i < layout.width; ++i) {
      Stored value;
      std::memcpy(&value, &bytes[layout.offset + element * stride + i * sizeof value], sizeof value);
      const bool is_fraction = layout.normalized && std::is_integral_v<Stored>;
      *next++ = is_fraction ? static_cast<Number>(std::max(-1.0, 1.0 * value / std::numeric_limits<Stored>::max()))
                            : static_cast<Number>(value);
    }
  }
  return numbers;
}

template <class Number>
std::vector<Number> unpack(std::string_view bytes, const element_layout& layout) {
  switch (layout.component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return unpack_as<std::uint8_t, Number>(bytes, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return unpack_as<std::uint16_t, Number>(bytes, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return unpack_as<std::uint32_t, Number>(bytes, layout);
    default:
      break;
  }
  if constexpr (std::is_floating_point_v<Number>) {
    if (layout.component_type == TINYGLTF_COMPONENT_TYPE_BYTE) return unpack_as<std::int8_t, Number>(bytes, layout);
    if (layout.component_type == TINYGLTF_COMPONENT_TYPE_SHORT) return unpack_as<std::int16_t, Number>(bytes, layout);
    if (layout.component_type == TINYGLTF_COMPONENT_TYPE_FLOAT) return unpack_as<float, Number>(bytes, layout);
  }
  throw error{"an accessor has the wrong component type, " + std::to_string(layout.component_type)};
}

/// A sparse accessor lists the elements that differ from its buffer view, or from zero.
template <class Number>
void apply_sparse(const tinygltf::Model& document, const tinygltf::Accessor& source, gltf_array<Number>& array) {
  const auto& sparse = source.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const auto places = unpack<std::uint32_t>(
      view_bytes(document, sparse.indices.bufferView),
      {sparse.indices.componentType, 1, count, static_cast<std::size_t>(sparse.indices.byteOffset)});
  const auto values = unpack<Number>(view_bytes(document, sparse.values.bufferView),
                                     {source.componentType, array.width, count,
                                      static_cast<std::size_t>(sparse.values.byteOffset), 0, source.normalized});
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= array.size()) throw error{index_out_of_range(places[i], array.size(), "elements")};
    std::copy_n(&values[i * array.width], array.width, &array.numbers[places[i] * array.width]);
  }
}

template <class Number>
gltf_array<Number> read_accessor(const tinygltf::Model& document, int accessor) {
  const tinygltf::Accessor& source = checked(document.accessors, accessor, "accessors");
  gltf_array<Number> array{.width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(source.type))};
  if (source.bufferView >= 0) {
    const std::string_view bytes = view_bytes(document, source.bufferView);
    array.numbers = unpack<Number>(bytes, {source.componentType, array.width, source.count, source.byteOffset,
                                           document.bufferViews[source.bufferView].byteStride, source.normalized});
  } else {
    constexpr std::size_t most_without_data = 1 << 25;
    if (source.count > most_without_data) throw error{"an accessor with no data has too many elements"};
    array.numbers.resize(source.count * array.width);
  }
  if (source.sparse.isSparse) apply_sparse(document, source, array);
  return array;
}

void decode_draco(const tinygltf::Model& document, const tinygltf::Value& compressed, primitive_arrays& into) {
  const std::string_view bytes = view_bytes(document, member(compressed, "bufferView").GetNumberAsInt());
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw error{"a Draco mesh is corrupt: " + decoded.status().error_msg_string()};
  const draco::Mesh& result = *decoded.value();

  for (draco::FaceIndex face{0}; face < result.num_faces(); ++face) {
    for (const draco::PointIndex& corner : result.face(face)) into.indices.push_back(corner.value());
  }
  const tinygltf::Value& ids = member(compressed, "attributes");
  for (const std::string& name : ids.Keys()) {
    const draco::PointAttribute* values = result.GetAttributeByUniqueId(ids.Get(name).GetNumberAsInt());
    if (values == nullptr || values->num_components() == 0) throw error{"a Draco mesh lacks " + in_quotes(name)};
    gltf_array<float>& array = into.attributes[name];
    array.width = values->num_components();
    array.numbers.resize(result.num_points() * array.width);
    for (draco::PointIndex i{0}; i < result.num_points(); ++i) {
      values->ConvertValue(values->mapped_index(i), &array.numbers[i.value() * array.width]);
    }
  }
}

}  // namespace

std::string_view view_bytes(const tinygltf::Model& document, int buffer_view) {
  const tinygltf::BufferView& view = checked(document.bufferViews, buffer_view, "buffer views");
  const std::vector<unsigned char>& bytes = checked(document.buffers, view.buffer, "buffers").data;
  if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset) {
    throw error{"a buffer view reaches beyond its buffer"};
  }
  return {reinterpret_cast<const char*>(bytes.data()) + view.byteOffset, view.byteLength};
}

gltf_array<float> read_floats(const tinygltf::Model& document, int accessor, std::size_t least_width) {
  gltf_array<float> array = read_accessor<float>(document, accessor);
  if (array.width < least_width) throw error{"an accessor has the wrong type"};
  return array;
}

primitive_arrays::primitive_arrays(const tinygltf::Model& document, const tinygltf::Primitive& source) {
  const tinygltf::Value& compressed = extension(source.extensions, "KHR_draco_mesh_compression");
  if (compressed.IsObject()) decode_draco(document, compressed, *this);
  for (const auto& [name, accessor] : source.attributes) {
    if (name != "TANGENT" && !attributes.contains(name)) attributes[name] = read_floats(document, accessor, 1);
  }
  if (source.indices >= 0) {
    indices = read_accessor<std::uint32_t>(document, source.indices).numbers;
  } else if (!compressed.IsObject()) {
    indices.resize(attribute("POSITION", 3).size());
    std::iota(indices.begin(), indices.end(), 0U);
  }
}

const gltf_array<float>& primitive_arrays::attribute(const std::string& name, std::size_t least_width) const {
  static const gltf_array<float> none;
  const auto found = attributes.find(name), positions = attributes.find("POSITION");
  if (found == attributes.end() || positions == attributes.end()) return none;
  if (found->second.width < least_width || found->second.size() != positions->second.size()) {
    throw error{"the attribute " + name + " has the wrong type or count"};
  }
  return found->second;
}

}  // namespace l3d::io
