#include <l3d/io/import/bytes.h>
#include <l3d/io/import/json.h>
#include <l3d/io/models/gltf/document.h>
#include <meshoptimizer.h>

namespace l3d::io {
namespace {

constexpr std::string_view followed_extensions =
    " EXT_mesh_gpu_instancing EXT_meshopt_compression EXT_texture_webp KHR_binary_glTF KHR_draco_mesh_compression"
    " KHR_lights_punctual KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_common"
    " KHR_materials_emissive_strength KHR_materials_ior KHR_materials_iridescence KHR_materials_pbrSpecularGlossiness"
    " KHR_materials_sheen KHR_materials_specular KHR_materials_transmission KHR_materials_unlit KHR_materials_variants"
    " KHR_materials_volume KHR_mesh_quantization KHR_meshopt_compression KHR_node_visibility KHR_texture_basisu"
    " KHR_texture_transform KHR_xmp KHR_xmp_json_ld ";

/// A model keeps its shape without these.
constexpr std::string_view dispensable_extensions =
    " EXT_texture_avif KHR_animation_pointer KHR_materials_diffuse_transmission KHR_materials_dispersion"
    " KHR_technique_webgl KHR_techniques_webgl ";

bool is_among(std::string_view names, gltf_value name) { return names.contains(" " + std::string{name.text()} + " "); }

void check_extensions(import_job& job, gltf_value root) {
  for (const gltf_value name : root["extensionsRequired"].items()) {
    if (is_among(followed_extensions, name) || is_among(dispensable_extensions, name)) continue;
    throw error{"it needs the extension " + in_quotes(name.text()) + ", which is not supported"};
  }
  std::string names;
  for (const gltf_value name : root["extensionsUsed"].items()) {
    if (!is_among(followed_extensions, name)) names += (names.empty() ? "" : ", ") + in_quotes(name.text());
  }
  if (!names.empty()) job.warn("these extensions are left out: " + names);
}

/// The JSON and the binary chunk.
std::pair<std::string_view, std::string_view> split_glb(std::string_view bytes) {
  byte_reader in{bytes};
  const auto [magic, version, total_size, text_size, text_type] = in.take<std::array<std::uint32_t, 5>>();
  if (version > 2) throw error{"version " + std::to_string(version) + " of GLB is not supported"};
  const std::string_view text = in.take(text_size);
  if (version == 1) return {text, in.rest};

  // Some exporters leave the padding of the JSON out of its size.
  const std::size_t type_at = in.rest.substr(0, 12).find(std::string_view{"BIN\0", 4});
  if (type_at == text.npos || type_at < sizeof text_size) return {text, {}};
  in.take(type_at - sizeof text_size);
  return {text, in.take(in.take<std::array<std::uint32_t, 2>>().front())};
}

std::string data_in(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  const std::string data = percent_decoded(uri.substr(comma + 1));
  return uri.substr(0, comma).ends_with(";base64") ? from_base64(data) : data;
}

/// meshoptimizer only asserts what is checked here. Nothing is returned if it cannot decode the data.
std::optional<std::string> from_meshopt(gltf_value packing, std::string_view packed) {
  constexpr std::size_t widest = 256, best_ratio = 1024;
  const std::size_t count = packing["count"].whole(), stride = packing["byteStride"].whole();
  const std::string_view mode = packing["mode"].text(), filter = packing["filter"].text();
  const bool is_index = stride == 2 || stride == 4, is_attribute = stride > 0 && stride <= widest && stride % 4 == 0;
  decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
  if (mode == "ATTRIBUTES" && is_attribute) decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES" && is_index && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES" && is_index) decode = meshopt_decodeIndexSequence;
  decltype(&meshopt_decodeFilterOct) unfilter = nullptr;
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) unfilter = meshopt_decodeFilterOct;
  if (filter == "QUATERNION" && stride == 8) unfilter = meshopt_decodeFilterQuat;
  if (filter == "EXPONENTIAL" && is_attribute) unfilter = meshopt_decodeFilterExp;
  if (decode == nullptr || count * stride > best_ratio * packed.size()) return std::nullopt;
  if (unfilter == nullptr && !filter.empty() && filter != "NONE") return std::nullopt;
  std::string bytes(count * stride, '\0');
  const auto* const data = reinterpret_cast<const unsigned char*>(packed.data());
  if (decode(bytes.data(), count, stride, data, packed.size()) != 0) return std::nullopt;
  if (unfilter != nullptr) unfilter(bytes.data(), count, stride);
  return bytes;
}

template <class Value>
Value value_as(const json* value, bool (json::*is_right)() const noexcept, Value fallback, const char* what) {
  if (value == nullptr) return fallback;
  if (!(value->*is_right)()) throw error{"not valid glTF: " + in_quotes(value->dump()) + " should be " + what};
  return value->get<Value>();
}

}  // namespace

gltf_value gltf_value::operator[](std::string_view key) const {
  if (value_ == nullptr) return {};
  const auto found = value_->find(key);
  return found == value_->end() || found->is_null() ? nullptr : &*found;
}

std::vector<gltf_value> gltf_value::items() const {
  std::vector<gltf_value> all;
  if (value_ != nullptr)
    std::transform(value_->begin(), value_->end(), std::back_inserter(all), [](const json& item) { return &item; });
  return all;
}

std::vector<std::string> gltf_value::keys() const {
  std::vector<std::string> all;
  if (value_ == nullptr) return all;
  for (const auto& item : value_->items()) all.push_back(item.key());
  return all;
}

bool gltf_value::is_text() const { return value_ != nullptr && value_->is_string(); }
std::string_view gltf_value::text() const { return value_as<std::string_view>(value_, &json::is_string, {}, "text"); }
bool gltf_value::flag(bool fallback) const { return value_as(value_, &json::is_boolean, fallback, "true or false"); }
double gltf_value::number(double fallback) const { return value_as(value_, &json::is_number, fallback, "a number"); }

std::size_t gltf_value::whole(std::size_t fallback) const {
  const double value = number(static_cast<double>(fallback));
  if (to_index(value) != value) throw error{"not valid glTF: " + value_->dump() + " should be a count or an index"};
  return to_index(value);
}

std::vector<double> gltf_value::numbers(std::vector<double> fallback) const {
  if (value_ == nullptr) return fallback;
  std::vector<double> all;
  for (const gltf_value item : items()) all.push_back(item.number(0));
  if (fallback.empty() || all.size() == fallback.size()) return all;
  throw error{"not valid glTF: " + in_quotes(value_->dump()) + " should be " + std::to_string(fallback.size()) +
              " numbers"};
}

gltf_document::gltf_document(import_job& job, std::string_view bytes) : job_{job} {
  if (bytes.starts_with("glTF")) std::tie(bytes, binary_chunk_) = split_glb(bytes);
  json_ = std::make_shared<json>(json_builder::parse(as_text(std::string{bytes}), false));
  for (const char* list : {"images", "buffers"}) {
    for (const gltf_value entry : root()[list].items()) {
      if (entry["uri"] && !entry["uri"].text().starts_with("data:")) job.find(job.folder(), entry["uri"].text());
    }
  }
  const gltf_value stated = root()["asset"]["version"];
  if (!stated) throw error{"not valid glTF: it states no version"};
  const std::string version = stated.is_text() ? std::string{stated.text()} : stated.value_->dump();
  const std::string major = version.substr(0, version.find('.'));
  is_version_1_ = major == "1";
  if (!is_version_1_ && major != "2") throw error{"version " + in_quotes(version) + " of glTF is not supported"};
  check_extensions(job, root());
}

gltf_value gltf_document::follow(const char* list, gltf_value reference) const {
  const gltf_value entries = root()[list];
  if (!reference) throw error{"not valid glTF: a reference to its " + std::string{list} + " is missing"};
  if (is_version_1_) {
    if (const gltf_value found = entries[reference.text()]) return found;
    throw error{"none of its " + std::string{list} + " is named " + in_quotes(reference.text())};
  }
  if (!entries || !entries.value_->is_array()) throw error{"not valid glTF: it has no list of " + std::string{list}};
  return &entry_at(*entries.value_, reference.whole(), list);
}

std::string_view gltf_document::buffer_range(gltf_value range) {
  const gltf_value buffer = follow("buffers", range["buffer"]);
  const std::string_view uri =
      is_version_1_ && range["buffer"].text().ends_with("binary_glTF") ? "" : buffer["uri"].text();
  const std::string_view bytes = uri.empty() ? binary_chunk_ : cached(buffers_, buffer, [&] {
    if (uri.starts_with("data:")) return data_in(uri);
    const auto file = job_.find(job_.folder(), uri);
    if (!file) throw error{"the buffer " + in_quotes(uri) + " is missing"};
    return job_.read(*file);
  });
  const std::size_t size = buffer["byteLength"].whole(bytes.size()), offset = range["byteOffset"].whole();
  if (bytes.size() < size) throw error{"the buffer " + in_quotes(uri.empty() ? "BIN" : uri) + " is cut off"};
  if (offset + range["byteLength"].whole() > size) throw error{"a buffer view reaches beyond its buffer"};
  return bytes.substr(offset, range["byteLength"].whole(size - offset));
}

std::string_view gltf_document::view_bytes(gltf_value reference) {
  const gltf_value view = follow("bufferViews", reference);
  const std::string name =
      view.extension("KHR_meshopt_compression") ? "KHR_meshopt_compression" : "EXT_meshopt_compression";
  const gltf_value packing = view.extension(name);
  if (!packing) return buffer_range(view);
  return cached(decompressed_views_, view, [&] {
    if (auto bytes = from_meshopt(packing, buffer_range(packing))) return std::move(*bytes);
    if (follow("buffers", view["buffer"])["uri"]) return std::string{buffer_range(view)};
    throw error{"its " + name + " data is corrupt, or too new for the installed meshoptimizer"};
  });
}

index gltf_document::image(gltf_value reference) {
  const gltf_value source = follow("images", reference);
  return cached(images_, source, [&] {
    const std::string name = "image " + reference.value_->dump();
    const gltf_value view = source.extension("KHR_binary_glTF").or_else(source)["bufferView"];
    const std::string_view uri = source["uri"].text();
    if (view) return append(job_.images, {name, std::string{view_bytes(view)}});
    return uri.starts_with("data:") ? append(job_.images, {name, data_in(uri)})
                                    : job_.external_image(job_.folder(), uri);
  });
}

}  // namespace l3d::io
