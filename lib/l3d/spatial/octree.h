#pragma once

#include <l3d/spatial/boxes.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace l3d {

/// Numbered boxes that move, in a cube that is cut into eight again and again where it is crowded.
/// It is a loose octree: a box may stick out of its cell by half of the cell's side, so one that is small goes deep
/// wherever it lies, and one that moves a little stays where it is.
class octree {
 public:
  static constexpr std::size_t crowded = 8;  ///< A cell is cut when it holds more items than this.
  static constexpr int max_depth = 16;

  /// Items may lie outside `space`, but every search looks at all that do.
  explicit octree(const box& space = {});

  /// Adds the item, or moves it. Memory grows with the highest number. An empty box removes it.
  void place(std::size_t item, const box& bounds);
  void remove(std::size_t item);

  std::size_t size() const { return cells_.front().population; }

  /// Calls `visit(item)` for each item whose box `reaches(box)` accepts. That must accept a box if it accepts any part.
  template <class Reaches, class Visit>
  void search(const Reaches& reaches, const Visit& visit) const {
    search_below(cells_.front(), reaches, visit);
  }

  /// The cubes that hold items themselves, for showing the tree.
  std::vector<box> occupied_cells() const;

 private:
  static constexpr std::uint32_t none = ~0U;

  struct cell {
    point center;
    double half_side = 0;
    int depth = 0;
    std::uint32_t parent = none, first_child = none;  ///< The eight children lie side by side.
    std::uint32_t first_item = none;
    std::size_t population = 0;  ///< Here and below.

    box loose_bounds() const { return grown({center, center}, 2 * half_side); }
  };

  /// The items of a cell form a doubly linked list.
  struct entry {
    box bounds;
    std::uint32_t home = none, previous = none, next = none;
  };

  // [search]
  template <class Reaches, class Visit>
  void search_below(const cell& at, const Reaches& reaches, const Visit& visit) const {
    for (std::uint32_t item = at.first_item; item != none; item = entries_[item].next) {
      if (reaches(entries_[item].bounds)) visit(std::size_t{item});
    }
    if (at.first_child == none) return;
    for (std::uint32_t i = 0; i < 8; ++i) {
      const cell& child = cells_[at.first_child + i];
      if (child.population > 0 && reaches(child.loose_bounds())) search_below(child, reaches, visit);
    }
  }
  // [/search]

  std::uint32_t child_for(std::uint32_t parent, const box& bounds) const;
  void sink(std::uint32_t item, std::uint32_t from);
  void cut(std::uint32_t full);
  void link(std::uint32_t item, std::uint32_t home);
  void unlink(std::uint32_t item);

  std::vector<cell> cells_;
  std::vector<entry> entries_;
  std::vector<std::uint32_t> spare_children_;  ///< Sets of eight cells that fell empty.
};

}  // namespace l3d
