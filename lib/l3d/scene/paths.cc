#include <l3d/error.h>
#include <l3d/scene/paths.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_set>

namespace l3d {
namespace {

const child_list& children_of(const node& parent) {
  static constinit const child_list none;
  const group_node* group = parent.as_group();
  return group ? group->children() : none;
}

/// A depth-first search that looks at no shared subtree twice.
class path_search {
 public:
  explicit path_search(const std::function<bool(const node&)>& wanted) : wanted_{wanted} {}

  bool finds_from(const node& at) {
    path.push_back(&at);
    if (wanted_(at)) return true;
    for (const auto& child : children_of(at)) {
      const bool is_new = child->parent_count() == 1 || seen_.insert(child.get()).second;
      if (is_new && finds_from(*child)) return true;
    }
    path.pop_back();
    return false;
  }

  node_path path;

 private:
  const std::function<bool(const node&)>& wanted_;
  std::unordered_set<const node*> seen_;
};

void collect_lights_below(const node& at, const matrix& parent_to_world, std::vector<light>& lights, layer_set layers) {
  if (!at.is_seen_on(layers)) return;
  if (at.kind() == node_kind::light) lights.push_back(parent_to_world * static_cast<const light_node&>(at).light());
  const matrix to_world = placement_of(at, parent_to_world);
  const auto collect_child = [&](std::size_t index) {
    const node& child = *children_of(at)[index];
    if (child.counts().lights > 0) collect_lights_below(child, to_world, lights, layers);
  };
  if (const group_node* group = at.as_group()) group->active_children(std::cref(collect_child));
}

/// Grows a box, looking only into the subtrees whose loose bounds stick out of it.
class bounds_search {
 public:
  void include(const node& at, const matrix& parent_to_world) {
    if (!at.is_visible()) return;
    const box loose = parent_to_world * at.bounds();
    --steps_left_;
    const bool is_scaled_away = x_axis(parent_to_world) == vector{} && y_axis(parent_to_world) == vector{} &&
                                z_axis(parent_to_world) == vector{};
    if (loose.empty() || is_scaled_away || (found.contains(loose.min) && found.contains(loose.max))) return;
    if (steps_left_ < 0) return found.include(loose);
    if (at.kind() == node_kind::object) return include(static_cast<const object_node&>(at).shape(), parent_to_world);
    const matrix to_world = placement_of(at, parent_to_world);
    steps_left_ -= 10;
    for (const auto& child : children_of(at)) include(*child, to_world);
  }

  box found;

 private:
  void include(const shape& form, const matrix& to_world) {
    const bool is_tight = !form.curved() && form.standard_mesh().rest() == form.standard_mesh();
    if (form.curved() || (is_tight && to_world == matrix{})) return found.include(to_world * form.bounds());
    const std::vector<float3>& positions = form.standard_mesh().data().positions;
    steps_left_ -= std::ssize(positions);
    for (const float3& position : positions) {
      const point p = origin(to_world) + to_world * position.as_vector();
      if (is_finite(p)) found.include(p);
    }
  }

  std::int64_t steps_left_ = 20'000'000;
};

}  // namespace

matrix placement_of(const node& at, const matrix& parent_to_world) {
  if (at.kind() != node_kind::transform) return parent_to_world;
  return parent_to_world * static_cast<const transform_node&>(at).transform();
}

matrix composite(const node_path& path) {
  matrix product;
  for (const node* step : path) product = placement_of(*step, product);
  return product;
}

node_path find_path(const node& root, const std::function<bool(const node&)>& wanted) {
  path_search search{wanted};
  search.finds_from(root);
  return std::move(search.path);
}

node_path find_path(const node& root, const node& wanted) {
  return find_path(root, [&wanted](const node& candidate) { return &candidate == &wanted; });
}

node_path find_instance(const node& root, std::uint64_t id) {
  if (id == 0 || id > root.counts().objects) return {};
  node_path path{&root};
  while (const group_node* group = path.back()->as_group()) {
    auto child = group->children().begin();
    for (; id > (*child)->counts().objects; ++child) id -= (*child)->counts().objects;
    path.push_back(child->get());
  }
  return path;
}

std::optional<camera> find_camera(const node& root, std::string_view name) {
  if (root.counts().cameras == 0) return std::nullopt;
  const node_path path = find_path(root, [name](const node& candidate) {
    return candidate.kind() == node_kind::camera && (name.empty() || candidate.name() == name);
  });
  if (path.empty()) return std::nullopt;
  camera placed = static_cast<const camera_node*>(path.back())->camera();
  placed.apply(composite(path));
  return placed;
}

bool has_too_many_lights(const node& root) {
  const auto is_ambient = [](const node& at) {
    return at.kind() == node_kind::light &&
           std::holds_alternative<ambient_light>(static_cast<const light_node&>(at).light());
  };
  const std::uint64_t lights = root.counts().lights;
  return lights > max_lights + 1 || (lights > max_lights && find_path(root, is_ambient).empty());
}

void collect_lights(const node& root, std::vector<light>& lights, layer_set layers) {
  if (has_too_many_lights(root)) {
    throw error{"scene: there are " + std::to_string(root.counts().lights) + " lights; the limit is " +
                std::to_string(max_lights)};
  }
  if (root.counts().lights > 0) collect_lights_below(root, {}, lights, layers);
}

box tight_bounds(const node& root) {
  bounds_search search;
  search.include(root, {});
  return search.found;
}

void for_each_node(node& root, const std::function<void(node&)>& visit) {
  find_path(root, [&visit](const node& each) {
    visit(const_cast<node&>(each));
    return false;
  });
}

}  // namespace l3d
