#pragma once

#include <l3d/raster/window_space.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d::reference {

/// What one surface that blends does to one sample.
struct layer {
  color paint;
  bool adds;
  float nearness;

  color over(color behind) const;
};

struct sample_state {
  color paint;
  float nearness = nothing_drawn;
  std::uint32_t id = 0;
};

/// All the samples of a picture.
class sample_buffer {
 public:
  /// Starts from the picture, or from the list's clears.
  void load(const draw_list& list, pixel_view<std::uint32_t> picture);
  void store(pixel_view<std::uint32_t> picture) const;

  /// Keeps a layer for later, behind those of its sample that are nearer than `benefit_of_doubt`.
  void insert_layer(const sample_state& sample, const layer& added, float benefit_of_doubt);
  void blend_layers();

  const rectangle& bounds() const { return bounds_; }
  std::span<const sample_position> positions() const { return positions_; }
  auto at(this auto& self, pixel p) {
    return std::span{self.samples_}.subspan(self.positions_.size() * (p.y * self.bounds_.width + p.x),
                                            self.positions_.size());
  }

 private:
  color mean_at(pixel p) const;

  rectangle bounds_;
  std::span<const sample_position> positions_;
  std::vector<sample_state> samples_;
  std::vector<std::vector<layer>> layers_;  ///< For each sample, from far to near; or none at all.
};

}  // namespace l3d::reference
