#pragma once

#include <X11/Xutil.h>
#include <l3d/image/image.h>
#include <l3d/image/pixel_converter.h>

#include <cstdint>
#include <span>
#include <vector>

#include "l3d/platform/x11/connection.h"

namespace l3d::x11 {

/// How the server turns pixel values into colours: its default visual, and a colormap to go with it.
class visual {
 public:
  /// Throws if the server's pixels are smaller than a byte.
  explicit visual(const connection& server);

  Visual* id() const { return info_.visual; }
  int depth() const { return info_.depth; }
  Colormap colormap() const { return colormap_; }
  int bytes_per_pixel() const { return format_.bytes_per_pixel; }

  /// Whether the server looks each byte up in 256 colours that we may change.
  bool has_palette() const;

  /// Whether the server takes the pixels of such a picture as they are.
  bool matches(color_mode mode) const;

  /// Readies the colormap and the converter for the picture, sending only the entries that have changed.
  void follow(const image& picture);

  /// Turns a row of that picture into the server's pixels.
  void convert(std::span<const std::uint32_t> colors, void* destination) const;
  void convert(std::span<const std::uint8_t> indices, void* destination) const;

 private:
  void store(std::span<const color> colors);
  void store_ramps() const;

  Display* display_;
  XVisualInfo info_;
  Colormap colormap_;
  pixel_format format_;
  pixel_converter converter_;
  std::vector<color> stored_;
};

}  // namespace l3d::x11
