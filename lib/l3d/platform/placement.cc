#include <l3d/platform/placement.h>

#include <algorithm>
#include <cmath>

namespace l3d {

placement::placement(const rectangle& picture, const rectangle& window) : picture_{picture} {
  const double fit =
      std::min(static_cast<double>(window.width) / picture.width, static_cast<double>(window.height) / picture.height);
  const double scale = fit >= 1 ? std::floor(fit) : fit;
  const auto scaled = [scale](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
  const int width = scaled(picture.width), height = scaled(picture.height);
  area_ = {(window.width - width) / 2, (window.height - height) / 2, width, height};
}

placement::placement(const rectangle& picture, int scale)
    : picture_{picture}, area_{0, 0, picture.width * scale, picture.height * scale} {}

pixel placement::to_picture(pixel in_window) const {
  const auto along = [](int offset, int shown, int side) {
    return static_cast<int>(std::floor((offset + 0.5) * side / shown));
  };
  return {along(in_window.x - area_.x, area_.width, picture_.width),
          along(in_window.y - area_.y, area_.height, picture_.height)};
}

}  // namespace l3d
