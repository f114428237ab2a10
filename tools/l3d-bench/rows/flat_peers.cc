#include <agg_pixfmt_rgba.h>
#include <agg_renderer_base.h>
#include <agg_renderer_primitives.h>
#include <cairo.h>

#include <memory>
#include <numbers>

#include "tools/l3d-bench/rows/flat_work.h"

namespace l3d::bench {
namespace {

unsigned char* bytes_of(image& picture) { return reinterpret_cast<unsigned char*>(picture.true_pixels().first); }
int bytes_per_row(image& picture) { return static_cast<int>(picture.true_pixels().stride * 4); }

class cairo_flat final : public flat_contender {
 public:
  cairo_flat(flat_job job, int size, std::uint32_t seed) : flat_contender{job, size, seed} {
    // Cairo wants colours multiplied by their alpha.
    for (int y = 0; y < work_.sprite.height(); ++y) {
      for (std::uint32_t& argb : work_.sprite.true_pixels().row(y)) {
        const color straight = color::unpack(argb);
        argb = to_color(rgb{straight} * (straight.a / 255.0), straight.a / 255.0).packed();
      }
    }
    cairo_set_line_width(cairo_, flat_work::stroke_width);
    cairo_select_font_face(cairo_, flat_work::typeface, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo_, size);
    cairo_font_options_t* const options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(cairo_, options);
    cairo_font_options_destroy(options);
  }

  ~cairo_flat() override { cairo_destroy(cairo_); }

  void run(int /*number*/) override {
    cairo_surface_mark_dirty(target_.get());
    for (const flat_item& item : work_.items) draw(item);
    cairo_surface_flush(target_.get());
  }

  std::string version() const override { return std::string{"Cairo "} + cairo_version_string(); }

 private:
  using surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

  static surface surface_of(image& picture) {
    return {cairo_image_surface_create_for_data(bytes_of(picture), CAIRO_FORMAT_ARGB32, picture.width(),
                                                picture.height(), bytes_per_row(picture)),
            cairo_surface_destroy};
  }

  void draw(const flat_item& item) {
    if (work_.job >= flat_job::blits) return blit(pixel_at(item.corner));
    const auto [r, g, b, a] = item.paint;
    cairo_set_source_rgba(cairo_, r / 255.0, g / 255.0, b / 255.0, a / 255.0);
    if (work_.job == flat_job::text) {
      cairo_move_to(cairo_, pixel_at(item.corner).x, pixel_at(item.corner).y);
      return cairo_show_text(cairo_, flat_work::words);
    }
    const double size = work_.size, radius = size / 2;
    if (work_.job == flat_job::discs) {
      cairo_arc(cairo_, item.corner.x + radius, item.corner.y + radius, radius, 0, 2 * std::numbers::pi);
    } else if (work_.job == flat_job::rectangles) {
      cairo_rectangle(cairo_, item.corner.x, item.corner.y, size, size);
    } else {
      for (const point_2d& p : item.points) cairo_line_to(cairo_, p.x, p.y);
    }
    (work_.job == flat_job::strokes ? cairo_stroke : cairo_fill)(cairo_);
  }

  void blit(pixel corner) {
    const double shrink = 1.0 * work_.sprite.width() / work_.size;
    const cairo_matrix_t to_sprite{shrink, 0, 0, shrink, -corner.x * shrink, -corner.y * shrink};
    cairo_set_source_surface(cairo_, sprite_.get(), 0, 0);
    cairo_pattern_t* const source = cairo_get_source(cairo_);
    cairo_pattern_set_matrix(source, &to_sprite);
    cairo_pattern_set_filter(source, CAIRO_FILTER_BILINEAR);
    if (work_.job != flat_job::blits) cairo_pattern_set_extend(source, CAIRO_EXTEND_PAD);
    cairo_rectangle(cairo_, corner.x, corner.y, work_.size, work_.size);
    cairo_fill(cairo_);
  }

  surface target_ = surface_of(picture_), sprite_ = surface_of(work_.sprite);
  cairo_t* cairo_ = cairo_create(target_.get());
};

class agg_flat final : public flat_contender {
 public:
  using flat_contender::flat_contender;

  void run(int /*number*/) override {
    agg::rendering_buffer rows(bytes_of(picture_), picture_.width(), picture_.height(), bytes_per_row(picture_));
    agg::pixfmt_bgra32 format{rows};
    agg::renderer_base base{format};
    agg::renderer_primitives primitives{base};
    const int radius = work_.size / 2;
    for (const flat_item& item : work_.items) {
      primitives.line_color(agg::rgba8(item.paint.r, item.paint.g, item.paint.b, item.paint.a));
      if (work_.job == flat_job::circles) {
        const pixel center = pixel_at(item.corner + vector_2d(work_.size, work_.size) / 2);
        primitives.ellipse(center.x, center.y, radius, radius);
      } else {
        // In 256ths of a pixel, from centre to centre.
        const pixel from = pixel_at(item.points[0]), to = pixel_at(item.points[1]);
        primitives.line(from.x * 256 + 128, from.y * 256 + 128, to.x * 256 + 128, to.y * 256 + 128, true);
      }
    }
  }
};

}  // namespace

entrant enter_cairo(flat_job job, int size, std::uint32_t seed) { return enter<cairo_flat>("Cairo", job, size, seed); }
entrant enter_agg(flat_job job, int size, std::uint32_t seed) { return enter<agg_flat>("AGG", job, size, seed); }

}  // namespace l3d::bench
