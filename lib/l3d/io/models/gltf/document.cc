#include <l3d/io/import/json.h>
#include <l3d/io/models/gltf/document.h>

#include <climits>
#include <cstring>
#include <map>

namespace l3d::io {
namespace {

struct gltf_chunks {
  std::string_view text, binary{};
};

gltf_chunks split_glb(std::string_view bytes) {
  const auto take = [&bytes](std::size_t size) {
    if (size > bytes.size()) throw error{"the file is cut off"};
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const auto take_chunk = [&take] {
    std::uint32_t size = 0;
    std::memcpy(&size, take(8).data(), sizeof size);
    return take(size);
  };
  take(12);
  gltf_chunks chunks{take_chunk()};
  const std::size_t padding = bytes.substr(0, 12).find(std::string_view{"BIN\0", 4});
  if (padding == bytes.npos || padding < 4) return chunks;
  take(padding - 4);
  chunks.binary = take_chunk();
  return chunks;
}

using buffer_map = std::map<std::string, std::vector<unsigned char>>;

/// Reads the buffers for tinygltf, which refuses a padded file and would look in the working folder.
buffer_map take_over_buffers(import_job& job, json& document, std::string_view binary) {
  buffer_map buffers;
  for (json& buffer : document["buffers"]) {
    const std::string uri = buffer.value("uri", ""), key = "buffer" + std::to_string(buffers.size());
    if (uri.starts_with("data:")) continue;
    const auto file = uri.empty() ? std::nullopt : job.find(job.folder(), uri);
    if (!uri.empty() && !file) throw error{"the buffer " + in_quotes(uri) + " is missing"};

    const std::string own = file ? job.read(*file) : "";
    const std::string_view bytes = file ? own : binary;
    const auto size = buffer.at("byteLength").get<std::size_t>();
    if (bytes.size() < size) throw error{"the buffer " + in_quotes(uri.empty() ? "BIN" : uri) + " is cut off"};
    buffers[key].assign(bytes.begin(), bytes.begin() + size);
    buffer["uri"] = key;
  }
  return buffers;
}

/// tinygltf knows a few media types by their exact spelling, and takes data of any other for the name of a file.
void drop_media_types(json& items) {
  for (json& item : items) {
    if (!item.contains("uri")) continue;
    auto& uri = item["uri"].get_ref<std::string&>();
    if (!uri.starts_with("data:")) continue;
    const std::size_t end = uri.find(";base64,");
    if (end == uri.npos) throw error{"a data URI is not in base64"};
    uri.replace(0, end, "data:application/octet-stream");
  }
}

void require_known_extensions(json& document) {
  for (const json& name : document["extensionsRequired"]) {
    if (name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression") {
      throw error{"the extension " + name.get<std::string>() + " is not supported"};
    }
  }
}

/// tinygltf refuses indices that have no buffer view, as those of a Draco mesh have not.
void hide_compressed_indices(json& document) {
  for (json& mesh : document["meshes"]) {
    for (json& part : mesh["primitives"]) {
      if (part["extensions"].contains("KHR_draco_mesh_compression")) part.erase("indices");
    }
  }
}

tinygltf::FsCallbacks serving(buffer_map& buffers) {
  return {.FileExists = [](const std::string& key, void* all) { return static_cast<buffer_map*>(all)->contains(key); },
          .ExpandFilePath = [](const std::string& key, void*) { return key; },
          .ReadWholeFile =
              [](std::vector<unsigned char>* out, std::string*, const std::string& key, void* all) {
                *out = std::move(static_cast<buffer_map*>(all)->at(key));
                return true;
              },
          .user_data = &buffers};
}

/// Only the images that are used get decoded. Those in buffer views are fetched then, with their range checked.
bool keep_encoded(tinygltf::Image* picture, int, std::string*, std::string*, int, int, const unsigned char* bytes,
                  int size, void*) {
  if (picture->bufferView < 0) picture->image.assign(bytes, bytes + size);
  return true;
}

}  // namespace

std::optional<tinygltf::Model> parse_gltf(import_job& job, std::string_view bytes) try {
  const gltf_chunks chunks = bytes.starts_with("glTF") ? split_glb(bytes) : gltf_chunks{bytes};
  json document = json_builder::parse(as_text(std::string{chunks.text}), false);
  if (document.at("asset").at("version").dump().find('1') <= 1) return std::nullopt;

  require_known_extensions(document);
  hide_compressed_indices(document);
  drop_media_types(document["buffers"]);
  drop_media_types(document["images"]);
  document.erase("animations");
  buffer_map buffers = take_over_buffers(job, document, chunks.binary);
  const std::string text = document.dump();
  if (text.size() > INT_MAX) throw error{"its JSON is larger than 2 GiB"};

  tinygltf::TinyGLTF parser;
  parser.SetFsCallbacks(serving(buffers));
  parser.SetImageLoader(keep_encoded, nullptr);
  tinygltf::Model parsed;
  std::string failure, remarks;
  if (!parser.LoadASCIIFromString(&parsed, &failure, &remarks, text.data(), text.size(), "")) throw error{failure};
  return parsed;
} catch (const json::exception& failure) {
  const std::string message = failure.what();
  throw error{"not valid glTF: " + message.substr(message.find("] ") + 2)};
}

const tinygltf::Value& member(const tinygltf::Value& object, const char* key) {
  static const tinygltf::Value none;
  return object.Has(key) ? object.Get(key) : none;
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
  static const tinygltf::Value none;
  const auto found = extensions.find(name);
  return found != extensions.end() ? found->second : none;
}

double number_or(const tinygltf::Value& value, double fallback) {
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

std::vector<double> numbers_or(const tinygltf::Value& array, std::vector<double> fallback) {
  for (std::size_t i = 0; i < std::min(fallback.size(), array.ArrayLen()); ++i) {
    fallback[i] = number_or(array.Get(static_cast<int>(i)), fallback[i]);
  }
  return fallback;
}

}  // namespace l3d::io
