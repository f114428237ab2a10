#include <l3d/io/import/formats.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/assimp_import.h>

namespace l3d::io {
namespace {

/// assimp skips properties of the type Visibility, but passes numbers on. Each new spelling is as long as the old one,
/// since a binary file is full of offsets.
void retype_visibility(std::string& bytes) {
  using namespace std::string_view_literals;
  for (const auto& [from, to] : {std::pair{R"("Visibility", "Visibility")"sv, R"("Visibility", "Number"    )"sv},
                                 {R"("Visibility","Visibility")"sv, R"("Visibility","Number"    )"sv},
                                 {"VisibilityS\n\0\0\0Visibility"sv, "VisibilityS\n\0\0\0Number\0\0\0\0"sv}}) {
    for (std::size_t at = 0; (at = bytes.find(from, at)) != bytes.npos;) bytes.replace(at, from.size(), to);
  }
}

}  // namespace

void read_fbx(import_job& job, std::string bytes) {
  if (!bytes.starts_with("Kaydara FBX Binary")) bytes = as_text(std::move(bytes));
  retype_visibility(bytes);
  import_with_assimp(job, assimp_format::fbx, std::move(bytes));
}

}  // namespace l3d::io
