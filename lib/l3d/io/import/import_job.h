#pragma once

#include <l3d/io/import/file_finder.h>
#include <l3d/io/load.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace l3d::io {

/// Is told the size of each file as it is read.
using read_observer = std::function<void(std::size_t bytes)>;

/// The reading of one model, and a reader's only way to other files.
class import_job {
 public:
  explicit import_job(std::filesystem::path file, read_observer on_read = {})
      : file_{std::move(file)}, on_read_{std::move(on_read)} {}

  const std::filesystem::path& file() const { return file_; }
  std::filesystem::path folder() const { return file_.parent_path(); }
  const read_observer& observer() const { return on_read_; }
  model& result() { return result_; }

  /// Repeats are dropped, and so is all after the first few dozen.
  void warn(const std::string& message);

  std::string read(const std::filesystem::path& file);

  /// Looks for a file that the model names, as `file_finder` does.
  std::optional<std::filesystem::path> find(const std::filesystem::path& folder, std::string_view name);

  /// Lists a file that the model names among its `files`, though it may never be read.
  void mention(const std::filesystem::path& folder, std::string_view name);

  // A texture that is missing or unreadable gives a warning and an empty result. Each is decoded only once.
  texture external_texture(const std::filesystem::path& folder, std::string_view name);
  texture embedded_texture(const std::string& name, std::string_view bytes);

  /// `colors`, or white, with the alpha of `mask`; or with its brightness, if it is opaque.
  texture masked_texture(const texture& colors, const texture& mask);

 private:
  texture decode(const std::string& name, std::string_view bytes);
  void note(const std::filesystem::path& file);
  void count_texels(const std::string& name, const rectangle& size);

  std::filesystem::path file_;
  read_observer on_read_;
  model result_;
  file_finder finder_;
  std::set<std::filesystem::path> noted_files_;
  std::map<std::string, texture> external_, embedded_;
  std::map<std::pair<const void*, const void*>, texture> masked_;
  std::uint64_t texels_ = 0;
};

/// A message as one printable line that starts with the file's name.
std::string about(const std::filesystem::path& file, std::string_view message);

/// Counts one level of a reader's recursion for as long as it lives. Throws beyond `load_limits::nesting`.
class nesting_level {
 public:
  explicit nesting_level(int& depth);
  nesting_level(const nesting_level&) = delete;
  nesting_level& operator=(const nesting_level&) = delete;
  ~nesting_level() { --depth_; }

 private:
  int& depth_;
};

}  // namespace l3d::io
