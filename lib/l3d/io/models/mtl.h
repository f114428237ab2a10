#pragma once

#include <l3d/io/import/import_job.h>
#include <l3d/io/import/surfaces.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace l3d::io {

/// What follows a keyword that takes a name. 3ds Max has names like "Material #25", so only "# " starts a comment.
std::string_view name_in(std::string_view arguments);

/// The materials of an OBJ file. Their textures are read when they are first asked for.
class material_library {
 public:
  explicit material_library(import_job& job) : job_{job} {}

  /// Reads the files that a `mtllib` line names.
  void add(std::string_view names);

  /// A plain material, with a warning, if there is none of that name.
  const mapped_material& find(const std::string& name);

 private:
  struct entry {
    mapped_material settled;
    std::filesystem::path folder;
    std::string color_map, glow_map, opacity_map;
    bool has_diffuse = false, is_settled = false;
  };

  void read(const std::filesystem::path& file);
  void settle(entry& found);

  import_job& job_;
  std::map<std::string, entry> entries_;
  std::map<std::string, entry*> by_lower_case_;
  std::set<std::filesystem::path> files_;
  bool lacks_a_file_ = false;
  mapped_material plain_{plain_material()};
};

}  // namespace l3d::io
