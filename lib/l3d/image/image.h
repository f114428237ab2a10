#pragma once

#include <l3d/color.h>
#include <l3d/image/pixel_view.h>
#include <l3d/image/screen_info.h>
#include <l3d/image/screen_info_indexed.h>
#include <l3d/math/pixel.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

namespace l3d {

enum class color_mode { true_color, indexed };

/// Drawing that was recorded for an image and is carried out when its pixels are next needed.
class deferred_drawing {
 public:
  virtual void carry_out() = 0;

 protected:
  ~deferred_drawing() = default;
};

/// Something that knows more about a picture than its pixels, and must forget it when they are all replaced.
class picture_watcher {
 public:
  virtual void picture_replaced() = 0;

 protected:
  ~picture_watcher() = default;
};

/// A picture in memory, and the one thing that rasterizers draw on: every screen has one.
/// Copying an image copies its pixels. It must stay at its address for as long as a rasterizer draws on it.
class image {
 public:
  static constexpr int max_side = 16384;

  /// Opaque black. Throws unless both sides are from 1 to `max_side`.
  image(int width, int height, color_mode mode = color_mode::true_color);
  image(int width, int height, color background);

  image(const image& other);
  image(image&& other) noexcept;
  image& operator=(image other);
  ~image() = default;

  int width() const { return width_; }
  int height() const { return height_; }
  rectangle bounds() const { return {0, 0, width_, height_}; }
  color_mode mode() const { return static_cast<color_mode>(info_.index()); }

  screen_info& info();
  const screen_info& info() const;

  /// Null in true colour.
  screen_info_indexed* indexed_info() { return std::get_if<screen_info_indexed>(&info_); }
  const screen_info_indexed* indexed_info() const { return std::get_if<screen_info_indexed>(&info_); }

  /// Transparent outside the image.
  color color_at(pixel p) const;

  /// The pixels as 0xAARRGGBB, valid until the next resize. Throws in indexed colour.
  pixel_view<std::uint32_t> true_pixels() { return view<std::uint32_t>(color_mode::true_color); }
  pixel_view<const std::uint32_t> true_pixels() const { return view<const std::uint32_t>(color_mode::true_color); }

  /// The pixels as palette indices, valid until the next resize. Throws in true colour.
  pixel_view<std::uint8_t> indexed_pixels() { return view<std::uint8_t>(color_mode::indexed); }
  pixel_view<const std::uint8_t> indexed_pixels() const { return view<const std::uint8_t>(color_mode::indexed); }

  image to_true_color() const;

  /// Keeps the palette and the top left of the picture. New pixels are black.
  void resize(int width, int height);

  /// Moves the pixels into memory that the caller provides, such as a segment shared with a display.
  void move_to(std::shared_ptr<void> memory, std::size_t bytes_per_row);

  /// `drawing` is flushed before anyone next gets at the pixels. Drawing that was deferred earlier is flushed now.
  void defer(deferred_drawing& drawing);
  void flush() const {
    if (deferred_ != nullptr) flush_deferred();
  }

  /// `watcher` hears of `note_replaced` until it is forgotten. Assigning to an image or resizing it counts too.
  void watch(picture_watcher& watcher) { watchers_.push_back(&watcher); }
  void forget(picture_watcher& watcher) { std::erase(watchers_, &watcher); }
  void note_replaced() const;

 private:
  template <class Pixel>
  pixel_view<Pixel> view(color_mode wanted) const {
    if (mode() != wanted) throw_wrong_mode();
    flush();
    return {static_cast<Pixel*>(memory_.get()), width_, height_,
            static_cast<std::ptrdiff_t>(bytes_per_row_ / sizeof(Pixel))};
  }
  [[noreturn]] void throw_wrong_mode() const;
  void flush_deferred() const;
  void copy_pixels_to(void* memory, std::size_t bytes_per_row, int columns, int rows) const;

  int width_, height_;
  std::variant<screen_info_rgb, screen_info_indexed> info_;
  std::size_t bytes_per_row_;
  std::shared_ptr<void> memory_;
  mutable deferred_drawing* deferred_ = nullptr;
  std::vector<picture_watcher*> watchers_;
};

}  // namespace l3d
