// Rays beside Embree's, and how the cost of a frame or a step changes with the size of the world.

#include <embree3/rtcore.h>
#include <l3d/app/pipeline_world.h>
#include <l3d/geometry/shapes.h>
#include <l3d/io/load.h>
#include <l3d/math/transforms.h>
#include <l3d/scene/floor_plan.h>
#include <l3d/scene/walker.h>

#include <format>
#include <limits>
#include <random>

#include "tools/l3d-bench/rows/app_frames.h"
#include "tools/l3d-bench/rows/rows.h"

namespace l3d::bench {
namespace {

enum class ray_query { nearest, any };

/// A boulder, and rays from all round it toward its box. Most of them hit.
struct ray_work {
  ray_work(int around, std::uint32_t seed) {
    dice random{seed};
    target = mesh{boulder(random, around, around / 2)};
    std::mt19937 engine{seed};
    std::uniform_real_distribution<double> spread{-0.4, 0.4};
    const auto offset = [&] { return vector{spread(engine), spread(engine), spread(engine)}; };
    const box& bounds = target.bounds();
    for (ray& each : rays) {
      each.origin = bounds.center() + normalized(offset()) * length(bounds.size());
      each.direction = normalized(bounds.center() + offset() * bounds.size().x - each.origin);
    }
  }

  mesh target;
  std::vector<ray> rays = std::vector<ray>(20'000);
};

class our_rays final : public contender {
 public:
  our_rays(int around, ray_query query, std::uint32_t seed) : work_{around, seed}, query_{query} {
    scene_.add(work_.target);
  }

  void run(int /*number*/) override {
    for (const ray& each : work_.rays) {
      hits_ += (query_ == ray_query::any ? hits_any(scene_, each) : cast_ray(scene_, each).has_value()) ? 1 : 0;
    }
  }

 private:
  ray_work work_;
  ray_query query_;
  world scene_;
  std::uint64_t hits_ = 0;
};

class embree_rays final : public contender {
 public:
  embree_rays(int around, ray_query query, std::uint32_t seed) : work_{around, seed}, query_{query} {
    const mesh_data& data = work_.target.data();
    const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> triangles{
        rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry};
    const auto fill = [&]<class Value>(RTCBufferType type, RTCFormat format, const std::vector<Value>& values) {
      constexpr std::size_t stride = 12;
      void* buffer =
          rtcSetNewGeometryBuffer(triangles.get(), type, 0, format, stride, values.size() * sizeof(Value) / stride);
      std::ranges::copy(values, static_cast<Value*>(buffer));
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, data.positions);
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, data.indices);
    rtcCommitGeometry(triangles.get());
    rtcAttachGeometry(scene_.get(), triangles.get());
    rtcCommitScene(scene_.get());
  }

  void run(int /*number*/) override {
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    for (const ray& each : work_.rays) {
      const float3 from = each.origin, way = each.direction;
      RTCRayHit query{
          .ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, std::numeric_limits<float>::infinity(), ~0U},
          .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
      query_ == ray_query::any ? rtcOccluded1(scene_.get(), &context, &query.ray)
                               : rtcIntersect1(scene_.get(), &context, &query);
    }
  }

  std::string version() const override { return "Embree " RTC_VERSION_STRING; }

 private:
  ray_work work_;
  ray_query query_;
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice(nullptr), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

app_maker world_app(const std::function<void(world&)>& fill) {
  return [fill](const factory_manager& factories) {
    auto app = std::make_unique<pipeline_world>(factories, screen_settings{.width = 1280, .height = 720});
    app->world().add(ambient_light{});
    app->world().add(directional_light{.direction = {1, -2, 0.5}});
    fill(app->world());
    return app;
  };
}

/// So many rooms from a corner of one plan, each with a ball, as seen from the first.
app_maker maze_app(int across, int down, std::uint32_t seed) {
  return world_app([=](world& scene) {
    constexpr std::size_t squares_per_room = 6;
    floor_plan plan = floor_plan::generated(40, 25, seed);
    plan.rows.resize(down * squares_per_room);
    for (std::string& row : plan.rows) row.resize(across * squares_per_room);
    for (const auto& room : scene.add(build_rooms(plan)).children()) {
      if (room->bounds().max.y < plan.room_height) continue;
      static_cast<group_node&>(*room).add_transform(translation(room->bounds().center() - point{})).add(sphere());
    }
    scene.camera().look_at({4.5, 1.7, 5}, {20, 1.7, 12});
    scene.camera().set_perspective(60_deg);
  });
}

/// A thousand cubes in view, among others that are not.
app_maker scatter_app(int count, std::uint32_t seed) {
  return world_app([=](world& scene) {
    constexpr int in_view = 1000;
    scene.camera().look_at({}, {0, 0, -1});
    std::mt19937 seen_dice{seed}, unseen_dice{seed + 1};
    const auto place = [](std::mt19937& engine, bool seen) {
      std::uniform_real_distribution<double> spread{-60, 60};
      for (;;) {
        const vector v{spread(engine), spread(engine), spread(engine)};
        const double outside = std::max(std::abs(v.x) + 0.74 * v.z, std::abs(v.y) + 0.42 * v.z);
        if (seen ? outside < -1 : outside > 6) return v;
      }
    };
    for (int i = 0; i < count; ++i) {
      const bool seen = i % (count / in_view) == 0;
      scene.add_transform(translation(place(seen ? seen_dice : unseen_dice, seen))).add(cube());
    }
  });
}

/// The hotel room, which is modelled in millimetres, about a place on the open floor beside its beds.
std::shared_ptr<group_node> hotel_room(const std::filesystem::path& file) {
  auto room = std::make_shared<transform_node>(translation({-9.6, 0, 8.2}) * scaling(0.001));
  room->add(load(file).root);
  return room;
}

/// Each run is a hundred steps at 60 a second, of a person who wanders about and walks into things.
class hundred_steps final : public contender {
 public:
  explicit hundred_steps(const std::filesystem::path& file) : room_{hotel_room(file)} {}

  void run(int number) override {
    if (number % 8 == 0) person_ = {};
    const vector velocity = rotation_y(137_deg * number) * vector{1.5, 0, 0};
    for (int step = 0; step < 100; ++step) person_.walk(velocity, seconds{1.0 / 60}, *room_);
    if (!person_.is_on_ground()) person_ = {};  // It has found a door.
  }

 private:
  std::shared_ptr<group_node> room_;
  walker person_;
};

}  // namespace

void add_space_rows(std::vector<group>& groups, const settings& chosen) {
  group rays{.name = "rays"}, scale{.name = "scale"};
  for (const auto& [size, around] : {std::pair{"ten-thousand", 100}, {"million", 1000}}) {
    for (const ray_query query : {ray_query::nearest, ray_query::any}) {
      rays.rows.push_back({.name = std::format("{}-{}", query == ray_query::any ? "any" : "nearest", size),
                           .ours = enter<our_rays>("l3d", around, query, chosen.seed),
                           .peers = {enter<embree_rays>("Embree", around, query, chosen.seed)},
                           .target = 0.5});
    }
  }

  const auto frames = [&](const char* name, const app_maker& app) {
    return enter<app_frames>(name, "tiled", chosen.threads, app);
  };
  scale.rows.push_back({"1000-rooms",
                        frames("l3d", maze_app(40, 25, chosen.seed)),
                        {frames("10 rooms", maze_app(5, 2, chosen.seed))},
                        1 / 1.5});
  scale.rows.push_back({"100000-objects",
                        frames("l3d", scatter_app(100'000, chosen.seed)),
                        {frames("those in view", scatter_app(1000, chosen.seed))},
                        0.5});
  if (const std::filesystem::path file = chosen.data / "gltf/artists/hotel-room.glb"; exists(file)) {
    const app_maker from_inside = world_app([file](world& scene) {
      scene.add(hotel_room(file));
      scene.camera().look_at({-1, 1.65, 1}, {3, 0.5, -1});
      scene.camera().set_perspective(60_deg);
    });
    scale.rows.push_back({"100-steps", enter<hundred_steps>("l3d", file), {frames("one frame", from_inside)}, 1});
  }
  groups.insert(groups.end(), {rays, scale});
}

}  // namespace l3d::bench
