#pragma once

#include <l3d/error.h>
#include <l3d/scene/actor.h>
#include <l3d/seconds.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace l3d {

/// Other materials for some of a model's objects, such as another cloth for a chair.
struct material_variant {
  struct change {
    std::shared_ptr<object_node> object;
    material own, other;
  };

  std::string name;
  std::vector<change> changes{};
};

/// A light of a model's own, and the group that places it.
struct model_light {
  std::shared_ptr<group_node> holder;
  light source;
};

/// What a model or scene file holds. To draw it, `world.add(loaded.root)` or give it to a `stage`.
struct model {
  /// The file's hierarchy, with its instances and cameras, and the lights of a scene file.
  /// If it has skins, morph targets or clips, this is an `actor`.
  std::shared_ptr<group_node> root = std::make_shared<group_node>();

  vector up{0, 1, 0};                 ///< As the file or its format says. The geometry is not turned.
  std::optional<color> background{};  ///< Only scene files have one.

  /// For a camera's node, the width over the height of the picture that it was set up for, if the file says.
  std::map<const node*, double> camera_aspects{};

  std::vector<std::string> warnings{};         ///< Each is one line that starts with the file's name.
  std::vector<std::filesystem::path> files{};  ///< All that it names, read or not, and those sought in vain.

  std::vector<material_variant> variants{};

  /// A glTF file's lights may be thousands of times as bright as a program's own, so they are not in the graph.
  /// `holder->add(source)` switches one on.
  std::vector<model_light> lights{};

  /// With an empty name, the objects get their own materials back. Throws an error that lists the choices.
  void use_variant(const std::string& name) const;

  /// A character with a pose of its own, which shares the model's meshes, textures and clips.
  std::shared_ptr<actor> instance() const { return actor::copy_of(*root); }
};

/// What `load` throws.
class load_error : public error {
 public:
  load_error(const std::string& message, std::vector<std::filesystem::path> named)
      : error{message}, files{std::move(named)} {}

  std::vector<std::filesystem::path> files;  ///< Those that the model had named by then.
};

struct load_options {
  /// Read in a child process under the two limits below, so that an importer that aborts or loops gives an error.
  bool isolated = false;

  std::uint64_t memory_limit = std::uint64_t{8} << 30;  ///< In bytes.
  seconds time_limit{10};                               ///< Processor time, before any is added for the files' size.
  seconds time_per_megabyte{1};
};

/// Reads OBJ, STL, PLY, OFF, glTF, GLB, 3MF, Collada or FBX, or a CSCI 1230 scene in JSON or XML, as the name's ending
/// says. Throws an error that names the file, the cause, and the line if there is one.
model load(const std::filesystem::path& file, const load_options& options = {});

/// What `load` refuses to go beyond. The side of a texture is at most `image::max_side`.
namespace load_limits {
inline constexpr int nesting = 400;                           ///< Groups or nodes, one inside another.
inline constexpr std::uint64_t objects = 20'000'000;          ///< With every instance counted.
inline constexpr std::uint64_t primitives = 4'000'000'000;    ///< Triangles, lines and points of meshes, likewise.
inline constexpr std::uint64_t posed_vertices = 100'000'000;  ///< In all the poses of skins and morphs together.
inline constexpr std::uint64_t keys = 20'000'000;             ///< In all clips together.
inline constexpr std::uint64_t texels = 1 << 30;              ///< In all textures together.
}  // namespace load_limits

}  // namespace l3d
