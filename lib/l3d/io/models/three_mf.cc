// Slicers such as Bambu Studio and OrcaSlicer keep each mesh in a part of its own, and assimp reads only the first
// part. So it is given a package with all of them in one.

#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/surfaces.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/models/assimp_import.h>
#include <l3d/io/models/xml_instances.h>
#include <l3d/io/models/zip_archive.h>

#include <charconv>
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

/// The entries are #RRGGBB or #RRGGBBAA.
std::vector<color> palette_of(pugi::xml_node group) {
  std::vector<color> colors;
  for (const pugi::xml_node entry : group) {
    const std::string text = entry.attribute("color").as_string(entry.attribute("displaycolor").value());
    std::uint32_t levels = 0;
    if (text.size() < 7 || std::from_chars(&text[1], &text[7], levels, 16).ptr != &text[7])
      throw error{in_quotes(text) + " is not a colour"};
    colors.push_back(color::unpack(levels).with_alpha(255));
  }
  return colors;
}

class merged_parts {
 public:
  merged_parts(import_job& job, const zip_reader& package, assimp_extras& extras)
      : job_{job}, package_{package}, extras_{extras}, main_part_{main_part_of(package)} {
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
      add_resource(resource, part);
    }
    return document;
  }

  void add_resource(pugi::xml_node resource, const std::string& part) {
    const std::string_view kind = local_name(resource.name());
    const unsigned id = renumber(resource.attribute("id"), part);
    if (kind == "texture2d") job_.warn("3MF textures are left out");
    if (kind == "colorgroup" || kind == "basematerials") palettes_[id] = palette_of(resource);
    if (kind != "object") return;

    if (resource.child("mesh")) note_colors(resource, part);
    for (const pugi::xml_node component : resource.child("components")) redirect(component, part);
    objects_[id] = resources_.append_copy(resource);
  }

  color color_at(unsigned palette, unsigned index) const {
    const auto found = palettes_.find(palette);
    if (found == palettes_.end()) return to_color(plain_material().diffuse);
    if (index >= found->second.size()) throw error{index_out_of_range(index, found->second.size(), "colours")};
    return found->second[index];
  }

  /// assimp keeps one colour for a whole mesh, and none from a colour group.
  void note_colors(pugi::xml_node object, const std::string& part) {
    const unsigned own_palette = renumber(object.attribute("pid"), part),
                   own_index = object.attribute("pindex").as_uint();
    std::vector<color> colors;
    bool is_colored = false;
    for (const pugi::xml_node triangle : object.child("mesh").child("triangles").children("triangle")) {
      const unsigned palette = triangle.attribute("pid") ? renumber(triangle.attribute("pid"), part) : own_palette;
      const unsigned first = triangle.attribute("p1").as_uint(own_index);
      for (const char* corner : {"p1", "p2", "p3"})
        colors.push_back(color_at(palette, triangle.attribute(corner).as_uint(first)));
      is_colored = is_colored || palettes_.contains(palette);
    }
    if (is_colored) extras_.corners[mesh_count_].colors = std::move(colors);
    ++mesh_count_;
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
  assimp_extras& extras_;
  std::string main_part_;
  pugi::xml_document document_;
  pugi::xml_node model_ = document_.append_child("model"), resources_ = model_.append_child("resources");
  std::set<std::string> added_, waiting_;
  std::map<std::pair<std::string, unsigned>, unsigned> ids_;
  std::map<unsigned, pugi::xml_node> objects_;
  std::map<unsigned, std::vector<color>> palettes_;
  unsigned mesh_count_ = 0;
};

}  // namespace

void read_3mf(import_job& job, std::string bytes) {
  assimp_extras extras;
  bytes = zip_files(merged_parts{job, zip_reader{bytes}, extras}.files());
  import_with_assimp(job, assimp_format::three_mf, std::move(bytes), extras);
}

}  // namespace l3d::io
