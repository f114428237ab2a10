#include <l3d/error.h>
#include <l3d/raster/common/draw_recorder.h>
#include <l3d/raster/rasterizer_3d.h>

#include <algorithm>
#include <string>
#include <utility>

namespace l3d {
namespace {

// A list this long is drawn at once, so that memory does not grow with the scene.
constexpr std::size_t most_recorded_calls = 1 << 16;

}  // namespace

rasterizer_3d::rasterizer_3d(image& target, std::unique_ptr<rasterizer_3d_imp> imp)
    : target_{target}, imp_{std::move(imp)}, recorder_{std::make_unique<draw_recorder>()} {}

rasterizer_3d::~rasterizer_3d() {
  try {
    target_.flush();
  } catch (...) {  // NOLINT(bugprone-empty-catch): nobody is left to tell; call flush() first to hear of it.
  }
}

void rasterizer_3d::clear(color background) {
  collect();
  target_.defer(*this);
  forget_draws();
  recorder_->list.clear_color = background;
  recorder_->list.clear_depth = true;
}

void rasterizer_3d::clear_depth() {
  collect();
  if (!recorder_->list.calls.empty()) flush();
  recorder_->list.clear_depth = true;
}

void rasterizer_3d::set_view(const matrix& view) { changed_state().view = view; }
void rasterizer_3d::set_projection(const matrix& projection) { changed_state().projection = projection; }
void rasterizer_3d::set_front_face(winding front) { changed_state().front = front; }
void rasterizer_3d::set_fog(std::optional<fog> haze) { changed_state().fog = haze; }

void rasterizer_3d::set_lights(std::initializer_list<light> lights) { set_lights(std::span{lights}); }

void rasterizer_3d::set_lights(std::span<const light> lights) {
  changed_state().lights.assign(lights.begin(), lights.end());
}

void rasterizer_3d::set_viewport(std::optional<rectangle> area) {
  constexpr int reach = image::max_side;
  if (area && (std::min(area->x, area->y) < -reach || std::max(area->right(), area->bottom()) > reach)) {
    throw error{"a viewport must lie within " + std::to_string(reach) + " pixels of the origin"};
  }
  collect();
  viewport_ = area;
}

void rasterizer_3d::set_samples(int samples) {
  if (samples != 1 && samples != 4) throw error{"samples must be 1 or 4, not " + std::to_string(samples)};
  if (samples == recorder_->list.samples) return;
  clear_depth();
  recorder_->list.samples = samples;
}

int rasterizer_3d::samples() const { return recorder_->list.samples; }

void rasterizer_3d::keep_ids(bool keep) {
  if (keep == recorder_->list.keep_ids) return;
  clear_depth();
  recorder_->list.keep_ids = keep;
}

void rasterizer_3d::draw(const mesh& shape, const matrix& model, const material& look, std::uint32_t id) {
  collect();
  if (recorder_->list.calls.size() >= most_recorded_calls) flush();
  target_.defer(*this);
  if (state_changed_ || state_.viewport != viewport()) {
    state_.viewport = viewport();
    recorder_->begin_view(state_);
    state_changed_ = false;
  }
  recorder_->record(shape, model, look, id);
}

void rasterizer_3d::flush() { target_.flush(); }

double rasterizer_3d::depth_at(pixel p) { return has_depth_at(p) ? 1.0 - imp_->nearness_at(p) : 1.0; }

std::uint32_t rasterizer_3d::id_at(pixel p) {
  if (!recorder_->list.keep_ids) throw error{"id_at needs keep_ids(true) before the frame is drawn"};
  return has_depth_at(p) ? imp_->id_at(p) : 0;
}

void rasterizer_3d::defer(deferred_drawing& gatherer) {
  if (gatherer_ != &gatherer) collect();
  target_.defer(*this);
  gatherer_ = &gatherer;
}

void rasterizer_3d::collect() {
  if (gatherer_ != nullptr) std::exchange(gatherer_, nullptr)->carry_out();
}

view_state& rasterizer_3d::changed_state() {
  collect();
  state_changed_ = true;
  return state_;
}

void rasterizer_3d::carry_out() {
  if (gatherer_ != nullptr) {
    collect();
    target_.defer(*this);
    return flush();
  }
  draw_list& list = recorder_->list;
  if (times_cleared_ != target_.times_cleared()) list.clear_depth = true;
  try {
    if (screen_info_indexed* palette = target_.indexed_info()) {
      render_indexed(*palette);
    } else {
      imp_->render(list, target_.true_pixels());
    }
  } catch (...) {
    // A user's shader threw. The same draws must not throw again from every later call.
    forget_draws();
    list.clear_depth = true;
    throw;
  }
  forget_draws();
  times_cleared_ = target_.times_cleared();
  list.clear_depth = false;
}

void rasterizer_3d::render_indexed(screen_info_indexed& palette) {
  draw_list& list = recorder_->list;
  const pixel_view<std::uint8_t> indices = target_.indexed_pixels();
  if (const std::optional<color> background = std::exchange(list.clear_color, std::nullopt)) {
    // An entry of its own keeps the background exact and free of dither.
    const auto entry = static_cast<std::uint8_t>(palette.ext_to_native(*background).value);
    for (int y = 0; y < indices.height; ++y) std::ranges::fill(indices.row(y), entry);
  }
  if (!list.calls.empty()) palette.add_color_cube();

  if (!true_color_ || true_color_->bounds() != target_.bounds()) true_color_.emplace(indices.width, indices.height);
  const pixel_view<std::uint32_t> colors = true_color_->true_pixels();
  for (int y = 0; y < indices.height; ++y) palette.expand(indices.row(y), colors.row(y));
  imp_->render(list, colors);
  for (int y = 0; y < indices.height; ++y) palette.reduce(colors.row(y), indices.row(y), 0, y);
}

void rasterizer_3d::forget_draws() {
  recorder_->forget_draws();
  recorder_->list.clear_color.reset();
  state_changed_ = true;
}

bool rasterizer_3d::has_depth_at(pixel p) {
  flush();
  return !recorder_->list.clear_depth && times_cleared_ == target_.times_cleared() && target_.bounds().contains(p);
}

}  // namespace l3d
