#pragma once

#include <l3d/raster/draw_list.h>

#include <map>
#include <string>

#include "tools/l3d-bench/opengl/context.h"

namespace l3d::bench {

/// One shader program for each kind of batch, compiled when it is first met.
class program_cache {
 public:
  /// Makes the batch's program current, with its uniforms set.
  void use(const draw_batch& batch, const view_state& view);

 private:
  std::map<std::string, GLuint> programs_;  ///< By their #defines.
};

}  // namespace l3d::bench
