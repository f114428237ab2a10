#pragma once

#include <l3d/scene/paths.h>
#include <l3d/scene/sight.h>

#include <cstdint>
#include <functional>

namespace l3d {

/// One object where the scene graph puts it.
struct instance {
  const mesh* geometry;
  const material* look;
  matrix model;
  std::uint32_t id;
};

void collect_into(const node& root, const sight& view, const std::function<void(const instance&)>& take);

/// Hands each instance that may be in sight to `take` as it is found, so that a scene of millions needs no list.
template <class Take>
void collect(const node& root, const sight& view, Take take) {
  collect_into(root, view, std::ref(take));
}

}  // namespace l3d
