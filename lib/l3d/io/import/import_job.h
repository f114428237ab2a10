#pragma once

#include <l3d/error.h>
#include <l3d/io/import/file_finder.h>
#include <l3d/io/import/model_data.h>
#include <l3d/io/import/text.h>

#include <functional>
#include <set>

namespace l3d::io {

/// Is told the size of each file as it is read.
using read_observer = std::function<void(std::size_t bytes)>;

/// The reading of one model, and a reader's only way to other files.
class import_job : public model_data {
 public:
  explicit import_job(std::filesystem::path file, read_observer on_read = {})
      : file_{std::move(file)}, on_read_{std::move(on_read)} {}

  const std::filesystem::path& file() const { return file_; }
  std::filesystem::path folder() const { return file_.parent_path(); }
  const read_observer& observer() const { return on_read_; }

  std::string read(const std::filesystem::path& file);

  /// Looks for a file that the model names, as `file_finder` does. Found or not, it is listed among the `files`.
  std::optional<std::filesystem::path> find(const std::filesystem::path& folder, std::string_view name);
  void note(const std::filesystem::path& file);

  /// Each is read only once. One that cannot be read gives a warning, and counts as missing.
  index external_image(const std::filesystem::path& folder, std::string_view name);
  index missing_image(const std::string& warning);

  /// Gives a node the camera that `set_up` makes. A model is of use without it, so an error there is only a warning.
  void add_camera(index node, const std::string& name, double aspect, const std::function<void(camera&)>& set_up);

  /// Notes keys of a clip that are about to be kept. Throws once there are more than `load_limits::keys`.
  void count_keys(std::size_t count);

 private:
  std::uint64_t keys_ = 0;
  std::filesystem::path file_;
  read_observer on_read_;
  file_finder finder_;
  std::set<std::filesystem::path> noted_files_;
  std::map<std::filesystem::path, index> external_images_;
};

/// A message as one printable line that starts with the file's name.
std::string about(const std::filesystem::path& file, std::string_view message);

/// Counts one level of recursion for as long as it lives. Throws beyond `load_limits::nesting`.
class nesting_level {
 public:
  explicit nesting_level(int& depth);
  nesting_level(const nesting_level&) = delete;
  nesting_level& operator=(const nesting_level&) = delete;
  ~nesting_level() { --depth_; }

 private:
  int& depth_;
};

/// What `make` gave when `key` was first asked for.
template <class Map, class Make>
const Map::mapped_type& cached(Map& known, const typename Map::key_type& key, Make make) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

}  // namespace l3d::io
