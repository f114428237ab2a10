#pragma once

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <l3d/image/font.h>

#include <memory>
#include <optional>
#include <string>

namespace l3d {

/// Owns an object of a C library, which `Release` frees.
template <class Object, auto Release>
struct c_releaser {
  void operator()(Object* object) const { Release(object); }
};
template <class Object, auto Release>
using c_owner = std::unique_ptr<Object, c_releaser<Object, Release>>;

using owned_face = c_owner<FT_FaceRec, FT_Done_Face>;

/// A file can hold several faces.
struct face_source {
  std::string file;
  int index = 0;
  friend auto operator<=>(const face_source&, const face_source&) = default;
};

/// Finds faces with fontconfig and opens them with FreeType. It must outlive them.
class font_library {
 public:
  font_library(std::string family, const font_style& style);

  /// The installed face that is most like the family, of all or of those that have `character`.
  std::optional<face_source> find(std::optional<char32_t> character = {});

  owned_face open(const face_source& source, double size);

 private:
  void rank_installed_faces();

  std::string family_;
  font_style style_;
  c_owner<FT_LibraryRec_, FT_Done_FreeType> freetype_;
  c_owner<FcConfig, FcConfigDestroy> configuration_;
  c_owner<FcFontSet, FcFontSetDestroy> ranked_;  ///< Null until it is needed.
};

}  // namespace l3d
