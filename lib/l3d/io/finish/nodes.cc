#include <l3d/io/finish/actors.h>
#include <l3d/io/finish/nodes.h>
#include <l3d/io/finish/objects.h>
#include <l3d/io/import/import_job.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/paths.h>

#include <ranges>

namespace l3d::io {
namespace {

matrix transform_of(const node_entry& source) {
  if (const pose* placed = std::get_if<pose>(&source.placement)) return to_matrix(*placed);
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
    if (auto* character = dynamic_cast<actor*>(root.get())) bring_to_life(*character);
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

    subtree made{empty_group_for(number)};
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

  std::shared_ptr<group_node> empty_group_for(index number) const {
    const node_entry& source = data_.nodes[number];
    if (number == model_data::root && can_move(data_)) return std::make_shared<actor>();
    if (is_deformed(data_, source)) return std::make_shared<deforming_node>(transform_of(source));
    if (std::holds_alternative<std::monostate>(source.placement)) return std::make_shared<group_node>();
    return std::make_shared<transform_node>(transform_of(source));
  }

  void add_camera(const camera_entry& source, group_node& parent) {
    camera_node& added = parent.add(source.viewer);
    added.set_name(source.name);
    if (source.aspect > 0) aspects_[&added] = source.aspect;
  }

  void add_objects(index number, subtree& made) {
    const node_entry& source = data_.nodes[number];
    const bool is_posed = is_deformed(data_, source);
    for (const auto [mesh_number, look] : source.objects) {
      const mesh_entry& shape = data_.meshes[mesh_number];
      std::shared_ptr<object_node>& object = objects_[{mesh_number, look, is_posed ? number : none}];
      if (!object) object = std::make_shared<object_node>(nothing_);
      object->set_name(shape.name);
      (is_posed || shape.origin == vector{} ? *made.group : made.group->add_transform(translation(shape.origin)))
          .add(object);
      made.primitives += static_cast<double>(shape.indices.size()) / static_cast<int>(shape.kind);
      if (is_posed) posed_vertices_ += static_cast<double>(shape.positions.size());
    }
    require_at_most(load_limits::posed_vertices, posed_vertices_, " posed vertices");
  }

  transform_node* transform_at(index number) const {
    for (const bool is_shown : {true, false}) {
      const auto found = groups_.find({number, is_shown});
      if (found != groups_.end()) return dynamic_cast<transform_node*>(found->second.group.get());
    }
    return nullptr;
  }

  void bring_to_life(actor& root) {
    // A skin may hang on joints that the scene leaves out.
    for (index joint : data_.skins | std::views::transform(&skin_entry::joints) | std::views::join) {
      if (transform_at(joint) != nullptr) continue;
      for (int steps = 0; parents_[joint] != none && steps <= load_limits::nesting; ++steps) joint = parents_[joint];
      if (transform_at(joint) == nullptr) root.add(group_for(joint, false).group);
    }
    std::vector<deformed_object> deformed;
    for (const auto& [key, object] : objects_) {
      if (const auto [mesh_number, look, poser] = key; poser != none) deformed.push_back({poser, mesh_number, object});
    }
    finish_actor(data_, deformed, [this](index number) { return transform_at(number); }, root);
  }

  std::vector<material_variant> fill_objects() {
    std::vector<empty_object> all;
    for (const auto& [key, object] : objects_) {
      const auto [mesh_number, look, poser] = key;
      all.push_back({{mesh_number, look}, object});
    }
    return finish_objects(data_, all);
  }

  model_data& data_;
  index_list parents_;
  shape nothing_;
  std::map<std::pair<index, bool>, subtree> groups_;
  std::map<object_key, std::shared_ptr<object_node>> objects_;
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
