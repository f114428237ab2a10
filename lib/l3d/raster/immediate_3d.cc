#include <l3d/error.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/raster/immediate_3d.h>

#include <algorithm>
#include <utility>

namespace l3d {
namespace {

// A mesh of this size is handed on, so that the next one is gathered in the cache.
constexpr std::size_t most_gathered_vertices = 1 << 13;

// A long list is gathered piece by piece. This many vertices make whole lines, triangles and quads.
constexpr std::size_t first_room = 384;

/// Whether a fan about the first corner covers a simple polygon: it does unless some of its triangles face backward.
bool fan_covers(std::span<const point> corners) {
  vector facing;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const vector normal = cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    if (dot(normal, facing) < 0) return false;
    facing += normal;
  }
  return true;
}

}  // namespace

immediate_3d::immediate_3d(rasterizer_3d& rasterizer) : rasterizer_{rasterizer} {
  model_view_.load(rasterizer.view());
  projection_.load(rasterizer.projection());
}

immediate_3d::~immediate_3d() {
  try {
    rasterizer_.collect();
  } catch (...) {  // NOLINT(bugprone-empty-catch): nobody is left to tell; flush the rasterizer first to hear of it.
  }
}

void immediate_3d::set_material(const material& look) {
  if (look == look_) return;
  require_valid(look);
  rasterizer_.collect();
  look_ = look;
}

void immediate_3d::set_point_size(double pixels) {
  material changed = look_;
  changed.point_size = static_cast<float>(pixels);
  set_material(changed);
}

void immediate_3d::set_line_width(double pixels) {
  material changed = look_;
  changed.line_width = static_cast<float>(pixels);
  set_material(changed);
}

void immediate_3d::begin(immediate_mode mode) {
  if (mode_) throw error{"begin was called twice with no end between"};
  mode_ = mode;
  count_ = 0;
  room_ = positions_.size();
}

void immediate_3d::make_room() {
  if (!mode_) throw error{"vertex was called with no begin before it"};
  using enum immediate_mode;
  const bool is_list = mode_ == points || mode_ == lines || mode_ == triangles || mode_ == quads;
  if (is_list && count_ > 0) return gather(*mode_);
  room_ = std::max(2 * room_, first_room);
  positions_.resize(room_);
  attributes_.resize(room_);
}

void immediate_3d::vertex(const homogeneous& h) {
  vertex(h.w != 0 ? divided(h) : point{} + normalized(vector{h.x, h.y, h.z}) * 1e9);
}

void immediate_3d::end() {
  if (!mode_) throw error{"end was called with no begin before it"};
  room_ = 0;
  gather(*std::exchange(mode_, std::nullopt));
}

void immediate_3d::gather(immediate_mode mode) {
  const auto is_translucent = [](const attributes& each) { return each.paint.a < 255; };
  const matrix& m = model_view_.top();
  const bool keeps_positions = look_.shader && m(3, 0) == 0 && m(3, 1) == 0 && m(3, 2) == 0 && m(3, 3) == 1;
  const batch_key key{.kind = primitive_of(mode),
                      .has_normals = has_normal_ && (look_.shading != shading::unlit || look_.shader),
                      .translucent = std::any_of(attributes_.data(), attributes_.data() + count_, is_translucent),
                      .projection = projection_.top(),
                      .model_view = keeps_positions ? m : matrix{}};
  if (key != key_ || batch_.positions.size() >= most_gathered_vertices) rasterizer_.collect();
  key_ = key;
  rasterizer_.defer(*this);
  const matrix unmoved;
  gather_indices(mode, keeps_positions ? unmoved : m);
  gather_vertices(keeps_positions ? unmoved : m);
  count_ = 0;
}

void immediate_3d::draw(immediate_mode mode, std::span<const point> points) {
  begin(mode);
  for (const point& p : points) vertex(p);
  end();
}

void immediate_3d::gather_indices(immediate_mode mode, const matrix& placement) {
  const std::span<const point> corners = std::span{positions_}.first(count_);
  if (mode == immediate_mode::polygon && !fan_covers(corners)) {
    assembled_ = triangulate(corners);
    assembled_for_.reset();
  } else if (assembled_for_ != std::pair{mode, count_}) {
    assemble(mode, static_cast<std::uint32_t>(count_), assembled_);
    assembled_for_ = {mode, count_};
  }

  const auto first_vertex = static_cast<std::uint32_t>(batch_.positions.size());
  for (const std::uint32_t index : assembled_) batch_.indices.push_back(first_vertex + index);
  const std::span added = std::span{batch_.indices}.last(assembled_.size());

  // A quad is cut into a, b, c and a, c, d. If those do not cover it, it needs its other diagonal.
  for (std::size_t i = 0; mode == immediate_mode::quads && i < added.size(); i += 6) {
    if (fan_covers(corners.subspan(assembled_[i], 4))) continue;
    added[i + 2] = added[i + 5];
    added[i + 3] = added[i + 1];
  }
  if (key_.kind == primitive::triangles && mirrors(placement)) {
    for (std::size_t i = 0; i < added.size(); i += 3) std::swap(added[i + 1], added[i + 2]);
  }
}

void immediate_3d::gather_vertices(const matrix& placement) {
  for (const point& p : std::span{positions_}.first(count_)) {
    const homogeneous h = placement * homogeneous{p};
    const point in_view = h.w == 1 ? point{h.x, h.y, h.z} : divided(h);
    batch_.positions.emplace_back(in_view.x, in_view.y, in_view.z);
  }

  const std::span given = std::span{attributes_}.first(count_);
  for (const attributes& each : given) batch_.colors.push_back(each.paint);
  if (look_.texture || look_.shader) {
    for (const attributes& each : given) batch_.texture_coordinates.push_back(each.texture_coordinate);
  }
  if (key_.has_normals) {
    const matrix turn = normal_matrix(placement);
    for (const attributes& each : given) batch_.normals.emplace_back(turn * each.normal.as_vector());
  }
}

void immediate_3d::carry_out() {
  const std::optional<matrix> view_to_world = inverse(rasterizer_.view());
  if (batch_.indices.empty() || !view_to_world) return batch_.clear();
  batch_.kind = key_.kind;
  const mesh gathered = meshes_.copy_of(batch_);
  batch_.clear();

  material look = look_;
  if (key_.translucent && look.alpha == alpha_mode::opaque) look.alpha = alpha_mode::blend;

  // The rasterizer's view is undone rather than replaced, as it places the lights.
  const matrix saved = rasterizer_.projection();
  if (key_.projection != saved) rasterizer_.set_projection(key_.projection);
  rasterizer_.draw(gathered, *view_to_world * key_.model_view, look);
  if (key_.projection != saved) rasterizer_.set_projection(saved);
}

}  // namespace l3d
