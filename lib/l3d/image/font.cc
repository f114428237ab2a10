#include <l3d/error.h>
#include <l3d/image/font.h>
#include <l3d/image/text/font_library.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

namespace l3d {
namespace {

constexpr int whole_pixels(FT_Pos sixty_fourths) { return static_cast<int>((sixty_fourths + 32) >> 6); }

/// Takes one character off the front of a text that is not empty.
char32_t take_character(std::string_view& text) {
  FcChar32 character = 0;
  const int bytes = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                 static_cast<int>(std::min<std::size_t>(text.size(), 4)));
  text.remove_prefix(std::max(bytes, 1));
  return bytes > 0 ? character : U'\ufffd';
}

}  // namespace

class font::typesetter {
 public:
  typesetter(std::shared_ptr<font_library> library, face_source source, const font_style& style)
      : library_{std::move(library)}, source_{std::move(source)}, style_{style}, face_{&face_of(source_)} {}

  std::shared_ptr<typesetter> with_size(double size) const {
    font_style resized = style_;
    resized.size = size;
    return std::make_shared<typesetter>(library_, source_, resized);
  }

  double size() const { return style_.size; }
  int ascent() const { return whole_pixels(face_->size->metrics.ascender); }
  int line_height() const {
    return std::max(whole_pixels(face_->size->metrics.height), ascent() - whole_pixels(face_->size->metrics.descender));
  }

  template <class Place>
  text_size lay_out(std::string_view text, Place place) {
    if (cached_bytes_ > most_cached_bytes) {
      glyphs_.clear();
      cached_bytes_ = 0;
    }
    text_size box{0, text.empty() ? 0 : line_height()};
    pixel pen{0, ascent()};
    FT_UInt previous = 0;
    while (!text.empty()) {
      const char32_t character = take_character(text);
      if (character == U'\n') {
        pen = {0, std::min(pen.y + line_height(), farthest)};
        box.height = pen.y - ascent() + line_height();
      } else if (character == U'\t') {
        const int stop = std::max(4 * glyph_of(U' ').advance, 1);
        pen.x += stop - pen.x % stop;
      } else if (character >= U' ') {
        const glyph& next = glyph_of(character);
        pen.x += kerning(std::exchange(previous, next.index), next.index);
        place(placed_glyph{{pen.x + next.ink.x, pen.y + next.ink.y},
                           {next.coverage.data(), next.ink.width, next.ink.height, next.ink.width}});
        pen.x += next.advance;
      }
      if (character < U' ') previous = 0;
      pen.x = std::min(pen.x, farthest);
      box.width = std::max(box.width, pen.x);
    }
    return box;
  }

 private:
  static constexpr std::size_t most_cached_bytes = 32 << 20;
  static constexpr int farthest = 1 << 30;

  struct glyph {
    FT_UInt index = 0;  ///< In the font's own face; 0 if it comes from another.
    int advance = 0;
    rectangle ink;  ///< From the pen on the baseline.
    std::vector<std::uint8_t> coverage;
  };

  FT_FaceRec& face_of(const face_source& source) {
    owned_face& face = faces_[source];
    if (!face) face = library_->open(source, style_.size);
    return *face;
  }

  int kerning(FT_UInt left, FT_UInt right) const {
    FT_Vector shift{};
    if (style_.kerning && left != 0 && right != 0) FT_Get_Kerning(face_, left, right, FT_KERNING_DEFAULT, &shift);
    return whole_pixels(shift.x);
  }

  const glyph& glyph_of(char32_t character) {
    const auto known = glyphs_.find(character);
    return known != glyphs_.end() ? known->second : glyphs_.emplace(character, render(character)).first->second;
  }

  glyph render(char32_t character) {
    glyph made{.index = FT_Get_Char_Index(face_, character)};
    const std::optional<face_source> other = made.index == 0 ? library_->find(character) : std::nullopt;
    FT_FaceRec& face = other ? face_of(*other) : *face_;
    if (FT_Load_Char(&face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) return made;

    const FT_GlyphSlotRec& slot = *face.glyph;
    made.advance = whole_pixels(slot.advance.x);
    made.ink = {slot.bitmap_left, -slot.bitmap_top, static_cast<int>(slot.bitmap.width),
                static_cast<int>(slot.bitmap.rows)};
    made.coverage.resize(made.ink.width * made.ink.height + placed_glyph::padding);
    for (int y = 0; y < made.ink.height; ++y) {
      std::copy_n(slot.bitmap.buffer + y * slot.bitmap.pitch, made.ink.width, &made.coverage[y * made.ink.width]);
    }
    cached_bytes_ += made.coverage.size();
    return made;
  }

  std::shared_ptr<font_library> library_;
  face_source source_;
  font_style style_;
  std::map<face_source, owned_face> faces_;
  FT_Face face_;
  std::unordered_map<char32_t, glyph> glyphs_;
  std::size_t cached_bytes_ = 0;
};

font::font(const std::string& family, const font_style& style) {
  const auto library = std::make_shared<font_library>(family, style);
  const std::optional<face_source> best = library->find();
  if (!best) throw error{"no font is installed: on Debian, install fonts-dejavu-core"};
  typesetter_ = std::make_shared<typesetter>(library, *best, style);
}

font font::from_file(const std::filesystem::path& file, const font_style& style) {
  const auto library = std::make_shared<font_library>("sans-serif", style);
  return font{std::make_shared<typesetter>(library, face_source{file.string()}, style)};
}

font font::with_size(double size) const { return font{typesetter_->with_size(size)}; }
double font::size() const { return typesetter_->size(); }
int font::ascent() const { return typesetter_->ascent(); }
int font::line_height() const { return typesetter_->line_height(); }

text_size font::measure(std::string_view text) const {
  return typesetter_->lay_out(text, [](const placed_glyph&) {});
}

text_size font::lay_out(std::string_view text, std::vector<placed_glyph>& glyphs) const {
  glyphs.clear();
  return typesetter_->lay_out(text, [&](const placed_glyph& next) {
    if (!next.coverage.bounds().empty()) glyphs.push_back(next);
  });
}

}  // namespace l3d
