#pragma once

#include <l3d/raster/common/plain_batches.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace l3d {

/// Builds the `draw_list` of one picture, in which repeated draws share their batches.
class draw_recorder {
 public:
  explicit draw_recorder(plain_batches& plain) : plain_{plain} {}

  draw_list list;
  std::optional<rectangle> viewport;
  bool is_shadow_map = false;

  /// How the draws that follow are seen, with everything still in world space.
  const view_state& state() const { return state_; }
  view_state& changed_state();

  void record(const mesh& shape, const matrix& model, const material& look, std::uint32_t id, const rectangle& area);

  /// Whether the list is so long that it should be drawn now, for memory not to grow with the scene, and can be.
  bool is_full() const;

  /// These keep their memory, so that a steady frame allocates nothing.
  void forget_draws();
  void forget_settings();

 private:
  /// What was asked for, and the batches that it became.
  struct request {
    mesh shape;
    material look;
    texture colors, light_map;  ///< As they were then.
    std::uint32_t first_batch, end_of_batches;
  };

  void begin_view();
  const request& request_for(const mesh& shape, const material& look);

  plain_batches& plain_;
  view_state state_;
  bool state_changed_ = true;
  std::vector<request> requests_;  ///< Those of the last view.

  /// Where a request with a given hash was last seen. A miss costs only a second, equal batch.
  std::array<std::uint32_t, 1024> recent_requests_{};
  std::vector<view_state> spare_views_;
};

}  // namespace l3d
