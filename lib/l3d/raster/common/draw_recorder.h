#pragma once

#include <l3d/raster/common/derived_cache.h>
#include <l3d/raster/draw_list.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace l3d {

/// Builds a `draw_list`, in which repeated draws share a batch and every surface style has become plain primitives.
class draw_recorder {
 public:
  draw_list list;

  /// The draws that follow are seen this way. The lights of `state` are in world space.
  void begin_view(const view_state& state);
  void record(const mesh& shape, const matrix& model, const material& look, std::uint32_t id);

  /// Forgets the draws but keeps their memory, so that a steady frame allocates nothing.
  void forget_draws();

 private:
  void add_call(const mesh& shape, const matrix& model, const material& look, std::uint32_t id, bool depth_only);
  const mesh& wireframe_of(const mesh& shape, primitive kind);

  struct wireframes {
    std::optional<mesh> edges, corners;
  };
  derived_cache<wireframes> wireframes_;

  /// Where a batch with a given hash was last seen. A miss costs only a second, equal batch.
  std::array<std::uint32_t, 1024> recent_batches_{};
  std::vector<std::vector<light>> spare_lights_;
};

}  // namespace l3d
