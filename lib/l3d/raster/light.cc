#include <l3d/raster/light.h>

namespace l3d {

light operator*(const matrix& m, light source) {
  const auto transform = [&m](auto& lamp) {
    if constexpr (requires { lamp.position; }) lamp.position = m * lamp.position;
    if constexpr (requires { lamp.direction; }) lamp.direction = m * lamp.direction;
  };
  std::visit(transform, source);
  return source;
}

bool casts_shadows(const light& source) {
  return std::visit(
      [](const auto& kind) {
        if constexpr (requires { kind.casts_shadows; }) return kind.casts_shadows;
        return false;
      },
      source);
}

}  // namespace l3d
