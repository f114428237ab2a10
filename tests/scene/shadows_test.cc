// Shadows, against rays that are cast toward the light.

#include <l3d/geometry/shapes.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/picking.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

constexpr int ambient_level = 51;
constexpr directional_light noon{.direction = {0, -1, 0}, .color = {0.8, 0.8, 0.8}, .casts_shadows = true};

/// A white floor, seen from above and in front, with a fifth of full light everywhere.
void lay_floor(stage& set, double size = 12) {
  set.scene.camera().look_at({0.5, 5, 6}, {});
  set.scene.add(ambient_light{});
  set.scene.add_transform(scaling(size)).add(square());
}

bool is_dark(const stage& set, const point& p) {
  return similar(set.color_of(p), {ambient_level, ambient_level, ambient_level});
}

/// Counts what `tiled` is asked to draw.
struct pass_counter final : rasterizer_3d_imp {
  explicit pass_counter(int& count) : passes{count} {}
  void render(const draw_list& /*list*/, pixel_view<std::uint32_t> /*target*/) override {}
  void render_pass(const pass& /*work*/) override { ++passes; }
  int& passes;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(shadows)

BOOST_AUTO_TEST_CASE(each_kind_of_light_is_blocked_where_a_ray_is) {
  constexpr point lamp{-1, 3, 0.5};
  const std::vector<light> lights{directional_light{{1, -1.5, 0.3}, {0.8, 0.8, 0.8}, true},
                                  point_light{lamp, {0.8, 0.8, 0.8}, {}, true},
                                  spot_light{lamp, {0.3, -1, 0}, 50_deg, 0_deg, {0.8, 0.8, 0.8}, {}, true}};
  for (const light& source : lights) {
    on_each_rasterizer([&](stage& set) {
      lay_floor(set);
      set.scene.add_transform(translation({0, 0.5, 0}) * rotation_y(20_deg)).add(cube());
      set.scene.add_transform(translation({-1.5, 1, 1.5})).add(sphere());
      set.scene.add(source);
      set.scene.options().shadows = false;
      const image unshadowed = set.draw();
      set.scene.options().shadows.reset();

      int blocked = 0;
      const int wrong = count_pixels(set.draw(), [&](pixel p, color found) {
        const std::optional<hit> seen = pick(set.scene, p, set.picture.bounds());
        if (!seen) return false;
        const vector to_light = source.index() == 1 ? vector{-1, 1.5, -0.3} : lamp - seen->position;
        const bool is_blocked =
            cast_ray(set.scene, {seen->position + seen->normal * 0.02, normalized(to_light)}).has_value();
        blocked += is_blocked ? 1 : 0;
        return !similar(found, is_blocked ? color{ambient_level, ambient_level, ambient_level} : unshadowed.color_at(p),
                        6);
      });
      BOOST_TEST_INFO("light " << source.index());
      BOOST_TEST(blocked > 300);
      BOOST_TEST(wrong < 97 * 97 / 60);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_floor_does_not_shadow_itself_at_any_slant_or_size) {
  for (const double height : {1.0, 0.3, 0.03}) {
    for (const double size : {12.0, 5000.0}) {
      stage set;
      lay_floor(set, size);
      set.scene.add(directional_light{{1, -height, 0.4}, {4.0, 4.0, 4.0}});
      const image unshadowed = set.draw();
      set.scene.options().shadows = true;
      BOOST_TEST(count_differences(set.draw(), unshadowed, 1) == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_small_caster_in_a_landscape_has_a_sharp_shadow_from_out_of_view) {
  stage set;
  lay_floor(set, 2000);
  set.scene.add_transform(translation({0, 300, 0})).add(cube());
  set.scene.add(noon);
  set.draw();
  BOOST_TEST(is_dark(set, {0.35, 0, 0}));
  BOOST_TEST((set.color_of({0.65, 0, 0}) == white));
}

BOOST_AUTO_TEST_CASE(holes_let_light_through_and_so_do_objects_that_opt_out_or_are_hidden) {
  image half{2, 1, white};
  half.true_pixels()[{0, 0}] = 0;
  on_each_rasterizer([&](stage& set) {
    lay_floor(set);
    set.scene.add(noon);
    object_node& roof =
        set.scene.add_transform(translation({0, 9, 0}) * scaling(2))
            .add(square(),
                 {.texture = texture{half}, .sampler = {.wrap_u = texture_wrap::clamp}, .alpha = alpha_mode::test});
    set.draw();
    BOOST_TEST((set.color_of({-0.5, 0, 0}) == white));
    BOOST_TEST(is_dark(set, {0.5, 0, 0}));
    roof.set_visible(false);
    set.draw();
    BOOST_TEST((set.color_of({0.5, 0, 0}) == white));
    roof.set_visible(true);
    roof.material().casts_shadows = false;
    set.draw();
    BOOST_TEST((set.color_of({0.5, 0, 0}) == white));
  });
}

BOOST_AUTO_TEST_CASE(a_floor_that_shows_only_shadows_is_clear_elsewhere) {
  on_each_rasterizer([](stage& set) {
    set.scene.camera().look_at({0.5, 5, 6}, {});
    set.scene.add(ambient_light{});
    set.scene.add(noon);
    set.scene.add_transform(scaling(12)).add(square(), {.alpha = alpha_mode::shadow});
    set.scene.add_transform(translation({0, 9, 0})).add(cube());
    set.rasterizer.clear(transparent);
    set.scene.draw(set.rasterizer);
    BOOST_TEST(similar(set.color_of({}), black.with_alpha(204)));
    BOOST_TEST(set.color_of({1.5, 0, 0}).a == 0);
  });
}

BOOST_AUTO_TEST_CASE(edges_keep_still_while_the_camera_slides) {
  // A parallel view that moves by whole pixels must show the same picture, moved.
  stage set;
  lay_floor(set, 400);
  set.scene.add_transform(translation({0, 9, 0}) * rotation_y(30_deg)).add(cube());
  set.scene.add(noon);
  set.scene.camera().look_at({0, 5, 0}, {}, {0, 0, -1});
  set.scene.camera().set_orthographic(0.97 * 2);
  const image first = set.draw();
  for (const int step : {1, 7, 20}) {
    set.scene.camera().move_to({0.02 * step, 5, 0});
    const auto has_crawled = [&](pixel p, color found) {
      return p.x + step < 97 && !similar(found, first.color_at({p.x + step, p.y}));
    };
    BOOST_TEST(count_pixels(set.draw(), has_crawled) == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_map_is_drawn_again_only_when_something_in_it_moves) {
  int passes = 0;
  stage set{std::make_unique<pass_counter>(passes)};
  set.scene.add_transform(scaling(20)).add(cube());
  transform_node& ball = set.scene.add_transform(translation({0, 0, -6}));
  ball.add(sphere());
  set.scene.add(point_light{.casts_shadows = true});
  set.draw();
  BOOST_TEST(std::exchange(passes, 0) == 6);
  set.scene.camera().move_right(0.3);
  set.draw();
  BOOST_TEST(passes == 0);
  ball.apply(translation({0.1, 0, 0}));
  set.draw();
  BOOST_TEST(passes == 1);
}

BOOST_AUTO_TEST_SUITE_END()
