#pragma once

#include <l3d/io/import/import_job.h>

#include <nlohmann/json_fwd.hpp>

namespace l3d::io {

/// A place in a glTF file's JSON, which may be absent. Each getter then gives its fallback, and throws for a wrong
/// type.
class gltf_value {
 public:
  gltf_value(const nlohmann::json* value = nullptr) : value_{value} {}

  explicit operator bool() const { return value_ != nullptr; }
  gltf_value operator[](std::string_view key) const;
  gltf_value extension(std::string_view name) const { return (*this)["extensions"][name]; }
  gltf_value or_else(gltf_value other) const { return *this ? *this : other; }

  /// The entries of an array, or the values of an object.
  std::vector<gltf_value> items() const;
  std::vector<std::string> keys() const;

  bool is_text() const;
  std::string_view text() const;
  bool flag(bool fallback) const;
  double number(double fallback) const;
  std::size_t whole(std::size_t fallback = 0) const;

  /// Exactly as many as the fallback has, or any number of them if it has none.
  std::vector<double> numbers(std::vector<double> fallback = {}) const;

  auto operator<=>(const gltf_value&) const = default;

 private:
  friend class gltf_document;

  const nlohmann::json* value_;
};

/// The JSON of a glTF or GLB file, of version 1 or 2, and its buffers, which are read when they are first needed.
class gltf_document {
 public:
  /// Throws if the file needs a version or an extension that we do not know. `bytes` must outlast the document.
  gltf_document(import_job& job, std::string_view bytes);

  gltf_value root() const { return json_.get(); }
  bool is_version_1() const { return is_version_1_; }

  /// The entry of a list such as "meshes" that `reference` names: by its number, or in version 1 by its key.
  gltf_value follow(const char* list, gltf_value reference) const;

  /// What a buffer view holds, decompressed. Throws if it lies outside its buffer.
  std::string_view view_bytes(gltf_value reference);

  /// The job's image for an entry of "images".
  index image(gltf_value reference);

 private:
  std::string_view buffer_range(gltf_value range);

  import_job& job_;
  std::shared_ptr<const nlohmann::json> json_;
  std::string_view binary_chunk_;
  bool is_version_1_ = false;
  std::map<gltf_value, std::string> buffers_, decompressed_views_;
  std::map<gltf_value, index> images_;
};

}  // namespace l3d::io
