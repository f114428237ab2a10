#include <l3d/app/pipeline_world.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace l3d {
namespace {

constexpr int panel_padding = 6;

/// Calls `visit` with what each line has before a tab, if it has one, and with the rest.
template <class Visit>
void for_each_row(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::size_t tab = line.find('\t');
    visit(tab == line.npos ? "" : line.substr(0, tab), line.substr(tab + 1));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

/// Lines of text on a dark panel in a left corner. What comes before a tab is set in a column of its own.
void draw_panel(rasterizer_2d& pen, std::string_view text, bool at_top) {
  if (text.empty()) return;
  const int line_height = pen.measure_text("M").height;
  int indent = 0, width = 0, height = 2 * panel_padding;
  for_each_row(text, [&](std::string_view name, std::string_view meaning) {
    if (!name.empty()) indent = std::max(indent, pen.measure_text(name).width + 2 * panel_padding);
    width = std::max(width, pen.measure_text(meaning).width);
    height += line_height;
  });

  const int top = at_top ? 0 : pen.target().height() - height;
  pen.fill_rectangle({0, top, indent + width + 4 * panel_padding, height}, black.with_alpha(130));
  pixel at{2 * panel_padding, top + panel_padding};
  for_each_row(text, [&](std::string_view name, std::string_view meaning) {
    pen.draw_text(at, name, color{255, 214, 110});
    pen.draw_text({at.x + indent, at.y}, meaning, white);
    at.y += line_height;
  });
}

screen_settings resizable_by_default(screen_settings settings) {
  settings.resizable = settings.resizable.value_or(true);
  return settings;
}

}  // namespace

pipeline_world::pipeline_world(const factory_manager& factories, const screen_settings& settings)
    : pipeline{factories, resizable_by_default(settings)} {
  rasterizer_3d().set_samples(4);
  if (screen_info_indexed* palette = picture().indexed_info()) palette->set_dither(true);
  world_.camera().move_to({0, 0, 5});
}

void pipeline_world::orbit_from(const point& eye, const point& center) {
  world_.camera().look_at(eye, center);
  steering_.orbit_center = center;
}

void pipeline_world::on_key(char character, std::string description, std::function<void()> action) {
  std::erase_if(bindings_, [character](const key_binding& old) { return old.character == character; });
  bindings_.push_back({character, std::move(description), std::move(action)});
}

std::optional<hit> pipeline_world::pick(pixel p) { return l3d::pick(world_, p, picture().bounds()); }

void pipeline_world::deliver(const event& happened) {
  steering_.follow(world_.camera(), happened, *this);
  if (const auto* press = std::get_if<key_press>(&happened)) act_on(press->key);
  pipeline::deliver(happened);
}

void pipeline_world::act_on(const key& pressed) {
  const char32_t command = command_of(pressed);
  const auto bound = std::ranges::find(bindings_, command,
                                       [](const key_binding& each) { return static_cast<char32_t>(each.character); });
  if (bound != bindings_.end()) {
    std::function{bound->action}();  // A copy, as the action may bind keys.
  } else if (command == U'?' || pressed.code == key_code::f1) {
    help_shown_ = !help_shown_;
  } else if (pressed.code == key_code::escape || (command == U'q' && !steering_.uses(pressed.code))) {
    quit();  // On a French keyboard, q is where the hand that flies has its A.
  }
}

void pipeline_world::run_frame(seconds elapsed) {
  time_ += elapsed;
  const bool steered = steering_.follow(world_.camera(), elapsed, *this);
  world_.update(elapsed);
  pipeline::run_frame(elapsed);
  if (steered) request_redraw();
}

void pipeline_world::draw_event() {
  draw_world();
  draw_overlay();
}

draw_statistics pipeline_world::draw_world() {
  rasterizer_3d().set_viewport(std::nullopt);
  rasterizer_3d().clear(background_);
  return world_.draw(rasterizer_3d());
}

void pipeline_world::draw_overlay() {
  draw_panel(rasterizer_2d(), status_, false);
  if (!help_shown_) return;
  std::string help;
  for (const key_binding& each : bindings_) {
    help += (each.character == ' ' ? "space" : std::string{each.character}) + '\t' + each.description + '\n';
  }
  draw_panel(rasterizer_2d(), help.append(steering_.help()).append("?\thide this\nEsc\tquit"), true);
}

void pipeline_world::draw_label(const point& at, std::string_view text, color paint) {
  const std::optional<point> window = world_.camera().project(at, picture().bounds());
  if (!window || !(std::abs(window->x) + std::abs(window->y) < 4 * image::max_side)) return;
  const pixel middle{static_cast<int>(window->x), static_cast<int>(window->y)};
  const text_style centered{.anchor = {0.5, 0.5}};
  rasterizer_2d().draw_text({middle.x + 1, middle.y + 1}, text, black.with_alpha(160), centered);
  rasterizer_2d().draw_text(middle, text, paint, centered);
}

}  // namespace l3d
