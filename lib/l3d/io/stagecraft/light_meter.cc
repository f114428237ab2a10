#include <l3d/io/stagecraft/light_meter.h>
#include <l3d/linear_color.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <cmath>

namespace l3d::io {
namespace {

struct reading {
  double light, area;
};

/// Toward the lamp, and as long as its light is strong.
vector light_at(const point& /*place*/, const ambient_light& /*lamp*/) { return {}; }

vector light_at(const point& /*place*/, const directional_light& lamp) {
  const auto [r, g, b] = to_linear(lamp.color);
  return -normalized(lamp.direction) * std::max({r, g, b});
}

vector light_at(const point& place, const point_light& lamp) {
  const double d = distance(place, lamp.position);
  if (lamp.range > 0 && d > lamp.range) return {};
  const auto [constant, linear, quadratic] = lamp.attenuation;
  return light_at(place, directional_light{place - lamp.position, lamp.color}) /
         std::max(1.0, constant + linear * d + quadratic * d * d);
}

/// A narrow cone may fall between the samples, so a hundredth of its light counts outside it.
vector light_at(const point& place, const spot_light& lamp) {
  const bool is_inside = dot(normalized(place - lamp.position), normalized(lamp.direction)) > cos(lamp.angle);
  return light_at(place, point_light{lamp.position, lamp.color, lamp.attenuation, false, lamp.range}) *
         (is_inside ? 1 : 0.01);
}

/// These irrational steps spread the samples evenly over a triangle, however many there are.
point sample_of(const std::array<point, 3>& corners, std::size_t number) {
  const double along = std::sqrt(std::fmod(0.5 + 0.7548777 * static_cast<double>(number), 1));
  const double across = std::fmod(0.5 + 0.5698403 * static_cast<double>(number), 1);
  return lerp(corners[0], lerp(corners[1], corners[2], across), along);
}

void read_object(const node_path& path, std::span<const light> lights, std::size_t samples,
                 std::vector<reading>& readings) {
  const mesh& form = static_cast<const object_node*>(path.back())->shape().standard_mesh();
  const mesh_data& data = form.data();
  if (data.kind != primitive::triangles || data.indices.empty()) return;
  const matrix placed = composite(path);
  for (std::size_t k = 0; k < samples; ++k) {
    const std::size_t first = 3 * (k * form.primitive_count() / samples);
    const auto corner = [&](std::size_t i) { return placed * data.positions[data.indices[first + i]].as_point(); };
    const std::array corners{corner(0), corner(1), corner(2)};
    const vector area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const point place = sample_of(corners, k);
    double front = 0, back = 0;
    for (const light& source : lights) {
      const double facing =
          dot(normalized(area), std::visit([&](const auto& lamp) { return light_at(place, lamp); }, source));
      (facing > 0 ? front : back) += std::abs(facing);
    }
    const reading found{std::max(front, back), length(area) * static_cast<double>(form.primitive_count())};
    if (std::isnormal(found.light * found.area)) readings.push_back(found);
  }
}

}  // namespace

double metered_light(const node& root) {
  constexpr std::uint64_t most_objects = 128, samples = 32;
  constexpr double share_darker = 0.9;
  std::vector<light> lights;
  collect_lights(root, lights);
  std::vector<reading> readings;
  const std::uint64_t count = root.counts().objects, objects = std::min(count, most_objects);
  for (std::uint64_t i = 0; i < objects; ++i)
    read_object(find_instance(root, 1 + i * count / objects), lights, samples, readings);

  // Area counts by its root, so that a wide, dim floor does not outweigh what stands on it.
  std::ranges::sort(readings, {}, &reading::light);
  double left = 0;
  for (const reading& each : readings) left += std::sqrt(each.area) * share_darker;
  for (const reading& each : readings) {
    left -= std::sqrt(each.area);
    if (left <= 0) return each.light;
  }
  return 0;
}

}  // namespace l3d::io
