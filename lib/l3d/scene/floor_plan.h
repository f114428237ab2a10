#pragma once

#include <l3d/math/pixel.h>
#include <l3d/scene/sectors.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace l3d {

/// A level drawn as text, with a character for each square. A row runs along +x, and the rows follow each other along
/// +z.
/// `#` is rock, as is all that lies beyond the text. Like characters that touch make a room; one of `+` is a low
/// passage.
struct floor_plan {
  static constexpr char rock = '#', passage = '+';

  std::vector<std::string> rows{};
  double square_size = 2, room_height = 3.5, passage_height = 2.5;

  /// Rooms of `.` in a grid, with passages that lead to them all, and a few more. The same seed gives the same plan.
  /// Throws unless each count is from 1 to 256.
  static floor_plan generated(int rooms_across, int rooms_down, std::uint32_t seed);

  char at(pixel square) const;
  bool is_open(pixel square) const { return at(square) != rock; }

  /// On the floor, which is at y = 0.
  point center_of(pixel square) const { return {(square.x + 0.5) * square_size, 0, (square.y + 0.5) * square_size}; }
  pixel square_at(const point& p) const;

  /// The squares of each room and passage, in the order in which the text first comes to them.
  std::vector<std::vector<pixel>> rooms() const;

  /// A shortest way by steps along x and z, with both ends. It is empty if there is none of `most_steps` or fewer.
  std::vector<pixel> route(pixel from, pixel to, int most_steps = 1'000'000) const;
};

struct room_materials {
  material floor{}, walls{}, ceiling{};
};

/// A sector for each of `plan.rooms()`, in that order, with portals where they meet. Each is a group of a floor, walls
/// and a ceiling that face inward. A texture covers one square. Throws unless the sizes are above 0.
std::shared_ptr<sector_group> build_rooms(const floor_plan& plan, const room_materials& looks = {});

}  // namespace l3d
