#pragma once

#include <l3d/image/pixel_view.h>
#include <l3d/math/pixel.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace l3d {

struct font_style {
  double size = 14;  ///< The height of the em square, in pixels.
  bool bold = false, italic = false;
  bool kerning = true;  ///< Whether pairs such as "AV" move closer together.
};

/// The box that a text takes up: as wide as its longest line, and one `line_height` high for each line.
struct text_size {
  int width = 0, height = 0;
  friend constexpr bool operator==(const text_size&, const text_size&) = default;
};

/// How much of each pixel a glyph covers, from 0 to 255, and where its top left corner goes.
struct placed_glyph {
  static constexpr int padding = 64;  ///< This many bytes after the last row may be read.

  pixel at;
  pixel_view<const std::uint8_t> coverage;
};

/// A typeface at one size, with a cache of its glyphs. A character that it lacks comes from another installed font.
/// Copies are cheap and share the cache, so one thread at a time may use a font and those made from it.
///
/// Text is UTF-8, set left to right, one glyph a character. A malformed byte shows as U+FFFD, '\n' starts a new line,
/// and '\t' moves to the next multiple of four spaces.
class font {
 public:
  static constexpr double max_size = 1024;

  /// The installed font that best matches a family such as "DejaVu Serif" or "monospace".
  /// Throws if there is no font at all, or unless the size is from 1 to `max_size`.
  explicit font(const std::string& family = "sans-serif", const font_style& style = {});

  /// Throws if the file is not a scalable font that FreeType can read.
  static font from_file(const std::filesystem::path& file, const font_style& style = {});

  /// It starts with an empty cache, so keep it rather than make it again for each frame.
  font with_size(double size) const;

  double size() const;
  int ascent() const;  ///< From the top of a line down to its baseline.
  int line_height() const;

  text_size measure(std::string_view text) const;

  /// Replaces `glyphs` by those of the text, whose box has its top left at (0, 0).
  /// They are valid until this font or a copy is next used.
  text_size lay_out(std::string_view text, std::vector<placed_glyph>& glyphs) const;

 private:
  class typesetter;
  explicit font(std::shared_ptr<typesetter> made) : typesetter_{std::move(made)} {}

  std::shared_ptr<typesetter> typesetter_;
};

}  // namespace l3d
