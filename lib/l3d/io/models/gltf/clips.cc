#include <l3d/io/import/curves.h>
#include <l3d/io/models/gltf/parts.h>

namespace l3d::io {
namespace {

interpolation interpolation_named(std::string_view name) {
  if (name == "STEP") return interpolation::step;
  if (name == "CUBICSPLINE") return interpolation::cubic;
  if (name == "LINEAR" || name.empty()) return interpolation::linear;
  throw error{"the interpolation " + in_quotes(name) + " is not known"};
}

void read_channels(import_job& job, gltf_document& document, gltf_value source,
                   const std::function<index(gltf_value)>& node_for, clip_entry& made) {
  constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
  const std::vector<gltf_value> samplers = source["samplers"].items();
  for (const gltf_value channel : source["channels"].items()) {
    const gltf_value target = channel["target"];
    const auto path = std::ranges::find(paths, target["path"].text());
    if (path == paths.end() || !target["node"]) {
      job.warn("clip " + in_quotes(made.name) + ": its changes to materials, lights and the like are left out");
      continue;
    }
    const gltf_value sampler = entry_at(samplers, channel["sampler"].whole(), "samplers");
    track_entry& added = made.tracks.emplace_back(node_for(target["node"]),
                                                  static_cast<track_entry::property_kind>(path - paths.begin()),
                                                  interpolation_named(sampler["interpolation"].text()));
    added.times.assign_range(read_floats(document, sampler["input"], 1).numbers);
    added.values = read_floats(document, sampler["output"], 1).numbers;
    job.count_keys(std::max(added.times.size(), added.values.size() / 4));
  }
}

}  // namespace

void read_gltf_clips(import_job& job, gltf_document& document, const std::function<index(gltf_value)>& node_for) {
  for (const gltf_value source : document.root()["animations"].items()) {
    if (document.is_version_1()) return job.warn("its animation is left out, as it is of glTF 1");
    add_clip(job, std::string{source["name"].text()},
             [&](clip_entry& made) { read_channels(job, document, source, node_for, made); });
  }
}

}  // namespace l3d::io
