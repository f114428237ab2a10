#include <l3d/io/import/file_finder.h>
#include <l3d/io/import/text.h>

#include <algorithm>
#include <climits>

namespace l3d::io {

namespace fs = std::filesystem;

std::optional<fs::path> file_finder::find(const fs::path& folder, std::string_view name) {
  name = trimmed(name);
  if (name.size() > 2 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
  if (name.starts_with("file://")) name.remove_prefix(7);
  if (name.size() > PATH_MAX) return std::nullopt;
  if (auto found = search(folder, std::string{name})) return found;
  return search(folder, percent_decoded(name));
}

std::optional<fs::path> file_finder::search(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (auto found = follow(folder, name)) return found;
  for (const char* place : {"", "textures", "../textures"}) {
    for (std::string_view end = name;; end.remove_prefix(end.find('/') + 1)) {
      if (auto found = follow(folder, place / fs::path{end}.relative_path())) return found;
      if (end.find('/') == std::string_view::npos) break;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> file_finder::follow(fs::path from, const fs::path& steps) {
  std::error_code ignored;
  for (const fs::path& step : steps) {
    if (exists(from / step, ignored)) {
      from /= step;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(from);
    if (is_new) {
      for (const auto& entry : fs::directory_iterator{from.empty() ? "." : from, ignored}) {
        const std::string name = entry.path().filename();
        std::string& chosen = listing->second[lower_case(name)];
        chosen = std::max(chosen, name);  // The order of a listing must not decide between two spellings.
      }
    }
    const auto match = listing->second.find(lower_case(step.string()));
    if (match == listing->second.end()) return std::nullopt;
    from /= match->second;
  }
  return is_regular_file(from, ignored) ? std::optional{from} : std::nullopt;
}

}  // namespace l3d::io
