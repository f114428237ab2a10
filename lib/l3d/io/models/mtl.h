#pragma once

#include <l3d/io/import/import_job.h>

namespace l3d::io {

/// What follows a keyword that takes a name. 3ds Max has names like "Material #25", so only "# " starts a comment.
std::string_view name_in(std::string_view arguments);

/// The materials of an OBJ file. Each joins the job's, with its textures, when it is first asked for.
class material_library {
 public:
  explicit material_library(import_job& job) : job_{job} {}

  /// Reads the files that a `mtllib` line names.
  void add(std::string_view names);

  /// `none`, with a warning, if there is no material of that name.
  index find(const std::string& name);

 private:
  struct definition {
    std::filesystem::path folder;
    std::map<std::string, std::string> statements{};  ///< The arguments of each keyword, which is in lower case.
  };

  void read(const std::filesystem::path& file);
  material_entry convert(const definition& source);

  import_job& job_;
  std::map<std::string, definition> definitions_;
  std::map<std::string, const definition*> by_lower_case_;
  std::map<const definition*, index> converted_;
  std::set<std::filesystem::path> files_;
  bool lacks_a_file_ = false;
};

}  // namespace l3d::io
