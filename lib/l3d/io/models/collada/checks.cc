#include <l3d/io/import/text.h>
#include <l3d/io/models/collada/checks.h>
#include <l3d/io/models/xml_instances.h>

#include <algorithm>

namespace l3d::io {
namespace {

[[noreturn]] void fail_at(pugi::xml_node element, const std::string& text, const std::string& cause) {
  fail_at_line(line_at(text, element.offset_debug()), cause);
}

void require_few_collada_instances(pugi::xml_node root, const collada_index& index) {
  require_few_instances(root.child("library_visual_scenes"), [&](pugi::xml_node at) {
    std::vector<pugi::xml_node> parts;
    for (const pugi::xml_node child : at) {
      const std::string_view tag = child.name();
      if (tag == "node" || tag == "visual_scene") parts.push_back(child);
      if (tag == "instance_node" && index.target_of(child)) parts.push_back(index.target_of(child));
    }
    return parts;
  });
}

void check_references(import_job& job, pugi::xml_node root, const collada_index& index, const std::string& text) {
  for (const pugi::xpath_node& found :
       root.select_nodes("//node/instance_geometry | //node/instance_controller | //node/instance_node")) {
    const pugi::xml_node instance = found.node();
    if (index.target_of(instance)) continue;
    const std::string url = instance.attribute("url").value();
    if (url.starts_with('#'))
      fail_at(instance, text, "<" + std::string{instance.name()} + "> refers to the unknown " + in_quotes(url));
    job.warn("the part " + in_quotes(url) + " is left out: it is in another file");
    instance.parent().remove_child(instance);
  }
}

/// assimp reads a negative index as 0. That is wrong only for positions: elsewhere exporters write -1 for none.
void check_indices(pugi::xml_node list, const std::string& text) {
  std::string_view words = list.child_value();
  if (words.find('-') == words.npos) return;
  std::size_t stride = 1;
  for (const pugi::xml_node input : list.parent().children("input"))
    stride = std::max(stride, input.attribute("offset").as_uint() + std::size_t{1});
  const unsigned offset =
      list.parent().find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint();
  for (std::size_t i = 0; !words.empty(); ++i) {
    const std::string_view word = take_word(words);
    if (i % stride == offset && word.starts_with('-'))
      fail_at(list, text, "the index " + in_quotes(word) + " is negative");
  }
}

void check_faces(pugi::xml_node root, const std::string& text) {
  for (const pugi::xpath_node& found : root.select_nodes("library_geometries/geometry/mesh/*/p"))
    check_indices(found.node(), text);
  if (const pugi::xml_node holed = root.select_node("library_geometries/geometry/mesh/polygons/ph").node())
    fail_at(holed, text, "polygons with holes are not supported; export the model as triangles");
}

}  // namespace

void check_collada(import_job& job, pugi::xml_node root, const collada_index& index, const std::string& text) {
  check_references(job, root, index, text);
  require_few_collada_instances(root, index);
  check_faces(root, text);
}

}  // namespace l3d::io
