#pragma once

#include <l3d/math/pixel.h>

namespace l3d {

/// Where a picture is shown in a window that has another size.
class placement {
 public:
  /// Centred, and magnified by the largest whole number that fits. A picture that does not fit is shrunk until it does.
  placement(const rectangle& picture, const rectangle& window);

  /// At the top left, magnified by `scale`.
  placement(const rectangle& picture, int scale);

  /// The part of the window that the picture covers.
  const rectangle& area() const { return area_; }

  /// Window pixels to a picture pixel.
  double scale() const { return static_cast<double>(area_.width) / picture_.width; }

  /// The picture's pixel that is shown at the window's. In the margins, it lies outside the picture.
  pixel to_picture(pixel in_window) const;

  friend bool operator==(const placement&, const placement&) = default;

 private:
  rectangle picture_, area_;
};

}  // namespace l3d
