#pragma once

#include <l3d/io/import/import_job.h>
#include <l3d/io/import/polygons.h>
#include <l3d/io/import/zip_archive.h>

#include <pugixml.hpp>

namespace l3d::io {

/// The XML of a Collada file, or of the one in a ZAE archive, and the ways to what it refers to.
class collada_document {
 public:
  collada_document(import_job& job, std::string bytes);

  pugi::xml_node root() const { return xml_.document_element(); }

  /// The element with that tag and that id, which may start with #; or an empty one. Careless files reuse their ids.
  pugi::xml_node find(std::string_view tag, std::string_view id) const;

  /// The <source> of the <input> with that semantic in `holder`.
  pugi::xml_node source_of(pugi::xml_node holder, const char* semantic) const;

  /// The job's image for an <image>.
  index image(pugi::xml_node source);

  [[noreturn]] void fail_at(pugi::xml_node element, const std::string& cause) const;

 private:
  import_job& job_;
  std::string archive_bytes_, text_;
  std::optional<zip_reader> archive_;
  std::filesystem::path part_;  ///< The document's name in the archive.
  pugi::xml_document xml_;
  std::map<std::pair<std::string_view, std::string_view>, pugi::xml_node> by_tag_and_id_;
  std::map<pugi::xml_node, index> images_;
};

/// The numbers in an element's text, with zeros added if there are fewer than `least`.
inline std::vector<double> numbers_of(pugi::xml_node element, std::size_t least = 0) {
  std::vector<double> numbers = numbers_in(element.child_value());
  numbers.resize(std::max(numbers.size(), least));
  return numbers;
}

inline double number_of(pugi::xml_node element, double fallback) {
  return to_number(element.child_value()).value_or(fallback);
}

/// What is known of a group of faces before a material is bound to it.
struct collada_group {
  std::string symbol;
  index_list sets{};  ///< The file's number for each of its sets of texture coordinates.
};

struct collada_mesh {
  polygon_mesh polygons;
  std::vector<collada_group> groups;
};

collada_mesh read_collada_mesh(import_job& job, const collada_document& document, pugi::xml_node geometry);

/// `sets` says which of a mesh's sets of texture coordinates goes by each name.
material_entry read_collada_effect(collada_document& document, pugi::xml_node effect,
                                   const std::map<std::string, index>& sets);

}  // namespace l3d::io
