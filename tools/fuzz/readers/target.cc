// Any bytes must give a model that can be drawn, or an error. FUZZED_FORMAT in the environment is the ending of a
// format.

#include <l3d/files.h>
#include <l3d/io/finish/nodes.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/staging.h>

#include <cstdlib>
#include <fstream>

#include "tests/support/model_files.h"
#include "tests/support/scratch_folder.h"

namespace {

struct surroundings {
  surroundings() {
    l3d::create_folder_for(models / "a");
    l3d::write_file(models / "a.ppm", "P6 1 1 255\nabc");
    l3d::write_file(models / "b.ppm", "P6 1 1 255\ndef");
  }

  l3d::testing::scratch_folder folder;
  std::filesystem::path models = folder / "models";
  std::string format = std::getenv("FUZZED_FORMAT") != nullptr ? std::getenv("FUZZED_FORMAT") : "obj";
};

/// An MTL file needs an OBJ file to name it, and mutations of a 3MF archive would only fail its checksum.
std::string as_model(const surroundings& around, const std::string& bytes) {
  if (around.format == "3mf") {
    return l3d::testing::as_zip({{"_rels/.rels", "<a><b Type='/3dmodel' Target='a'/></a>"}, {"a", bytes}});
  }
  if (around.format != "mtl") return bytes;
  std::ofstream{around.models / "a.mtl"} << bytes;
  return "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  static const surroundings around;
  l3d::io::import_job job{around.models / ("a." + (around.format == "mtl" ? "obj" : around.format))};
  l3d::io::read_bytes(job, as_model(around, {data, data + size}));
  l3d::model loaded = l3d::io::finish_model(job);
  if (loaded.root->counts().objects > 1000) return 0;

  l3d::image picture{8, 8};
  l3d::rasterizer_3d rasterizer{picture, l3d::make_tiled_rasterizer_3d(1)};
  l3d::world scene;
  l3d::stage{scene, std::move(loaded), {}, 1}.draw(rasterizer);
  rasterizer.flush();
  return 0;
} catch (const l3d::error&) {
  return 0;
}
