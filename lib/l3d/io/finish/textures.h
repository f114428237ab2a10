#pragma once

#include <l3d/io/import/model_data.h>

#include <map>
#include <set>

namespace l3d::io {

/// What a picture is for, which decides how its texels are averaged.
enum class image_use {
  classic,
  color,        ///< In sRGB, with opacity.
  solid_color,  ///< In sRGB. Its alpha, if it counts at all, is a number.
  numbers,
  bumps  ///< Normals; or heights if it is grey, which become normals.
};

/// The textures of a model.
class texture_store {
 public:
  using request = std::pair<index, image_use>;

  /// Decodes each image once, in parallel. One that is damaged gets a warning. Throws beyond `load_limits`.
  texture_store(model_data& data, const std::set<request>& wanted);

  /// Empty if the image is missing.
  texture find(index image, image_use use) const;

  /// `paint`, or white, with the alpha of the material's opacity map; or its brightness, if it has none.
  std::pair<texture, alpha_mode> masked(const material_entry& source, const texture& paint, image_use use);

 private:
  void count_texels(const std::string& name, const rectangle& size);

  std::map<request, texture> textures_;
  std::map<std::tuple<index, request, bool, std::array<double, 6>>, std::pair<texture, alpha_mode>> masked_;
  std::uint64_t texels_ = 0;
};

}  // namespace l3d::io
