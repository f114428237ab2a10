#include "tools/l3d-view/viewer.h"

#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/printable.h>

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>

namespace l3d::view {
namespace {

constexpr const char* mouse_hints = "right drag: pan    click: name a part    1-7: sides    ?: keys";

/// Which way x, y and z point, in the top right corner.
void draw_axes(rasterizer_2d& pen, const camera& eye) {
  constexpr double arm = 40;
  const point_2d center{pen.target().width() - 64.0, 64};
  const auto draw = [&](const vector& axis, const char* name, color paint) {
    const vector_2d along{dot(axis, eye.right()), -dot(axis, eye.up())};
    const point_2d label = center + along * (arm + 10);
    pen.stroke_line(center, center + along * arm, paint, {.width = 2.5});
    pen.draw_text({static_cast<int>(label.x), static_cast<int>(label.y)}, name, paint, {.anchor = {0.5, 0.5}});
  };
  draw({1, 0, 0}, "x", {255, 95, 95});
  draw({0, 1, 0}, "y", {110, 220, 110});
  draw({0, 0, 1}, "z", {110, 160, 255});
}

/// The names along a path, such as "truck / wheel / tyre".
std::string name_of(const node_path& path) {
  std::string all;
  std::string_view last;
  for (const node* step : path) {
    if (step->name().empty() || step->name() == last) continue;
    all += (all.empty() ? "" : " / ") + step->name();
    last = step->name();
  }
  return all.empty() ? "a part with no name" : printable(all);
}

/// The window's title names the file, and a long path would push the cause out of sight.
std::string without_file(const std::string& message, const std::filesystem::path& file) {
  const std::string prefix = printable(file.string()) + ": ";
  return message.substr(message.starts_with(prefix) ? prefix.size() : 0);
}

std::string summary_of(const node_counts& counts, seconds frame_time) {
  std::array<char, 32> time{};
  std::snprintf(time.data(), time.size(), "%.1f ms", frame_time.count() * 1000);
  const auto count = [](std::uint64_t number, const char* things) {
    return number == 0 ? "" : std::to_string(number) + things;
  };
  return count(counts.triangles, " triangles    ") + count(counts.lines, " lines    ") +
         count(counts.points, " points    ") + time.data();
}

/// Whether `file` is `pattern`, or one of its frames if it has a run of #.
bool is_named_by(const std::filesystem::path& pattern, const std::filesystem::path& file) {
  const std::string name = pattern.filename(), own = file.filename();
  const std::size_t last_mark = name.rfind('#');
  std::error_code ignored;
  if (equivalent(pattern, file, ignored)) return true;
  if (last_mark == name.npos) return false;
  const std::size_t first_mark = name.find_last_not_of('#', last_mark) + 1;
  std::uint64_t frame = 0;
  std::from_chars(own.data() + std::min(first_mark, own.size()), own.data() + own.size(), frame);
  return equivalent(numbered(pattern, frame), file, ignored);
}

}  // namespace

source::source(std::filesystem::path file, view_settings settings, dispatcher_settings outputs)
    : file{std::move(file)}, settings{std::move(settings)}, outputs{std::move(outputs)} {
  watch.watch({this->file});
}

model source::read() {
  model loaded = load(file, {.isolated = true});
  watch.watch(loaded.files);
  loaded.files.emplace_back(settings.environment);
  for (const std::filesystem::path& needed : loaded.files) {
    if (is_named_by(outputs.screenshot, needed) || is_named_by(outputs.record, needed)) {
      throw usage_error{"will not overwrite " + needed.string() + ", which is a file that the model needs"};
    }
  }
  try {
    loaded.use_variant(settings.variant);
    loaded.use_variant("");
  } catch (const error& failure) {
    throw error{file.string() + ": " + failure.what()};
  }
  if (loaded.root->bounds().empty()) throw error{file.string() + ": there is nothing to draw"};
  for (const std::string& warning : loaded.warnings) std::cerr << "l3d-view: warning: " << warning << '\n';
  return loaded;
}

viewer::viewer(const factory_manager& factories, source& from, model first)
    : pipeline_world{
          factories,
          {.title = from.file.filename().string() + " - l3d-view", .width = 1024, .height = 768, .resizable = true}},
      source_{from} {
  show(std::move(first));
  bind_keys();
  bind_light_keys();
  redraw_on_demand();
  set_timer(seconds{0.25});
}

void viewer::show(model loaded) {
  message_ = loaded.warnings.empty() ? "" : without_file(loaded.warnings.front(), source_.file);
  stage_.emplace(world(), std::move(loaded), source_.settings, aspect());
  clips_.emplace(*stage_, source_.settings.time.has_value());
  first_camera_ = drawn_camera_ = eye();
  steering() = {
      .orbit_center = stage_->target(), .speed = length(stage_->bounds().size()) / 3, .world_up = stage_->up()};
}

/// The user's choices stay. So does the camera, if the user has moved it.
void viewer::reload() {
  model loaded = source_.read();
  const bool has_moved = eye().view() != first_camera_.view() || eye().is_parallel() != first_camera_.is_parallel() ||
                         eye().extent_at(1, 1) != first_camera_.extent_at(1, 1);
  const camera eye_before = eye();
  const l3d::steering steering_before = steering();
  const draw_options before = world().options();
  const view_settings lighting_before = stage_->settings();
  const std::optional<clip_controls::bookmark> clip_before = clips_->place();

  show(std::move(loaded));
  if (clip_before) clips_->resume(*clip_before);
  if (message_.empty()) message_ = "reloaded";
  world().options().shading = before.shading;
  world().options().style = before.style;
  restore_lighting(lighting_before);
  if (!has_moved) return;
  eye() = eye_before;
  steering() = steering_before;
  stage_->set_up(steering().world_up);
}

void viewer::timer_event() {
  if (!source_.watch.has_changed()) return;
  try {
    reload();
  } catch (const usage_error&) {
    throw;
  } catch (const error& failure) {
    std::cerr << "l3d-view: " << printable(failure.what()) << '\n';
    message_ = without_file(failure.what(), source_.file) + "\nshowing the last good version";
  }
  request_redraw();
}

void viewer::bind_keys() {
  on_key('r', "reframe", [this] { frame(); });
  on_key('f', "fly, or orbit", [this] { set_flying(!is_flying()); });
  on_key('g', "walk, or fly",
         [this] { is_flying() && steering().ground != nullptr ? set_flying(true) : start_walking(); });
  on_key('l', "next shading", [this] { next_shading(); });
  on_key('t', "wireframe", [this] {
    std::optional<surface_style>& style = world().options().style;
    style = style ? std::nullopt : std::optional{surface_style::wireframe};
  });
  on_key('p', "parallel or perspective", [this] {
    if (is_flying()) set_flying(false);
    stage_->set_target(focus());
    stage_->set_orthographic(!eye().is_parallel());
  });
  on_key('x', "axes", [this] { axes_shown_ = !axes_shown_; });
  on_key('z', "z or y up", [this] { change_up_axis(); });
  on_key('i', "save an image", [this] { save_screenshot(); });
  on_key('b', "hide the bottom text", [this] { status_shown_ = !status_shown_; });
  on_key(' ', "play or pause", [this] {
    if (!steering().uses(key_code::space)) clips_->play_or_pause();
  });
  on_key(']', "next clip", [this] { clips_->choose_next(1); });
  on_key('[', "previous clip", [this] { clips_->choose_next(-1); });
  on_key('/', "find a clip", [this] { clips_->begin_search(); });
  on_key('.', "step on", [this] { clips_->step(1); });
  on_key(',', "step back", [this] { clips_->step(-1); });
}

void viewer::key_event(const key& pressed) {
  // By place, as digits need Shift on some keyboards.
  const int side = static_cast<int>(pressed.code) - static_cast<int>(key_code::digit_1);
  if (side >= 0 && side <= static_cast<int>(viewpoint::iso)) frame(static_cast<viewpoint>(side));
}

/// Panning and zooming are the viewer's own. All else is left to the steering.
void viewer::deliver(const event& happened) {
  const auto* move = std::get_if<mouse_move>(&happened);
  const auto* turn = std::get_if<wheel_turn>(&happened);
  if (move != nullptr && click_start_ && distance(move->mouse.position.center(), click_start_->center()) > 3)
    click_start_.reset();
  if (move != nullptr && (is_down(mouse_button::right) || is_down(mouse_button::middle) ||
                          (is_down(mouse_button::left) && move->mouse.modifiers.shift))) {
    pan(move->mouse.movement);
  } else if (turn != nullptr && !is_flying()) {
    zoom_toward(turn->mouse.position, std::pow(1.15, turn->mouse.wheel));
  } else if (const auto* press = std::get_if<key_press>(&happened); press != nullptr && clips_->is_searching()) {
    clips_->type(press->key);
  } else {
    return pipeline_world::deliver(happened);
  }
  request_redraw();
}

void viewer::mouse_press_event(const mouse& pointer) {
  if (pointer.button == mouse_button::left) click_start_ = pointer.position;
}

void viewer::mouse_release_event(const mouse& pointer) {
  if (pointer.button == mouse_button::left && std::exchange(click_start_, std::nullopt)) name_part_at(pointer.position);
}

point viewer::focus() { return steering().orbit_center.value_or(eye().position() + eye().forward() * focus_distance_); }

void viewer::frame(std::optional<viewpoint> side) {
  stage_->frame(aspect(), side);
  steering().orbit_center = stage_->target();
}

void viewer::pan(const vector_2d& pixels) {
  const double per_pixel = eye().extent_at(distance(eye().position(), focus()), aspect()).y / height();
  const vector shift = (eye().up() * pixels.y - eye().right() * pixels.x) * per_pixel;
  eye().move(shift);
  if (!is_flying()) *steering().orbit_center += shift;
}

/// The camera and the centre of orbiting close in on the point under the pointer, so that point stays where it is.
void viewer::zoom_toward(pixel pointer, double factor) {
  const double size = length(stage_->bounds().size());
  const double seen = eye().extent_at(distance(eye().position(), focus()), 1).y / factor;
  if (factor > 1 ? seen < size * 1e-5 : seen > size * 1e3) return;

  const rectangle area = picture().bounds();
  const double depth = rasterizer_3d().depth_at(pointer);
  const point_2d window = pointer.center();
  const point anchor = depth < 1 ? drawn_camera_.unproject({window.x, window.y, depth}, area)
                                 : eye().unproject(window, plane{focus(), eye().forward()}, area).value_or(focus());
  const point center = lerp(anchor, focus(), 1 / factor);
  if (eye().is_parallel()) {
    eye().move(center - focus());
    eye().zoom(factor);
  } else {
    eye().move_to(lerp(anchor, eye().position(), 1 / factor));
  }
  steering().orbit_center = center;
}

void viewer::set_flying(bool flying) {
  const point center = focus();
  if (flying) {
    stage_->set_target(center);
    stage_->set_orthographic(false);
    focus_distance_ = distance(eye().position(), center);
  }
  steering().ground = nullptr;
  steering().speed = length(stage_->bounds().size()) / 3;
  steering().orbit_center = flying ? std::nullopt : std::optional{center};
  message_ = flying ? "flying: W A S D move, E and C rise and sink, drag to look" : "";
}

/// Stands on what lies below the camera, or below the centre of orbiting if the camera is outside the model.
void viewer::start_walking() {
  const vector up = stage_->up(), extent = stage_->bounds().size();
  const point from = stage_->bounds().contains(eye().position()) ? eye().position() : focus();
  const vector lift = up * (length(extent) / 1000);
  const std::optional<hit> floor = cast_ray(world(), {from + lift, -up});
  if (!floor) {
    message_ = "there is no floor below to walk on";
    return;
  }
  // Files seldom say their unit. A model that is hundreds high is taken to be in centimetres, or in millimetres.
  const double tallness = std::abs(dot(extent, up));
  double metre = std::min(tallness > 1500 ? 1000.0 : tallness > 150 ? 100.0 : 1.0, length(extent) / 6);
  if (const auto ceiling = cast_ray(world(), {floor->position + lift, up})) metre = std::min(metre, ceiling->t / 2);

  set_flying(true);
  steering().ground = &world();
  steering().speed = 2 * metre;
  steering().walker = {
      .body{.radius = 0.25 * metre, .height = 1.75 * metre}, .step_height = 0.35 * metre, .gravity = 9.81 * metre};
  const point head = floor->position + up * (1.65 * metre);
  eye().look_at(head, head + cross(up, eye().right()) * (eye().hand() == handedness::right ? metre : -metre), up);
  message_ = "walking: W A S D move, space jumps, drag to look";
}

void viewer::change_up_axis() {
  const bool to_z = stage_->up().z == 0;
  stage_->set_up(steering().world_up = to_z ? vector{0, 0, 1} : vector{0, 1, 0});
  frame(viewpoint::iso);
  message_ = to_z ? "z is up" : "y is up";
}

void viewer::next_shading() {
  constexpr std::array names{"unlit", "flat", "gouraud", "phong"};
  std::optional<shading>& chosen = world().options().shading;
  const std::size_t next = chosen ? static_cast<std::size_t>(*chosen) + 1 : 0;
  chosen = next < names.size() ? std::optional{static_cast<shading>(next)} : std::nullopt;
  message_ = std::string{"shading: "} + (chosen ? names[next] : "as the file says");
}

void viewer::name_part_at(pixel p) {
  const std::optional<hit> found = pick(p);
  message_ = found ? name_of(found->path) : "";
  if (found) std::cout << message_ << '\n' << std::flush;
}

void viewer::save_screenshot() {
  try {
    const std::string stem = source_.file.stem();
    std::filesystem::path file;
    for (int number = 1; file.empty() || exists(file); ++number) file = numbered(stem + "-###.png", number);
    stage_->draw(rasterizer_3d());
    save_image(picture(), file);
    message_ = "saved " + printable(file.string());
  } catch (const std::exception& failure) {
    message_ = printable(failure.what());
  }
}

void viewer::draw_event() {
  const bool has_fallen_off =
      dot(stage_->bounds().center() - eye().position(), stage_->up()) > length(stage_->bounds().size());
  if (is_flying() && steering().ground != nullptr && has_fallen_off) {
    set_flying(false);
    frame();
  }
  const auto start = std::chrono::steady_clock::now();
  stage_->follow_camera();
  if (clips_->is_playing()) request_redraw();
  stage_->draw(rasterizer_3d());
  rasterizer_3d().flush();
  const seconds taken = std::chrono::steady_clock::now() - start;
  drawn_camera_ = eye();

  if (axes_shown_) draw_axes(rasterizer_2d(), eye());
  const std::string status = (message_.empty() ? "" : message_ + '\n') + clips_->status() +
                             summary_of(world().counts(), taken) + '\n' + mouse_hints;
  set_status(status_shown_ ? status : "");
  draw_overlay();
}

}  // namespace l3d::view
