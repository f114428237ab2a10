#include "l3d/platform/x11/frame_buffer.h"
#include <l3d/image/memory/cache_lines.h>

#include <sys/shm.h>

#include <cstdint>
#include <cstring>
#include <new>

namespace l3d::x11 {
namespace {

// Rows start on cache lines, as an image's do. The server knows of no padding but 32 bits, so the image is made wider.
XImage* create_image(Display* display, const visual& format, int width, int height) {
  const int step = format.bytes_per_pixel() == 4 ? cache_line / 4 : cache_line;
  XImage* const created = XCreateImage(display, format.id(), format.depth(), ZPixmap, 0, nullptr,
                                       (width + step - 1) / step * step, height, BitmapPad(display), 0);
  if (created == nullptr) throw std::bad_alloc{};
  return created;
}

}  // namespace

frame_buffer::frame_buffer(connection& server, const visual& format, int width, int height)
    : server_{server}, width_{width}, image_{create_image(server.display(), format, width, height)} {
  if (!share()) {
    memory_ = allocate_cache_lines(bytes_per_row() * height);
    std::memset(memory_.get(), 0, bytes_per_row() * height);
  }
  image_->data = static_cast<char*>(memory_.get());
}

frame_buffer::~frame_buffer() { stop_sharing(); }

void frame_buffer::put(Window target, pixel origin, int first_row, int rows) {
  Display* const display = server_.display();
  GC context = DefaultGC(display, server_.screen_number());
  const int top = origin.y + first_row;
  if (is_shared_) {
    XShmPutImage(display, target, context, image_.get(), 0, first_row, origin.x, top, width_, rows, False);
  } else {
    XPutImage(display, target, context, image_.get(), 0, first_row, origin.x, top, width_, rows);
  }
}

// A round trip rather than a completion event, which would never come for a put that failed.
bool frame_buffer::finish() {
  if (!is_shared_) {
    server_.finish();
    return true;
  }
  if (server_.try_finish()) return true;
  stop_sharing();
  return false;
}

bool frame_buffer::share() {
  if (XShmQueryExtension(server_.display()) == False) return false;
  segment_.shmid = shmget(IPC_PRIVATE, bytes_per_row() * height(), IPC_CREAT | 0600);
  if (segment_.shmid < 0) return false;
  void* const address = shmat(segment_.shmid, nullptr, 0);
  shmctl(segment_.shmid, IPC_RMID, nullptr);  // It now lasts only while attached, however this process ends.
  if (reinterpret_cast<std::intptr_t>(address) == -1) return false;
  memory_ = {address, shmdt};

  segment_.shmaddr = static_cast<char*>(address);
  segment_.readOnly = True;
  image_->obdata = reinterpret_cast<XPointer>(&segment_);
  XShmAttach(server_.display(), &segment_);
  is_shared_ = server_.try_finish();

  // A server outside our container can succeed with a segment of its own that happens to have the same number.
  shmid_ds status{};
  if (shmctl(segment_.shmid, IPC_STAT, &status) != 0 || status.shm_nattch < 2) stop_sharing();
  return is_shared_;
}

void frame_buffer::stop_sharing() {
  if (is_shared_) XShmDetach(server_.display(), &segment_);
  is_shared_ = false;
}

}  // namespace l3d::x11
