#include <l3d/io/import/formats.h>
#include <l3d/io/models/fbx/clips.h>

namespace l3d::io {
namespace {

/// The tangent of half the vertical field of view.
double half_height_of(const fbx_object& lens, double aspect) {
  constexpr double both_angles = 0, horizontal_angle = 1, vertical_angle = 2, fit_vertically = 1,
                   millimeters_per_inch = 25.4;
  const auto half = [&](const char* field) { return tan(degrees(lens[field].number(25)) / 2); };
  const double mode = lens["ApertureMode"].number(vertical_angle);
  if (mode == both_angles) return half("FieldOfViewY");
  if (mode == horizontal_angle) return half("FieldOfView") / aspect;
  if (mode == vertical_angle) return half("FieldOfView");
  const double film =
      lens["GateFit"].number(0) == fit_vertically ? lens["FilmHeight"].number(0) : lens["FilmWidth"].number(0) / aspect;
  return film * millimeters_per_inch / 2 / lens["FocalLength"].number(0);
}

class fbx_reader {
 public:
  fbx_reader(import_job& job, const fbx_record& file, bool is_binary)
      : job_{job},
        file_{file},
        is_binary_{is_binary},
        objects_{connect_fbx(file)},
        materials_{job, file["Objects"], is_binary} {}

  void read() {
    const fbx_object& scene = objects_.at(0);
    add_children(scene, none, {});
    for (const fbx_cast::model& each : cast_.models) add_contents(*each.object, each.node);
    const double axis = scene["UpAxis"].number(1);
    job_.up = vector(axis == 0, axis != 0 && axis != 2, axis == 2) * (scene["UpAxisSign"].number(1) < 0 ? -1 : 1);
    read_fbx_clips(job_, file_, objects_, cast_, is_binary_);
  }

 private:
  struct shapes {
    fbx_mesh source;                              ///< Without its polygons.
    std::vector<std::pair<index, index>> meshes;  ///< The number of a material, and a mesh of the job's.
  };

  /// `place` is the parent's among the cast's models.
  void add_children(const fbx_object& parent, index place, const fbx_scales& above) {
    const index number = place == none ? model_data::root : cast_.models[place].node;
    const nesting_level level{depth_};
    const auto is_lod_group = [](const fbx_object* attribute) { return attribute->subtype() == "LodGroup"; };
    const bool shows_only_the_finest = std::ranges::any_of(parent.linked("NodeAttribute"), is_lod_group);
    for (const fbx_object* model : parent.linked("Model")) {
      if (nodes_.contains(model)) continue;
      const fbx_placement placement{*model};
      const bool is_coarse = shows_only_the_finest && !job_.nodes[number].children.empty();
      const index added = job_.add_node(number, {.name = model->name(),
                                                 .placement = placement.transform_below(above),
                                                 .is_visible = (*model)["Visibility"].number(1) != 0 && !is_coarse});
      nodes_[model] = added;
      add_children(*model, append(cast_.models, {model, added, place, placement}), placement.scales_below(above));
    }
  }

  void add_contents(const fbx_object& model, index number) {
    for (const fbx_object* attribute : model.linked("NodeAttribute")) {
      if (attribute->subtype() == "Light") job_.warn("its lights are left out");
      if (attribute->subtype() == "Camera") add_camera(*attribute, model.name(), number);
    }
    const std::vector<const fbx_object*> looks = model.linked("Material");
    const matrix geometric = geometric_transform_of(model);
    for (const fbx_object* geometry : model.linked("Geometry")) {
      const auto& [source, meshes] = cached(shapes_, geometry, [&] { return read_shapes(*geometry); });
      node_entry holder{.skin = skin_of(source, geometric), .weights = source.weights};
      if (geometric != matrix{}) holder.placement = geometric;
      for (const auto& [group, shape] : meshes) {
        const fbx_object* const look = looks.empty() ? nullptr : looks[group < looks.size() ? group : 0];
        holder.objects.push_back({shape, look == nullptr ? none : materials_.find(*look, source.set_names)});
      }
      const index added = job_.add_node(number, std::move(holder));
      for (const fbx_blend_channel& channel : source.channels) cast_.blends.push_back({added, channel});
    }
  }

  shapes read_shapes(const fbx_object& geometry) {
    shapes made{read_fbx_mesh(job_, geometry)};
    for (auto& [group, shape] : std::exchange(made.source.polygons, {}).split()) {
      shape.skinning = made.source.skinning;
      made.meshes.emplace_back(group, append(job_.meshes, std::move(shape)));
    }
    return made;
  }

  /// A cluster's `Transform` leads from the model's space to its bone's, as they were bound.
  index skin_of(const fbx_mesh& source, const matrix& geometric) {
    skin_entry made;
    for (const fbx_object* cluster : source.clusters) {
      const auto bone = nodes_.find(cluster->linked("Model").front());
      const std::vector<double>& bind = (*cluster->record)["Transform"].numbers;
      if (bone == nodes_.end() || bind.size() != 16) {
        job_.warn("a skin is not posed: the joint or the matrix of " + in_quotes(cluster->name()) + " is missing");
        return none;
      }
      made.joints.push_back(bone->second);
      made.inverse_binds.push_back(from_columns(bind.data()) * geometric);
    }
    return made.joints.empty() ? none : append(job_.skins, std::move(made));
  }

  /// An FBX camera looks along +x.
  void add_camera(const fbx_object& lens, const std::string& name, index number) {
    const double aspect = lens["AspectWidth"].number(4) / lens["AspectHeight"].number(3);
    const double unit_of_zoom = file_["Creator"].text().starts_with("Blender") ? 1 : 30;
    job_.add_camera(number, name, aspect, [&](camera& viewer) {
      viewer.look_at({}, {1, 0, 0});
      if (lens["CameraProjectionType"].number(0) != 0)
        return viewer.set_orthographic(lens["OrthoZoom"].number(1) * unit_of_zoom / aspect);
      viewer.set_perspective(radians(2 * std::atan(half_height_of(lens, aspect))));
    });
  }

  import_job& job_;
  const fbx_record& file_;
  bool is_binary_;
  std::map<std::int64_t, fbx_object> objects_;
  fbx_materials materials_;
  std::map<const fbx_object*, index> nodes_;
  fbx_cast cast_;
  std::map<const fbx_object*, shapes> shapes_;
  int depth_ = 0;
};

}  // namespace

void read_fbx(import_job& job, std::string bytes) {
  const bool is_binary = is_binary_fbx(bytes);
  fbx_reader{job, parse_fbx(std::move(bytes)), is_binary}.read();
}

}  // namespace l3d::io
