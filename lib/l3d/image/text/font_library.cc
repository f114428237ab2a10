#include <l3d/error.h>
#include <l3d/image/text/font_library.h>

#include <cmath>
#include <span>
#include <utility>

namespace l3d {

font_library::font_library(std::string family, const font_style& style) : family_{std::move(family)}, style_{style} {
  FT_Library started = nullptr;
  if (FT_Init_FreeType(&started) != 0) throw error{"FreeType cannot start"};
  freetype_.reset(started);
}

std::optional<face_source> font_library::find(std::optional<char32_t> character) {
  if (!ranked_) rank_installed_faces();
  for (const FcPattern* face : std::span(ranked_->fonts, ranked_->nfont)) {
    FcBool has_outlines = FcFalse;
    FcCharSet* characters = nullptr;
    FcChar8* file = nullptr;
    int index = 0;
    FcPatternGetBool(face, FC_OUTLINE, 0, &has_outlines);
    FcPatternGetCharSet(face, FC_CHARSET, 0, &characters);
    FcPatternGetString(face, FC_FILE, 0, &file);
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    if (has_outlines && file != nullptr && (!character || FcCharSetHasChar(characters, *character))) {
      return face_source{reinterpret_cast<const char*>(file), index};
    }
  }
  return std::nullopt;
}

owned_face font_library::open(const face_source& source, double size) {
  if (!(size >= 1 && size <= font::max_size)) throw error{"a font's size must be from 1 to 1024 pixels"};
  FT_Face opened = nullptr;
  const FT_Error failure = FT_New_Face(freetype_.get(), source.file.c_str(), source.index, &opened);
  if (failure == FT_Err_Cannot_Open_Resource) throw error{source.file + ": the file cannot be opened"};
  if (failure != 0) throw error{source.file + ": this is not a font, or it is damaged"};
  owned_face face{opened};
  if (!FT_IS_SCALABLE(opened) || FT_Set_Char_Size(opened, 0, std::lround(size * 64), 72, 72) != 0) {
    throw error{source.file + ": the font is not scalable"};
  }
  return face;
}

void font_library::rank_installed_faces() {
  configuration_.reset(FcInitLoadConfigAndFonts());
  if (!configuration_) throw error{"fontconfig cannot load its configuration"};
  const c_owner<FcPattern, FcPatternDestroy> wanted{FcPatternCreate()};
  FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family_.c_str()));
  FcPatternAddInteger(wanted.get(), FC_WEIGHT, style_.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  FcPatternAddInteger(wanted.get(), FC_SLANT, style_.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcConfigSubstitute(configuration_.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  FcFontSet* const sorted = FcFontSort(configuration_.get(), wanted.get(), FcFalse, nullptr, &result);
  ranked_.reset(sorted != nullptr ? sorted : FcFontSetCreate());
}

}  // namespace l3d
