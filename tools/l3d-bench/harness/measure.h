#pragma once

#include <filesystem>
#include <string>

#include "tools/l3d-bench/harness/results.h"
#include "tools/l3d-bench/harness/row.h"

namespace l3d::bench {

struct method {
  double seconds_per_row = 2;  ///< About; a slow row takes what its fewest runs take.
  int rounds = 5;              ///< How often the sides take turns.
  bool ours_only = false;
  bool held_to_avx2 = false;
  std::filesystem::path picture_folder{};  ///< Where to save each side's picture, or empty.
};

/// Warms each side up, then lets them take turns at the same runs, so that a busy moment hurts all alike.
row_result measure(const std::string& group_name, const row& work, const method& how);

/// The widest SIMD level that l3d uses under `how`.
std::string simd_level(const method& how);

/// In decibels, over red, green and blue. The pictures must be of one size.
double peak_signal_to_noise(const image& a, const image& b);

}  // namespace l3d::bench
