#pragma once

#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>
#include <l3d/math/pixel.h>

#include <cstddef>
#include <memory>

#include "l3d/platform/x11/connection.h"
#include "l3d/platform/x11/visual.h"

namespace l3d::x11 {

/// Pixels in the server's format. If the server can share our memory it reads them in place; if not, they are sent.
class frame_buffer {
 public:
  frame_buffer(connection& server, const visual& format, int width, int height);
  frame_buffer(const frame_buffer&) = delete;
  frame_buffer& operator=(const frame_buffer&) = delete;
  ~frame_buffer();

  int width() const { return width_; }
  int height() const { return image_->height; }
  std::size_t bytes_per_row() const { return image_->bytes_per_line; }
  const std::shared_ptr<void>& memory() const { return memory_; }
  void* row(int y) const { return image_->data + y * bytes_per_row(); }

  /// Starts copying some rows to a window, in which the buffer's top left is at `origin`. They must be left alone
  /// until `finish`.
  void put(Window target, pixel origin, int first_row, int rows);

  /// Waits until the server has read all that was put. If it refused to read shared memory, this stops sharing and
  /// returns false, and the rows must be put again.
  bool finish();

 private:
  bool share();
  void stop_sharing();

  connection& server_;
  int width_;
  xlib_ptr<XImage> image_;
  std::shared_ptr<void> memory_;
  XShmSegmentInfo segment_{};
  bool is_shared_ = false;
};

}  // namespace l3d::x11
