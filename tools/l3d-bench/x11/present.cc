// Showing a finished 1920×1080 frame, beside the least that an X client could do with pixels already in the server's
// format.

#include <l3d/app/factory_manager.h>
#include <l3d/error.h>
#include <sys/shm.h>

#include <numeric>

#include "tests/support/xvfb.h"
#include "tools/l3d-bench/rows/rows.h"

// Last, because its macros take common words.
#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>

namespace l3d::bench {
namespace {

constexpr int present_width = 1920, present_height = 1080;

// Each side has a server of its own, so that neither window hides the other.
class on_own_server : public contender {
 protected:
  explicit on_own_server(int depth) : server_{depth, {}, present_width, present_height} {}

 private:
  testing::xvfb server_;
};

class our_blit final : public on_own_server {
 public:
  our_blit(int depth, color_mode mode)
      : on_own_server{depth},
        screen_{choose_factories().create_screen({.width = present_width, .height = present_height, .color = mode})} {
    if (screen_info_indexed* const indexed = screen_->picture().indexed_info()) indexed->add_color_cube();
  }

  void prepare(int number) override {
    image& frame = screen_->picture();
    for (int y = 0; y < frame.height(); ++y) {
      if (frame.mode() == color_mode::indexed) {
        std::iota(frame.indexed_pixels().row(y).begin(), frame.indexed_pixels().row(y).end(), number + y);
      } else {
        std::iota(frame.true_pixels().row(y).begin(), frame.true_pixels().row(y).end(), (number + y) * 0x10300U);
      }
    }
  }
  void run(int /*number*/) override { screen_->blit_screen(); }

 private:
  std::unique_ptr<screen> screen_;
};

class bare_blit final : public on_own_server {
 public:
  explicit bare_blit(int depth) : on_own_server{depth} {
    if (display_ == nullptr) throw error{"cannot connect to Xvfb"};
    const int number = DefaultScreen(display_);
    window_ = XCreateSimpleWindow(display_, DefaultRootWindow(display_), 0, 0, present_width, present_height, 0, 0, 0);
    XMapWindow(display_, window_);
    image_ = XShmCreateImage(display_, DefaultVisual(display_, number), depth, ZPixmap, nullptr, &segment_,
                             present_width, present_height);
    segment_.shmid = shmget(IPC_PRIVATE, bytes(), IPC_CREAT | 0600);
    if (segment_.shmid < 0) throw error{"cannot create a shared memory segment"};
    segment_.shmaddr = image_->data = static_cast<char*>(shmat(segment_.shmid, nullptr, 0));
    shmctl(segment_.shmid, IPC_RMID, nullptr);
    XShmAttach(display_, &segment_);
  }
  ~bare_blit() override {
    XFree(image_);
    XCloseDisplay(display_);
    shmdt(segment_.shmaddr);
  }

  void prepare(int number) override {
    std::iota(image_->data, image_->data + bytes(), static_cast<std::uint8_t>(number));
  }
  void run(int /*number*/) override {
    XShmPutImage(display_, window_, DefaultGC(display_, DefaultScreen(display_)), image_, 0, 0, 0, 0, present_width,
                 present_height, False);
    XSync(display_, False);
  }

 private:
  std::size_t bytes() const { return static_cast<std::size_t>(image_->bytes_per_line) * present_height; }

  Display* display_ = XOpenDisplay(nullptr);
  Window window_;
  XImage* image_;
  XShmSegmentInfo segment_{};
};

row present_row(int depth, color_mode mode) {
  const bool is_indexed = mode == color_mode::indexed, is_converted = depth != (is_indexed ? 8 : 24);
  return {.name = (is_indexed ? "indexed-on-" : "true-on-") + std::to_string(depth),
          .ours = enter<our_blit>("l3d", depth, mode),
          .peers = {enter<bare_blit>("XShmPutImage", depth)},
          .target = 1 / (is_converted ? 2 : 1.2)};
}

}  // namespace

void add_present_rows(std::vector<group>& groups, const settings& /*chosen*/) {
  group present{.name = "present"};
  for (const int depth : {24, 30, 16, 15, 8}) present.rows.push_back(present_row(depth, color_mode::true_color));
  for (const int depth : {24, 16, 8}) present.rows.push_back(present_row(depth, color_mode::indexed));
  groups.push_back(present);
}

}  // namespace l3d::bench
