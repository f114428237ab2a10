#include <l3d/io/import/formats.h>
#include <l3d/io/import/isolation.h>
#include <l3d/io/load.h>

namespace l3d {

model load(const std::filesystem::path& file, const load_options& options) {
  return options.isolated ? io::import_in_child(file, options) : io::import_model(file);
}

}  // namespace l3d
