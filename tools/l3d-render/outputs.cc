#include "tools/l3d-render/outputs.h"

#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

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

output_names::~output_names() {
  std::error_code ignored;
  if (!waiting_room_.empty()) remove_all(waiting_room_, ignored);
}

void output_names::protect(const std::vector<std::filesystem::path>& inputs) {
  std::error_code ignored;
  for (const std::filesystem::path& file : inputs) {
    if (exists(file, ignored)) needed_.insert(identity_of(file));
  }
}

void output_names::protect_surroundings(const std::filesystem::path& model) {
  std::error_code ignored;
  if (!is_regular_file(model, ignored)) return;
  for (const char* place : {".", "textures", "Textures", "../textures", "../Textures"}) {
    unread_models_.emplace(identity_of(model.parent_path() / place), model);
  }
}

void output_names::require_unneeded(const output& planned) const {
  const std::filesystem::path identity = identity_of(planned.file);
  const std::string refusal = "will not overwrite " + planned.file.string();
  if (needed_.contains(identity)) throw error{refusal + ", which is a file that a model needs"};

  // No texture is named like "barrel.glb.png" for the model that is being drawn.
  const auto unread = unread_models_.find(identity.parent_path());
  if (unread == unread_models_.end() || !exists(identity)) return;
  if (planned.file.filename().string().contains(planned.model.filename().string())) return;
  throw error{refusal + ", which may be a texture of the unreadable " + unread->second.string()};
}

std::filesystem::path output_names::claim(const std::string& pattern, const std::filesystem::path& model,
                                          std::optional<int> frame, bool models_follow) {
  output planned{with_model_name(frame ? with_frame(pattern, *frame).string() : pattern, model), model};
  require_unneeded(planned);
  if (const auto [earlier, is_free] = claimed_.emplace(identity_of(planned.file), model); !is_free) {
    throw error{"will not overwrite " + planned.file.string() + ", which is a picture of " + earlier->second.string()};
  }
  create_folder_for(planned.file);
  if (!models_follow || !exists(planned.file)) return planned.file;

  if (waiting_room_.empty()) {
    std::string name = std::filesystem::temp_directory_path() / "l3d-render-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw error{"cannot make the temporary folder " + name};
    waiting_room_ = name;
  }
  planned.stand_in = waiting_room_ / (std::to_string(waiting_.size()) + planned.file.extension().string());
  return waiting_.emplace_back(planned).stand_in;
}

void output_names::settle_next() {
  const output& planned = waiting_[settled_++];
  if (!exists(planned.stand_in)) return;  // Its model failed before it was written.
  require_unneeded(planned);
  write_file(planned.file, read_file(planned.stand_in));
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
