#include "l3d/platform/x11/x11_screen.h"

#include <l3d/error.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

#include "l3d/platform/x11/x11.h"

namespace l3d::x11 {
namespace {

int choose_scale(const screen_settings& settings, const connection& server) {
  const int largest = image::max_side / std::max(settings.width, settings.height);
  if (!settings.scale) {
    constexpr double usual_dpi = 96;
    const char* const dpi = XGetDefault(server.display(), "Xft", "dpi");
    return dpi == nullptr ? 1 : std::clamp<long>(std::lround(std::strtod(dpi, nullptr) / usual_dpi), 1, largest);
  }
  if (*settings.scale < 1 || *settings.scale > largest) {
    throw error{"a scale of " + std::to_string(*settings.scale) +
                " is not possible: for this picture it must be from 1 to " + std::to_string(largest)};
  }
  return *settings.scale;
}

}  // namespace

std::unique_ptr<screen> make_screen(const screen_settings& settings) {
  auto server = std::make_unique<connection>();
  visual format{*server};
  return std::make_unique<x11_screen>(settings, std::move(server), std::move(format));
}

x11_screen::x11_screen(const screen_settings& settings, std::unique_ptr<connection> server, visual format)
    : screen{settings, format.has_palette() ? color_mode::indexed : color_mode::true_color},
      server_{std::move(server)},
      visual_{std::move(format)},
      scale_{choose_scale(settings, *server_)},
      window_{*server_,           visual_, settings.title, settings.width * scale_, settings.height * scale_,
              settings.fullscreen},
      presenter_{*server_, visual_, window_},
      keyboard_{*server_},
      pointer_{*server_, window_} {
  server_->finish();
  presenter_.adopt(picture());
}

void x11_screen::refresh_palette() {
  if (picture().mode() != color_mode::indexed) return;
  if (visual_.has_palette()) {
    visual_.follow(picture());
    server_->finish();
  } else {
    blit_screen();
  }
}

void x11_screen::resize_picture(int width, int height) {
  screen::resize_picture(width, height);
  presenter_.adopt(picture());
}

bool x11_screen::has_events() {
  pointer_.keep_captured(wants_capture_ && keyboard_.has_focus());
  const bool waiting = XPending(server_->display()) > 0;
  server_->check();
  return waiting;
}

std::vector<event> x11_screen::take_events() {
  std::vector<event> events;
  const rectangle old_bounds = window_.bounds();
  bool is_exposed = false;
  while (has_events()) {
    XEvent happened;
    XNextEvent(server_->display(), &happened);
    if (window_.is_close_request(happened)) events.emplace_back(close_request{});
    is_exposed = is_exposed || happened.type == Expose || happened.type == DestroyNotify;  // The blit reports that.
    window_.observe(happened);
    keyboard_.translate(happened, events);
    pointer_.translate(happened, place(), events);
  }

  // However many sizes the window went through, only the last one matters.
  const bool is_resized = window_.bounds() != old_bounds;
  if (is_resized || is_exposed) presenter_.note_exposure();
  if (is_resized && is_resizable()) {
    events.emplace_back(size_for_window());
  } else if (is_resized || is_exposed) {
    blit_screen();
  }
  return events;
}

placement x11_screen::place() const {
  return is_resizable() ? placement{picture().bounds(), scale_} : placement{picture().bounds(), window_.bounds()};
}

// Rounded up, so that the picture covers the window.
size_change x11_screen::size_for_window() const {
  const auto side = [this](int length) { return std::min((length + scale_ - 1) / scale_, image::max_side); };
  return {side(window_.bounds().width), side(window_.bounds().height)};
}

}  // namespace l3d::x11
