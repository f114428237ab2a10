// Draws model and scene files to pictures, with no display.

#include <l3d/app/factory_registry.h>
#include <l3d/app/run.h>
#include <l3d/image/image_file.h>
#include <l3d/image/video_file.h>
#include <l3d/printable.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <ranges>

#include "tools/l3d-render/outputs.h"
#include "tools/l3d-render/progress_bar.h"
#include "tools/l3d-render/reports.h"
#include "tools/l3d-render/sequence.h"

namespace l3d::render {
namespace {

void warn(const std::string& message) { std::cerr << "l3d-render: warning: " << printable(message) << '\n'; }

class renderer {
 public:
  renderer(const request& asked, output_names& names)
      : asked_{asked},
        names_{names},
        picture_{asked.size.width, asked.size.height},
        rasterizer_{picture_, factory_registry{}.find_rasterizer(asked.rasterizer)->create_3d(asked.threads)} {
    rasterizer_.set_samples(asked.samples);
    names_.protect({asked.view.environment});
  }

  /// Must be given the request's files in turn.
  void process(const std::string& file) {
    ++files_begun_;
    model loaded = read(file);
    for (const std::string& warning : loaded.warnings) warn(warning);
    if (asked_.info) std::cout << info_report(file, loaded) << '\n' << std::flush;
    if (!asked_.wants_pictures() && !asked_.benchmark) return;

    try {
      world scene;
      stage shown{scene, std::move(loaded), asked_.view, picture_.bounds().aspect()};
      if (shown.bounds().empty()) throw error{"there is nothing to draw"};
      if (asked_.turntable) make_room_to_turn(shown);
      draw_first_view(file, shown);
      if (asked_.wants_pictures()) write_frames(file, shown);
      if (asked_.benchmark) std::cout << benchmark_report(file, asked_, time_frames(shown)) << '\n' << std::flush;
    } catch (const error& failure) {
      throw error{file + ": " + failure.what()};
    } catch (const std::bad_alloc&) {
      throw error{file + ": there is not enough memory to draw it"};
    }
  }

 private:
  model read(const std::string& file) try {
    model loaded = load(file, asked_.loading);
    names_.protect(loaded.files);
    return loaded;
  } catch (const load_error& failure) {
    names_.protect(failure.files);
    names_.protect_surroundings(file);
    throw;
  }

  /// A model that was framed as it stands might swing out of the picture.
  void make_room_to_turn(stage& shown) const {
    if (shown.is_framed() && !asked_.view.target) shown.frame_for_turning(picture_.bounds().aspect());
  }

  /// No surface, and no colour but the background's.
  bool is_blank(stage& shown) {
    for (int y = 0; y < picture_.height(); ++y) {
      for (int x = 0; x < picture_.width(); ++x) {
        if (rasterizer_.depth_at({x, y}) < 1) return false;
      }
    }
    const bool has_scenery = asked_.view.backdrop || asked_.view.ground;
    if (has_scenery) shown.draw_model_alone(rasterizer_);
    const auto is_bare = [&](int y) {
      return std::ranges::count(picture_.true_pixels().row(y), shown.background().packed()) == picture_.width();
    };
    const bool blank = std::ranges::all_of(std::views::iota(0, picture_.height()), is_bare);
    if (has_scenery) shown.draw(rasterizer_);
    return blank;
  }

  /// Samples smooth only the edges of triangles. Highlights, normal maps and cut-outs need shading at several places.
  bool needs_finer_picture(stage& shown) const {
    constexpr int most_pixels = 1 << 22;
    const draw_options& options = shown.world().options();
    return asked_.samples > 1 && options.environment && !options.style &&
           picture_.width() * picture_.height() <= most_pixels &&
           2 * std::max(picture_.width(), picture_.height()) <= image::max_side;
  }

  image finer_picture(stage& shown) const {
    image large{2 * picture_.width(), 2 * picture_.height()};
    rasterizer_3d fine{large, factory_registry{}.find_rasterizer(asked_.rasterizer)->create_3d(asked_.threads)};
    fine.set_samples(asked_.samples);
    shown.draw(fine);
    fine.flush();
    return texture{large}.levels()[1];
  }

  /// The ground would stretch the range of depths.
  void write_depth(stage& shown, const std::filesystem::path& file) {
    if (asked_.view.ground) shown.draw_model_alone(rasterizer_);
    save_depth(rasterizer_, shown.camera(), file);
    if (asked_.view.ground) shown.draw(rasterizer_);
  }

  /// A view that the user chose stands, whatever it shows. Any other must show something.
  void draw_first_view(const std::string& file, stage& shown) {
    shown.draw(rasterizer_);
    if (!is_blank(shown) || asked_.wants_whole_clip()) return;  // A clip may begin with nothing.
    const view_settings& view = asked_.view;
    const bool is_chosen =
        view.eye || view.target || view.side || view.near || view.far || !view.camera.empty() || view.time;
    if (is_chosen) return warn(file + ": nothing is in view");

    shown.world().options().cull = culling::none;
    shown.frame(picture_.bounds().aspect(), viewpoint::iso);
    shown.draw(rasterizer_);
    if (!is_blank(shown)) return warn(file + ": nothing was in view, so it is framed and drawn from both sides");

    shown.world().options().style = surface_style::wireframe;
    shown.draw(rasterizer_);
    if (is_blank(shown)) throw error{"nothing in it is visible"};
    warn(file + ": its faces cover no pixel, so their edges are drawn");
  }

  /// The picture or the video comes last, so that it stays as it was if anything fails.
  void write_frames(const std::string& file, stage& shown) {
    const auto claim = [&](const std::string& pattern, std::optional<int> frame) {
      return pattern.empty() ? "" : names_.claim(pattern, file, frame, files_begun_ < asked_.files.size());
    };
    sequence frames{asked_, shown, asked_.turntable};
    std::optional<video_writer> video;
    if (is_video_name(asked_.output)) video.emplace(claim(asked_.output, {}), asked_.frame_rate());

    const frame_range range = asked_.frames.value_or(frame_range{1, frames.length().value_or(1)});
    const progress_bar progress{range.count()};
    for (int frame = range.first; frame <= range.last; ++frame) {
      if (frame > 1) {
        frames.go_to(frame);
        shown.draw(rasterizer_);
      }
      const std::optional<int> number = frames.length() ? std::optional{frame} : std::nullopt;
      const std::filesystem::path picture_file = video ? "" : claim(asked_.output, number);
      const std::filesystem::path depth_file = claim(asked_.depth_output, number);
      if (!depth_file.empty()) write_depth(shown, depth_file);
      const auto write = [&](const image& drawn) { video ? video->add(drawn) : save_image(drawn, picture_file); };
      if (!asked_.output.empty()) needs_finer_picture(shown) ? write(finer_picture(shown)) : write(picture_);
      progress.show(frame - range.first + 1);
    }
    if (video) video->finish();
  }

  std::vector<double> time_frames(stage& shown) {
    sequence frames{asked_, shown, asked_.benchmark};
    std::vector<double> milliseconds;
    for (int frame = 1; frame <= *asked_.benchmark; ++frame) {
      const auto before = std::chrono::steady_clock::now();
      frames.go_to(frame);
      shown.draw(rasterizer_);
      rasterizer_.flush();
      milliseconds.push_back(seconds{std::chrono::steady_clock::now() - before}.count() * 1000);
    }
    return milliseconds;
  }

  const request& asked_;
  output_names& names_;
  image picture_;
  rasterizer_3d rasterizer_;
  std::size_t files_begun_ = 0;
};

}  // namespace
}  // namespace l3d::render

int main(int argc, char** argv) try {
  const l3d::render::request asked = l3d::render::parse_request(argc, argv);
  l3d::render::output_names names;
  l3d::render::renderer renderer{asked, names};
  int status = 0;
  const auto attempt = [&](auto step) {
    try {
      step();
    } catch (...) {
      status = l3d::report_exception(argv[0]);
    }
  };
  for (const std::string& file : asked.files) attempt([&] { renderer.process(file); });
  while (names.has_stand_ins()) attempt([&] { names.settle_next(); });
  if (!std::cout) throw l3d::error{"cannot write to standard output"};
  return status;
} catch (...) {
  return l3d::report_exception(argv[0]);
}
