#include "l3d/image/kernels/pixel_kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "l3d/image/kernels/pixel_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace l3d::pixel_kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using tag = hn::ScalableTag<std::uint32_t>;
using signed_tag = hn::RebindToSigned<tag>;
using values = hn::Vec<tag>;
constexpr std::size_t most_lanes = hn::MaxLanes(tag{});

HWY_INLINE values load(const std::uint32_t* colors) { return hn::LoadU(tag{}, colors); }

HWY_INLINE values load(const std::uint8_t* indices) {
  return hn::PromoteTo(tag{}, hn::LoadU(hn::Rebind<std::uint8_t, tag>{}, indices));
}

HWY_INLINE values gather(const std::uint32_t* table, values indices) {
  return hn::GatherIndex(tag{}, table, hn::BitCast(signed_tag{}, indices));
}

template <int Shift>
HWY_INLINE values channel(values colors) {
  return hn::And(hn::ShiftRight<Shift>(colors), hn::Set(tag{}, 0xff));
}

// Converts as many pixels as fill whole vectors, and returns how many that is.
template <class Stored, class Source, class Convert>
HWY_INLINE std::size_t store_vectors(std::span<const Source> source, Convert convert, void* destination) {
  const hn::Rebind<Stored, tag> narrow;
  auto* const stored = static_cast<Stored*>(destination);
  std::size_t done = 0;
  for (; done + hn::Lanes(tag{}) <= source.size(); done += hn::Lanes(tag{})) {
    const values converted = convert(load(source.data() + done));
    if constexpr (sizeof(Stored) == 4) {
      hn::StoreU(converted, narrow, stored + done);
    } else {
      hn::StoreU(hn::DemoteTo(narrow, hn::BitCast(signed_tag{}, converted)), narrow, stored + done);
    }
  }
  return done;
}

// For the end of a row, and for layouts that no vector has: three bytes, or another machine's byte order.
template <class Source, class Convert>
HWY_INLINE void store_bytes(std::span<const Source> source, std::size_t done, Convert convert,
                            const pixel_destination& to) {
  const int size = to.bytes_per_pixel;
  auto* byte = static_cast<std::uint8_t*>(to.first) + done * size;
  for (; done < source.size(); done += hn::Lanes(tag{})) {
    const std::size_t count = std::min(hn::Lanes(tag{}), source.size() - done);
    std::array<Source, most_lanes> padded{};
    std::array<std::uint32_t, most_lanes> converted;
    std::copy_n(source.data() + done, count, padded.data());
    hn::StoreU(convert(load(padded.data())), tag{}, converted.data());
    for (std::size_t i = 0; i < count; ++i) {
      for (int k = 0; k < size; ++k) *byte++ = converted[i] >> 8 * (to.big_endian ? size - 1 - k : k);
    }
  }
}

// Calls `store` with an integer that is laid out as the destination's pixels are. Returns 0 if there is none.
template <class Store>
HWY_INLINE std::size_t with_stored_type(const pixel_destination& to, Store store) {
  if (to.bytes_per_pixel == 1) return store(std::uint8_t{});
  if (to.bytes_per_pixel == 3 || to.big_endian != (std::endian::native == std::endian::big)) return 0;
  return to.bytes_per_pixel == 2 ? store(std::uint16_t{}) : store(std::uint32_t{});
}

template <class Convert>
HWY_INLINE void convert_row(std::span<const std::uint32_t> colors, Convert convert, const pixel_destination& to) {
  const std::size_t done = with_stored_type(
      to, [&]<class Stored>(Stored) HWY_ATTR { return store_vectors<Stored>(colors, convert, to.first); });
  store_bytes(colors, done, convert, to);
}

// level · largest / 255, rounded, in 16.16 fixed point, and moved to the mask's place.
class channel_packer {
 public:
  explicit channel_packer(std::uint32_t mask)
      : shift_{std::countr_zero(mask)},
        factor_{static_cast<std::uint32_t>(((std::uint64_t{mask} >> shift_ << 16) + 127) / 255)} {}

  HWY_INLINE values operator()(values level) const {
    const values scaled = hn::Add(hn::Mul(level, hn::Set(tag{}, factor_)), hn::Set(tag{}, 1 << 15));
    return hn::ShiftLeftSame(hn::ShiftRight<16>(scaled), shift_);
  }

 private:
  int shift_;
  std::uint32_t factor_;
};

// Filling a short vector by plain loads is faster than a gather instruction.
template <class Stored>
HWY_INLINE std::size_t look_up_vectors(std::span<const std::uint8_t> indices, const std::uint32_t* table, void* first) {
  constexpr std::size_t lanes = 16 / sizeof(Stored);
  const hn::FixedTag<Stored, lanes> narrow;
  std::size_t done = 0;
  for (; done + lanes <= indices.size(); done += lanes) {
    auto entries = hn::Zero(narrow);
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < lanes; ++i) {
      entries = hn::InsertLane(entries, i, static_cast<Stored>(table[indices[done + i]]));
    }
    hn::StoreU(entries, narrow, static_cast<Stored*>(first) + done);
  }
  return done;
}

void look_up(std::span<const std::uint8_t> indices, const std::uint32_t* table, const pixel_destination& to) {
  const std::size_t done = with_stored_type(
      to, [&]<class Stored>(Stored) HWY_ATTR { return look_up_vectors<Stored>(indices, table, to.first); });
  store_bytes(indices, done, [table](values index) HWY_ATTR { return gather(table, index); }, to);
}

void pack(std::span<const std::uint32_t> colors, const std::array<std::uint32_t, 3>& masks, const std::uint32_t* table,
          const pixel_destination& to) {
  const channel_packer red{masks[0]}, green{masks[1]}, blue{masks[2]};
  const auto convert = [=](values argb) HWY_ATTR {
    const values packed = hn::Or3(red(channel<16>(argb)), green(channel<8>(argb)), blue(channel<0>(argb)));
    return table != nullptr ? gather(table, packed) : packed;
  };
  convert_row(colors, convert, to);
}

// The weights are those of ITU-R BT.601, in 256ths.
void to_gray(std::span<const std::uint32_t> colors, const std::uint32_t* table, const pixel_destination& to) {
  const auto convert = [table](values argb) HWY_ATTR {
    const values sum = channel<16>(argb) * hn::Set(tag{}, 77) + channel<8>(argb) * hn::Set(tag{}, 150) +
                       channel<0>(argb) * hn::Set(tag{}, 29);
    return gather(table, hn::ShiftRight<8>(sum + hn::Set(tag{}, 128)));
  };
  convert_row(colors, convert, to);
}

}  // namespace l3d::pixel_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace l3d {
namespace pixel_kernels {
HWY_EXPORT(look_up);
HWY_EXPORT(pack);
HWY_EXPORT(to_gray);
}  // namespace pixel_kernels

void look_up_pixels(std::span<const std::uint8_t> indices, const std::uint32_t* table, const pixel_destination& to) {
  using namespace pixel_kernels;
  HWY_DYNAMIC_DISPATCH(look_up)(indices, table, to);
}

void pack_pixels(std::span<const std::uint32_t> colors, const std::array<std::uint32_t, 3>& masks,
                 const std::uint32_t* table, const pixel_destination& to) {
  using namespace pixel_kernels;
  HWY_DYNAMIC_DISPATCH(pack)(colors, masks, table, to);
}

void gray_pixels(std::span<const std::uint32_t> colors, const std::uint32_t* table, const pixel_destination& to) {
  using namespace pixel_kernels;
  HWY_DYNAMIC_DISPATCH(to_gray)(colors, table, to);
}

}  // namespace l3d
#endif
