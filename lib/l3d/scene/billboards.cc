#include <l3d/geometry/shapes.h>
#include <l3d/math/frames.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/billboards.h>
#include <l3d/scene/showing.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace l3d {
namespace {

// [axes]
/// The axes of the viewer's picture in the children's space, both as long in the world, and neither longer than 1 here.
std::optional<std::pair<vector, vector>> picture_axes(const showing& shown) {
  const std::optional<matrix> from_world = inverse(shown.to_world());
  if (!from_world) return std::nullopt;
  const matrix turn = *from_world * scaling(1 / largest_scale(*from_world));
  return std::pair{turn * shown.view().right(), turn * shown.view().up()};
}
// [/axes]

}  // namespace

void facing_node::show(showing& shown) const {
  const auto axes = picture_axes(shown);
  if (!axes) return;
  const auto [right, up] = billboard_axes({.upright = upright_}, axes->first, axes->second);
  const vector back = normalized(cross(right, up)) * std::min(length(right), length(up));
  // In a mirror the axes are of the other hand.
  const bool faces_away = dot(shown.to_world() * back, shown.view().forward()) > 0;
  shown.all(shown.to_world() * frame({}, right, up, faces_away ? -back : back));
}

box facing_node::measure() const {
  const box inside = group_node::measure();  // NOLINT(bugprone-parent-virtual-call): without the transform.
  if (inside.empty()) return inside;
  double radius = 0;
  for (const point& corner : inside.corners()) radius = std::max(radius, distance({}, corner));
  return transform() * box{{-radius, -radius, -radius}, {radius, radius, radius}};
}

std::shared_ptr<facing_node> sprite(const texture& picture, double height) {
  const double width = picture ? height * picture.levels().front().bounds().aspect() : height;
  auto made = std::make_shared<facing_node>(matrix{}, vector{0, 1, 0});
  made->add_transform(scaling({width, height, height}) * translation({0, 0.5, 0}) * rotation_x(90_deg))
      .add(square(), {.texture = picture,
                      .sampler{.wrap_u = texture_wrap::clamp, .wrap_v = texture_wrap::clamp},
                      .alpha = alpha_mode::test,
                      .shading = shading::unlit,
                      .cull = culling::none});
  return made;
}

texture soft_disc() {
  static const texture shared = [] {
    constexpr int side = 64;
    image disc{side, side};
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const vector_2d out = (pixel{x, y}.center() - point_2d{side / 2.0, side / 2.0}) / (side / 2.0 - 1);
        const double inside = std::max(1 - dot(out, out), 0.0);
        disc.true_pixels()[{x, y}] = to_color(white, inside * inside).packed();
      }
    }
    return texture{disc};
  }();
  return shared;
}

billboard_node::billboard_node(const l3d::material& look, const billboard_style& style)
    : drawn_{std::make_shared<object_node>(mesh{}, look)}, style_{style} {
  add(drawn_);
}

std::vector<billboard>& billboard_node::edit() {
  latest_.reset();
  bounds_changed();
  return boards_;
}

box billboard_node::measure() const {
  box all = transform() * billboard_bounds(boards_, style_);
  all.include(transform_node::measure());
  return all;
}

// [show]
void billboard_node::show(showing& shown) const {
  shown.all();
  const auto axes = picture_axes(shown);
  if (!axes || children().empty() || children().front() != drawn_ || !shown.wants_mesh_for(material())) return;
  const auto [right, up] = *axes;
  if (!latest_ || latest_->right != right || latest_->up != up) {
    latest_.reset();
    const auto fill = [&](mesh_data& quads) { face_billboards(boards_, style_, right, up, quads); };
    latest_ = {right, up, meshes_.make(std::cref(fill))};
  }
  shown.child_as(0, latest_->quads);
}
// [/show]

}  // namespace l3d
