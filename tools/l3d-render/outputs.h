#pragma once

#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/camera.h>

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace l3d::render {

/// Names the files to be written, and sees that none takes the place of an input or of another.
class output_names {
 public:
  output_names() = default;
  output_names(const output_names&) = delete;
  output_names& operator=(const output_names&) = delete;
  ~output_names();

  /// Notes files that must not be overwritten.
  void protect(const std::vector<std::filesystem::path>& inputs);

  /// Notes a model that could not be read, and so may need any picture where its textures would be sought.
  void protect_surroundings(const std::filesystem::path& model);

  /// In `pattern`, {} is the model's name without its ending, {name} is all of it, and a run of # is the frame.
  /// Makes the folder if need be. Throws if the name is taken.
  /// While `models_follow`, a file that exists may yet turn out to be needed, so a stand-in for it is returned.
  std::filesystem::path claim(const std::string& pattern, const std::filesystem::path& model, std::optional<int> frame,
                              bool models_follow);

  /// Once all models are read, puts the next stand-in in the place of its file. Throws if that file is needed.
  void settle_next();
  bool has_stand_ins() const { return settled_ < waiting_.size(); }

 private:
  struct output {
    std::filesystem::path file, model, stand_in{};
  };

  void require_unneeded(const output& planned) const;

  std::set<std::filesystem::path> needed_;
  std::map<std::filesystem::path, std::filesystem::path> unread_models_;  ///< By the folders of their textures.
  std::map<std::filesystem::path, std::filesystem::path> claimed_;        ///< With the model that each shows.
  std::filesystem::path waiting_room_;
  std::vector<output> waiting_;
  std::size_t settled_ = 0;
};

/// Writes how far ahead of the camera each pixel's surface is. A .pfm has the distances, and infinity for none.
/// A .png goes evenly from 65535 at the near plane to 1 at the far plane, and has 0 for none.
void save_depth(rasterizer_3d& rasterizer, const camera& viewer, const std::filesystem::path& file);

}  // namespace l3d::render
