#pragma once

#include <functional>

namespace l3d::testing {

/// Runs `check` once for each SIMD level that was compiled in and that this processor has, widest first.
/// A failure names the level.
void for_each_simd_level(const std::function<void()>& check);

}  // namespace l3d::testing
