#include <l3d/error.h>
#include <l3d/math/projections.h>
#include <l3d/math/transforms.h>
#include <l3d/raster/rasterizer_3d.h>
#include <l3d/scene/camera.h>

#include <algorithm>
#include <cmath>

namespace l3d {
namespace {

/// How wide a field of view is at distance 1.
double spread_of(angle field_of_view) {
  if (!(field_of_view > 0_deg && field_of_view < 180_deg)) {
    throw error{"camera: the field of view must lie between 0 and 180 degrees"};
  }
  return 2 * tan(field_of_view / 2);
}

vector_2d with_both_sides(const vector_2d& size, double aspect) {
  return {size.x != 0 ? size.x : size.y * aspect, size.y != 0 ? size.y : size.x / aspect};
}

point_2d to_canonical(const point_2d& window, const rectangle& area) {
  return {2 * (window.x - area.x) / area.width - 1, 1 - 2 * (window.y - area.y) / area.height};
}

vector nearest_level_axis(const vector& v) {
  return std::abs(v.x) > std::abs(v.z) ? vector{v.x, 0, 0} : vector{0, 0, v.z};
}

}  // namespace

matrix camera::projection_of(const lens& optics, double aspect) {
  const auto [x, y] = with_both_sides(optics.size, aspect) * (optics.parallel ? 0.5 : optics.near / 2);
  const matrix centered = (optics.parallel ? orthographic : frustum)(-x, x, -y, y, optics.near, optics.far);
  return centered * translation({-optics.center.x, -optics.center.y, 0}) *
         shear({.x_by_z = optics.drift.x, .y_by_z = optics.drift.y});
}

void camera::set_lens(const lens& optics) {
  projection_of(optics, 1);  // Throws if there is no volume.
  if (!std::isfinite(length(optics.center) + length(optics.drift))) throw error{"camera: a value is not finite"};
  lens_ = optics;
}

camera::lens camera::perspective_lens(const vector_2d& size) const {
  // A parallel view may have seen behind the camera, which no perspective can.
  if (near() > 0) return {.size = size, .near = near(), .far = far()};
  const double reach = far() - near();
  return {.size = size, .near = reach * 1e-5, .far = reach};
}

void camera::set_perspective(angle vertical_field_of_view) {
  set_lens(perspective_lens({0, spread_of(vertical_field_of_view)}));
}

void camera::set_horizontal_perspective(angle horizontal_field_of_view) {
  set_lens(perspective_lens({spread_of(horizontal_field_of_view), 0}));
}

void camera::set_perspective(angle horizontal_field_of_view, angle vertical_field_of_view) {
  set_lens(perspective_lens({spread_of(horizontal_field_of_view), spread_of(vertical_field_of_view)}));
}

void camera::set_frustum(double left, double right, double bottom, double top, double near, double far) {
  frustum(left, right, bottom, top, near, far);  // Throws if there is no volume.
  const vector_2d low{left / near, bottom / near}, high{right / near, top / near};
  set_lens({.size = high - low, .drift = (low + high) / 2, .near = near, .far = far});
}

void camera::set_orthographic(double height) { set_oblique(height, 0, 0, 0_deg); }

void camera::set_orthographic(double left, double right, double bottom, double top, double near, double far) {
  orthographic(left, right, bottom, top, near, far);  // Throws if there is no volume.
  const vector_2d low{left, bottom}, high{right, top};
  set_lens({.parallel = true, .size = high - low, .center = (low + high) / 2, .near = near, .far = far});
}

void camera::set_isometric(const point& target, double distance, double height) {
  camera changed = *this;
  changed.set_orthographic(height);
  changed.look_at(target + normalized(vector{1, 1, hand() == handedness::right ? 1.0 : -1.0}) * distance, target);
  *this = changed;
}

void camera::set_oblique(double height, double distance, double depth_scale, angle receding) {
  const vector_2d slant = vector_2d{cos(receding), sin(receding)} * depth_scale;
  set_lens({.parallel = true,
            .size = {0, height},
            .center = slant * distance,
            .drift = -slant,
            .near = near(),
            .far = far()});
}

void camera::set_cavalier(double height, double distance, angle receding) {
  set_oblique(height, distance, 1, receding);
}

void camera::set_cabinet(double height, double distance, angle receding) {
  set_oblique(height, distance, 0.5, receding);
}

void camera::set_point_perspective(int vanishing_points, const point& eye, const point& target,
                                   angle vertical_field_of_view) {
  if (vanishing_points < 1 || vanishing_points > 3) throw error{"camera: there are 1, 2 or 3 vanishing points"};
  const vector sight = target - eye, level{sight.x, 0, sight.z};
  const bool free = vanishing_points == 3 || level == vector{};

  camera changed = *this;
  changed.set_perspective(vertical_field_of_view);
  changed.look_at({}, point{} + (free ? sight : vanishing_points == 2 ? level : nearest_level_axis(sight)));
  changed.move_to(eye);
  changed.lens_.drift =
      vector_2d{dot(sight, changed.right()), dot(sight, changed.up())} / dot(sight, changed.forward());
  *this = changed;
}

void camera::zoom(double factor) {
  lens changed = lens_;
  changed.size = lens_.size / factor;
  set_lens(changed);
}

void camera::set_depth_range(double near, double far) {
  lens changed = lens_;
  changed.near = near;
  changed.far = far;
  set_lens(changed);
}

void camera::fit_depth_range(const box& bounds) {
  if (bounds.empty()) return;
  const box seen = view() * bounds;
  const double middle = dot(bounds.center() - position(), forward());
  const double reach = seen.size().z / 2 + (length(seen.size()) + std::abs(middle)) / 100;
  const double nearest = middle - reach, farthest = middle + reach;
  if (!(farthest > 0)) return;
  set_depth_range(std::max(nearest, is_parallel() ? 0 : farthest * 1e-6), farthest);
}

void camera::frame(const box& bounds, double aspect) {
  if (bounds.empty()) return;
  constexpr double margin = 1.1;
  const double diameter = bounds.size() == vector{} ? 1 : length(bounds.size());
  const vector_2d half = with_both_sides(lens_.size, aspect) / (2 * margin);

  // A parallel view must grow, and a perspective must back off, until it holds every corner.
  double growth = 0, distance = diameter * (is_parallel() ? 2 : 0.6);
  for (const point& corner : bounds.corners()) {
    const vector offset = corner - bounds.center();
    const double depth = dot(offset, forward());
    const vector_2d aside = vector_2d{dot(offset, right()), dot(offset, up())} - lens_.drift * depth;
    const double needed = std::max(std::abs(aside.x / half.x), std::abs(aside.y / half.y));
    growth = std::max(growth, needed);
    if (!is_parallel()) distance = std::max(distance, needed - depth);
  }

  lens changed = lens_;
  if (is_parallel() && growth > 0) changed.size *= growth;
  changed.near = diameter / 1000;
  changed.far = distance + diameter * 100;
  set_lens(changed);
  move(bounds.center() - seen_at({0, 0}, distance, aspect));
}

vector_2d camera::extent_at(double distance, double aspect) const {
  return with_both_sides(lens_.size, aspect) * (is_parallel() ? 1 : distance);
}

angle camera::vertical_field_of_view(double aspect) const {
  return is_parallel() ? 0_deg : radians(2 * std::atan(std::abs(extent_at(1, aspect).y) / 2));
}

matrix camera::projection(double aspect) const {
  const matrix right_handed = projection_of(lens_, aspect);
  return hand() == handedness::right ? right_handed : right_handed * scaling({1, 1, -1});
}

void camera::apply_to(rasterizer_3d& rasterizer) const {
  const rectangle area = rasterizer.viewport();
  rasterizer.set_view(view());
  rasterizer.set_projection(projection(area.empty() ? 1 : area.aspect()));
  // Each of these mirrors the picture: the left hand, and a window given from right to left or from top to bottom.
  const vector_2d size = extent_at(1, 1);
  const bool mirrored = (hand() == handedness::left) != (size.x * size.y < 0);
  rasterizer.set_front_face(mirrored ? winding::clockwise : winding::counter_clockwise);
}

point_stages camera::trace(const point& local, const matrix& model, const rectangle& viewport) const {
  point_stages stages;
  stages.local = local;
  stages.world = model * local;
  stages.view = view() * stages.world;
  stages.clip = projection(viewport.aspect()) * homogeneous{stages.view};
  stages.canonical = divided(stages.clip);
  stages.window = l3d::viewport(viewport) * stages.canonical;
  return stages;
}

std::optional<point> camera::project(const point& p, const rectangle& viewport) const {
  const point_stages stages = trace(p, {}, viewport);
  return stages.clip.w > 0 ? std::optional{stages.window} : std::nullopt;
}

point camera::seen_at(const point_2d& canonical, double distance, double aspect) const {
  const vector_2d half = extent_at(distance, aspect) / 2, middle = lens_.center + lens_.drift * distance;
  return position() + (forward() * distance + right() * (middle.x + canonical.x * half.x) +
                       up() * (middle.y + canonical.y * half.y));
}

point camera::unproject(const point& window, const rectangle& viewport) const {
  // In a perspective it is 1 / distance that changes evenly with window z.
  const double distance =
      is_parallel() ? std::lerp(near(), far(), window.z) : 1 / std::lerp(1 / near(), 1 / far(), window.z);
  return seen_at(to_canonical({window.x, window.y}, viewport), distance, viewport.aspect());
}

// [ray]
ray camera::ray_through(const point_2d& window, const rectangle& viewport) const {
  const point nearest = unproject({window.x, window.y, 0}, viewport);
  const point farthest = unproject({window.x, window.y, 1}, viewport);
  return {nearest, normalized(farthest - nearest)};
}
// [/ray]

std::optional<point> camera::unproject(const point_2d& window, const plane& surface, const rectangle& viewport) const {
  const ray sight = ray_through(window, viewport);
  const std::optional<double> t = intersection(sight, surface);
  return t ? std::optional{sight.at(*t)} : std::nullopt;
}

std::optional<point_2d> camera::vanishing_point(const vector& direction, const rectangle& viewport) const {
  // A direction is a point at infinity, with w = 0, and is projected like any other.
  const homogeneous clip = projection(viewport.aspect()) * (view() * homogeneous{normalized(direction)});
  if (std::abs(clip.w) < 1e-9) return std::nullopt;
  const point window = l3d::viewport(viewport) * divided(clip);
  return point_2d{window.x, window.y};
}

std::array<point, 8> camera::volume(double aspect) const {
  std::array<point, 8> corners = box{{-1, -1, near()}, {1, 1, far()}}.corners();
  for (point& corner : corners) corner = seen_at({corner.x, corner.y}, corner.z, aspect);
  return corners;
}

}  // namespace l3d
