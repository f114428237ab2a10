#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/camera.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace l3d::render {

/// Names the files to be written, and sees that none takes the place of an input or of another.
class output_names {
 public:
  /// `needs_of_later_models` may be slow. It is called at most once, when a file would first be overwritten.
  explicit output_names(std::function<std::vector<std::filesystem::path>()> needs_of_later_models)
      : needs_of_later_models_{std::move(needs_of_later_models)} {}

  /// Notes files that must not be overwritten.
  void protect(const std::vector<std::filesystem::path>& inputs);

  /// In `pattern`, {} is the model's name without its ending, {name} is all of it, and a run of # is the frame.
  /// Makes the folder if need be. Throws if the name is taken.
  std::filesystem::path claim(const std::string& pattern, const std::filesystem::path& model, std::optional<int> frame);

 private:
  std::function<std::vector<std::filesystem::path>()> needs_of_later_models_;
  std::map<std::filesystem::path, std::string> taken_;  ///< With what each is taken by.
};

/// Writes how far ahead of the camera each pixel's surface is. A .pfm has the distances, and infinity for none.
/// A .png goes evenly from 65535 at the near plane to 1 at the far plane, and has 0 for none.
void save_depth(rasterizer_3d& rasterizer, const camera& viewer, const std::filesystem::path& file);

}  // namespace l3d::render
