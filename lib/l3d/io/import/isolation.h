#pragma once

#include <l3d/io/import/model_data.h>
#include <l3d/io/load.h>

namespace l3d::io {

/// `read_model`, in a child process that is held to the limits in `options`.
/// A forked child has none of its parent's threads, so readers must not use l3d/parallel.h.
model_data read_in_child(const std::filesystem::path& file, const load_options& options);

}  // namespace l3d::io
