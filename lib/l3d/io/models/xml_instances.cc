#include <l3d/error.h>
#include <l3d/io/import/import_job.h>
#include <l3d/io/import/text.h>
#include <l3d/io/models/xml_instances.h>

#include <map>

namespace l3d::io {

void require_few_instances(pugi::xml_node root,
                           const std::function<std::vector<pugi::xml_node>(pugi::xml_node)>& parts_of) {
  std::map<pugi::xml_node, std::uint64_t> sizes;  // 0 while an element's parts are being counted.
  int depth = 0;
  const std::function<std::uint64_t(pugi::xml_node)> size_of = [&](pugi::xml_node at) {
    const auto [known, is_new] = sizes.try_emplace(at);
    if (!is_new && known->second == 0)
      throw error{"a cycle: " + in_quotes(at.attribute("id").value()) + " holds itself"};
    if (!is_new) return known->second;

    const nesting_level level{depth};
    std::uint64_t size = 1;
    for (const pugi::xml_node part : parts_of(at)) size += size_of(part);
    if (size > load_limits::copied_nodes)
      throw error{"its instances come to more than " + std::to_string(load_limits::copied_nodes) + " nodes"};
    return known->second = size;
  };
  size_of(root);
}

}  // namespace l3d::io
