#pragma once

#include <l3d/color.h>

#include <cstdint>
#include <span>
#include <vector>

namespace l3d {

/// 256 opaque colours, and the search for the one nearest to any other.
///
/// An entry is free, shared or reserved. Searches find only shared entries, so a reserved one can be animated without
/// recolouring anything else. At first all are black, entry 0 is shared, and the rest are free.
class palette {
 public:
  static constexpr int size = 256;

  palette();

  color operator[](std::uint8_t index) const { return color::unpack(entries_[index]); }

  /// All the entries, as 0xAARRGGBB.
  std::span<const std::uint32_t> packed() const { return entries_; }

  int free_entries() const { return free_entries_; }
  bool is_shared(std::uint8_t index) const { return uses_[index] == use::shared; }

  /// The shared entry of exactly that colour, which is made if need be. With no entry free, the nearest.
  std::uint8_t share(color wanted);

  /// Reserves `count` free entries in a row and returns the first. Throws if there is no such row.
  int reserve(int count);

  /// A free entry becomes reserved. Throws unless `index` is from 0 to 255.
  void set(int index, color value);

  /// By distance in RGB; of equals, the first.
  std::uint8_t nearest(color wanted);

  /// The same by way of a table, for whole pictures. It finds a colour that is in the palette; for any other, it gives
  /// the entry nearest to a colour at most 3 levels away in each channel.
  std::uint8_t nearest_by_table(std::uint32_t argb) {
    const std::uint16_t known = table_.empty() ? unknown : table_[cell_of(argb)];
    return known < size ? static_cast<std::uint8_t>(known) : fill_table(argb);
  }

 private:
  enum class use : std::uint8_t { free, shared, reserved };

  // The table divides RGB space into 64³ cells. A crowded one holds several entries, and needs the exact search.
  static constexpr std::uint16_t unknown = size, crowded = size + 1;
  static constexpr std::uint32_t cell_of(std::uint32_t argb) {
    return (argb >> 6 & 0x3f000) | (argb >> 4 & 0xfc0) | (argb >> 2 & 0x3f);
  }

  void put(int index, color value, use purpose);
  std::uint8_t search(color wanted) const;
  std::uint8_t fill_table(std::uint32_t argb);

  std::vector<std::uint32_t> entries_;
  std::vector<use> uses_;
  int free_entries_ = size - 1;

  // Both are filled as they are used, and emptied when a shared entry changes.
  std::vector<std::uint16_t> table_;
  std::vector<std::uint32_t> recent_;  ///< Answers of `nearest` as 0xIIRRGGBB, placed by a hash of the colour.
};

}  // namespace l3d
