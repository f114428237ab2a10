#include <l3d/error.h>
#include <l3d/image/palette.h>

#include <algorithm>
#include <limits>
#include <string>

namespace l3d {

palette::palette() : entries_(size, black.packed()), uses_(size, use::free) { uses_[0] = use::shared; }

std::uint8_t palette::share(color wanted) {
  wanted.a = 255;
  const std::uint8_t found = nearest(wanted);
  if ((*this)[found] == wanted || free_entries_ == 0) return found;
  const auto index = static_cast<std::uint8_t>(std::ranges::find(uses_, use::free) - uses_.begin());
  put(index, wanted, use::shared);
  return index;
}

int palette::reserve(int count) {
  const auto row = std::ranges::search_n(uses_, count, use::free);
  if (row.empty()) throw error{"the palette has no row of " + std::to_string(count) + " free entries"};
  std::ranges::fill(row, use::reserved);
  free_entries_ -= count;
  return static_cast<int>(row.begin() - uses_.begin());
}

void palette::set(int index, color value) {
  if (index < 0 || index >= size) throw error{"a palette has no entry " + std::to_string(index)};
  put(index, value, uses_[index] == use::free ? use::reserved : uses_[index]);
}

std::uint8_t palette::nearest(color wanted) {
  constexpr int hash_bits = 12;
  if (recent_.empty()) recent_.assign(1 << hash_bits, std::uint32_t{search(black)} << 24);
  const std::uint32_t key = wanted.packed() & 0xffffff;
  std::uint32_t& answer = recent_[key * 0x9e3779b1 >> (32 - hash_bits)];
  if ((answer & 0xffffff) != key) answer = std::uint32_t{search(wanted)} << 24 | key;
  return static_cast<std::uint8_t>(answer >> 24);
}

void palette::put(int index, color value, use purpose) {
  if (uses_[index] == use::free) --free_entries_;
  entries_[index] = value.with_alpha(255).packed();
  uses_[index] = purpose;
  if (purpose == use::shared) {
    table_.clear();
    recent_.clear();
  }
}

// With the index in the low byte of each distance, one minimum finds both, and the loop has no branch to mispredict.
std::uint8_t palette::search(color wanted) const {
  int best = std::numeric_limits<int>::max();
  for (int i = 0; i < size; ++i) {
    const auto difference = [entry = entries_[i]](int shift, int level) {
      return static_cast<std::int16_t>((entry >> shift & 0xff) - level);
    };
    const std::int16_t r = difference(16, wanted.r), g = difference(8, wanted.g), b = difference(0, wanted.b);
    const int penalty = uses_[i] == use::shared ? 0 : 1 << 20;
    best = std::min(best, (r * r + g * g + b * b + penalty) << 8 | i);
  }
  return static_cast<std::uint8_t>(best);
}

std::uint8_t palette::fill_table(std::uint32_t argb) {
  if (table_.empty()) {
    table_.assign(cell_of(white.packed()) + 1, unknown);
    for (std::uint16_t i = 0; i < size; ++i) {
      std::uint16_t& home = table_[cell_of(entries_[i])];
      if (uses_[i] == use::shared) home = home == unknown ? i : crowded;
    }
  }
  std::uint16_t& cell = table_[cell_of(argb)];
  if (cell == crowded) return nearest(color::unpack(argb));
  if (cell == unknown) cell = search(color::unpack((argb & 0xfcfcfc) | 0x020202));
  return static_cast<std::uint8_t>(cell);
}

}  // namespace l3d
