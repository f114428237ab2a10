#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace l3d::io {

/// Finds the files that a model names, though it was saved on another machine.
class file_finder {
 public:
  /// Tries `name` as a path from `folder`, then ever shorter ends of it there and in the usual folders for textures.
  /// Backslashes, quotes, %20 and the case of letters do not matter. The result is always a regular file.
  std::optional<std::filesystem::path> find(const std::filesystem::path& folder, std::string_view name);

 private:
  std::optional<std::filesystem::path> search(const std::filesystem::path& folder, std::string name);
  std::optional<std::filesystem::path> follow(std::filesystem::path from, const std::filesystem::path& steps);

  /// For each folder looked in, the names of its entries by their lower-case spelling.
  std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;
};

}  // namespace l3d::io
