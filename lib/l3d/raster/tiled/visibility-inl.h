// Stage 5: reads the marks that opaque triangles have left, and has each visible pixel shaded once.

#if defined(L3D_TILED_VISIBILITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef L3D_TILED_VISIBILITY_INL_H
#undef L3D_TILED_VISIBILITY_INL_H
#else
#define L3D_TILED_VISIBILITY_INL_H
#endif

#include <l3d/raster/tiled/output-inl.h>
#include <l3d/raster/tiled/shading-inl.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::tiled::HWY_NAMESPACE {

/// One bit for each pixel of a block at which `a` and `b` agree in the given bits.
HWY_INLINE unsigned matching(const std::int32_t* a, std::int32_t b, std::int32_t bits = -1) {
  unsigned same = 0;
  for (int first = 0; first < block_pixels; first += lanes) {
    same |= bits_of((load(a + first) & all(bits)) == all(b & bits)) << first;
  }
  return same;
}

HWY_INLINE unsigned matching(const std::int32_t* a, const std::int32_t* b) {
  unsigned same = 0;
  for (int first = 0; first < block_pixels; first += lanes)
    same |= bits_of(load(a + first) == load(b + first)) << first;
  return same;
}

/// The first block of each list in `tile_workspace::listed`, by slot and then for one, two or more triangles.
using list_heads = std::array<std::array<int, 3>, slot_count>;
constexpr int end_of_list = -1;

constexpr unsigned whole_block = (1U << block_pixels) - 1;

/// Sorts a tile's visible blocks into those lists.
class block_lister {
 public:
  block_lister(tile_workspace& work, list_heads& heads) : work_{work}, heads_{heads} {}

  /// Most blocks are empty or wholly one triangle's. They are sorted out first, with no branch to guess wrong.
  template <int Samples>
  HWY_INLINE void list_all() {
    std::array<std::uint8_t, tile_blocks + 1> plain, mixed;
    int plain_count = 0, mixed_count = 0;
    for (int block = tile_blocks - 1; block >= 0; --block) {
      const std::int32_t mark = work_.marks[place_of(block, 0)];
      unsigned same = whole_block;
      for (int s = 0; s < Samples; ++s) same &= matching(&work_.marks[place_of(block, s)], mark);
      plain[plain_count] = mixed[mixed_count] = block;
      plain_count += static_cast<int>(same == whole_block) & static_cast<int>(mark != 0);
      mixed_count += static_cast<int>(same != whole_block);
    }
    for (const int block : std::span{plain}.first(plain_count)) list_plain(block);
    for (const int block : std::span{mixed}.first(mixed_count)) list_mixed<Samples>(block);
  }

 private:
  HWY_INLINE void list_plain(int block) {
    const std::int32_t mark = work_.marks[place_of(block, 0)];
    fragment_block& fragments = add_to_list(mark, 0);
    fragments.block = block, fragments.sample = 0, fragments.mark = mark;
    fragments.covered.fill(whole_block);
  }

  /// A triangle is shaded once in a pixel, however many of its samples it holds.
  template <int Samples>
  HWY_INLINE void list_mixed(int block) {
    for (int sample = 0; sample < Samples; ++sample) {
      const std::int32_t* marks = &work_.marks[place_of(block, sample)];
      unsigned waiting = whole_block & ~matching(marks, 0);
      for (int s = 0; s < sample; ++s) waiting &= ~matching(marks, &work_.marks[place_of(block, s)]);

      while (waiting != 0) {
        const std::int32_t mark = marks[std::countr_zero(waiting)];
        const unsigned same_surface = waiting & matching(marks, mark, slot_count - 1);
        const unsigned after_first = same_surface & ~matching(marks, mark);
        const std::int32_t second_mark = marks[std::countr_zero(after_first | 1U << (block_pixels - 1))];
        const unsigned after_second = after_first & ~matching(marks, second_mark);
        fragment_block& fragments = add_to_list(mark, (after_first != 0 ? 1 : 0) + (after_second != 0 ? 1 : 0));
        fragments.block = block, fragments.sample = sample, fragments.mark = mark, fragments.second_mark = second_mark;
        for (int s = 0; s < sample; ++s) fragments.covered[s] = 0;
        fragments.covered[sample] = same_surface;
        for (int s = sample + 1; s < Samples; ++s) {
          fragments.covered[s] = same_surface & matching(marks, &work_.marks[place_of(block, s)]);
        }
        waiting &= ~same_surface;
      }
    }
  }

  HWY_INLINE fragment_block& add_to_list(std::int32_t mark, int other_triangles) {
    tile_workspace::listed_block& entry = work_.listed[count_];
    entry.next = std::exchange(heads_[mark & (slot_count - 1)][other_triangles], count_);
    ++count_;
    return entry.fragments;
  }

  tile_workspace& work_;
  list_heads& heads_;
  int count_ = 0;
};

template <int Samples, class Planes>
HWY_INLINE void shade_list(const surface_plan& surface, int next, const tile_state& tile) {
  fragment_batch& batch = tile.work.fragments;
  while (next != end_of_list) {
    int count = 0;
    for (; count < fragment_batch::most_blocks && next != end_of_list; next = tile.work.listed[next].next) {
      batch.blocks[count++] = tile.work.listed[next].fragments;
    }
    batch.block_count = count;
    shade_fragments<Planes>(surface, tile);
    write_opaque<Samples>(tile);
    if (tile.ids != nullptr) write_ids<Planes>(tile);
  }
}

template <int Samples>
HWY_NOINLINE void shade_visible(const tile_state& tile, int slots_used) {
  list_heads heads;
  std::fill_n(heads.begin(), slots_used, std::array{end_of_list, end_of_list, end_of_list});
  block_lister{tile.work, heads}.list_all<Samples>();
  for (int slot = 0; slot < slots_used; ++slot) {
    shade_list<Samples, planes_of_one>(*tile.work.surfaces[slot], heads[slot][0], tile);
    shade_list<Samples, planes_of_two>(*tile.work.surfaces[slot], heads[slot][1], tile);
    shade_list<Samples, planes_of_several>(*tile.work.surfaces[slot], heads[slot][2], tile);
  }
}

}  // namespace l3d::tiled::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
