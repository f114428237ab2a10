#include "tests/support/simd_levels.h"

#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <cstdint>

namespace l3d::testing {
namespace {

class forced_simd_level {
 public:
  explicit forced_simd_level(std::int64_t target) { hwy::SetSupportedTargetsForTest(target); }
  forced_simd_level(const forced_simd_level&) = delete;
  forced_simd_level& operator=(const forced_simd_level&) = delete;
  ~forced_simd_level() { hwy::SetSupportedTargetsForTest(0); }
};

}  // namespace

void for_each_simd_level(const std::function<void()>& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const forced_simd_level level{target};
    BOOST_TEST_CONTEXT("SIMD level " << hwy::TargetName(target)) { check(); }
  }
}

}  // namespace l3d::testing
