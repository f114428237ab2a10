#pragma once

#include <l3d/io/import/import_job.h>
#include <l3d/io/models/collada/index.h>

#include <string>

namespace l3d::io {

/// Throws for the faults that assimp would pass over or misname, and removes references to other files with a warning.
/// `root` was parsed from `text`.
void check_collada(import_job& job, pugi::xml_node root, const collada_index& index, const std::string& text);

}  // namespace l3d::io
