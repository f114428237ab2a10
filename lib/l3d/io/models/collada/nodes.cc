#include <l3d/io/import/formats.h>
#include <l3d/io/models/collada/clips.h>
#include <l3d/math/transforms.h>

#include <ranges>

namespace l3d::io {
namespace {

matrix from_rows(const double* m) {
  return {m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11], 0, 0, 0, 1};
}

/// As in RenderMan: points slide along `along`, so far that `leaning` turns toward it by `turn`.
matrix skew(angle turn, const vector& leaning, const vector& along) {
  const vector slide = normalized(along), height = leaning - slide * dot(leaning, slide);
  const double before = dot(leaning, slide) / length(height), gain = tan(radians(std::atan(before)) + turn) - before;
  const vector h = normalized(height), s = slide * gain;
  return {1 + s.x * h.x,
          s.x * h.y,
          s.x * h.z,
          0,
          s.y * h.x,
          1 + s.y * h.y,
          s.y * h.z,
          0,
          s.z * h.x,
          s.z * h.y,
          1 + s.z * h.z,
          0,
          0,
          0,
          0,
          1};
}

/// Turns the file's up to y, and its unit to metres.
matrix to_y_up_in_meters(pugi::xml_node asset) {
  const std::string_view up = asset.child_value("up_axis");
  const double unit = to_number(asset.child("unit").attribute("meter").value()).value_or(1);
  constexpr matrix from_x{0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
      from_z{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1};
  return scaling(unit > 0 ? unit : 1) * (up == "X_UP" ? from_x : up == "Z_UP" ? from_z : matrix{});
}

class collada_reader {
 public:
  collada_reader(import_job& job, std::string bytes) : job_{job}, document_{job, std::move(bytes)} {}

  void read() {
    const pugi::xml_node root = document_.root(), chosen = root.child("scene").child("instance_visual_scene");
    const pugi::xml_node scene = chosen ? target_of(chosen) : root.child("library_visual_scenes").child("visual_scene");
    const index top = node_for(scene);
    job_.nodes[top].placement = to_y_up_in_meters(root.child("asset"));
    job_.nodes[model_data::root].children = {top};
    for (const auto& [instance, holder] : skinned_) add_skin(instance, holder);
    read_collada_clips(job_, document_, {std::move(nodes_), std::move(weight_users_)});
  }

 private:
  /// A mesh of the job's for a group of faces.
  using shapes = std::vector<std::pair<collada_group, index>>;

  /// What an element such as <instance_geometry> shows. It is empty, with a warning, if that is in another file.
  pugi::xml_node target_of(pugi::xml_node instance) {
    const std::string tag = instance.name(), url = instance.attribute("url").value();
    if (!url.starts_with('#')) {
      job_.warn("the part " + in_quotes(url) + " is left out: it is in another file");
      return {};
    }
    for (const std::string& kind :
         {tag.substr(tag.find('_') + 1), std::string{tag == "instance_node" ? "visual_scene" : "geometry"}}) {
      if (const pugi::xml_node found = document_.find(kind, url)) return found;
    }
    document_.fail_at(instance, "<" + tag + "> refers to the unknown " + in_quotes(url));
  }

  index node_for(pugi::xml_node source) {
    const auto [known, is_new] = nodes_.try_emplace(source, job_.nodes.size());
    const index number = known->second;
    if (!is_new) return number;
    const nesting_level level{depth_};
    job_.nodes.push_back({source.attribute("name").as_string(source.attribute("id").value())});
    matrix transform;
    for (const pugi::xml_node child : source) {
      const std::string_view tag = child.name();
      if (tag == "node" || tag == "instance_node") {
        const index below = node_for(tag == "node" ? child : target_of(child));
        job_.nodes[number].children.push_back(below);
      }
      if (tag == "instance_geometry" || tag == "instance_controller") add_objects(child, number);
      if (tag == "instance_light") job_.warn("its lights are left out");
      if (tag == "instance_camera") add_camera(document_.find("camera", child.attribute("url").value()), number);
      transform = transform * collada_step(tag, numbers_of(child, 16));
    }
    job_.nodes[number].placement = transform;
    return number;
  }

  void add_camera(pugi::xml_node source, index node) {
    const pugi::xml_node optics = source.child("optics").child("technique_common"),
                         parallel = optics.child("orthographic");
    const pugi::xml_node lens = parallel ? parallel : optics.child("perspective");
    const auto half = [&](const char* size, const char* field) {
      return parallel ? number_of(lens.child(size), 0) : tan(degrees(number_of(lens.child(field), 0)) / 2);
    };
    const double across = half("xmag", "xfov"), up = half("ymag", "yfov");
    const double aspect = number_of(lens.child("aspect_ratio"), up > 0 ? 0 : 1);
    const double height = up > 0 ? up : across / aspect;
    job_.add_camera(node, source.attribute("name").value(), aspect, [&](camera& viewer) {
      parallel ? viewer.set_orthographic(2 * height) : viewer.set_perspective(radians(2 * std::atan(height)));
    });
  }

  void add_objects(pugi::xml_node instance, index holder) {
    const pugi::xml_node shown = target_of(instance),
                         bindings = instance.child("bind_material").child("technique_common");
    if (!shown) return;
    if (shown.child("skin") || shown.child("morph")) holder = job_.add_node(holder, {});
    if (shown.child("skin")) skinned_.emplace_back(instance, holder);
    if (const pugi::xml_node weights = document_.source_of(morph_in(shown).child("targets"), "MORPH_WEIGHT")) {
      job_.nodes[holder].weights.assign_range(numbers_of(weights.child("float_array")));
      weight_users_.emplace(weights, holder);
    }
    for (const auto& [group, shape] : cached(shapes_, shown, [&] { return read_shapes(shown); })) {
      pugi::xml_node binding = bindings.find_child_by_attribute("instance_material", "symbol", group.symbol.c_str());
      if (!binding) binding = bindings.child("instance_material");  // Some exporters name the one material differently.
      const index look = material_for(binding, group);
      job_.nodes[holder].objects.push_back({shape, look});
    }
  }

  index material_for(pugi::xml_node binding, const collada_group& group) {
    const pugi::xml_node look = document_.find("material", binding.attribute("target").as_string(group.symbol.c_str()));
    const pugi::xml_node effect = document_.find("effect", look.child("instance_effect").attribute("url").value());
    if (!effect) {
      if (binding) job_.warn("there is no material " + in_quotes(binding.attribute("target").value()));
      return none;
    }
    std::map<std::string, index> sets;
    for (const pugi::xml_node input : binding.children("bind_vertex_input")) {
      const auto found = std::ranges::find(group.sets, input.attribute("input_set").as_uint());
      if (found != group.sets.end()) sets[input.attribute("semantic").value()] = found - group.sets.begin();
    }
    return cached(materials_, {effect, sets},
                  [&] { return append(job_.materials, read_collada_effect(document_, effect, sets)); });
  }

  /// `shown` is a geometry, or a controller of one.
  shapes read_shapes(pugi::xml_node shown) {
    pugi::xml_node geometry = shown;
    for (const char* kind : {"skin", "morph"}) {
      const pugi::xml_node control = geometry.child(kind);
      if (!control) continue;
      geometry = document_.find("geometry", control.attribute("source").value());
      if (!geometry) geometry = document_.find("controller", control.attribute("source").value());
      if (!geometry)
        document_.fail_at(control,
                          "a controller refers to the unknown " + in_quotes(control.attribute("source").value()));
    }
    collada_mesh source = read_collada_mesh(job_, document_, geometry);
    read_influences(shown.child("skin").child("vertex_weights"), source.polygons);
    read_targets(morph_in(shown), source.polygons);
    shapes made;
    for (auto& [group, shape] : source.polygons.split()) {
      shape.name = geometry.attribute("name").value();
      made.emplace_back(source.groups[group], append(job_.meshes, std::move(shape)));
    }
    return made;
  }

  /// The <morph> of a controller, or of the one that it skins.
  pugi::xml_node morph_in(pugi::xml_node shown) const {
    const pugi::xml_node skin = shown.child("skin");
    return (skin ? document_.find("controller", skin.attribute("source").value()) : shown).child("morph");
  }

  void read_targets(pugi::xml_node morph, polygon_mesh& mesh) {
    const bool are_offsets = morph.attribute("method").value() == std::string_view{"RELATIVE"};
    const pugi::xml_node list = document_.source_of(morph.child("targets"), "MORPH_TARGET");
    std::string_view ids = list.child_value(list.child("IDREF_array") ? "IDREF_array" : "Name_array");
    for (std::string_view id; !(id = take_word(ids)).empty();) {
      const pugi::xml_node geometry = document_.find("geometry", id);
      morph_target& added =
          mesh.targets.emplace_back(geometry.attribute("name").as_string(geometry.attribute("id").value()));
      const std::vector<point> places =
          geometry ? read_collada_mesh(job_, document_, geometry).polygons.positions : std::vector<point>{};
      if (places.size() != mesh.positions.size()) {
        job_.warn("the morph target " + in_quotes(id) + " is left out: it is missing, or does not fit its mesh");
        continue;
      }
      for (const auto& [to, from] : std::views::zip(places, mesh.positions)) {
        added.positions.emplace_back(to - (are_offsets ? point{} : from));
      }
    }
  }

  void read_influences(pugi::xml_node source, polygon_mesh& mesh) const {
    const std::vector<double> weights = numbers_of(document_.source_of(source, "WEIGHT").child("float_array"));
    const std::vector<double> pairs = numbers_of(source.child("v"));
    const bool joint_is_first =
        source.find_child_by_attribute("input", "semantic", "JOINT").attribute("offset").as_uint() == 0;
    std::size_t next = 0;
    for (index position = 0; const double count : numbers_of(source.child("vcount"))) {
      for (index i = 0; i < to_index(count) && next + 1 < pairs.size(); ++i, next += 2) {
        const index joint = to_index(pairs[joint_is_first ? next : next + 1]),
                    weight = to_index(pairs[joint_is_first ? next + 1 : next]);
        if (joint != none)
          mesh.add_influence(position, {joint, static_cast<float>(entry_at(weights, weight, "weights"))});
      }
      ++position;
    }
  }

  /// A joint is named by its sid, which is unique only within its skeleton; or else by its id or name.
  void add_skin(pugi::xml_node instance, index holder) {
    std::map<std::string_view, index> joints;
    const auto note = [&](pugi::xml_node each) {
      if (each.attribute("sid") && nodes_.contains(each)) joints.emplace(each.attribute("sid").value(), nodes_[each]);
      return false;
    };
    for (const pugi::xml_node skeleton : instance.children("skeleton")) {
      const pugi::xml_node top = document_.find("node", skeleton.child_value());
      note(top);
      top.find_node(note);
    }
    for (const auto& [element, number] : nodes_) note(element);

    const pugi::xml_node skin = target_of(instance).child("skin"),
                         names = document_.source_of(skin.child("joints"), "JOINT");
    const std::vector<double> binds =
        numbers_of(document_.source_of(skin.child("joints"), "INV_BIND_MATRIX").child("float_array"));
    const pugi::xml_node shape = skin.child("bind_shape_matrix");
    const matrix bind_shape = shape ? from_rows(numbers_of(shape, 16).data()) : matrix{};
    skin_entry made;
    std::string_view words =
        names.child("Name_array") ? names.child_value("Name_array") : names.child_value("IDREF_array");
    for (std::string_view name; !(name = take_word(words)).empty();) {
      const auto named = nodes_.find(document_.find("node", name));
      const std::size_t at = 16 * made.joints.size();
      if ((!joints.contains(name) && named == nodes_.end()) || at + 16 > binds.size()) {
        job_.nodes[holder].placement = bind_shape;
        return job_.warn("a skin is not posed: its joint " + in_quotes(name) + " is missing");
      }
      made.joints.push_back(joints.contains(name) ? joints[name] : named->second);
      made.inverse_binds.push_back(from_rows(&binds[at]) * bind_shape);
    }
    job_.nodes[holder].skin = append(job_.skins, std::move(made));
  }

  import_job& job_;
  collada_document document_;
  std::map<pugi::xml_node, index> nodes_;
  std::multimap<pugi::xml_node, index> weight_users_;
  std::map<pugi::xml_node, shapes> shapes_;
  std::map<std::pair<pugi::xml_node, std::map<std::string, index>>, index> materials_;
  std::vector<std::pair<pugi::xml_node, index>> skinned_;  ///< Each <instance_controller>, and the node made for it.
  int depth_ = 0;
};

}  // namespace

matrix collada_step(std::string_view tag, const std::vector<double>& v) {
  const auto triple = [&v](std::size_t at) { return vector{v[at], v[at + 1], v[at + 2]}; };
  if (tag == "matrix") return from_rows(v.data());
  if (tag == "translate") return translation(triple(0));
  if (tag == "scale") return scaling(triple(0));
  if (tag == "rotate" && triple(0) != vector{}) return rotation(triple(0), degrees(v[3]));
  if (tag == "skew") return skew(degrees(v[0]), triple(1), triple(4));
  if (tag == "lookat") return inverse(look_at(point{} + triple(0), point{} + triple(3), triple(6))).value_or(matrix{});
  return {};
}

void read_collada(import_job& job, std::string bytes) { collada_reader{job, std::move(bytes)}.read(); }

}  // namespace l3d::io
