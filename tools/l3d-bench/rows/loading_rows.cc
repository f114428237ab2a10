// `load` beside assimp; and how the way from a model's file to a 1920×1080 PNG grows, with l3d-render as users run it.

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/io/load.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <assimp/Importer.hpp>

#include "tests/support/child_process.h"
#include "tests/support/model_files.h"
#include "tests/support/scratch_folder.h"
#include "tools/l3d-bench/rows/rows.h"

namespace l3d::bench {
namespace {

using testing::model_format;

constexpr int million = 1'000'000;

/// A file of about that many triangles, in a folder of its own.
struct saved_model {
  saved_model(const model_format& format, int triangles) : file{folder / format.name} {
    write_file(file, format.encode(testing::bumpy_ring(triangles)));
  }

  testing::scratch_folder folder;
  std::filesystem::path file;
};

class render_tool final : public contender {
 public:
  render_tool(const model_format& format, int triangles, int repeats, int threads)
      : model_{format, triangles}, triangles_{triangles}, repeats_{repeats}, threads_{threads} {}

  void run(int /*number*/) override {
    for (int i = 0; i < repeats_; ++i) run_once();
  }

  std::string version() const override {
    return "Peak memory for " + model_.file.filename().string() + " of " + std::to_string(triangles_) +
           " triangles: " + std::to_string(std::stol(read_file(model_.folder / "peak")) / 1024) + " MiB";
  }

 private:
  /// By way of GNU time, since a child of this large program would count our memory as its own.
  void run_once() const {
    std::vector<std::string> words{"time",
                                   "-f",
                                   "%M",
                                   "-o",
                                   model_.folder / "peak",
                                   testing::program("l3d-render"),
                                   model_.file,
                                   "--size",
                                   "1920x1080",
                                   "--threads",
                                   std::to_string(threads_),
                                   "-o",
                                   model_.folder / "out.png"};
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, "time", nullptr, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
    if (status != 0) throw error{"l3d-render failed under GNU time"};
  }

  saved_model model_;
  int triangles_, repeats_, threads_;
};

class l3d_loader final : public contender {
 public:
  explicit l3d_loader(const model_format& format) : model_{format, million} {}

  void prepare(int /*number*/) override { loaded_ = {}; }
  void run(int /*number*/) override { loaded_ = load(model_.file); }

 private:
  saved_model model_;
  model loaded_;
};

/// The same work: it imports, welds, and computes smooth normals in place of an STL file's.
class assimp_loader final : public contender {
 public:
  explicit assimp_loader(const model_format& format) : model_{format, million} {
    importer_.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS, aiComponent_NORMALS);
  }

  void prepare(int /*number*/) override { importer_.FreeScene(); }

  void run(int /*number*/) override {
    constexpr unsigned steps = aiProcess_RemoveComponent | aiProcess_JoinIdenticalVertices | aiProcess_GenSmoothNormals;
    if (importer_.ReadFile(model_.file, steps) == nullptr) throw error{importer_.GetErrorString()};
  }

 private:
  saved_model model_;
  Assimp::Importer importer_;
};

}  // namespace

void add_loading_rows(std::vector<group>& groups, const settings& chosen) {
  group loading{.name = "loading"}, growth{.name = "growth"};
  for (const model_format& format : testing::model_formats) {
    loading.rows.push_back(
        {format.name, enter<l3d_loader>("l3d", format), {enter<assimp_loader>("assimp", format)}, 2});
    if (std::string_view{format.name}.starts_with("text")) continue;
    const entrant ours = enter<render_tool>("l3d", format, million, 1, chosen.threads);
    growth.rows.push_back(
        {format.name, ours, {enter<render_tool>("12 at a tenth", format, million / 10, 12, chosen.threads)}, 1});
  }
  groups.insert(groups.end(), {loading, growth});
}

}  // namespace l3d::bench
