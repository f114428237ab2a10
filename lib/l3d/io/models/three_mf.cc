#include <l3d/io/import/formats.h>
#include <l3d/io/import/polygons.h>
#include <l3d/io/import/xml.h>
#include <l3d/io/import/zip_archive.h>

#include <charconv>

namespace l3d::io {
namespace {

/// From #RRGGBB or #RRGGBBAA.
float4 color_in(pugi::xml_node entry) {
  const std::string text = entry.attribute("color").as_string(entry.attribute("displaycolor").value());
  std::uint32_t levels = 0;
  if (text.size() < 7 || std::from_chars(&text[1], &text[7], levels, 16).ptr != &text[7]) {
    throw error{in_quotes(text) + " is not a colour"};
  }
  return to_float4(color::unpack(levels));
}

double coordinate_in(pugi::xml_node vertex, const char* axis) {
  const std::string_view text = trimmed(vertex.attribute(axis).value());
  if (const std::optional<double> value = to_number(text)) return *value;
  throw error{"a vertex's " + std::string{axis} + ", " + in_quotes(text) + ", is not a number"};
}

index index_in(pugi::xml_node element, const char* name, index otherwise = none) {
  const pugi::xml_attribute attribute = element.attribute(name);
  return attribute ? to_index(to_number(trimmed(attribute.value())).value_or(-1)) : otherwise;
}

matrix transform_in(pugi::xml_node instance) {
  const std::vector<double> m = numbers_in(instance.attribute("transform").as_string("1 0 0 0 1 0 0 0 1 0 0 0"));
  if (m.size() != 12) throw error{"a transform does not have 12 numbers"};
  return {m[0], m[3], m[6], m[9], m[1], m[4], m[7], m[10], m[2], m[5], m[8], m[11], 0, 0, 0, 1};
}

/// One model part of the package. Slicers such as Bambu Studio keep each mesh in its own, and ids are unique only
/// there.
struct model_part {
  pugi::xml_document document;
  std::map<index, pugi::xml_node> objects{};
  std::map<index, std::vector<float4>> palettes{};

  /// Of several layers of properties, the top one that is a colour is shown.
  std::vector<float4> layered_palette(pugi::xml_node layers) const {
    const std::vector<double> ids = numbers_in(layers.attribute("pids").value());
    std::vector<float4> colors;
    for (const pugi::xml_node entry : layers) {
      std::vector<double> picks = numbers_in(entry.attribute("pindices").value());
      picks.resize(ids.size());
      float4& top = colors.emplace_back(to_float4(unpainted));
      for (std::size_t i = 0; i < ids.size(); ++i) {
        const auto found = palettes.find(to_index(ids[i]));
        if (found != palettes.end()) top = entry_at(found->second, to_index(picks[i]), "colours");
      }
    }
    return colors;
  }
};

class three_mf_reader {
 public:
  three_mf_reader(import_job& job, std::string_view bytes) : job_{job}, package_{bytes} {}

  void read() {
    const pugi::xml_document links = parse_xml(as_text(package_.read("_rels/.rels")));
    const pugi::xml_node link = links.document_element().find_child(
        [](pugi::xml_node each) { return std::string_view{each.attribute("Type").value()}.ends_with("/3dmodel"); });
    if (!link) throw error{"this is not a 3MF file: it names no model"};
    find_slicers_tools();
    const std::string main = link.attribute("Target").value();
    for (const pugi::xml_node item : part_named(main).document.document_element().child("build").children("item")) {
      add_instance(item, main, model_data::root);
    }
    job_.up = {0, 0, 1};
  }

 private:
  /// Cutters, modifiers and blockers are meshes like any other, but for the slicer's own settings.
  void find_slicers_tools() {
    const auto for_each = [this](const char* part, const char* query, auto action) {
      if (!package_.has(part)) return;
      const pugi::xml_document settings = parse_xml(as_text(package_.read(part)));
      for (const pugi::xpath_node& found : settings.select_nodes(query))
        action(index_in(found.parent(), "id"), found.node());
    };
    for_each(
        "Metadata/Slic3r_PE_model.config",
        "config/object/volume[metadata[@key='volume_type' and @value!='ModelPart' or @key='modifier' and @value=1]]",
        [this](index object, pugi::xml_node volume) {
          tool_triangles_[object].emplace_back(index_in(volume, "firstid"), index_in(volume, "lastid"));
        });
    for_each("Metadata/model_settings.config", "config/object/part[@subtype!='normal_part']",
             [this](index object, pugi::xml_node part) { tool_components_.emplace(object, index_in(part, "id")); });
  }

  static bool is_cura_tool(pugi::xml_node object) {
    constexpr std::array tools{"cura:cutting_mesh", "cura:infill_mesh", "cura:anti_overhang_mesh"};
    return std::ranges::any_of(tools, [&](const char* name) {
      return object.child("metadatagroup").find_child_by_attribute("name", name).text().as_bool();
    });
  }

  bool leave_out_if(bool is_tool) {
    if (is_tool) job_.warn("the slicer's cutters, modifiers and blockers are left out");
    return is_tool;
  }

  const model_part& part_named(const std::string& name) {
    return cached(parts_, name, [&] {
      model_part part{parse_xml(as_text(package_.read(name)))};
      for (const pugi::xml_node resource : part.document.document_element().child("resources")) {
        const std::string_view kind = resource.name();
        const index id = index_in(resource, "id");
        if (kind == "object") part.objects[id] = resource;
        if (kind == "multiproperties") part.palettes[id] = part.layered_palette(resource);
        if (kind == "colorgroup" || kind == "basematerials") {
          for (const pugi::xml_node entry : resource) part.palettes[id].push_back(color_in(entry));
        } else if (kind != "object" && kind != "multiproperties") {
          job_.warn("its resources of the kind " + in_quotes(kind) + " are left out");
        }
      }
      return part;
    });
  }

  void add_instance(pugi::xml_node instance, std::string part_name, index parent) {
    const nesting_level level{depth_};
    for (const pugi::xml_attribute attribute : instance.attributes()) {
      if (local_name(attribute.name()) == "path") part_name = attribute.value();
    }
    const model_part& part = part_named(part_name);
    const index id = index_in(instance, "objectid");
    if (!part.objects.contains(id)) throw error{"an item or component names an unknown object"};
    const pugi::xml_node object = part.objects.at(id);
    if (leave_out_if(is_cura_tool(object))) return;

    const index holder = job_.add_node(parent, {.placement = transform_in(instance)});
    const auto [known, is_new] = nodes_.try_emplace(object, job_.nodes.size());
    job_.nodes[holder].children.push_back(known->second);
    if (!is_new) return;
    job_.nodes.push_back({object.attribute("name").as_string(object.attribute("id").value())});
    add_mesh(object, part, known->second);
    for (const pugi::xml_node component : object.child("components")) {
      if (leave_out_if(tool_components_.contains({id, index_in(component, "objectid")}))) continue;
      add_instance(component, part_name, known->second);
    }
  }

  void add_mesh(pugi::xml_node object, const model_part& part, index node) {
    const pugi::xml_node source = object.child("mesh");
    polygon_mesh mesh;
    for (const pugi::xml_node vertex : source.child("vertices").children("vertex")) {
      mesh.positions.push_back({coordinate_in(vertex, "x"), coordinate_in(vertex, "y"), coordinate_in(vertex, "z")});
    }
    const auto& tools = tool_triangles_[index_in(object, "id")];
    const index own_palette = index_in(object, "pid"), own_color = index_in(object, "pindex", 0);
    index number = 0;
    for (const pugi::xml_node triangle : source.child("triangles").children("triangle")) {
      const auto holds = [at = number++](auto range) { return at >= range.first && at <= range.second; };
      if (leave_out_if(std::ranges::any_of(tools, holds))) continue;
      const auto palette = part.palettes.find(index_in(triangle, "pid", own_palette));
      for (const auto& [position, paint] : {std::pair{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}}) {
        const index corner = append(mesh.corners, index_in(triangle, position));
        if (palette == part.palettes.end()) continue;
        const index pick = index_in(triangle, paint, index_in(triangle, "p1", own_color));
        mesh.colors.values.resize(corner, to_float4(unpainted));
        mesh.colors.values.push_back(entry_at(palette->second, pick, "colours"));
      }
      mesh.faces.push_back({3});
    }
    if (!mesh.colors.values.empty()) mesh.colors.values.resize(mesh.corners.size(), to_float4(unpainted));
    for (index corner = 0; corner < mesh.colors.values.size(); ++corner) mesh.colors.indices.push_back(corner);

    for (const pugi::xml_node beam : source.child("beamlattice").child("beams").children("beam")) {
      job_.warn("the beams of its lattices are shown as lines");
      mesh.corners.insert(mesh.corners.end(), {index_in(beam, "v1"), index_in(beam, "v2")});
      mesh.faces.push_back({.corners = 2, .kind = primitive::lines});
    }
    for (auto& [group, shape] : mesh.split()) job_.add_object(node, std::move(shape), none);
  }

  import_job& job_;
  zip_reader package_;
  std::map<std::string, model_part> parts_;
  std::map<pugi::xml_node, index> nodes_;
  std::map<index, std::vector<std::pair<index, index>>>
      tool_triangles_;                                 ///< For an object, the first and last of each.
  std::set<std::pair<index, index>> tool_components_;  ///< An object, and one that it holds.
  int depth_ = 0;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): all readers have one signature.
void read_3mf(import_job& job, std::string bytes) { three_mf_reader{job, bytes}.read(); }

}  // namespace l3d::io
