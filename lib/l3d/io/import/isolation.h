#pragma once

#include <l3d/io/load.h>

namespace l3d::io {

/// `load`, in a child process that is held to the limits in `options`.
model import_in_child(const std::filesystem::path& file, const load_options& options);

}  // namespace l3d::io
