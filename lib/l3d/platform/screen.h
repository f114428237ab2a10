#pragma once

#include <l3d/image/image.h>

#include <optional>
#include <string>

namespace l3d {

/// What an app asks of its screen. Command-line flags take precedence.
struct screen_settings {
  std::string title = "l3d";      ///< UTF-8.
  int width = 640, height = 480;  ///< Of the picture.

  /// Whether the picture follows the window's size. If not, it is magnified and centred.
  /// Nothing means no, except to a `pipeline_world`.
  std::optional<bool> resizable{};
  std::optional<color_mode> color{};  ///< Nothing follows the display.
  bool fullscreen = false;
  std::optional<int> scale{};  ///< Window pixels to a picture pixel. Nothing follows the display.
};

/// A picture, and somewhere to show it. A new kind of screen needs only `blit_screen`.
class screen {
 public:
  screen(const screen&) = delete;
  screen& operator=(const screen&) = delete;
  virtual ~screen() = default;

  image& picture() { return picture_; }
  const image& picture() const { return picture_; }
  screen_info& info() { return picture_.info(); }

  /// Whether the picture should follow the size of what shows it.
  bool is_resizable() const { return is_resizable_; }

  /// Shows the picture, with any palette entries that have changed. It may be drawn on as soon as this returns.
  virtual void blit_screen() = 0;

  /// Shows changed palette entries with no drawing. A display with a palette of its own needs no new pixels for that.
  virtual void refresh_palette() { blit_screen(); }

  /// Gives the picture a new size. A screen that keeps it in special memory extends this.
  virtual void resize_picture(int width, int height) { picture_.resize(width, height); }

  // A screen ignores those of the following that mean nothing to it.
  virtual void set_title(const std::string& /*title*/) {}
  virtual void set_fullscreen(bool /*fullscreen*/) {}
  virtual bool is_fullscreen() const { return false; }

  /// Hides the pointer and keeps it in the window, so that the mouse can move without end, as for looking around.
  virtual void capture_pointer(bool /*capture*/) {}

 protected:
  /// `native` is the colour mode that suits the display, for settings that name none.
  explicit screen(const screen_settings& settings, color_mode native = color_mode::true_color)
      : picture_{settings.width, settings.height, settings.color.value_or(native)},
        is_resizable_{settings.resizable.value_or(false)} {}

 private:
  image picture_;
  bool is_resizable_;
};

}  // namespace l3d
