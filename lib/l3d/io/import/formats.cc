#include <l3d/files.h>
#include <l3d/io/import/formats.h>
#include <sys/resource.h>

#include <algorithm>

namespace l3d::io {
namespace {

struct file_format {
  std::string_view ending;
  reader* read;
  bool is_flat = false;
};

constexpr file_format file_formats[]{
    {".obj", read_obj, true}, {".stl", read_stl, true}, {".ply", read_ply, true},   {".off", read_off, true},
    {".gltf", read_gltf},     {".glb", read_gltf},      {".3mf", read_3mf},         {".dae", read_collada},
    {".zae", read_collada},   {".fbx", read_fbx},       {".json", read_json_scene}, {".xml", read_xml_scene},
};

const file_format* find_format(const std::filesystem::path& file) {
  const auto* found = std::ranges::find(file_formats, lower_case_extension(file), &file_format::ending);
  return found == std::end(file_formats) ? nullptr : found;
}

const file_format& require_format(const std::filesystem::path& file) {
  if (const file_format* format = find_format(file)) return *format;
  std::string message = "unknown format; the name must end in one of";
  for (const file_format& format : file_formats) message += " " + std::string{format.ending};
  throw error{message};
}

}  // namespace

bool is_flat_model_file(const std::filesystem::path& file) {
  const file_format* format = find_format(file);
  return format != nullptr && format->is_flat;
}

std::string current_failure() try { throw; } catch (const std::bad_alloc&) {
  rlimit space{}, data{};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  const bool is_capped = std::min(space.rlim_max, data.rlim_max) != RLIM_INFINITY;
  return std::string{"there is not enough memory to read it"} + (is_capped ? " under this process's ulimit" : "");
} catch (const std::exception& failure) {
  return failure.what();
}

void read_bytes(import_job& job, std::string bytes) {
  if (bytes.empty()) throw error{"the file is empty"};
  if (bytes.starts_with("version https://git-lfs")) throw error{"this is a Git LFS pointer; run `git lfs pull`"};
  require_format(job.file()).read(job, std::move(bytes));
}

model_data read_model(const std::filesystem::path& file, const read_observer& on_read) {
  import_job job{file, on_read};
  try {
    if (is_regular_file(file)) require_format(file);
    read_bytes(job, job.read(file));
  } catch (const std::exception&) {
    return {.files = std::move(job.files), .failure = current_failure()};
  }
  return std::move(static_cast<model_data&>(job));
}

}  // namespace l3d::io
