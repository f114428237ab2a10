#pragma once

#include <l3d/io/import/import_job.h>

#include <filesystem>
#include <string>

namespace l3d::io {

/// `load`, in this process.
model import_model(const std::filesystem::path& file, const read_observer& on_read = {});

/// The same for bytes that are already at hand, and stand for `job.file()`.
model import_bytes(import_job& job, std::string bytes);

/// Whether the name has the ending of a format that holds meshes and no transforms.
bool is_flat_model_file(const std::filesystem::path& file);

// Each reader adds to `job.result()`. Its errors leave out the name of the file.
void read_obj(import_job& job, std::string bytes);
void read_stl(import_job& job, std::string bytes);
void read_ply(import_job& job, std::string bytes);
void read_off(import_job& job, std::string bytes);
void read_gltf(import_job& job, std::string bytes);
void read_3mf(import_job& job, std::string bytes);
void read_collada(import_job& job, std::string bytes);
void read_fbx(import_job& job, std::string bytes);
void read_json_scene(import_job& job, std::string bytes);
void read_xml_scene(import_job& job, std::string bytes);

}  // namespace l3d::io
