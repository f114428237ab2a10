#include <l3d/io/finish/nodes.h>
#include <l3d/io/finish/objects.h>
#include <l3d/io/import/import_job.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/paths.h>

namespace l3d::io {
namespace {

matrix transform_of(const node_entry& source) {
  if (const auto* pose = std::get_if<pose_entry>(&source.placement)) {
    return translation(pose->translation) * rotation(pose->rotation) * scaling(pose->scale);
  }
  return std::holds_alternative<matrix>(source.placement) ? std::get<matrix>(source.placement) : matrix{};
}

void require_at_most(std::uint64_t limit, double count, const std::string& things) {
  if (count > static_cast<double>(limit))
    throw error{"its instances come to more than " + std::to_string(limit) + things};
}

/// Makes the graph first, with empty objects, and then the shapes and materials of those that it has turned out to
/// need.
class model_maker {
 public:
  explicit model_maker(model_data& data) : data_{data}, parents_(data.nodes.size(), none) {
    for (index number = 0; number < parents_.size(); ++number) {
      for (const index child : data.nodes[number].children) parents_[child] = std::min(parents_[child], number);
    }
  }

  model make() && {
    const auto [root, primitives] = group_for(model_data::root, true);
    require_at_most(load_limits::objects, static_cast<double>(root->counts().objects), " objects");
    if (has_too_many_lights(*root)) require_at_most(max_lights, static_cast<double>(root->counts().lights), " lights");
    require_at_most(load_limits::primitives, primitives, " triangles, lines and points");
    std::vector<material_variant> variants = fill_objects();
    if (root->bounds().empty()) data_.warn("it holds no geometry");
    return {.root = root,
            .up = data_.up,
            .background = data_.background,
            .camera_aspects = std::move(aspects_),
            .variants = std::move(variants),
            .lights = std::move(lights_)};
  }

 private:
  struct subtree {
    std::shared_ptr<group_node> group;  ///< Null while it is being made.
    double primitives = 0;              ///< Of every instance. Unit shapes do not count: a far one has few.
  };

  /// A mesh and a material, and the node that gives them their pose if they have one.
  using object_key = std::tuple<index, index, index>;

  subtree group_for(index number, bool is_shown) {
    const node_entry& source = data_.nodes[number];
    is_shown = is_shown && source.is_visible;
    const auto [known, is_new] = groups_.try_emplace({number, is_shown});
    if (!is_new && !known->second.group) throw error{"a cycle: " + in_quotes(source.name) + " holds itself"};
    if (!is_new) return known->second;

    const bool is_placed = !std::holds_alternative<std::monostate>(source.placement);
    subtree made{is_placed ? std::make_shared<transform_node>(transform_of(source)) : std::make_shared<group_node>()};
    made.group->set_name(source.name);
    if (is_shown) add_objects(number, made);
    if (!is_shown && !source.objects.empty()) data_.warn("its hidden meshes are left out");
    if (is_shown) add_lights(source, made.group);
    if (source.camera != none) add_camera(data_.cameras[source.camera], *made.group);
    for (const index child : source.children) {
      const nesting_level level{depth_};
      const subtree below = group_for(child, is_shown);
      made.group->add(below.group);
      made.primitives += below.primitives;
    }
    return known->second = made;
  }

  void add_lights(const node_entry& source, const std::shared_ptr<group_node>& holder) {
    for (const light& each : source.lights) {
      if (!data_.has_physical_lights)
        holder->add(each);
      else if (lights_.size() < max_lights)
        lights_.push_back({holder, each});
      else
        data_.warn("its lights after the first " + std::to_string(max_lights) + " are left out");
    }
  }

  void add_camera(const camera_entry& source, group_node& parent) {
    camera_node& added = parent.add(source.viewer);
    added.set_name(source.name);
    if (source.aspect > 0) aspects_[&added] = source.aspect;
  }

  void add_objects(index number, subtree& made) {
    const node_entry& source = data_.nodes[number];
    const bool is_posed = source.skin != none || std::ranges::any_of(source.weights, [](float w) { return w != 0; });
    for (const auto [mesh_number, look] : source.objects) {
      const mesh_entry& shape = data_.meshes[mesh_number];
      std::shared_ptr<object_node>& object = objects_[{mesh_number, look, is_posed ? number : none}];
      if (!object) object = std::make_shared<object_node>(nothing_);
      object->set_name(shape.name);
      (shape.origin == vector{} ? *made.group : made.group->add_transform(translation(shape.origin))).add(object);
      made.primitives += static_cast<double>(shape.indices.size()) / static_cast<int>(shape.kind);
      if (is_posed) posed_vertices_ += static_cast<double>(shape.positions.size());
    }
    require_at_most(load_limits::posed_vertices, posed_vertices_, " posed vertices");
  }

  /// Of several instances, the first counts.
  matrix placement_in_scene(index number) {
    if (number == model_data::root || number == none) return {};
    return cached(placements_, number, [&] {
      const nesting_level level{depth_};
      return placement_in_scene(parents_[number]) * transform_of(data_.nodes[number]);
    });
  }

  /// Joints alone place a skin, so each of them undoes the transform of the node that holds it.
  mesh_use use_at(index number) {
    if (number == none) return {};
    const node_entry& source = data_.nodes[number];
    mesh_use use{.weights = source.weights};
    if (source.skin == none) return use;
    const skin_entry& skin = data_.skins[source.skin];
    const matrix to_node = inverse(placement_in_scene(number)).value_or(matrix{});
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      use.joints.push_back(to_node * placement_in_scene(skin.joints[i]) * skin.inverse_binds[i]);
    }
    return use;
  }

  std::vector<material_variant> fill_objects() {
    std::vector<empty_object> all;
    for (const auto& [key, object] : objects_) {
      const auto [mesh_number, look, poser] = key;
      all.push_back({{mesh_number, look}, object, poser, use_at(poser)});
    }
    return finish_objects(data_, all);
  }

  model_data& data_;
  index_list parents_;
  shape nothing_;
  std::map<std::pair<index, bool>, subtree> groups_;
  std::map<object_key, std::shared_ptr<object_node>> objects_;
  std::map<index, matrix> placements_;
  std::map<const node*, double> aspects_;
  std::vector<model_light> lights_;
  double posed_vertices_ = 0;
  int depth_ = 0;
};

}  // namespace

model finish_model(model_data& data) {
  const auto is_finite = [](const float3& p) { return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z); };
  for (const mesh_entry& each : data.meshes) {
    if (!std::ranges::all_of(each.positions, is_finite))
      data.warn("vertices that are infinite or not a number are left out");
  }
  return model_maker{data}.make();
}

}  // namespace l3d::io
