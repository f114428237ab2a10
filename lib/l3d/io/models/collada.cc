#include <l3d/error.h>
#include <l3d/io/import/formats.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/models/assimp_import.h>

#include <map>
#include <sstream>

namespace l3d::io {
namespace {

/// assimp copies every instance of a node, and never stops if one is inside itself.
class collada_instances {
 public:
  collada_instances(pugi::xml_node root, const std::string& text) : text_{text} {
    for (const auto& library : root.children("library_nodes")) index(library);
    for (const auto& library : root.children("library_visual_scenes")) index(library);
    for (const auto& scene : root.child("library_visual_scenes")) expanded_size(scene);
  }

 private:
  static constexpr double most_nodes = 1'000'000, in_progress = -1;

  void index(pugi::xml_node parent) {
    const nesting_level level{depth_};
    for (const pugi::xml_node child : parent) {
      if (const auto id = child.attribute("id")) nodes_.emplace(std::string{"#"} + id.value(), child);
      index(child);
    }
  }

  double expanded_size(pugi::xml_node at) {
    const auto [known, is_new] = sizes_.try_emplace(at, in_progress);
    if (!is_new && known->second == in_progress) {
      fail_at_line(line_at(text_, at.offset_debug()),
                   "a cycle: the node " + in_quotes(at.attribute("id").value()) + " holds itself");
    }
    if (!is_new) return known->second;

    const nesting_level level{depth_};
    double size = 1;
    for (const pugi::xml_node child : at.children("node")) size += expanded_size(child);
    for (const pugi::xml_node instance : at.children("instance_node")) {
      if (const auto found = nodes_.find(instance.attribute("url").value()); found != nodes_.end()) {
        size += expanded_size(found->second);
      }
    }
    if (size > most_nodes) throw error{"its instances come to more than 1000000 nodes"};
    return known->second = size;
  }

  const std::string& text_;
  std::map<std::string, pugi::xml_node> nodes_;
  std::map<pugi::xml_node, double> sizes_;
  int depth_ = 0;
};

/// In UTF-8, with no space around values and no animation.
std::string cleaned_collada(const std::string& text) {
  const pugi::xml_document document = parse_xml(text);
  pugi::xml_node root = document.child("COLLADA");
  if (!root) throw error{"this is not a Collada file"};
  collada_instances{root, text};
  while (root.remove_child("library_animations") || root.remove_child("library_animation_clips")) continue;
  std::ostringstream cleaned;
  document.save(cleaned, "", pugi::format_raw);
  return std::move(cleaned).str();
}

}  // namespace

void read_collada(import_job& job, std::string bytes) {
  const bool is_archive = bytes.starts_with("PK");
  if (!is_archive) bytes = cleaned_collada(as_text(std::move(bytes)));
  import_with_assimp(job, assimp_format::collada, std::move(bytes));
}

}  // namespace l3d::io
