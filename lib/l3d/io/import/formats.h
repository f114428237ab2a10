#pragma once

#include <l3d/io/import/import_job.h>

namespace l3d::io {

/// Reads a file in this process. What goes wrong is in the result's `failure`.
model_data read_model(const std::filesystem::path& file, const read_observer& on_read = {});

/// Reads bytes that stand for `job.file()`, and throws.
void read_bytes(import_job& job, std::string bytes);

/// Whether the name has the ending of a format that holds meshes and no transforms.
bool is_flat_model_file(const std::filesystem::path& file);

/// The cause of the exception that is being handled.
std::string current_failure();

// Each reader adds to the job's lists. Its errors leave out the name of the file.
using reader = void(import_job& job, std::string bytes);
reader read_obj, read_stl, read_ply, read_off, read_gltf, read_3mf, read_collada, read_fbx;
reader read_json_scene, read_xml_scene;

}  // namespace l3d::io
