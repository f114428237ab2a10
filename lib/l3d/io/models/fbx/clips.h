#pragma once

#include <l3d/io/models/fbx/placement.h>

namespace l3d::io {

/// What the clips of a file may move.
struct fbx_cast {
  struct model {
    const fbx_object* object;
    index node;
    index parent;  ///< Among `models`, where it comes earlier; or `none`.
    fbx_placement placement;
  };
  struct blend {
    index node;
    fbx_blend_channel channel;
  };

  std::vector<model> models;
  std::vector<blend> blends;
};

/// Each animation stack that has curves for the cast is a clip.
void read_fbx_clips(import_job& job, const fbx_record& file, const std::map<std::int64_t, fbx_object>& objects,
                    const fbx_cast& cast, bool is_binary);

}  // namespace l3d::io
