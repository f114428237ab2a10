// Any bytes must give a scene or an error: read as XML if they start with '<', and as JSON if not.

#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/staging.h>

#include "tests/support/scratch_folder.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const l3d::testing::scratch_folder empty;
  const std::string bytes{data, data + size};
  // Collada is assimp's to read, and does not count as a scene file.
  if (bytes.find("COLLADA") != bytes.npos) return -1;
  try {
    l3d::io::import_job job{empty / (bytes.starts_with('<') ? "scenes/a.xml" : "scenes/a.json")};
    l3d::model loaded = l3d::io::import_bytes(job, bytes);
    if (loaded.root->counts().objects > 1000) return 0;

    l3d::image picture{8, 8};
    l3d::rasterizer_3d rasterizer{picture, l3d::make_tiled_rasterizer_3d(1)};
    l3d::world scene;
    l3d::stage{scene, std::move(loaded), {}, 1}.draw(rasterizer);
    rasterizer.flush();
  } catch (const l3d::error&) {
    return 0;
  }
  return 0;
}
