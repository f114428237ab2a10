#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/scene.h>
#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/io/models/assimp_scene.h>

#include <assimp/Importer.hpp>
#include <deque>

namespace l3d::io {
namespace {

/// All that assimp can open: the model's cleaned bytes, and the regular files that the job finds beside it.
class job_file_system : public Assimp::IOSystem {
 public:
  job_file_system(import_job& job, std::string name, std::string bytes) : job_{job}, name_{std::move(name)} {
    contents_.push_back(std::move(bytes));
  }

  char getOsSeparator() const override { return '/'; }
  bool Exists(const char* name) const override { return name == name_ || job_.find(job_.folder(), name); }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (name == name_) return stream_of(contents_.front());
    const auto file = job_.find(job_.folder(), name);
    return file ? stream_of(contents_.emplace_back(job_.read(*file))) : nullptr;
  }

 private:
  static Assimp::IOStream* stream_of(const std::string& bytes) {
    return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  }

  import_job& job_;
  std::string name_;
  std::deque<std::string> contents_;
};

/// The first of assimp's importers for an ending is the one that we want; for "gltf", that of version 1.
const char* ending_of(assimp_format format) {
  constexpr std::array endings{"stl", "ply", "3mf", "dae", "fbx", "gltf"};
  return endings[static_cast<std::size_t>(format)];
}

}  // namespace

std::unique_ptr<aiScene> read_assimp_scene(import_job& job, assimp_format format, std::string bytes) {
  Assimp::Importer library;
  library.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  library.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  // Without this, children would inherit a transform that is meant for their parent's mesh alone.
  library.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);

  // Asked by way of `library`, any importer might claim the file.
  Assimp::BaseImporter& importer = *library.GetImporter(ending_of(format));
  const std::string name = "model" + lower_case_extension(job.file());
  job_file_system files{job, name, std::move(bytes)};
  std::unique_ptr<aiScene> scene{importer.ReadFile(&library, name, &files)};
  if (scene) return scene;
  if (importer.GetErrorText() == std::bad_alloc{}.what()) throw std::bad_alloc{};
  throw error{"the file is cut off, corrupt or of an unsupported version: " + importer.GetErrorText()};
}

void import_with_assimp(import_job& job, assimp_format format, std::string bytes, const assimp_extras& extras) {
  const std::unique_ptr<aiScene> scene = read_assimp_scene(job, format, std::move(bytes));
  add_assimp_scene(job, *scene, format, extras);
}

}  // namespace l3d::io
