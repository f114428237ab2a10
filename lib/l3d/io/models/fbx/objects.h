#pragma once

#include <l3d/io/import/import_job.h>
#include <l3d/io/import/polygons.h>
#include <l3d/io/models/fbx/records.h>

namespace l3d::io {

/// A model, geometry, material, deformer or the like, with those that are connected to it.
struct fbx_object {
  struct link {
    const fbx_object* object;
    std::string_view property;  ///< That of ours which it feeds, if any.
  };

  const fbx_record* record = nullptr;
  const fbx_record* defaults = nullptr;  ///< The file's template of properties for its type.
  std::vector<link> links{};

  std::string_view type() const { return record->name; }
  std::string_view subtype() const { return record->text(1); }
  std::string name() const;

  /// Its own property of that name, or else the template's, or else an empty record.
  const fbx_record& operator[](std::string_view property) const;
  vector triple(std::string_view property, const vector& fallback = {}) const;

  /// The objects of that type that are connected to it, in the file's order.
  std::vector<const fbx_object*> linked(std::string_view wanted_type) const;
};

/// The text that a property holds, which follows its name, two types and flags.
inline std::string_view text_of(const fbx_record& property) { return property.text(4); }

/// The object with id 0 is the scene. `file` must outlast the result.
std::map<std::int64_t, fbx_object> connect_fbx(const fbx_record& file);

/// A channel passes through its shapes in turn, and is wholly at each when its percentage is that shape's stop.
struct fbx_blend_channel {
  const fbx_object* object;
  index first_target;
  std::vector<double> stops;

  double weight_of(index shape, double percent) const;
};

struct fbx_mesh {
  polygon_mesh polygons;  ///< A face's group is the number of its material, among those of the model that shows it.
  std::vector<std::string> set_names;
  std::vector<float> weights;
  std::vector<fbx_blend_channel> channels;
  l3d::skinning skinning = l3d::skinning::linear;
  std::vector<const fbx_object*> clusters;  ///< One for each joint.
};

fbx_mesh read_fbx_mesh(import_job& job, const fbx_object& geometry);

class fbx_materials {
 public:
  /// Notes the files of all textures, and the images that are embedded.
  fbx_materials(import_job& job, const fbx_record& objects, bool is_binary);

  /// The job's material, for a mesh whose sets of texture coordinates have those names.
  index find(const fbx_object& source, const std::vector<std::string>& set_names);

 private:
  map_entry map_of(const fbx_object& source, const std::vector<std::string>& set_names);
  index image_of(const fbx_object& texture);

  import_job& job_;
  bool is_binary_;
  std::map<std::string_view, const fbx_record*> embedded_;  ///< By file name; only one of its users holds the data.
  std::map<const fbx_record*, index> images_;
  std::map<std::pair<const fbx_object*, std::vector<std::string>>, index> materials_;
};

}  // namespace l3d::io
