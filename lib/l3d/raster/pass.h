#pragma once

// A frame is a sequence of passes. All but the last draw pictures that later ones read: shadow maps, mirror images
// and render targets.

#include <l3d/color.h>
#include <l3d/image/image.h>

#include <cstdint>
#include <memory>
#include <optional>

namespace l3d {

enum class pass_kind {
  nearness,   ///< A shadow map: no colours, but the nearness of the faces, or `nothing_drawn`.
  colors,     ///< For later draws of the same rasterizer, which may keep them wherever it likes.
  read_back,  ///< Colours that must reach the picture's own memory.
};

struct pass_settings {
  int width = 1, height = 1;
  pass_kind kind = pass_kind::read_back;
  int samples = 1;
  color background = transparent;
  std::optional<rectangle> area{};  ///< If it is set, no other pixel will be read, so none need be drawn.
};

/// What a pass draws on. A rasterizer uses it again for another pass once no draw refers to it.
class pass_picture {
 public:
  /// Rows and columns of memory run on to a multiple of this, so that a rasterizer may work in whole tiles.
  static constexpr int padding = 64;

  /// The memory is not touched, so it costs nothing until a rasterizer draws in it.
  pass_picture(int width, int height);

  rectangle bounds() const { return {0, 0, width_, height_}; }

  /// The same memory, for the two kinds of pass.
  pixel_view<std::uint32_t> colors() const { return view<std::uint32_t>(); }
  pixel_view<float> nearness() const { return view<float>(); }

  /// A copy of the colours of a pass that was read back.
  image to_image() const;

  /// For a rasterizer that keeps the pixels elsewhere; see `derived_cache`.
  std::shared_ptr<const void> identity() const { return memory_; }

 private:
  template <class Pixel>
  pixel_view<Pixel> view() const {
    return {static_cast<Pixel*>(memory_.get()), width_, height_, stride_};
  }

  int width_, height_, stride_;
  std::shared_ptr<void> memory_;
};

using pass_result = std::shared_ptr<const pass_picture>;

}  // namespace l3d
