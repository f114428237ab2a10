#include <assimp/scene.h>
#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/models/assimp_scene.h>
#include <l3d/io/models/assimp_skins.h>
#include <l3d/io/models/collada/checks.h>

#include <set>
#include <sstream>

namespace l3d::io {
namespace {

/// The set of texture coordinates that an <instance_material> binds to the texture of its colour, if any.
pugi::xml_attribute bound_set(pugi::xml_node binding, const collada_index& index) {
  static const pugi::xpath_query color_texture{
      "profile_COMMON/technique/*/diffuse/texture | profile_COMMON/technique/constant/emission/texture"};
  const pugi::xml_node look = index.find("material", binding.attribute("target"));
  const pugi::xml_node effect = index.find("effect", look.child("instance_effect").attribute("url"));
  const char* const name = effect.select_node(color_texture).node().attribute("texcoord").value();
  return binding.find_child_by_attribute("bind_vertex_input", "semantic", name).attribute("input_set");
}

void swap_with_first_set(pugi::xml_node faces, unsigned wanted) {
  for (const pugi::xpath_node& found : faces.select_nodes("input[@semantic='TEXCOORD']/@set")) {
    pugi::xml_attribute set = found.attribute();
    if (set.as_uint() == wanted || set.as_uint() == 0) set = wanted - set.as_uint();
  }
}

/// assimp ignores which set of texture coordinates is bound, so that set is made the first.
void put_bound_sets_first(pugi::xml_node root, const collada_index& index) {
  std::set<pugi::xml_node> settled;
  for (const pugi::xpath_node& found : root.select_nodes(
           "//node/*[self::instance_geometry or self::instance_controller]/bind_material/*/instance_material")) {
    const pugi::xml_node binding = found.node();
    const unsigned wanted = bound_set(binding, index).as_uint();
    if (wanted == 0) continue;
    pugi::xml_node shown = index.target_of(binding.parent().parent().parent());
    if (shown.child("skin")) shown = index.find("geometry", shown.child("skin").attribute("source"));
    for (const pugi::xml_node faces : shown.child("mesh")) {
      const bool is_bound =
          std::string_view{faces.attribute("material").value()} == binding.attribute("symbol").value();
      if (is_bound && settled.insert(faces).second) swap_with_first_set(faces, wanted);
    }
  }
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
  const collada_index index{root};
  check_collada(job, root, index, text);
  put_bound_sets_first(root, index);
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
  const std::unique_ptr<aiScene> scene = read_assimp_scene(job, assimp_format::collada, std::move(bytes));
  pose_skins(*scene);
  add_assimp_scene(job, *scene, assimp_format::collada, {});
}

}  // namespace l3d::io
