#include <l3d/scene/drawing/far_to_near.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace l3d {
namespace {

void copy_vertex(const mesh_data& from, std::uint32_t index, mesh_data& to) {
  to.positions.push_back(from.positions[index]);
  if (!from.normals.empty()) to.normals.push_back(from.normals[index]);
  if (!from.texture_coordinates.empty()) to.texture_coordinates.push_back(from.texture_coordinates[index]);
  if (!from.colors.empty()) to.colors.push_back(from.colors[index]);
}

}  // namespace

bool overrules_materials(const draw_options& options) {
  return options.shading || options.style || options.cull || options.hidden_surfaces != hidden_surfaces::depth_buffer;
}

material overruled(material look, const draw_options& options) {
  look.shading = options.shading.value_or(look.shading);
  look.style = options.style.value_or(look.style);
  look.cull = options.cull.value_or(look.cull);
  if (look.style == surface_style::hidden_line) look.style = surface_style::wireframe;  // Its faces are drawn apart.
  if (options.hidden_surfaces != hidden_surfaces::depth_buffer) look.depth_test = false;
  return look;
}

void far_to_near::add_piece(double depth, std::size_t instance, std::size_t first_index) {
  if (std::isnan(depth)) return;  // It would not be drawn, and cannot be sorted.
  pieces_.push_back({depth, static_cast<std::uint32_t>(instance), static_cast<std::uint32_t>(first_index)});
}

void far_to_near::sort_pieces() {
  std::ranges::sort(pieces_, {}, [](const piece& p) { return std::tuple{-p.depth, p.instance, p.first_index}; });
}

void far_to_near::draw_hiding_faces(rasterizer_3d& rasterizer, const draw_options& options) const {
  if (options.hidden_surfaces != hidden_surfaces::depth_buffer) return;
  for (const instance& placed : waiting_) {
    const surface_style style = options.style.value_or(placed.look->style);
    if (style == surface_style::hidden_line) {
      const material faces{.style = surface_style::depth_only, .cull = options.cull.value_or(placed.look->cull)};
      rasterizer.draw(*placed.geometry, placed.model, faces, placed.id);
    } else if (style == surface_style::solid && placed.look->opacity >= 1 && placed.look->depth_test) {
      material solid_parts = overruled(*placed.look, options);
      solid_parts.alpha = alpha_mode::test;
      solid_parts.alpha_cutoff = 0.98F;
      rasterizer.draw(*placed.geometry, placed.model, solid_parts, placed.id);
    }
  }
}

void far_to_near::draw_objects(rasterizer_3d& rasterizer, const sight& view, const draw_options& options) {
  pieces_.clear();
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    add_piece(view.depth_of(waiting_[i].model * waiting_[i].geometry->bounds().center()), i, 0);
  }
  sort_pieces();

  for (const piece& next : pieces_) {
    const instance& placed = waiting_[next.instance];
    material look = overruled(*placed.look, options);
    // The inside of a glass object lies behind its outside.
    if (look.cull == culling::none && look.style == surface_style::solid &&
        placed.geometry->data().kind == primitive::triangles) {
      look.cull = culling::front;
      rasterizer.draw(*placed.geometry, placed.model, look, placed.id);
      look.cull = culling::back;
    }
    rasterizer.draw(*placed.geometry, placed.model, look, placed.id);
  }
}

void far_to_near::draw_primitives(rasterizer_3d& rasterizer, const sight& view, const draw_options& options) {
  // [painter]
  pieces_.clear();
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    const mesh_data& data = waiting_[i].geometry->data();
    const auto corners = static_cast<std::size_t>(data.kind);
    for (std::size_t first = 0; first < data.indices.size(); first += corners) {
      vector sum;
      for (std::size_t k = 0; k < corners; ++k) sum += data.positions[data.indices[first + k]].as_vector();
      add_piece(view.depth_of(waiting_[i].model * (point{} + sum / corners)), i, first);
    }
  }
  sort_pieces();
  // [/painter]

  // Neighbours in that order that belong to one instance are drawn as one mesh.
  for (auto next = pieces_.begin(); next != pieces_.end();) {
    const std::uint32_t owner = next->instance;
    const instance& placed = waiting_[owner];
    const mesh_data& data = placed.geometry->data();
    run_.clear();
    run_.kind = data.kind;
    for (; next != pieces_.end() && next->instance == owner; ++next) {
      for (int k = 0; k < static_cast<int>(data.kind); ++k)
        copy_vertex(data, data.indices[next->first_index + k], run_);
    }
    rasterizer.draw(runs_.copy_of(run_), placed.model, overruled(*placed.look, options), placed.id);
  }
}

}  // namespace l3d
