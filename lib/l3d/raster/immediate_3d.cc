#include <l3d/error.h>
#include <l3d/geometry/triangulation.h>
#include <l3d/raster/immediate_3d.h>

#include <algorithm>
#include <string>
#include <utility>

namespace l3d {
namespace {

// A mesh of this size is handed on, so that the next one is gathered in the cache.
constexpr std::size_t most_gathered_vertices = 1 << 13;

/// Empty arrays with room for as much as `last` holds.
mesh_data room_for(const mesh_data& last) {
  mesh_data next;
  next.positions.reserve(last.positions.size());
  next.normals.reserve(last.normals.size());
  next.texture_coordinates.reserve(last.texture_coordinates.size());
  next.colors.reserve(last.colors.size());
  next.indices.reserve(last.indices.size());
  return next;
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

void immediate_3d::throw_without_begin(const char* call) {
  throw error{std::string{call} + " was called with no begin before it"};
}

void immediate_3d::begin(immediate_mode mode) {
  if (mode_) throw error{"begin was called twice with no end between"};
  mode_ = mode;
  corners_.clear();
}

void immediate_3d::vertex(const homogeneous& h) {
  vertex(h.w != 0 ? divided(h) : point{} + normalized(vector{h.x, h.y, h.z}) * 1e9);
}

void immediate_3d::end() {
  if (!mode_) throw_without_begin("end");
  const immediate_mode mode = *std::exchange(mode_, std::nullopt);
  const batch_key key{.kind = primitive_of(mode),
                      .has_normals = normal_ && (look_.shading != shading::unlit || look_.shader),
                      .translucent = std::ranges::any_of(corners_, [](const corner& c) { return c.paint.a < 255; }),
                      .projection = projection_.top()};
  if (key != key_ || batch_.positions.size() >= most_gathered_vertices) rasterizer_.collect();
  key_ = key;
  rasterizer_.defer(*this);
  gather_indices(mode);
  gather_vertices();
}

void immediate_3d::draw(immediate_mode mode, std::span<const point> points) {
  begin(mode);
  for (const point& p : points) vertex(p);
  end();
}

void immediate_3d::gather_indices(immediate_mode mode) {
  const auto last_shape = std::exchange(assembled_for_, {mode, corners_.size()});
  if (mode == immediate_mode::polygon) {
    std::vector<point> positions(corners_.size());
    std::ranges::transform(corners_, positions.begin(), &corner::position);
    assembled_ = triangulate(positions);
  } else if (assembled_for_ != last_shape) {
    assembled_ = assemble(mode, static_cast<std::uint32_t>(corners_.size()));
  }

  const auto first_vertex = static_cast<std::uint32_t>(batch_.positions.size());
  batch_.indices.resize(batch_.indices.size() + assembled_.size());
  const std::span added = std::span{batch_.indices}.last(assembled_.size());
  std::ranges::transform(assembled_, added.begin(), [=](std::uint32_t index) { return first_vertex + index; });

  // A quad is cut into a, b, c and a, c, d. If those face opposite ways it is concave, and needs its other diagonal.
  for (std::size_t i = 0; mode == immediate_mode::quads && i < added.size(); i += 6) {
    const auto from_a = [&](std::size_t k) {
      return corners_[assembled_[i] + k].position - corners_[assembled_[i]].position;
    };
    if (dot(cross(from_a(1), from_a(2)), cross(from_a(2), from_a(3))) >= 0) continue;
    added[i + 2] = added[i + 5];
    added[i + 3] = added[i + 1];
  }
  if (key_.kind == primitive::triangles && mirrors(model_view_.top())) {
    for (std::size_t i = 0; i < added.size(); i += 3) std::swap(added[i + 1], added[i + 2]);
  }
}

void immediate_3d::gather_vertices() {
  const auto gather = [this](auto& values, auto value_of) {
    values.resize(values.size() + corners_.size());
    std::ranges::transform(corners_, values.end() - std::ssize(corners_), value_of);
  };
  gather(batch_.positions, [m = model_view_.top()](const corner& c) { return m * c.position; });
  gather(batch_.colors, &corner::paint);
  if (look_.texture || look_.shader) gather(batch_.texture_coordinates, &corner::texture_coordinate);
  if (key_.has_normals) {
    gather(batch_.normals,
           [m = normal_matrix(model_view_.top())](const corner& c) { return m * c.normal.as_vector(); });
  }
}

void immediate_3d::carry_out() {
  mesh_data gathered = std::exchange(batch_, room_for(batch_));
  const std::optional<matrix> view_to_world = inverse(rasterizer_.view());
  if (gathered.indices.empty() || !view_to_world) return;
  gathered.kind = key_.kind;
  material look = look_;
  if (key_.translucent && look.alpha == alpha_mode::opaque) look.alpha = alpha_mode::blend;

  // The rasterizer's view is undone rather than replaced, as it places the lights.
  const matrix saved = rasterizer_.projection();
  if (key_.projection != saved) rasterizer_.set_projection(key_.projection);
  rasterizer_.draw(mesh{std::move(gathered)}, *view_to_world, look);
  if (key_.projection != saved) rasterizer_.set_projection(saved);
}

}  // namespace l3d
