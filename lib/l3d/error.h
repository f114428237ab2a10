#pragma once

#include <stdexcept>

namespace l3d {

/// What the library throws. `what()` is one line that names the cause, and the file if there is one.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace l3d
