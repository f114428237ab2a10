#include <l3d/io/import/formats.h>
#include <l3d/io/models/fbx/objects.h>
#include <l3d/math/transforms.h>

namespace l3d::io {
namespace {

vector times(const vector& a, const vector& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Angles in degrees about x, y and z, taken in one of FBX's orders.
matrix from_euler(const vector& angles, index order = 0) {
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  const std::array turns{rotation_x(degrees(angles.x)), rotation_y(degrees(angles.y)), rotation_z(degrees(angles.z))};
  matrix product;
  for (const char axis : orders[order < orders.size() ? order : 0]) product = turns[axis - 'x'] * product;
  return product;
}

/// The order and the turns before and after count only in a node whose `RotationActive` is set.
matrix rotation_of(const fbx_object& model) {
  const vector angles = model.triple("Lcl Rotation");
  if (model["RotationActive"].number(1) == 0 || model["RotationSpaceForLimitOnly"].number(0) != 0)
    return from_euler(angles);
  return from_euler(model.triple("PreRotation")) * from_euler(angles, to_index(model["RotationOrder"].number(0))) *
         transposed(from_euler(model.triple("PostRotation")));
}

/// The scales along a node's own axes that it may hand on to its children.
struct fbx_scales {
  vector whole{1, 1, 1};      ///< Its own, times what it has inherited axis by axis.
  vector inherited{1, 1, 1};  ///< The latter alone.
};

/// From a model's space to its parent's. `scales` are the parent's at first, and the model's afterward.
matrix transform_of(const fbx_object& model, fbx_scales& scales) {
  const vector scale = model.triple("Lcl Scaling", {1, 1, 1}), above = scales.whole;
  const vector turning_pivot = model.triple("RotationPivot"), scaling_pivot = model.triple("ScalingPivot");
  const matrix turn = rotation_of(model);
  const vector offset =
      model.triple("Lcl Translation") + model.triple("RotationOffset") + turning_pivot +
      turn * (model.triple("ScalingOffset") + scaling_pivot - times(scale, scaling_pivot) - turning_pivot);

  // A parent's scale may act after the child's turn, as with matrices; or before it, axis by axis; or not at all.
  constexpr double by_axis = 0, as_matrices = 1;
  const double rule = model["InheritType"].number(as_matrices);
  const std::optional<matrix> unscale = rule == as_matrices ? std::nullopt : inverse(scaling(above));
  scales.inherited = !unscale ? vector{1, 1, 1} : rule == by_axis ? above : scales.inherited;
  scales.whole = times(scale, scales.inherited);
  return translation(offset) * unscale.value_or(matrix{}) * turn * scaling(scales.whole);
}

/// It moves a model's mesh, but not its children.
matrix geometric_transform_of(const fbx_object& model) {
  return translation(model.triple("GeometricTranslation")) * from_euler(model.triple("GeometricRotation")) *
         scaling(model.triple("GeometricScaling", {1, 1, 1}));
}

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
      : job_{job}, file_{file}, objects_{connect_fbx(file)}, materials_{job, file["Objects"], is_binary} {}

  void read() {
    const fbx_object& scene = objects_.at(0);
    add_children(scene, model_data::root, {});
    for (const auto& [model, number] : nodes_in_order_) add_contents(*model, number);
    const double axis = scene["UpAxis"].number(1);
    job_.up = vector(axis == 0, axis != 0 && axis != 2, axis == 2) * (scene["UpAxisSign"].number(1) < 0 ? -1 : 1);
    if (file_["Objects"]["AnimationCurve"]) job_.warn("its animation is left out");
  }

 private:
  struct shapes {
    fbx_mesh source;                              ///< Without its polygons.
    std::vector<std::pair<index, index>> meshes;  ///< The number of a material, and a mesh of the job's.
  };

  void add_children(const fbx_object& parent, index number, const fbx_scales& above) {
    const nesting_level level{depth_};
    const auto is_lod_group = [](const fbx_object* attribute) { return attribute->subtype() == "LodGroup"; };
    const bool shows_only_the_finest = std::ranges::any_of(parent.linked("NodeAttribute"), is_lod_group);
    for (const fbx_object* model : parent.linked("Model")) {
      if (nodes_.contains(model)) continue;
      fbx_scales scales = above;
      const bool is_coarse = shows_only_the_finest && !job_.nodes[number].children.empty();
      const index added = job_.add_node(number, {.name = model->name(),
                                                 .placement = transform_of(*model, scales),
                                                 .is_visible = (*model)["Visibility"].number(1) != 0 && !is_coarse});
      nodes_in_order_.emplace_back(model, nodes_[model] = added);
      add_children(*model, added, scales);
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
      job_.add_node(number, std::move(holder));
    }
  }

  shapes read_shapes(const fbx_object& geometry) {
    shapes made{read_fbx_mesh(job_, geometry)};
    for (auto& [group, shape] : std::exchange(made.source.polygons, {}).split()) {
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
  std::map<std::int64_t, fbx_object> objects_;
  fbx_materials materials_;
  std::map<const fbx_object*, index> nodes_;
  std::vector<std::pair<const fbx_object*, index>> nodes_in_order_;
  std::map<const fbx_object*, shapes> shapes_;
  int depth_ = 0;
};

}  // namespace

void read_fbx(import_job& job, std::string bytes) {
  const bool is_binary = is_binary_fbx(bytes);
  fbx_reader{job, parse_fbx(std::move(bytes)), is_binary}.read();
}

}  // namespace l3d::io
