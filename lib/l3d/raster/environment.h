#pragma once

#include <l3d/image/pixel_array.h>
#include <l3d/image/texture.h>
#include <l3d/linear_color.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>

namespace l3d {

/// The light that comes from all around, for physical materials; or none. It is prepared once, and copies share it.
class environment {
 public:
  environment() = default;

  /// The top row of the panorama is +y, and its middle is +x, with +z to the right. What is not finite counts as 0.
  explicit environment(pixel_array<linear_rgb> panorama);

  /// A neutral room with soft lamps, in which a matte surface has about its own colour.
  static environment studio();

  explicit operator bool() const { return shared_ != nullptr; }

  /// The panorama as it is seen at that exposure, for `draw_options::sky`.
  texture backdrop(double exposure = 1) const;

  // For rasterizers.

  /// The light as surfaces of each roughness mirror it. A texel is three floats of 11, 11 and 10 bits, from red up.
  pixel_view<const std::uint32_t> atlas() const;
  const std::array<linear_rgb, 9>& harmonics() const;
  std::shared_ptr<const void> identity() const { return shared_; }
  friend bool operator==(const environment&, const environment&) = default;

 private:
  struct contents;
  std::shared_ptr<const contents> shared_;
};

/// From a Radiance .hdr file, or any picture that `load_image` reads. Throws an error that names the file and the
/// cause.
environment load_environment(const std::filesystem::path& file);

}  // namespace l3d
