#pragma once

#include <l3d/raster/draw_list.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace l3d {

/// The pictures of a rasterizer's passes. It remembers what each shadow map was drawn from, so that a map in which
/// nothing has moved is not drawn again, whichever world, view or light asks for it.
class picture_pool {
 public:
  /// A shadow map that was drawn from this very list, or null.
  pass_result find(const pass_settings& settings, const draw_list& list);

  /// A picture to draw on, which nothing else refers to. Given a list, `find` will know the picture by it.
  pass_result take(const pass_settings& settings, const draw_list* list);

  /// Drops the pictures that have not been used for a while.
  void next_frame();

 private:
  struct entry {
    pass_result picture;
    bool is_shadow_map = false, is_known = false;
    draw_list drawn{};
    std::uint64_t frame = 0;
  };

  static bool suits(const entry& candidate, const pass_settings& settings);
  entry& mark_used(std::vector<entry>::iterator used);

  std::vector<entry> entries_;  ///< The last to be used is last.
  std::uint64_t frame_ = 0;
};

}  // namespace l3d
