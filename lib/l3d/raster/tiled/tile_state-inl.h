// The tile that a thread is drawing.

#if defined(L3D_TILED_TILE_STATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_TILE_STATE_INL_H
#undef L3D_TILED_TILE_STATE_INL_H
#else
#define L3D_TILED_TILE_STATE_INL_H
#endif

#include <l3d/raster/tiled/lanes-inl.h>
#include <l3d/raster/tiled/tile.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

struct tile_state {
  tile_workspace& work;
  rectangle area;  ///< The part of the picture. At the right and bottom it may be less than a whole tile.
  int samples;
  float* nearness;
  std::int32_t* colors;
  std::int32_t* ids;  ///< Null unless they are kept.
};

/// Where one sample of a block's first pixel is stored.
HWY_INLINE int place_of(int block, int sample) { return sample * tile_pixels + block * block_pixels; }

template <class Value>
struct coordinate_table {
  alignas(64) std::array<std::array<Value, block_pixels>, blocks_across> x{}, y{};

  constexpr coordinate_table() {
    for (int block = 0; block < blocks_across; ++block) {
      for (int i = 0; i < block_pixels; ++i) {
        x[block][i] = static_cast<Value>(block * block_side + i % block_side);
        y[block][i] = static_cast<Value>(block * block_side + (i >> block_bits));
      }
    }
  }
};

template <class Value>
constexpr coordinate_table<Value> coordinates;

/// The coordinates in the tile of a block's pixels, from pixel `first` on.
template <class Value>
HWY_INLINE auto x_in_tile(unsigned block, int first) {
  return load(&coordinates<Value>.x[block % blocks_across][first]);
}

template <class Value>
HWY_INLINE auto y_in_tile(unsigned block, int first) {
  return load(&coordinates<Value>.y[block / blocks_across][first]);
}

HWY_INLINE triple load_three(const fragment_batch::array<float>* arrays, int i) {
  return {load(&arrays[0][i]), load(&arrays[1][i]), load(&arrays[2][i])};
}

HWY_INLINE void store_three(const triple& three, fragment_batch::array<float>* arrays, int i) {
  store(three.x, &arrays[0][i]), store(three.y, &arrays[1][i]), store(three.z, &arrays[2][i]);
}

/// A quantity that changes evenly across the tile.
struct plane {
  floats across, down, at_origin;

  HWY_INLINE floats at(floats x, floats y) const { return hn::MulAdd(across, x, hn::MulAdd(down, y, at_origin)); }
};

template <class Value>
HWY_INLINE void fill(Value* values, int count, Value value) {
  for (int i = 0; i < count; i += lanes) store(all(value), values + i);
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
