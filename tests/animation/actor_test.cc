#include <l3d/geometry/shapes.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/actor.h>
#include <l3d/scene/picking.h>

#include <boost/test/unit_test.hpp>

#include "tests/animation/failure.h"
#include "tests/support/near.h"
#include "tests/support/stage.h"

using namespace l3d;
using namespace l3d::testing;
using boost::test_tools::tolerance;

namespace {

clip slide(const std::string& name, const vector& to) {
  return {name, {{.target = "hand", .translation{{{0, {}}, {2, to}}}}}};
}

/// A unit cube that hangs on the joint "hand", and that the morph target "lift" raises by 1.
struct puppet {
  puppet() {
    hand.set_name("hand");
    rig_data data{.targets{{"lift", std::vector<float3>(cube().data().positions.size(), {0, 1, 0})}}};
    for (std::uint32_t vertex = 0; vertex < cube().data().positions.size(); ++vertex)
      data.influences.push_back({vertex, 1});
    body->add_skin({cube(), data}, plain(red), {{nullptr, &hand}}).set_name("skin");
    clips.add(slide("right", {2, 0, 0}));
    clips.add(slide("up", {0, 4, 0}));
  }

  static point center_of(const actor& shown) { return tight_bounds(shown).center(); }
  auto is_at(const point& expected) const { return near(center_of(*body), expected, 1e-5); }
  void wait(double time) const { body->update(seconds{time}); }

  std::shared_ptr<actor> body = std::make_shared<actor>();
  transform_node& arm = body->add_transform();
  transform_node& hand = arm.add_transform();
  player& clips = body->player();
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(actors, puppet)

BOOST_AUTO_TEST_CASE(drawing_culling_and_picking_follow_a_joint_that_the_app_moves) {
  on_each_rasterizer([&](stage& set) {
    set.scene.add(body);
    arm.set_transform(translation({100, 0, 0}));
    set.draw();
    BOOST_TEST(set.drawn.objects == 0U);

    arm.set_transform(translation({1.2, 0, 0}));
    BOOST_TEST(pick(set.scene, set.pixel_of({1.2, 0, 0}), set.picture.bounds()).has_value());
    BOOST_TEST(!pick(set.scene, set.pixel_of({}), set.picture.bounds()).has_value());
    set.draw();
    BOOST_TEST((set.color_of({1.2, 0, 0}) == red && set.color_of({}) == black));
  });
}

BOOST_AUTO_TEST_CASE(joints_alone_place_a_skin) {
  body->joint("skin").set_transform(translation({5, 0, 0}) * rotation_y(30_deg));
  hand.set_transform(translation({0, 0, 3}));
  body->set_transform(translation({1, 0, 0}));
  body->set_weight("lift", 0.5);
  BOOST_TEST(is_at({1, 0.5, 3}));
}

BOOST_AUTO_TEST_CASE(a_joint_may_be_hung_elsewhere_or_removed) {
  hand.set_transform(translation({1, 0, 0}));
  BOOST_TEST(is_at({1, 0, 0}));
  transform_node& other_arm = body->add_transform(translation({0, 2, 0}));
  other_arm.add(hand);
  body->remove(arm);
  BOOST_TEST(is_at({1, 2, 0}));
  body->remove(other_arm);
  BOOST_TEST(is_at({}));
}

BOOST_AUTO_TEST_CASE(playing_loops_seeks_pauses_and_changes_speed) {
  body->play("right");
  wait(2.5);
  BOOST_TEST(is_at({0.5, 0, 0}));
  body->play("right", {.speed = -2});
  wait(0.5);
  BOOST_TEST(is_at({1.5, 0, 0}));
  clips.seek(seconds{5});
  clips.set_paused(true);
  wait(0.3);
  BOOST_TEST(is_at({1, 0, 0}));
  clips.stop();
  BOOST_TEST(is_at({}));
  hand.set_transform(translation({0, 0, 1}));
  wait(1);
  BOOST_TEST(is_at({0, 0, 1}));
}

BOOST_AUTO_TEST_CASE(a_fade_mixes_two_running_clips_and_may_be_interrupted) {
  body->play("right");
  wait(1);
  body->play("up", {.fade = seconds{2}});
  BOOST_TEST(is_at({1, 0, 0}));
  wait(0.5);
  BOOST_TEST(is_at({0.75 * 1.5, 0.25 * 1, 0}));
  clips.stop(seconds{1});
  BOOST_TEST(is_at({0.75 * 1.5, 0.25 * 1, 0}));
  wait(1);
  BOOST_TEST(is_at({}));
  BOOST_TEST(clips.current() == nullptr);
}

BOOST_AUTO_TEST_CASE(the_end_is_told_once_and_held) {
  std::string told;
  clips.on_end([&](const clip& ended) { told += ended.name(); });
  body->play("right", {.loop = false});
  wait(1.9);
  BOOST_TEST(!clips.has_ended());
  wait(1);
  wait(1);
  BOOST_TEST((clips.has_ended() && told == "right"));
  BOOST_TEST(is_at({2, 0, 0}));

  clips.on_end([&](const clip&) { body->play("up"); });
  body->play("right", {.loop = false, .speed = -1});
  wait(2);
  wait(1);
  BOOST_TEST(is_at({0, 2, 0}));
}

BOOST_AUTO_TEST_CASE(a_clip_sets_morph_weights_and_gives_them_back) {
  clips.play(clip{"rise", {{.target = "skin", .weights{{{{0, 0}, {1, 4}}}}}}});
  wait(0.25);
  BOOST_TEST(is_at({0, 1, 0}));
  body->play("right");
  BOOST_TEST(is_at({}));
}

BOOST_AUTO_TEST_CASE(copies_have_poses_of_their_own_and_share_their_mesh) {
  const std::shared_ptr<actor> twin = actor::copy_of(*body);
  twin->play("up");
  twin->update(seconds{1});
  twin->set_weight("lift", 1);
  body->play("right");
  wait(1);
  BOOST_TEST(is_at({1, 0, 0}));
  body.reset();
  BOOST_TEST(near(center_of(*twin), {0, 3, 0}, 1e-5));
  const auto& shown = static_cast<const object_node&>(*twin->joint("skin").children().front());
  BOOST_TEST((shown.shape().standard_mesh().rest() == cube()));
}

BOOST_AUTO_TEST_CASE(mistakes_are_named) {
  BOOST_TEST(failure_of([&] { body->play("fly"); }) == "there is no clip \"fly\"; there are: right, up");
  BOOST_TEST(failure_of([&] { clips.add({"kick", {{"foot"}}}); }) ==
             "clip \"kick\": there is no transform named \"foot\"");
  BOOST_TEST(failure_of([&] { clips.add({"grin", {{.target = "hand", .weights{{}}}}}); }).contains("\"grin\""));
  BOOST_TEST(failure_of([&] { body->play("up", {.speed = std::nan("")}); }).contains("speed"));
  BOOST_TEST(failure_of([&] { body->set_weight("frown", 1); }).contains("\"frown\""));

  transform_node stray;
  const rig form{cube(), {.influences{{0, 0}}}};
  BOOST_TEST(failure_of([&] { body->add_skin(form, {}, {{&stray}}); }).contains("not beneath the actor"));
  BOOST_TEST(failure_of([&] { body->add_skin(form, {}, {}); }).contains("joint 0 is missing"));
  BOOST_TEST(body->counts().objects == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
