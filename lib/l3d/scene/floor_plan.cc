#include <l3d/error.h>
#include <l3d/scene/floor_plan.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <ranges>

namespace l3d {
namespace {

constexpr std::array<pixel, 4> compass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

struct reading_order {
  bool operator()(pixel a, pixel b) const { return std::pair{a.y, a.x} < std::pair{b.y, b.x}; }
};

template <class Value>
using square_map = std::map<pixel, Value, reading_order>;

/// Digs a room somewhere in each plot of a grid, and passages between neighbours.
class digger {
 public:
  digger(int across, int down, std::uint32_t seed) : across_{across}, down_{down}, random_{seed} {
    plan.rows.assign(down * plot + 1, std::string(across * plot + 1, floor_plan::rock));
    for (int i = 0; i < across * down; ++i) {
      // Each holds the middle three squares of its plot, so that it always faces its neighbours.
      const int left = 1 + below(2), top = 1 + below(2), right = plot - below(2), bottom = plot - below(2);
      dig(rooms_.emplace_back(i % across * plot + left, i / across * plot + top, right - left, bottom - top), '.');
    }
    join_all();
  }

  floor_plan plan;

 private:
  static constexpr int plot = 6;

  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  void dig(const rectangle& area, char mark) {
    for (int y = area.y; y < area.bottom(); ++y) plan.rows[y].replace(area.x, area.width, area.width, mark);
  }

  void join(int one, int other) {
    const rectangle &a = rooms_[std::min(one, other)], &b = rooms_[std::max(one, other)];
    const int offset = 2 + below(3), right = a.x + a.width, bottom = a.y + a.height;
    dig(a.y / plot == b.y / plot ? rectangle{right, a.y / plot * plot + offset, b.x - right, 1}
                                 : rectangle{a.x / plot * plot + offset, bottom, 1, b.y - bottom},
        floor_plan::passage);
  }

  /// Takes the walls between rooms in a random order, and breaks through those that part two regions, and a few others.
  void join_all() {
    std::vector<std::pair<int, int>> walls;
    for (int i = 0; i < across_ * down_; ++i) {
      if (i % across_ > 0) walls.emplace_back(i - 1, i);
      if (i >= across_) walls.emplace_back(i - across_, i);
    }
    auto leaders = std::views::iota(0, across_ * down_) | std::ranges::to<std::vector>();
    const auto region_of = [&](int room) {
      while (leaders[room] != room) room = leaders[room] = leaders[leaders[room]];
      return room;
    };
    for (; !walls.empty(); walls.pop_back()) {
      std::swap(walls.back(), walls[below(walls.size())]);
      const auto [one, other] = walls.back();
      if (region_of(one) != region_of(other) || below(4) == 0) join(one, other);
      leaders[region_of(one)] = region_of(other);
    }
  }

  int across_, down_;
  std::mt19937 random_;
  std::vector<rectangle> rooms_;
};

using quad = std::array<point, 4>;

class room_builder {
 public:
  explicit room_builder(const floor_plan& plan) : plan_{plan} {}

  double height_at(pixel square) const {
    if (!plan_.is_open(square)) return 0;
    return plan_.at(square) == floor_plan::passage ? plan_.passage_height : plan_.room_height;
  }

  /// It faces into the square.
  quad side_of(pixel square, pixel step, double bottom, double top) const {
    const vector out = vector(step.x, 0, step.y) * (plan_.square_size / 2), right{-out.z, 0, out.x};
    const point left_end = plan_.center_of(square) + out - right, right_end = left_end + right * 2;
    const vector low{0, bottom, 0}, high{0, top, 0};
    return {left_end + low, right_end + low, right_end + high, left_end + high};
  }

  void build(std::span<const pixel> squares, const room_materials& looks, group_node& room) const {
    mesh_data floor, walls, ceiling;
    for (const pixel square : squares) {
      const double height = height_at(square);
      const quad near = side_of(square, {0, 1}, 0, height), far = side_of(square, {0, -1}, 0, height);
      add_quad({near[1], near[0], far[1], far[0]}, floor);
      add_quad({far[3], far[2], near[3], near[2]}, ceiling);
      for (const pixel step : compass) {
        const double beyond = height_at(square + step);
        // Walls have a joint at the height of a lintel, as a corner in the middle of an edge would show as a crack.
        const double joint = std::min(plan_.passage_height, plan_.room_height);
        if (beyond < joint) add_quad(side_of(square, step, 0, joint), walls);
        if (std::max(beyond, joint) < height) add_quad(side_of(square, step, joint, height), walls);
      }
    }
    room.add(mesh{std::move(floor)}, looks.floor);
    room.add(mesh{std::move(walls)}, looks.walls);
    room.add(mesh{std::move(ceiling)}, looks.ceiling);
  }

 private:
  void add_quad(const quad& corners, mesh_data& to) const {
    const auto first = static_cast<std::uint32_t>(to.positions.size());
    const double bottom = corners[0].y / plan_.square_size;
    const double top = bottom + distance(corners[0], corners[3]) / plan_.square_size;
    to.positions.append_range(corners);
    to.normals.resize(to.positions.size(), normalized(cross(corners[1] - corners[0], corners[3] - corners[0])));
    to.texture_coordinates.insert(to.texture_coordinates.end(), {{0, bottom}, {1, bottom}, {1, top}, {0, top}});
    to.indices.insert(to.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }

  const floor_plan& plan_;
};

}  // namespace

floor_plan floor_plan::generated(int rooms_across, int rooms_down, std::uint32_t seed) {
  constexpr int most = 256;
  if (std::min(rooms_across, rooms_down) < 1 || std::max(rooms_across, rooms_down) > most) {
    throw error{"floor_plan: there must be from 1 to 256 rooms each way"};
  }
  return digger{rooms_across, rooms_down, seed}.plan;
}

char floor_plan::at(pixel square) const {
  const auto x = static_cast<std::size_t>(square.x), y = static_cast<std::size_t>(square.y);
  return y < rows.size() && x < rows[y].size() ? rows[y][x] : rock;
}

pixel floor_plan::square_at(const point& p) const {
  const auto index = [this](double along) {
    return static_cast<int>(std::fmin(std::fmax(std::floor(along / square_size), -1), 1e9));
  };
  return {index(p.x), index(p.z)};
}

std::vector<std::vector<pixel>> floor_plan::rooms() const {
  std::vector<std::vector<pixel>> found;
  floor_plan left = *this;
  const auto claim = [&](pixel square) {
    found.back().push_back(square);
    left.rows[square.y][square.x] = rock;
  };
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (!left.is_open({x, y})) continue;
      found.emplace_back();
      claim({x, y});
      // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
      for (std::size_t next = 0; next < found.back().size(); ++next) {
        for (const pixel step : compass) {
          if (const pixel beside = found.back()[next] + step; left.at(beside) == rows[y][x]) claim(beside);
        }
      }
    }
  }
  return found;
}

// [route]
std::vector<pixel> floor_plan::route(pixel from, pixel to, int most_steps) const {
  square_map<pixel> toward_goal{{to, to}};
  std::vector<pixel> ring{to};
  for (int steps = 0; steps < most_steps && !ring.empty() && !toward_goal.contains(from); ++steps) {
    for (const pixel square : std::exchange(ring, {})) {
      for (const pixel step : compass) {
        const pixel beside = square + step;
        if (is_open(beside) && toward_goal.try_emplace(beside, square).second) ring.push_back(beside);
      }
    }
  }
  if (!is_open(to) || !toward_goal.contains(from)) return {};
  std::vector<pixel> way{from};
  while (way.back() != to) way.push_back(toward_goal[way.back()]);
  return way;
}
// [/route]

std::shared_ptr<sector_group> build_rooms(const floor_plan& plan, const room_materials& looks) {
  if (!(plan.square_size > 0 && plan.room_height > 0 && plan.passage_height > 0)) {
    throw error{"floor_plan: the size of a square and the heights must be above 0"};
  }
  const room_builder builder{plan};
  auto level = std::make_shared<sector_group>();
  square_map<const node*> owners;
  for (const std::vector<pixel>& squares : plan.rooms()) {
    group_node& room = level->add_group();
    builder.build(squares, looks, room);
    for (const pixel square : squares) {
      for (const pixel step : compass) {
        const auto earlier = owners.find(square + step);
        if (earlier == owners.end()) continue;
        const double height = std::min(builder.height_at(square), builder.height_at(earlier->first));
        level->join(room, *earlier->second, builder.side_of(square, step, 0, height));
      }
    }
    for (const pixel square : squares) owners[square] = &room;
  }
  return level;
}

}  // namespace l3d
