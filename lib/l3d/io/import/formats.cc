#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/io/import/formats.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace l3d::io {
namespace {

struct file_format {
  std::string_view ending;
  void (*read)(import_job&, std::string);
  bool is_flat = false;
};

constexpr std::array<file_format, 12> file_formats{{{".obj", read_obj, true},
                                                    {".stl", read_stl, true},
                                                    {".ply", read_ply, true},
                                                    {".off", read_off, true},
                                                    {".gltf", read_gltf},
                                                    {".glb", read_gltf},
                                                    {".3mf", read_3mf},
                                                    {".dae", read_collada},
                                                    {".zae", read_collada},
                                                    {".fbx", read_fbx},
                                                    {".json", read_json_scene},
                                                    {".xml", read_xml_scene}}};

const file_format* find_format(const std::filesystem::path& file) {
  const auto* found = std::ranges::find(file_formats, lower_case_extension(file), &file_format::ending);
  return found == file_formats.end() ? nullptr : found;
}

const file_format& require_format(const std::filesystem::path& file) {
  if (const file_format* format = find_format(file)) return *format;
  std::string message = "unknown format; the name must end in one of";
  for (const file_format& format : file_formats) message += " " + std::string{format.ending};
  throw error{message};
}

/// The primitives of every instance of a fixed mesh. Curved shapes do not count: a far one has few.
double expanded_primitives(const node& at, std::unordered_map<const node*, double>& known) {
  if (at.kind() == node_kind::object) {
    const shape& form = static_cast<const object_node&>(at).shape();
    return form.curved() ? 0 : static_cast<double>(form.standard_mesh().primitive_count());
  }
  if (at.as_group() == nullptr) return 0;
  if (const auto found = known.find(&at); found != known.end()) return found->second;
  double sum = 0;
  for (const auto& child : at.as_group()->children()) sum += expanded_primitives(*child, known);
  return known[&at] = sum;
}

void require_within_limits(const node& root) {
  const auto require = [](double count, std::uint64_t limit, const std::string& things) {
    if (count <= static_cast<double>(limit)) return;
    throw error{"its instances come to more than " + std::to_string(limit) + " " + things};
  };
  std::unordered_map<const node*, double> known;
  require(static_cast<double>(root.counts().objects), load_limits::objects, "objects");
  if (has_too_many_lights(root)) require(static_cast<double>(root.counts().lights), max_lights, "lights");
  require(expanded_primitives(root, known), load_limits::primitives, "triangles, lines and points");
}

/// Runs `action`, and turns whatever it throws into an error that names the file.
template <class Action>
model naming_the_file(const std::filesystem::path& file, Action action) {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    throw error{about(file, "there is not enough memory to read it")};
  } catch (const std::exception& failure) {
    throw error{about(file, failure.what())};
  }
}

}  // namespace

bool is_flat_model_file(const std::filesystem::path& file) {
  const file_format* format = find_format(file);
  return format != nullptr && format->is_flat;
}

model import_bytes(import_job& job, std::string bytes) {
  return naming_the_file(job.file(), [&] {
    if (bytes.empty()) throw error{"the file is empty"};
    if (bytes.starts_with("version https://git-lfs")) throw error{"this is a Git LFS pointer; run `git lfs pull`"};
    require_format(job.file()).read(job, std::move(bytes));

    const node& root = *job.result().root;
    require_within_limits(root);
    if (root.bounds().empty()) job.warn("it holds no geometry");
    return std::move(job.result());
  });
}

model import_model(const std::filesystem::path& file, const read_observer& on_read) {
  return naming_the_file(file, [&] {
    if (is_regular_file(file)) require_format(file);
    import_job job{file, on_read};
    return import_bytes(job, job.read(file));
  });
}

}  // namespace l3d::io
