#include <l3d/error.h>
#include <l3d/raster/common/pass_stack.h>
#include <l3d/raster/rasterizer_3d.h>
#include <l3d/raster/window_space.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace l3d {
namespace {

double depth_of(float nearness) { return nearness > backdrop_nearness * 2 ? 1.0 - nearness : 1.0; }

}  // namespace

rasterizer_3d::rasterizer_3d(image& target, std::unique_ptr<rasterizer_3d_imp> imp)
    : target_{target}, imp_{std::move(imp)}, passes_{std::make_unique<pass_stack>(*imp_)} {
  passes_->main().list.clear_depth = true;
  target_.watch(*this);
}

rasterizer_3d::~rasterizer_3d() {
  target_.forget(*this);
  try {
    target_.flush();
  } catch (...) {  // NOLINT(bugprone-empty-catch): nobody is left to tell; call flush() first to hear of it.
  }
}

void rasterizer_3d::clear(color background) {
  require_no_pass("clear");
  collect();
  target_.defer(*this);
  passes_->forget_main_draws();
  passes_->main().list.clear_color = background_ = background;
  clear_depth();
}

void rasterizer_3d::clear_depth() {
  require_no_pass("clear_depth");
  collect();
  if (!passes_->main().list.calls.empty()) flush();
  passes_->main().list.clear_depth = true;
  passes_->next_frame();
}

const matrix& rasterizer_3d::view() const { return passes_->top().state().view; }
const matrix& rasterizer_3d::projection() const { return passes_->top().state().projection; }
rectangle rasterizer_3d::viewport() const { return passes_->top().viewport.value_or(bounds()); }
int rasterizer_3d::samples() const { return passes_->top().list.samples; }

rectangle rasterizer_3d::bounds() const {
  const pass_settings* open = passes_->open_settings();
  return open != nullptr ? rectangle{0, 0, open->width, open->height} : target_.bounds();
}

color rasterizer_3d::background() const {
  const pass_settings* open = passes_->open_settings();
  return open != nullptr ? open->background : background_;
}

void rasterizer_3d::set_view(const matrix& view) { changed_state().view = view; }
void rasterizer_3d::set_projection(const matrix& projection) { changed_state().projection = projection; }
void rasterizer_3d::set_front_face(winding front) { changed_state().front = front; }
void rasterizer_3d::set_fog(std::optional<fog> haze) { changed_state().fog = haze; }
void rasterizer_3d::set_blend_order(blend_order order) { changed_state().blending = order; }

void rasterizer_3d::set_environment(environment surroundings) { changed_state().environment = std::move(surroundings); }
void rasterizer_3d::set_behind_glass(const texture& picture) { changed_state().behind_glass = picture.snapshot(); }

void rasterizer_3d::set_exposure(double exposure) {
  if (!(exposure > 0) || !std::isnormal(static_cast<float>(exposure))) throw error{"the exposure must be more than 0"};
  changed_state().exposure = static_cast<float>(exposure);
}

void rasterizer_3d::set_lights(std::initializer_list<light> lights) { set_lights(std::span{lights}); }

void rasterizer_3d::set_lights(std::span<const light> lights) {
  changed_state().lights.assign_range(lights);
  changed_state().shadows.clear();
}

void rasterizer_3d::set_clip_planes(std::span<const plane> planes) {
  if (planes.size() > most_clip_planes)
    throw error{std::format("there may be at most {} clip planes", most_clip_planes)};
  changed_state().clip_planes.assign_range(planes);
}

void rasterizer_3d::set_shadows(std::span<const shadow_map> maps) {
  view_state& state = changed_state();
  const auto is_whole = [&](const shadow_map& map) { return map.picture && map.light < state.lights.size(); };
  if (!std::ranges::all_of(maps, is_whole) || !std::ranges::is_sorted(maps, {}, &shadow_map::light)) {
    throw error{"shadow maps must each have a picture and a light, and be in the order of the lights"};
  }
  state.shadows.assign_range(maps);
}

void rasterizer_3d::set_reflection(pass_result picture) {
  if (picture && picture->bounds() != bounds()) throw error{"a reflection must be as large as the picture"};
  changed_state().reflection = std::move(picture);
}

void rasterizer_3d::set_viewport(std::optional<rectangle> area) {
  constexpr int reach = image::max_side;
  if (area && (std::min(area->x, area->y) < -reach || std::max(area->right(), area->bottom()) > reach)) {
    throw error{std::format("a viewport must lie within {} pixels of the origin", reach)};
  }
  collect();
  passes_->top().viewport = area;
}

void rasterizer_3d::set_samples(int samples) {
  require_valid_samples(samples);
  if (samples == this->samples()) return;
  require_no_pass("set_samples");
  clear_depth();
  passes_->main().list.samples = samples;
}

void rasterizer_3d::keep_ids(bool keep) {
  if (keep == passes_->main().list.keep_ids) return;
  require_no_pass("keep_ids");
  clear_depth();
  passes_->main().list.keep_ids = keep;
}

void rasterizer_3d::draw(const mesh& shape, const matrix& model, const material& look, std::uint32_t id) {
  collect();
  draw_recorder& recorder = passes_->top();
  const bool is_in_pass = passes_->open_settings() != nullptr;
  if (recorder.is_full()) is_in_pass ? passes_->draw_part() : flush();
  if (!is_in_pass) target_.defer(*this);
  recorder.record(shape, model, look, id, viewport());
}

rasterizer_3d::open_pass::open_pass(rasterizer_3d& owner, const pass_settings& settings) : owner_{owner} {
  owner_.collect();
  owner_.passes_->push(settings);
}

rasterizer_3d::open_pass::~open_pass() { owner_.passes_->pop(); }

pass_result rasterizer_3d::open_pass::finish() {
  owner_.collect();
  return owner_.passes_->finish();
}

void rasterizer_3d::flush() { target_.flush(); }

double rasterizer_3d::depth_at(pixel p) {
  return has_depth() && target_.bounds().contains(p) ? depth_of(imp_->nearness_at(p)) : 1.0;
}

std::uint32_t rasterizer_3d::id_at(pixel p) {
  require_ids();
  return has_depth() && target_.bounds().contains(p) ? imp_->id_at(p) : 0;
}

pixel_array<double> rasterizer_3d::depths() {
  pixel_array<float> nearness{target_.width(), target_.height()};
  if (has_depth()) imp_->read_nearness(nearness.view());
  pixel_array<double> all{nearness.width, nearness.height};
  std::ranges::transform(nearness.values, all.values.begin(), depth_of);
  return all;
}

pixel_array<std::uint32_t> rasterizer_3d::ids() {
  require_ids();
  pixel_array<std::uint32_t> all{target_.width(), target_.height()};
  if (has_depth()) imp_->read_ids(all.view());
  return all;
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
  return passes_->top().changed_state();
}

void rasterizer_3d::require_no_pass(const char* call) const {
  if (passes_->open_settings() == nullptr) return;
  throw error{std::format("{} cannot be called during a pass, which is cleared and sampled as its settings say", call)};
}

void rasterizer_3d::require_ids() const {
  if (!passes_->main().list.keep_ids) throw error{"ids need keep_ids(true) before the frame is drawn"};
}

void rasterizer_3d::carry_out() {
  if (gatherer_ != nullptr) {
    collect();
    target_.defer(*this);
    return flush();
  }
  draw_list& list = passes_->main().list;
  try {
    if (screen_info_indexed* palette = target_.indexed_info()) {
      render_indexed(*palette);
    } else {
      imp_->render(list, target_.true_pixels());
    }
  } catch (...) {
    // A user's shader threw. The same draws must not throw again from every later call.
    passes_->forget_main_draws();
    list.clear_depth = true;
    throw;
  }
  passes_->forget_main_draws();
  list.clear_depth = false;
}

void rasterizer_3d::render_indexed(screen_info_indexed& palette) {
  draw_list& list = passes_->main().list;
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

void rasterizer_3d::picture_replaced() {
  passes_->main().list.clear_depth = true;
  passes_->main().changed_state().reflection.reset();
  passes_->next_frame();
  background_ = transparent;
}

bool rasterizer_3d::has_depth() {
  flush();
  return !passes_->main().list.clear_depth;
}

}  // namespace l3d
