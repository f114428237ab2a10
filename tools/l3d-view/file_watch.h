#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

namespace l3d::view {

/// Notices when files are written, replaced, removed or first made. It asks, and so works on network drives too.
class file_watch {
 public:
  /// Adds to the files that are watched.
  void watch(const std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& file : files) stamps_.try_emplace(file, stamp_of(file));
  }

  /// True once after a change, when the files have stood still since the last call and so are likely to be whole.
  bool has_changed() {
    bool is_changing = false;
    for (auto& [file, known] : stamps_) {
      const stamp now = stamp_of(file);
      is_changing = std::exchange(known, now) != now || is_changing;
    }
    return std::exchange(was_changing_, is_changing) && !is_changing;
  }

 private:
  using stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static stamp stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;  // A missing file has a stamp of its own.
    return {last_write_time(file, ignored), file_size(file, ignored)};
  }

  std::map<std::filesystem::path, stamp> stamps_;
  bool was_changing_ = false;
};

}  // namespace l3d::view
