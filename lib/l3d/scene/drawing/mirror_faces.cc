#include <l3d/error.h>
#include <l3d/math/projections.h>
#include <l3d/scene/drawing/mirror_faces.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace l3d {
namespace {

/// How far a point may lie from a plane, as a share of the mirror's size, and still be in it.
constexpr double flatness = 1e-4;

}  // namespace

std::vector<flat_face> flat_faces_of(const mesh& mirror) {
  const mesh_data& data = mirror.data();
  const double size = length(mirror.bounds().size());
  std::vector<std::pair<plane, mesh_data>> found;
  for (const auto corners : data.indices | std::views::chunk(3)) {
    const auto places = corners | std::views::transform([&](std::uint32_t i) { return data.positions[i].as_point(); });
    const vector normal = cross(places[1] - places[0], places[2] - places[0]);
    if (!(length(normal) > flatness * flatness * size * size)) continue;
    auto face = std::ranges::find_if(found, [&](const auto& known) {
      const auto lies_in_it = [&](const point& p) {
        return std::abs(known.first.signed_distance(p)) <= flatness * size;
      };
      return dot(known.first.normal(), normal) > 0 && std::ranges::all_of(places, lies_in_it);
    });
    if (face == found.end()) face = found.emplace(face, plane{places[0], normal}, mesh_data{});
    if (found.size() > most_mirror_faces) {
      throw error{
          std::format("a mesh with a reflectance must be flat, or have at most {} flat faces", most_mirror_faces)};
    }
    const auto copy_corners = [&](auto& to, const auto& from) {
      if (!from.empty()) to.insert(to.end(), {from[corners[0]], from[corners[1]], from[corners[2]]});
    };
    for_each_array(copy_corners, face->second, data);
  }
  const auto finished = [](auto& face) { return flat_face{face.first, mesh{std::move(face.second)}}; };
  return found | std::views::transform(finished) | std::ranges::to<std::vector>();
}

bool coincide(const plane& a, const plane& b, const box& bounds) {
  return length(a.normal() - b.normal()) < flatness &&
         std::abs(a.signed_distance(bounds.center()) - b.signed_distance(bounds.center())) <=
             flatness * length(bounds.size());
}

rectangle area_covered(const box& bounds, const matrix& model, const outlook& seen) {
  const matrix to_window = viewport(seen.viewport) * seen.projection * seen.view * model;
  const std::array<point, 8> corners = bounds.corners();
  box covered;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const homogeneous here = to_window * homogeneous{corners[i]};
    if (here.z < 0) continue;
    covered.include(divided(here));
    // An edge that passes the near plane counts up to there.
    for (const std::size_t axis : {1, 2, 4}) {
      const double beyond = (to_window * homogeneous{corners[i ^ axis]}).z;
      if (beyond < 0) covered.include(to_window * lerp(corners[i], corners[i ^ axis], here.z / (here.z - beyond)));
    }
  }
  if (covered.empty()) return {};
  const auto whole = [](double place) { return static_cast<int>(std::clamp(place, -1e6, 1e6)); };
  const int left = whole(covered.min.x) - 1, top = whole(covered.min.y) - 1;
  return intersection(seen.area, {left, top, whole(covered.max.x) + 2 - left, whole(covered.max.y) + 2 - top});
}

}  // namespace l3d
