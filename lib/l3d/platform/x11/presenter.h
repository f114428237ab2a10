#pragma once

#include <l3d/image/image.h>
#include <l3d/platform/placement.h>

#include <optional>

#include "l3d/platform/x11/frame_buffer.h"
#include "l3d/platform/x11/window.h"

namespace l3d::x11 {

/// Gets a picture into a window with as little copying as the server's format allows.
class presenter {
 public:
  presenter(connection& server, visual& format, const window& target)
      : server_{server}, visual_{format}, window_{target} {}

  /// If the server takes the picture's pixels as they are, moves them to where it can read them.
  void adopt(image& picture);

  /// Returns when the server has read the picture.
  void present(image& picture, const placement& place);

  /// The next `present` paints the margins too.
  void note_exposure() { painted_.reset(); }

 private:
  void paint_margins(const placement& place);

  template <class Pixel>
  void convert_and_put(pixel_view<const Pixel> pixels, const placement& place);

  connection& server_;
  visual& visual_;
  const window& window_;
  std::optional<frame_buffer> adopted_;    ///< Holds the picture itself.
  std::optional<frame_buffer> converted_;  ///< Holds a copy that was converted or magnified.
  std::optional<placement> painted_;
};

}  // namespace l3d::x11
