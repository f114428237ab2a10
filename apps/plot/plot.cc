// An interactive plot of z = f(x, y), with axes, labels and a read-out under the pointer.

#include <l3d/l3d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace {

// [functions]
struct function {
  const char* formula;
  double (*at)(double x, double y, double a);
};

constexpr std::array<function, 4> functions{{
    {"z = cos(a·r) · exp(−r²/4)",
     [](double x, double y, double a) { return std::cos(a * std::hypot(x, y)) * std::exp(-(x * x + y * y) / 4); }},
    {"z = sin(a·x/2) · cos(y)", [](double x, double y, double a) { return std::sin(a * x / 2) * std::cos(y); }},
    {"z = x² − a·y²/3", [](double x, double y, double a) { return x * x - a * y * y / 3; }},
    {"z = √(2a − x² − y²)", [](double x, double y, double a) { return std::sqrt(2 * a - x * x - y * y); }},
}};
// [/functions]

constexpr double reach = 3;  // x and y run from −reach to reach.

l3d::color heat(double share) {
  constexpr std::array<l3d::point, 4> stops{
      {{0.3, 0.15, 0.55}, {0.15, 0.55, 0.7}, {0.4, 0.82, 0.4}, {1.0, 0.92, 0.25}}};
  const auto [red, green, blue] = spline_at(l3d::spline::catmull_rom, stops, share).position;
  return l3d::to_color({red, green, blue});
}

// [rim]
/// The point of the graph over (x, y). Where there is none, the graph's rim stands in, if it is within `step`.
l3d::point graph_point(const function& f, double a, double x, double y, double step) {
  const auto over = [&](const l3d::point& p) { return l3d::point{p.x, p.y, f.at(p.x, p.y, a)}; };
  l3d::point outside = over({x, y, 0});
  if (!std::isnan(outside.z)) return outside;

  for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
    l3d::point inside = over({x + dx * step, y + dy * step, 0});
    if (std::isnan(inside.z)) continue;
    for (int i = 0; i < 16; ++i) {
      const l3d::point middle = over(lerp(inside, outside, 0.5));
      (std::isnan(middle.z) ? outside : inside) = middle;
    }
    return inside;
  }
  return outside;
}
// [/rim]

l3d::vector graph_normal(const function& f, double a, const l3d::point& p) {
  const auto slope = [&](double dx, double dy) {
    constexpr double h = 1e-9;
    const double ahead = f.at(p.x + h * dx, p.y + h * dy, a);
    return (std::isnan(ahead) ? p.z - f.at(p.x - h * dx, p.y - h * dy, a) : ahead - p.z) / h;
  };
  return normalized(l3d::vector{-slope(1, 0), -slope(0, 1), 1});
}

struct tick {
  double value;
  std::string label;
};

/// Round values from `low` to `high`, about five of them, with as many decimals as tell them apart.
std::vector<tick> ticks(double low, double high) {
  const double rough = (high - low) / 6, power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 0.01)));
  std::vector<tick> marks;
  for (auto i = std::lround(std::ceil(low / step)); i * step <= high; ++i) {
    marks.push_back({i * step, l3d::to_string(i * step, decimals)});
  }
  return marks;
}

}  // namespace

class plot : public l3d::pipeline_world {
 public:
  explicit plot(const l3d::factory_manager& factories)
      : pipeline_world{factories, {.title = "plot", .width = 800, .height = 560}} {
    world().add(l3d::ambient_light{{0.5, 0.5, 0.5}});
    world().add(l3d::directional_light{.direction = {0.3, -0.9, -0.4}, .color = {0.55, 0.55, 0.55}});
    orbit_from({3.2, 2.9, 4.6}, {0, -0.25, 0});
    on_key('f', "next function", [this] { sample((chosen_ + 1) % functions.size(), a_); });
    on_key('+', "raise a", [this] { sample(chosen_, a_ + 0.25); });
    on_key('-', "lower a", [this] { sample(chosen_, std::max(a_ - 0.25, 0.25)); });
    show_help();
    redraw_on_demand();
    sample(0, 3);
  }

  void mouse_move_event(const l3d::mouse& pointer) override {
    pointer_ = pointer.position;
    request_redraw();
  }

  void draw_event() override {
    fit_lens();
    draw_world();
    std::string status = std::format("{}    a = {}", functions[chosen_].formula, l3d::to_string(a_));
    if (const std::optional<l3d::hit> found = pick(pointer_)) {
      l3d::point value = inverse(graph_.transform()).value() * found->position;
      value.z = functions[chosen_].at(value.x, value.y, a_);
      status += "    at " + to_string(value);
      rasterizer_3d().draw(l3d::sphere(), l3d::translation(found->position - l3d::point{}) * l3d::scaling(0.05));
    }
    draw_axes();
    set_status(status);
    draw_overlay();
  }

 private:
  // [sample]
  void sample(std::size_t chosen, double a) {
    chosen_ = chosen;
    a_ = a;
    constexpr int cells = 160;
    l3d::mesh_data grid = l3d::parametric_surface(cells, cells, [this](double u, double v) {
      const double x = std::lerp(-reach, reach, u), y = std::lerp(-reach, reach, v);
      const l3d::point p = graph_point(functions[chosen_], a_, x, y, 2 * reach / cells);
      return l3d::surface_point{p, graph_normal(functions[chosen_], a_, p)};
    });
    range_ = l3d::mesh{grid}.bounds();
    range_ = {{-reach, -reach, range_.min.z}, {reach, reach, std::max(range_.max.z, range_.min.z + 0.1)}};
    for (const l3d::float3& p : grid.positions) grid.colors.push_back(heat((p.z - range_.min.z) / range_.size().z));
    surface_.set_shape(l3d::mesh{std::move(grid)});

    // A plot has z up where a world has y, and fills the same box whatever its values.
    graph_.set_transform(l3d::rotation_x(-90_deg) * l3d::scaling({1.2 / reach, 1.2 / reach, 1.2 / range_.size().z}) *
                         l3d::translation(l3d::point{} - range_.center()));
  }
  // [/sample]

  /// Widens the view of a narrow window, so that the axes stay in it.
  void fit_lens() {
    const double narrowness = std::max(1.0, 1.4 / picture().bounds().aspect());
    world().camera().set_perspective(2 * l3d::radians(std::atan(tan(15_deg) * narrowness)));
  }

  /// Grid lines go on the floor and the two far walls, and numbers on the near edges.
  void draw_axes() {
    const l3d::matrix& to_world = graph_.transform();
    const l3d::point eye = inverse(to_world).value() * world().camera().position();
    const double x = std::copysign(reach, eye.x), y = std::copysign(reach, eye.y);
    const double low = range_.min.z, high = range_.max.z;

    l3d::mesh_data lines{.kind = l3d::primitive::lines};
    const auto add_corner = [&lines](const l3d::point& from, const l3d::point& by, const l3d::point& to) {
      lines.positions.insert(lines.positions.end(), {from, by, by, to});
    };
    for (const auto& [t, label] : ticks(-reach, reach)) {
      add_corner({t, y, low}, {t, -y, low}, {t, -y, high});
      add_corner({x, t, low}, {-x, t, low}, {-x, t, high});
    }
    for (const auto& [z, label] : ticks(low, high)) add_corner({x, -y, z}, {-x, -y, z}, {-x, y, z});
    rasterizer_3d().draw(l3d::mesh{lines}, to_world, {.diffuse = l3d::color{72, 80, 100}});

    for (const auto& [t, label] : ticks(-reach, reach)) {
      draw_label(to_world * l3d::point{t, 1.12 * y, low}, label, dim);
      draw_label(to_world * l3d::point{1.12 * x, t, low}, label, dim);
    }
    for (const auto& [z, label] : ticks(low, high)) {
      draw_label(to_world * l3d::point{1.1 * x, -1.1 * y, z}, label, dim);
    }
    draw_label(to_world * l3d::point{0, 1.35 * y, low}, "x");
    draw_label(to_world * l3d::point{1.35 * x, 0, low}, "y");
    draw_label(to_world * l3d::point{1.28 * x, -1.28 * y, (low + high) / 2}, "z");
  }

  static constexpr l3d::color dim{170, 178, 196};

  l3d::transform_node& graph_ = world().add_transform();
  l3d::object_node& surface_ = graph_.add(l3d::mesh{}, {.specular = {0.15, 0.15, 0.15}, .cull = l3d::culling::none});
  std::size_t chosen_ = 0;
  double a_ = 0;
  l3d::box range_;
  l3d::pixel pointer_{-1, -1};
};

int main(int argc, char** argv) { return l3d::run<plot>(argc, argv); }
