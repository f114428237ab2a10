#pragma once

#include <l3d/error.h>

#include <string>

namespace l3d::testing {

/// The message of the error that `work` throws, or nothing.
std::string failure_of(const auto& work) try {
  work();
  return {};
} catch (const error& failure) {
  return failure.what();
}

}  // namespace l3d::testing
