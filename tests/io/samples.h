#pragma once

#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/io/io.h>
#include <l3d/scene/paths.h>

#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>

#include "tests/support/model_files.h"
#include "tests/support/scratch_folder.h"

namespace l3d::testing {

/// The square from (0, 0) to (2, 2), facing +z.
inline const std::string square_obj = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n";

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  BOOST_REQUIRE_MESSAGE(text.find(from) != text.npos, "there is no " << from << " to replace");
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) text.replace(at, from.size(), to);
  return text;
}

inline bool mentions(const std::string& text, const std::string& part) { return text.find(part) != text.npos; }

inline std::vector<const object_node*> objects_of(const model& loaded) {
  std::vector<const object_node*> objects;
  for (std::uint64_t id = 1; id <= loaded.root->counts().objects; ++id) {
    objects.push_back(static_cast<const object_node*>(find_instance(*loaded.root, id).back()));
  }
  return objects;
}

inline const material& first_material(const model& loaded) { return objects_of(loaded).at(0)->material(); }
inline const mesh_data& first_mesh(const model& loaded) {
  return objects_of(loaded).at(0)->shape().standard_mesh().data();
}

inline bool has_bounds(const model& loaded, const point& min, const point& max) {
  const box bounds = tight_bounds(*loaded.root);
  return distance(bounds.min, min) < 1e-5 && distance(bounds.max, max) < 1e-5;
}

inline bool is_near(color a, color b) { return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) <= 4; }

/// Looks straight down at `square_obj`, which fills the picture. A surface that faces the eye shows its own colour.
inline const view_settings head_on{.eye = point{1, 1, 1},
                                   .target = point{1, 1, 0},
                                   .field_of_view = 90_deg,
                                   .light = vector{0, 0, 1},
                                   .background = black};

inline image picture_of(model loaded, const view_settings& view = head_on) {
  image picture{32, 32};
  {
    rasterizer_3d rasterizer{picture};
    world scene;
    stage{scene, std::move(loaded), view, 1}.draw(rasterizer);
    rasterizer.flush();
  }
  return picture;
}

inline bool same_pixels(const image& a, const image& b) {
  for (int y = 0; y < a.height(); ++y) {
    if (!std::ranges::equal(a.true_pixels().row(y), b.true_pixels().row(y))) return false;
  }
  return true;
}

/// Whether the corners are those of `sample_folder::write_paint`.
inline bool shows_paint(const image& picture) {
  return is_near(picture.color_at({4, 4}), red) && is_near(picture.color_at({27, 4}), green) &&
         is_near(picture.color_at({4, 27}), blue) && is_near(picture.color_at({27, 27}), yellow);
}

struct sample_folder {
  std::filesystem::path write(const std::string& name, const std::string& bytes) const {
    create_folder_for(folder / name);
    write_file(folder / name, bytes);
    return folder / name;
  }

  /// Red and green above blue and yellow.
  void write_paint(const std::string& name) const {
    image paint{16, 16};
    for (int y = 0; y < 16; ++y) {
      for (int x = 0; x < 16; ++x)
        paint.true_pixels()[{x, y}] = (y < 8 ? (x < 8 ? red : green) : x < 8 ? blue : yellow).packed();
    }
    create_folder_for(folder / name);
    save_image(paint, folder / name);
  }

  model read(const std::string& name, const std::string& bytes) const { return load(write(name, bytes)); }

  static std::string error_of(const std::filesystem::path& file, const load_options& options = {}) {
    try {
      load(file, options);
    } catch (const error& failure) {
      return failure.what();
    }
    return "no error";
  }

  void expect_error(const std::string& name, const std::string& bytes, const std::string& cause) const {
    const std::string message = error_of(write(name, bytes));
    BOOST_CHECK_MESSAGE(message.starts_with((folder / name).string() + ": ") && mentions(message, cause),
                        name << " gave '" << message << "', not '" << cause << "'");
  }

  scratch_folder folder;
};

}  // namespace l3d::testing
