#include <l3d/raster/rasterizer_2d.h>

#include <algorithm>
#include <random>
#include <string>

#include "tools/l3d-bench/rows/flat_work.h"
#include "tools/l3d-bench/rows/rows.h"

namespace l3d::bench {
namespace {

image make_sprite(int size) {
  image sprite{size, size};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const double inward = 1 - distance(pixel{x, y}.center(), point_2d(size / 2.0, size / 2.0)) * 2 / size;
      sprite.true_pixels()[{x, y}] = to_color({1.0 * x / size, 1.0 * y / size, 0.5}, 0.2 + inward * 1.5).packed();
    }
  }
  return sprite;
}

class l3d_flat final : public flat_contender {
 public:
  l3d_flat(flat_job job, int size, std::uint32_t seed) : flat_contender{job, size, seed} {
    // Cairo's own text calls do not kern.
    if (job == flat_job::text) rasterizer_.set_font(font{flat_work::typeface, {.size = 1.0 * size, .kerning = false}});
  }

  void run(int /*number*/) override {
    for (const flat_item& item : work_.items) draw(item);
  }

 private:
  void draw(const flat_item& item) {
    const int size = work_.size;
    const vector_2d diagonal(size, size);
    const pixel corner = pixel_at(item.corner);
    switch (work_.job) {
      case flat_job::polygons:
      case flat_job::stars:
        return rasterizer_.fill_polygon(item.points, item.paint);
      case flat_job::discs:
        return rasterizer_.fill_disc(item.corner + diagonal / 2, size / 2.0, item.paint);
      case flat_job::strokes:
        return rasterizer_.stroke_polyline(item.points, item.paint, {.width = flat_work::stroke_width});
      case flat_job::rectangles:
        return rasterizer_.fill_box({item.corner, item.corner + diagonal}, item.paint);
      case flat_job::lines:
      case flat_job::faint_lines:
        return rasterizer_.draw_line(pixel_at(item.points[0]), pixel_at(item.points[1]), item.paint);
      case flat_job::circles:
        return rasterizer_.draw_circle(pixel_at(item.corner + diagonal / 2), size / 2, item.paint);
      case flat_job::text:
        return rasterizer_.draw_text({corner.x, corner.y - rasterizer_.font().ascent()}, flat_work::words, item.paint);
      case flat_job::blits:
        return rasterizer_.draw_image(work_.sprite, corner);
      case flat_job::enlarged_blits:
      case flat_job::shrunk_blits:
        return rasterizer_.draw_scaled_image(work_.sprite, {corner.x, corner.y, size, size});
    }
  }

  rasterizer_2d rasterizer_{picture_};
};

}  // namespace

flat_work::flat_work(flat_job job, int size, std::uint32_t seed)
    : job{job},
      size{size},
      sprite{make_sprite(job == flat_job::enlarged_blits ? size * 2 / 3
                         : job == flat_job::shrunk_blits ? size * 3 / 2
                                                         : size)} {
  std::mt19937 random{seed};
  const auto up_to = [&](double most) { return std::uniform_real_distribution{0.0, most}(random); };
  const bool one_pixel = is_one_pixel_wide(job), opaque = one_pixel && job != flat_job::faint_lines;
  items.resize((one_pixel ? 200'000 : job == flat_job::text ? 8'000 : 50'000) / size);
  for (flat_item& item : items) {
    item.corner = {up_to(1919 - size), up_to(1079 - size)};
    item.paint = to_color({up_to(1), up_to(1), up_to(1)}, opaque ? 1 : 0.25 + up_to(0.5));
    for (int i = 0; i < (one_pixel ? 2 : 10); ++i) {
      const vector_2d ray = vector_2d{cos(36_deg * i), sin(36_deg * i)} * (0.15 + up_to(0.35));
      const vector_2d place = job == flat_job::stars ? ray + vector_2d{0.5, 0.5} : vector_2d{up_to(1), up_to(1)};
      item.points.push_back(item.corner + place * size);
    }
  }
}

void flat_contender::prepare(int /*number*/) {
  for (int y = 0; y < picture_.height(); ++y)
    std::ranges::fill(picture_.true_pixels().row(y), flat_work::background.packed());
}

void add_flat_rows(std::vector<group>& groups, const settings& chosen) {
  const auto add = [&](const std::string& name, flat_job job, std::initializer_list<int> sizes, double target) {
    const auto peer = is_one_pixel_wide(job) ? enter_agg : enter_cairo;
    for (const int size : sizes) {
      groups.back().rows.push_back({.name = name + "-" + std::to_string(size),
                                    .ours = enter<l3d_flat>("l3d", job, size, chosen.seed),
                                    .peers = {peer(job, size, chosen.seed)},
                                    .target = target,
                                    .least_psnr = 45});
      // AGG rounds its lines in another way.
      if (is_one_pixel_wide(job))
        groups.back().rows.back().truth = [=, seed = chosen.seed] { return one_pixel_truth({job, size, seed}); };
    }
  };
  const auto add_shapes = [&](std::initializer_list<int> sizes) {
    add("polygons", flat_job::polygons, sizes, 3);
    add("discs", flat_job::discs, sizes, 3);
    add("strokes", flat_job::strokes, sizes, 3);
    add("rectangles", flat_job::rectangles, sizes, 3);
  };

  groups.push_back({.name = "shapes", .mean_target = 13});
  add_shapes({16, 256});

  groups.push_back({.name = "other-shapes"});
  add_shapes({6, 60, 700});
  add("stars", flat_job::stars, {24, 400}, 3);

  groups.push_back({.name = "one-pixel"});
  add("lines", flat_job::lines, {16, 256}, 1);
  add("translucent-lines", flat_job::faint_lines, {16, 256}, 1);
  add("circles", flat_job::circles, {16, 256}, 1);

  groups.push_back({.name = "text-and-blits"});
  add("text", flat_job::text, {14, 48}, 1);
  add("blits", flat_job::blits, {16, 256}, 1);
  add("enlarged-blits", flat_job::enlarged_blits, {16, 256}, 1);
  add("shrunk-blits", flat_job::shrunk_blits, {16, 256}, 1);
}

}  // namespace l3d::bench
