#include <l3d/geometry/shape.h>

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

namespace l3d {

class shape::tessellations {
 public:
  tessellations(std::function<mesh(int)> tessellate, double roughness, const box& bounds)
      : roughness{roughness}, bounds{bounds}, tessellate_{std::move(tessellate)} {}

  /// The first level with at least √`squared_segments` segments, or the last.
  const mesh& at_least(double squared_segments) {
    std::size_t level = 0;
    while (level + 1 < segments.size() && segments[level] * segments[level] < squared_segments) ++level;
    if (!ready_[level].load(std::memory_order_acquire)) make(level);
    return *meshes_[level];
  }

  const double roughness;
  const box bounds;

 private:
  // Few enough levels that many objects share each mesh, and enough that none has much more detail than it needs.
  static constexpr std::array segments{min_segments, 6,  8,  10, 12,  16,  20,  24,  32,
                                       40,           48, 64, 96, 128, 192, 256, 384, max_segments};

  void make(std::size_t level) {
    const std::scoped_lock lock{making_};
    if (!meshes_[level]) meshes_[level] = tessellate_(segments[level]);
    ready_[level].store(true, std::memory_order_release);
  }

  std::function<mesh(int)> tessellate_;
  std::array<std::optional<mesh>, segments.size()> meshes_;
  std::array<std::atomic<bool>, segments.size()> ready_{};
  std::mutex making_;
};

shape::shape(mesh fixed) : fixed_{std::move(fixed)} {}

shape::shape(std::function<mesh(int)> tessellate, double roughness, const box& bounds)
    : curved_{std::make_shared<tessellations>(std::move(tessellate), roughness, bounds)} {}

const box& shape::bounds() const { return curved() ? curved_->bounds : fixed_.bounds(); }

const mesh& shape::standard_mesh() const { return curved() ? curved_->at_least(48 * 48) : fixed_; }

const mesh& shape::curved_within(double tolerance) const { return curved_->at_least(curved_->roughness / tolerance); }

}  // namespace l3d
