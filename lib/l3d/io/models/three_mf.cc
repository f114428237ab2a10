// Slicers such as Bambu Studio and OrcaSlicer keep each mesh in a part of its own, and assimp reads only the first
// part. So it is given a package with all of them in one.

#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/models/assimp_import.h>
#include <l3d/io/models/xml_instances.h>
#include <l3d/io/models/zip_archive.h>

#include <map>
#include <sstream>

namespace l3d::io {
namespace {

constexpr const char* relationships_part = "_rels/.rels";

/// Without the prefix, which each program chooses for itself.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string main_part_of(const zip_reader& package) {
  const pugi::xml_document document = parse_xml(as_text(package.read(relationships_part)));
  for (const pugi::xml_node link : document.document_element()) {
    if (std::string_view{link.attribute("Type").value()}.ends_with("/3dmodel")) return link.attribute("Target").value();
  }
  throw error{"this is not a 3MF file: it names no model"};
}

class merged_parts {
 public:
  merged_parts(import_job& job, const zip_reader& package)
      : job_{job}, package_{package}, main_part_{main_part_of(package)} {
    const pugi::xml_node build = model_.append_copy(add_part(main_part_).document_element().child("build"));
    for (const pugi::xml_node item : build.children("item")) redirect(item, main_part_);
    while (!waiting_.empty()) {
      const std::string part = *waiting_.begin();
      add_part(part);
    }
    require_few_instances(build, [this](pugi::xml_node at) { return objects_in(at); });
  }

  std::map<std::string, std::string> files() const {
    std::ostringstream text;
    document_.save(text, "", pugi::format_raw);
    std::map<std::string, std::string> files;
    files["3D/3dmodel.model"] = std::move(text).str();
    files[relationships_part] =
        R"(<Relationships><Relationship Id="r" Target="/3D/3dmodel.model")"
        R"( Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
    return files;
  }

 private:
  /// Ids are unique only within a part.
  unsigned renumber(pugi::xml_attribute id, const std::string& part) {
    if (!id) return 0;
    const auto next = static_cast<unsigned>(ids_.size() + 1);
    const unsigned number = ids_.try_emplace({part, id.as_uint()}, next).first->second;
    id.set_value(number);
    return number;
  }

  void redirect(pugi::xml_node instance, std::string part) {
    for (const pugi::xml_attribute attribute : instance.attributes()) {
      if (local_name(attribute.name()) == "path") part = attribute.value();
    }
    if (!added_.contains(part)) waiting_.insert(part);
    renumber(instance.attribute("objectid"), part);
  }

  pugi::xml_document add_part(const std::string& part) {
    added_.insert(part);
    waiting_.erase(part);
    pugi::xml_document document = parse_xml(as_text(package_.read(part)));
    for (const pugi::xml_node resource : document.document_element().child("resources")) {
      add_resource(resources_.append_copy(resource), part);
    }
    return document;
  }

  void add_resource(pugi::xml_node resource, const std::string& part) {
    const std::string_view kind = local_name(resource.name());
    const unsigned id = renumber(resource.attribute("id"), part);
    if (kind == "object") objects_[id] = resource;
    if (kind == "colorgroup") make_base_materials(resource);
    if (kind == "texture2d" || kind == "texture2dgroup") {
      job_.warn("3MF textures are left out");
      resources_.remove_child(resource);
      return;
    }
    renumber(resource.attribute("pid"), part);
    for (const pugi::xml_node component : resource.child("components")) redirect(component, part);
    for (const pugi::xml_node triangle : resource.child("mesh").child("triangles"))
      renumber(triangle.attribute("pid"), part);
  }

  /// assimp knows colours only in this form.
  static void make_base_materials(pugi::xml_node group) {
    group.set_name("basematerials");
    for (pugi::xml_node entry : group) {
      entry.set_name("base");
      entry.attribute("color").set_name("displaycolor");
    }
  }

  std::vector<pugi::xml_node> objects_in(pugi::xml_node at) const {
    std::vector<pugi::xml_node> objects;
    for (const pugi::xml_node instance : at.parent() == model_ ? at : at.child("components")) {
      const auto found = objects_.find(instance.attribute("objectid").as_uint());
      if (found == objects_.end()) throw error{"an item or component names an unknown object"};
      objects.push_back(found->second);
    }
    return objects;
  }

  import_job& job_;
  const zip_reader& package_;
  std::string main_part_;
  pugi::xml_document document_;
  pugi::xml_node model_ = document_.append_child("model"), resources_ = model_.append_child("resources");
  std::set<std::string> added_, waiting_;
  std::map<std::pair<std::string, unsigned>, unsigned> ids_;
  std::map<unsigned, pugi::xml_node> objects_;
};

}  // namespace

void read_3mf(import_job& job, std::string bytes) {
  const std::map<std::string, std::string> files = merged_parts{job, zip_reader{bytes}}.files();
  import_with_assimp(job, assimp_format::three_mf, zip_files(files));
}

}  // namespace l3d::io
