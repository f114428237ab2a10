#include <l3d/files.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/load.h>
#include <l3d/printable.h>

#include <algorithm>

namespace l3d::io {

std::string about(const std::filesystem::path& file, std::string_view message) {
  constexpr std::size_t longest = 2000;
  const std::string prefix = file.string() + ": ";
  return printable((message.starts_with(prefix) ? "" : prefix) + std::string{trimmed(message.substr(0, longest))});
}

nesting_level::nesting_level(int& depth) : depth_{depth} {
  if (depth_ == load_limits::nesting) {
    throw error{"groups are nested more than " + std::to_string(load_limits::nesting) + " deep"};
  }
  ++depth_;
}

void model_data::warn(const std::string& message) {
  constexpr std::size_t most = 50;
  const std::string line = warnings.size() < most ? message : "further warnings are left out";
  if (!std::ranges::contains(warnings, line)) warnings.push_back(line);
}

void import_job::count_keys(std::size_t count) {
  keys_ += count;
  if (keys_ > load_limits::keys) throw error{"the clips have more than " + std::to_string(load_limits::keys) + " keys"};
}

void import_job::note(const std::filesystem::path& file) {
  if (noted_files_.insert(file).second) files.push_back(file);
}

std::string import_job::read(const std::filesystem::path& file) {
  note(file);
  std::string bytes = read_file(file);
  if (on_read_) on_read_(bytes.size());
  return bytes;
}

std::optional<std::filesystem::path> import_job::find(const std::filesystem::path& folder, std::string_view name) {
  auto found = finder_.find(folder, name);
  note(found.value_or(folder / name));
  return found;
}

index import_job::external_image(const std::filesystem::path& folder, std::string_view name) try {
  const auto file = find(folder, name);
  if (!file) throw error{"the texture " + in_quotes(name) + " is missing"};
  return cached(external_images_, file->lexically_normal(), [&] { return append(images, {*file, read(*file)}); });
} catch (const error& unreadable) {
  return missing_image(unreadable.what());
}

index import_job::missing_image(const std::string& warning) {
  warn(warning);
  return append(images, {});
}

void import_job::add_camera(index node, const std::string& name, double aspect,
                            const std::function<void(camera&)>& set_up) try {
  camera viewer;
  set_up(viewer);
  nodes[node].camera = append(cameras, {name, viewer, aspect > 0 && std::isnormal(aspect) ? aspect : 0});
} catch (const error& impossible) {
  warn("the camera " + in_quotes(name) + " is left out: " + impossible.what());
}

}  // namespace l3d::io
