#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/models/assimp_import.h>
#include <l3d/io/models/xml_instances.h>

#include <map>
#include <sstream>

namespace l3d::io {
namespace {

void require_few_collada_instances(pugi::xml_node root) {
  std::map<std::string, pugi::xml_node> by_url;
  for (const pugi::xpath_node& found : root.select_nodes("//node[@id]")) {
    by_url.emplace(std::string{"#"} + found.node().attribute("id").value(), found.node());
  }
  require_few_instances(root.child("library_visual_scenes"), [&](pugi::xml_node at) {
    std::vector<pugi::xml_node> parts;
    for (const pugi::xml_node child : at) {
      const std::string_view tag = child.name();
      const auto target = by_url.find(child.attribute("url").value());
      if (tag == "node" || tag == "visual_scene") parts.push_back(child);
      if (tag == "instance_node" && target != by_url.end()) parts.push_back(target->second);
    }
    return parts;
  });
}

/// assimp gives a field of view of under 1° to a camera with no name, no aspect ratio or no perspective.
void complete_cameras(import_job& job, pugi::xml_node root) {
  for (const pugi::xpath_node& found : root.select_nodes("library_cameras/camera")) {
    pugi::xml_node viewer = found.node(), lens = viewer.first_element_by_path("optics/technique_common/perspective");
    if (!viewer.attribute("name")) viewer.append_attribute("name") = "camera";
    if (!lens.child("xfov") && !lens.child("aspect_ratio")) lens.append_child("aspect_ratio").text() = 1;
    if (lens) continue;
    job.warn("an orthographic camera is left out");
    viewer.parent().remove_child(viewer);
  }
}

/// In UTF-8, with no space around values and no animation.
std::string cleaned_collada(import_job& job, const std::string& text) {
  const pugi::xml_document document = parse_xml(text);
  pugi::xml_node root = document.child("COLLADA");
  if (!root) throw error{"this is not a Collada file"};
  require_few_collada_instances(root);
  complete_cameras(job, root);
  while (root.remove_child("library_animations") || root.remove_child("library_animation_clips")) continue;
  std::ostringstream cleaned;
  document.save(cleaned, "", pugi::format_raw);
  return std::move(cleaned).str();
}

}  // namespace

void read_collada(import_job& job, std::string bytes) {
  const bool is_archive = bytes.starts_with("PK");
  if (!is_archive) bytes = cleaned_collada(job, as_text(std::move(bytes)));
  import_with_assimp(job, assimp_format::collada, std::move(bytes));
}

}  // namespace l3d::io
