#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/models/assimp_import.h>

namespace l3d::io {

void read_3mf(import_job& job, std::string bytes) {
  import_with_assimp(job, assimp_format::three_mf, std::move(bytes));
}

}  // namespace l3d::io
