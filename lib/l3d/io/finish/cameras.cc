#include <l3d/io/finish/cameras.h>
#include <l3d/io/import/text.h>
#include <l3d/printable.h>
#include <l3d/scene/paths.h>

namespace l3d::io {
namespace {

/// A camera goes by its own name, by that of the node that holds it, or by its number.
node_path path_to_camera(group_node& root, const std::string& wanted) {
  std::vector<const node*> cameras;
  const node* named = nullptr;
  std::string choices;
  for_each_node(root, [&](const node& holder) {
    if (holder.as_group() == nullptr) return;
    for (const auto& child : holder.as_group()->children()) {
      if (child->kind() != node_kind::camera) continue;
      if (named == nullptr && (child->name() == wanted || holder.name() == wanted)) named = child.get();
      choices += ", " + std::to_string(cameras.size()) + " " +
                 in_quotes(child->name().empty() ? holder.name() : child->name());
      cameras.push_back(child.get());
    }
  });
  for (std::size_t i = 0; named == nullptr && i < cameras.size(); ++i)
    named = std::to_string(i) == wanted ? cameras[i] : nullptr;
  if (named != nullptr) return find_path(root, *named);
  throw error{printable("there is no camera " + in_quotes(wanted) + "; it has " +
                        (cameras.empty() ? "none" : choices.substr(2)))};
}

/// Judges by a sample of the vertices of a sample of the objects. Each object counts alike, however fine its mesh.
bool shows_well(camera viewer, const node& root, double aspect) {
  constexpr std::uint64_t most_samples = 256;
  constexpr double least_share_in_view = 0.95, least_share_of_picture = 0.1;
  viewer.fit_depth_range(root.bounds());
  const matrix to_clip = viewer.projection(aspect) * viewer.view();
  const std::uint64_t count = root.counts().objects, objects = std::min(count, most_samples);
  double in_view = 0;
  box seen;
  for (std::uint64_t i = 0; i < objects; ++i) {
    const node_path path = find_instance(root, 1 + i * count / objects);
    const std::vector<float3>& positions =
        static_cast<const object_node*>(path.back())->shape().standard_mesh().data().positions;
    const matrix transform = to_clip * composite(path);
    const std::size_t vertices = std::min(positions.size(), most_samples);
    for (std::size_t k = 0; k < vertices; ++k) {
      const homogeneous h = transform * homogeneous{positions[k * positions.size() / vertices].as_point()};
      if (!(std::max(std::abs(h.x), std::abs(h.y)) < h.w)) continue;
      in_view += 1.0 / static_cast<double>(vertices * objects);
      seen.include(divided(h));
    }
  }
  return in_view >= least_share_in_view && std::max(seen.size().x, seen.size().y) / 2 >= least_share_of_picture;
}

}  // namespace

std::optional<camera> choose_camera(const model& shown, const view_settings& settings, double aspect) {
  const bool is_named = !settings.camera.empty();
  if (is_named && settings.side) throw error{"a camera and a side to view from do not go together"};
  if (!is_named && (settings.side || shown.root->counts().cameras == 0)) return std::nullopt;
  const node_path path =
      is_named ? path_to_camera(*shown.root, settings.camera)
               : find_path(*shown.root, [](const node& each) { return each.kind() == node_kind::camera; });
  camera viewer = static_cast<const camera_node*>(path.back())->camera();
  if (!is_named && !inverse(composite(path))) return std::nullopt;
  viewer.apply(composite(path));
  if (const auto own = shown.camera_aspects.find(path.back());
      own != shown.camera_aspects.end() && own->second > aspect) {
    viewer.zoom(aspect / own->second);
  }
  const bool is_scene_file = shown.background.has_value();
  const bool stands = is_named || is_scene_file || settings.eye || settings.target;
  return stands || shows_well(viewer, *shown.root, aspect) ? std::optional{viewer} : std::nullopt;
}

}  // namespace l3d::io
