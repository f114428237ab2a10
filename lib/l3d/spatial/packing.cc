#include <l3d/spatial/atlas.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace l3d {

// [pack]
rectangle pack(std::span<rectangle> pieces) {
  std::vector<rectangle*> tallest_first;
  double area = 0;
  int width = 1;
  for (rectangle& piece : pieces) {
    tallest_first.push_back(&piece);
    area += static_cast<double>(piece.width) * piece.height;
    width = std::max(width, piece.width);
  }
  std::ranges::stable_sort(tallest_first, std::greater{}, &rectangle::height);
  width = std::max(width, static_cast<int>(std::sqrt(1.15 * area)));

  rectangle shelf{};
  for (rectangle* piece : tallest_first) {
    if (shelf.width + piece->width > width) shelf = {0, shelf.y + shelf.height, 0, 0};
    piece->x = shelf.width;
    piece->y = shelf.y;
    shelf.width += piece->width;
    shelf.height = std::max(shelf.height, piece->height);
  }
  return {0, 0, width, std::max(shelf.y + shelf.height, 1)};
}
// [/pack]

}  // namespace l3d
