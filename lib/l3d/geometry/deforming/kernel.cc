// Morphs and skins vertices, one in each lane. Nothing is fused, so that every processor gives the same positions.

#include <l3d/geometry/deforming/deformation.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/geometry/deforming/kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::deforming::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, block_size> f32;
constexpr std::size_t lanes = hn::MaxLanes(f32);
using floats = hn::Vec<decltype(f32)>;

HWY_INLINE floats all(float value) { return hn::Set(f32, value); }

struct triple {
  floats x, y, z;
};

HWY_INLINE triple operator+(const triple& a, const triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE triple operator-(const triple& a, const triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE triple operator*(const triple& v, floats factor) { return {v.x * factor, v.y * factor, v.z * factor}; }
HWY_INLINE floats dot(const triple& a, const triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE triple cross(const triple& a, const triple& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The tiny addend keeps a zero vector zero.
HWY_INLINE triple normalized(const triple& v) { return v * (all(1) / hn::Sqrt(dot(v, v) + all(1e-36F))); }

/// An affine transform in each lane, as its columns.
struct frames {
  triple x, y, z, origin;

  HWY_INLINE triple direction(const triple& v) const { return x * v.x + y * v.y + z * v.z; }
  HWY_INLINE triple position(const triple& p) const { return direction(p) + origin; }
  HWY_INLINE triple normal(const triple& n) const { return cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z; }
};

/// As many vertices of a block as fill a vector.
class vertices {
 public:
  HWY_INLINE vertices(const deformation& posed, std::size_t block, std::size_t first_lane)
      : posed_{posed}, layout_{posed.layout()}, block_{block}, first_lane_{first_lane} {}

  HWY_INLINE floats fourth(std::size_t quad) const { return load(rest_rows(quad)[3]); }

  HWY_INLINE triple morphed(std::size_t quad) const {
    const sparse_rows& offsets = layout_.offsets;
    triple sum = load_three(rest_rows(quad));
    for (std::size_t entry = offsets.starts[block_]; entry < offsets.starts[block_ + 1]; ++entry) {
      const float weight = posed_.weights()[offsets.owners[entry]];
      if (weight != 0) sum = sum + load_three(&offsets.rows[3 * (entry * layout_.quads + quad)]) * all(weight);
    }
    return sum;
  }

  // [mix]
  HWY_INLINE frames mix_of_matrices() const {
    const triple zero{all(0), all(0), all(0)};
    frames sum{zero, zero, zero, zero};
    const sparse_rows& weights = layout_.weights;
    for (std::size_t entry = weights.starts[block_]; entry < weights.starts[block_ + 1]; ++entry) {
      const joint_numbers& m = posed_.slots()[weights.owners[entry]];
      const floats weight = load(weights.rows[entry]);
      sum.x = sum.x + triple{all(m[0]), all(m[4]), all(m[8])} * weight;
      sum.y = sum.y + triple{all(m[1]), all(m[5]), all(m[9])} * weight;
      sum.z = sum.z + triple{all(m[2]), all(m[6]), all(m[10])} * weight;
      sum.origin = sum.origin + triple{all(m[3]), all(m[7]), all(m[11])} * weight;
    }
    return sum;
  }
  // [/mix]

  /// Kavan, Collins, Žára and O'Sullivan's "Skinning with dual quaternions", with scales mixed on the side.
  HWY_INLINE frames mix_of_dual_quaternions() const {
    floats real_w = all(0), dual_w = all(0);
    triple real{all(0), all(0), all(0)}, dual = real, scale = real;
    const sparse_rows& weights = layout_.weights;
    for (std::size_t entry = weights.starts[block_]; entry < weights.starts[block_ + 1]; ++entry) {
      const joint_numbers& q = posed_.slots()[weights.owners[entry]];
      const floats weight = load(weights.rows[entry]);
      const triple turn{all(q[1]), all(q[2]), all(q[3])};
      // q and −q are the same motion; the one nearer to the sum takes the short way.
      const floats signed_weight = hn::CopySign(weight, real_w * all(q[0]) + dot(real, turn));
      real_w = real_w + all(q[0]) * signed_weight;
      real = real + turn * signed_weight;
      dual_w = dual_w + all(q[4]) * signed_weight;
      dual = dual + triple{all(q[5]), all(q[6]), all(q[7])} * signed_weight;
      scale = scale + triple{all(q[8]), all(q[9]), all(q[10])} * weight;
    }
    const floats twice = all(2) / (real_w * real_w + dot(real, real));
    return {turned({scale.x, all(0), all(0)}, real_w, real, twice),
            turned({all(0), scale.y, all(0)}, real_w, real, twice),
            turned({all(0), all(0), scale.z}, real_w, real, twice),
            (dual * real_w - real * dual_w + cross(real, dual)) * twice};
  }

 private:
  /// By the quaternion (w, axis), whose squared length is 2 / `twice`.
  static HWY_INLINE triple turned(const triple& v, floats w, const triple& axis, floats twice) {
    return v + cross(axis, cross(axis, v) + v * w) * twice;
  }

  HWY_INLINE const block_row* rest_rows(std::size_t quad) const {
    return &layout_.rows[4 * (block_ * layout_.quads + quad)];
  }
  HWY_INLINE floats load(const block_row& row) const { return hn::Load(f32, row.data() + first_lane_); }
  HWY_INLINE triple load_three(const block_row* rows) const { return {load(rows[0]), load(rows[1]), load(rows[2])}; }

  const deformation& posed_;
  const rig_layout& layout_;
  std::size_t block_, first_lane_;
};

HWY_INLINE void store_quads(const triple& xyz, floats fourth, float* to) {
  hn::StoreInterleaved4(xyz.x, xyz.y, xyz.z, fourth, f32, to);
}

void deform(const deformation& posed, std::size_t first, std::size_t end, const float3& origin,
            const vertex_quads& out) {
  const rig_layout& layout = posed.layout();
  const triple from{all(origin.x), all(origin.y), all(origin.z)};
  const auto [positions, normals, tangents] = out;
  for (std::size_t i = 0; i < (end - first) * block_size; i += lanes) {
    const vertices some{posed, first + i / block_size, i % block_size};
    const frames moved = layout.skinning == skinning::linear ? some.mix_of_matrices() : some.mix_of_dual_quaternions();
    store_quads(moved.position(some.morphed(0)) - from, some.fourth(0), positions + 4 * i);
    store_quads(normalized(moved.normal(some.morphed(1))), some.fourth(1), normals + 4 * i);
    if (layout.has_tangents()) {
      store_quads(normalized(moved.direction(some.morphed(2))), some.fourth(2), tangents + 4 * i);
    }
  }
}

}  // namespace l3d::deforming::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d::deforming {
HWY_EXPORT(deform);
}

void l3d::deformation::write(std::size_t first, std::size_t end, const float3& origin, const vertex_quads& out) const {
  using namespace deforming;
  HWY_DYNAMIC_DISPATCH(deform)(*this, first, end, origin, out);
}
#endif
