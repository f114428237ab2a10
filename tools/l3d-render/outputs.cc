#include "tools/l3d-render/outputs.h"

#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace l3d::render {
namespace {

std::filesystem::path with_frame(std::filesystem::path pattern, int frame) {
  if (pattern.filename().string().find('#') == std::string::npos) {
    pattern.replace_filename(pattern.stem().string() + "-####" + pattern.extension().string());
  }
  return numbered(pattern, frame);
}

std::string with_model_name(std::string_view pattern, const std::filesystem::path& model) {
  std::string name;
  while (!pattern.empty()) {
    const std::size_t used = pattern.starts_with("{}") ? 2 : pattern.starts_with("{name}") ? 6 : 1;
    name += used == 2 ? model.stem().string() : used == 6 ? model.filename().string() : std::string{pattern.front()};
    pattern.remove_prefix(used);
  }
  return name;
}

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code ignored;
  return weakly_canonical(absolute(file, ignored), ignored);
}

std::vector<float> distances(rasterizer_3d& rasterizer, const camera& viewer) {
  const double near = viewer.near(), far = viewer.far();
  std::vector<float> all;
  for (int y = 0; y < rasterizer.target().height(); ++y) {
    for (int x = 0; x < rasterizer.target().width(); ++x) {
      const double z = rasterizer.depth_at({x, y});
      const double ahead = viewer.is_parallel() ? std::lerp(near, far, z) : 1 / std::lerp(1 / near, 1 / far, z);
      all.push_back(static_cast<float>(z < 1 ? ahead : box::infinity));
    }
  }
  return all;
}

/// Rows go from the bottom up, and a negative scale means little-endian.
std::string encode_pfm(pixel_view<const float> values) {
  std::string bytes = "Pf\n" + std::to_string(values.width) + " " + std::to_string(values.height) +
                      (std::endian::native == std::endian::little ? "\n-1.0\n" : "\n1.0\n");
  for (int y = values.height - 1; y >= 0; --y) {
    bytes.append(reinterpret_cast<const char*>(values.row(y).data()), values.row(y).size_bytes());
  }
  return bytes;
}

}  // namespace

void output_names::protect(const std::vector<std::filesystem::path>& inputs) {
  std::error_code ignored;
  for (const std::filesystem::path& file : inputs) {
    if (exists(file, ignored)) taken_.emplace(identity_of(file), "a file that a model needs");
  }
}

std::filesystem::path output_names::claim(const std::string& pattern, const std::filesystem::path& model,
                                          std::optional<int> frame) {
  std::filesystem::path file = with_model_name(frame ? with_frame(pattern, *frame).string() : pattern, model);
  std::error_code ignored;
  if (needs_of_later_models_ && exists(file, ignored)) protect(std::exchange(needs_of_later_models_, nullptr)());
  const auto [entry, is_free] = taken_.emplace(identity_of(file), "a picture of " + model.string());
  if (!is_free) throw error{"will not overwrite " + file.string() + ", which is " + entry->second};
  create_folder_for(file);
  return file;
}

void save_depth(rasterizer_3d& rasterizer, const camera& viewer, const std::filesystem::path& file) {
  const int width = rasterizer.target().width(), height = rasterizer.target().height();
  const std::vector<float> ahead = distances(rasterizer, viewer);
  if (lower_case_extension(file) == ".pfm") return write_file(file, encode_pfm({ahead.data(), width, height, width}));

  std::vector<std::uint16_t> levels(ahead.size());
  std::ranges::transform(ahead, levels.begin(), [&](float value) {
    const double nearness = std::clamp((viewer.far() - value) / (viewer.far() - viewer.near()), 0.0, 1.0);
    return static_cast<std::uint16_t>(std::isinf(value) ? 0 : 1 + std::lround(nearness * 65534));
  });
  save_gray_image({levels.data(), width, height, width}, file);
}

}  // namespace l3d::render
