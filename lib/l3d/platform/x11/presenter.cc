#include "l3d/platform/x11/presenter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace l3d::x11 {
namespace {

// The server copies one band of rows while we convert the next.
constexpr int pixels_per_band = 1 << 17;

const void* first_pixel(const image& picture) {
  if (picture.mode() == color_mode::indexed) return picture.indexed_pixels().first;
  return picture.true_pixels().first;
}

// The rows of a picture as a placement shows them.
template <class Pixel>
class scaled_rows {
 public:
  scaled_rows(pixel_view<const Pixel> pixels, const placement& place) : pixels_{pixels}, place_{place} {
    const rectangle& area = place.area();
    if (area.width == pixels.width) return;
    for (int x = 0; x < area.width; ++x) columns_.push_back(place.to_picture({area.x + x, 0}).x);
    scaled_.resize(area.width);
  }

  bool repeats_the_last(int y) const { return y > 0 && source_row(y) == source_row(y - 1); }

  std::span<const Pixel> operator[](int y) {
    const std::span<const Pixel> source = pixels_.row(source_row(y));
    if (columns_.empty()) return source;
    std::ranges::transform(columns_, scaled_.begin(), [source](int x) { return source[x]; });
    return scaled_;
  }

 private:
  int source_row(int y) const {
    return place_.area().height == pixels_.height ? y : place_.to_picture({0, place_.area().y + y}).y;
  }

  pixel_view<const Pixel> pixels_;
  placement place_;
  std::vector<int> columns_;
  std::vector<Pixel> scaled_;
};

}  // namespace

void presenter::adopt(image& picture) {
  if (!visual_.matches(picture.mode()) || (adopted_ && adopted_->memory().get() == first_pixel(picture))) return;
  adopted_.emplace(server_, visual_, picture.width(), picture.height());
  picture.move_to(adopted_->memory(), adopted_->bytes_per_row());
}

void presenter::present(image& picture, const placement& place) {
  picture.flush();  // Drawing that was deferred may yet add to the palette.
  adopt(picture);
  visual_.follow(picture);
  if (std::exchange(painted_, place) != place) paint_margins(place);

  const rectangle& area = place.area();
  if (visual_.matches(picture.mode()) && area.width == picture.width() && area.height == picture.height()) {
    do adopted_->put(window_.id(), {area.x, area.y}, 0, area.height);
    while (!adopted_->finish());
    return;
  }

  if (!converted_ || converted_->width() != area.width || converted_->height() != area.height) {
    converted_.emplace(server_, visual_, area.width, area.height);
  }
  if (picture.mode() == color_mode::indexed) {
    convert_and_put(std::as_const(picture).indexed_pixels(), place);
  } else {
    convert_and_put(std::as_const(picture).true_pixels(), place);
  }
  while (!converted_->finish()) converted_->put(window_.id(), {area.x, area.y}, 0, area.height);
}

// Pixel value 0 is black, unless the app changes entry 0 of a real palette.
void presenter::paint_margins(const placement& place) {
  const rectangle &area = place.area(), whole = window_.bounds();
  const int right = area.x + area.width, bottom = area.y + area.height;
  const std::array<rectangle, 4> margins{{{0, 0, whole.width, area.y},
                                          {0, bottom, whole.width, whole.height - bottom},
                                          {0, area.y, area.x, area.height},
                                          {right, area.y, whole.width - right, area.height}}};
  Display* const display = server_.display();
  GC context = DefaultGC(display, server_.screen_number());
  XSetForeground(display, context, 0);
  for (const rectangle& margin : margins) {
    if (!margin.empty())
      XFillRectangle(display, window_.id(), context, margin.x, margin.y, margin.width, margin.height);
  }
}

template <class Pixel>
void presenter::convert_and_put(pixel_view<const Pixel> pixels, const placement& place) {
  const rectangle& area = place.area();
  scaled_rows<Pixel> rows{pixels, place};
  const int band = std::max(1, pixels_per_band / area.width);
  for (int top = 0; top < area.height; top += band) {
    const int bottom = std::min(top + band, area.height);
    for (int y = top; y < bottom; ++y) {
      if (rows.repeats_the_last(y)) {
        std::memcpy(converted_->row(y), converted_->row(y - 1), converted_->bytes_per_row());
      } else {
        visual_.convert(rows[y], converted_->row(y));
      }
    }
    converted_->put(window_.id(), {area.x, area.y}, top, bottom - top);
    XFlush(server_.display());
  }
}

}  // namespace l3d::x11
