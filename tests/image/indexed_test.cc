#include <l3d/error.h>
#include <l3d/image/pixel_converter.h>
#include <l3d/image/screen_info_indexed.h>

#include <bit>
#include <boost/test/unit_test.hpp>
#include <random>

#include "tests/support/simd_levels.h"

using namespace l3d;

namespace {

double distance_between(color a, color b) { return std::hypot(a.r - b.r, a.g - b.g, a.b - b.b); }

color any_color(std::mt19937& random) { return color::unpack(random() | 0xff000000); }

// The mean of a 4×4 patch of one colour, once it is reduced to the palette.
rgb mean_after_reducing(screen_info_indexed& info, color wanted) {
  const std::vector<std::uint32_t> colors(4, wanted.packed());
  rgb sum;
  for (int y = 0; y < 4; ++y) {
    std::vector<std::uint8_t> indices(4);
    info.reduce(colors, indices, 0, y);
    for (const std::uint8_t index : indices) sum = sum + info.palette()[index];
  }
  return sum * (1.0 / 16);
}

std::uint32_t stored_value(const std::vector<std::uint8_t>& bytes, int place, const pixel_format& format) {
  std::uint32_t value = 0;
  for (int k = 0, size = format.bytes_per_pixel; k < size; ++k) {
    value = value << 8 | bytes[place * size + (format.big_endian ? k : size - 1 - k)];
  }
  return value;
}

std::uint32_t rounded_into(const pixel_format& format, color c) {
  std::uint32_t value = 0;
  for (int i = 0; const int level : {c.r, c.g, c.b}) {
    const std::uint32_t mask = format.masks[i++];
    value |= std::lround(level / 255.0 * (mask >> std::countr_zero(mask))) << std::countr_zero(mask);
  }
  return value;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(indexed_color)

BOOST_AUTO_TEST_CASE(colors_get_entries_until_the_palette_is_full) {
  screen_info_indexed info;
  for (int level = 1; level < 256; ++level) BOOST_REQUIRE_EQUAL(info.ext_to_native({level, 0, 0}).value, level);
  BOOST_TEST(info.ext_to_native({7, 0, 0, 99}).value == 7U);
  BOOST_TEST(info.ext_to_native({100, 50, 50}).value == 100U);
  BOOST_TEST(info.palette().free_entries() == 0);
}

BOOST_AUTO_TEST_CASE(both_searches_agree_with_trying_every_entry) {
  std::mt19937 random{2};
  palette entries;
  for (int gray = 0; gray < 40; ++gray) entries.share({gray, gray, gray});
  while (entries.free_entries() > 0) entries.share(any_color(random));

  for (int i = 0; i < palette::size; ++i) BOOST_REQUIRE_EQUAL(entries.nearest_by_table(entries[i].packed()), i);
  for (int trial = 0; trial < 2000; ++trial) {
    const color wanted = any_color(random);
    double least = 1000;
    for (int i = 0; i < palette::size; ++i) least = std::min(least, distance_between(entries[i], wanted));
    BOOST_REQUIRE_CLOSE(distance_between(entries[entries.nearest(wanted)], wanted), least, 1e-9);
    BOOST_REQUIRE_LE(distance_between(entries[entries.nearest_by_table(wanted.packed())], wanted),
                     least + 2 * std::hypot(3, 3, 3));
  }
}

BOOST_AUTO_TEST_CASE(searches_follow_a_changed_entry) {
  palette entries;
  const int index = entries.share(red);
  BOOST_TEST(entries.nearest_by_table(orange.packed()) == index);
  entries.set(index, blue);
  BOOST_TEST(entries.nearest_by_table(orange.packed()) == 0);
  BOOST_TEST(entries.nearest(red) == 0);
}

BOOST_AUTO_TEST_CASE(reserved_entries_cycle_and_are_never_shared) {
  screen_info_indexed info;
  const int first = info.reserve_entries(3);
  for (int i = 0; const color c : {red, green, blue}) info.set_entry(first + i++, c);
  BOOST_TEST(info.ext_to_native(red).value == 4U);
  info.cycle_entries(first, 3);
  BOOST_CHECK(info.palette()[1] == blue && info.palette()[2] == red && info.palette()[3] == green);
  info.cycle_entries(first, 3, -4);
  BOOST_CHECK(info.palette()[1] == red);

  BOOST_CHECK_THROW(info.reserve_entries(252), error);
  BOOST_CHECK_THROW(info.set_entry(256, red), error);
  BOOST_CHECK_THROW(info.cycle_entries(250, 7), error);
}

BOOST_AUTO_TEST_CASE(light_and_fog_are_the_same_in_both_modes) {
  screen_info_rgb direct;
  screen_info_indexed indexed;
  for (screen_info* const info : std::initializer_list<screen_info*>{&direct, &indexed}) {
    const native_color brick = info->ext_to_native({200, 100, 50});
    BOOST_CHECK(info->native_to_ext(info->light_native(brick, 51)) == color(40, 20, 10));
    BOOST_CHECK(info->native_to_ext(info->light_native(brick, -5)) == black);
    BOOST_CHECK(info->light_native(brick, 300) == brick);
    BOOST_CHECK(info->native_to_ext(info->fog_native(brick, 51)) == color(211, 131, 91));
    info->set_fog_color({0, 0, 250});
    BOOST_CHECK(info->native_to_ext(info->fog_native(brick, 51)) == color(160, 80, 90));
  }
}

BOOST_AUTO_TEST_CASE(shades_follow_an_animated_entry_and_leave_room_for_others) {
  screen_info_indexed info;
  const native_color lamp{200};
  info.set_entry(200, red);
  for (int intensity = 0; intensity < 255; ++intensity) {
    BOOST_REQUIRE_LE(std::abs(info.native_to_ext(info.light_native(lamp, intensity)).r - intensity), 6);
  }
  BOOST_TEST(info.palette().free_entries() > 200);
  info.set_entry(200, blue);
  BOOST_CHECK(info.native_to_ext(info.light_native(lamp, 100)) == color(0, 0, 100));
}

BOOST_AUTO_TEST_CASE(the_cube_spans_all_colors_in_whatever_room_is_left) {
  for (const int taken : {1, 100, 240}) {
    screen_info_indexed info;
    info.reserve_entries(taken);
    info.add_color_cube();
    BOOST_TEST(info.palette().free_entries() == 0);
    for (const color c : {white, red, green, blue, cyan}) BOOST_CHECK(info.native_to_ext(info.ext_to_native(c)) == c);
  }
}

BOOST_AUTO_TEST_CASE(reducing_keeps_the_index_of_an_unchanged_pixel) {
  screen_info_indexed info;
  info.set_entry(9, red);
  const native_color shared_blue = info.ext_to_native(blue);
  std::vector<std::uint8_t> indices{9, 9};
  std::vector<std::uint32_t> colors(2);
  info.expand(indices, colors);
  colors[1] = color{10, 10, 240}.packed();
  info.reduce(colors, indices, 0, 0);
  BOOST_TEST(indices[0] == 9);
  BOOST_TEST(indices[1] == shared_blue.value);
}

BOOST_AUTO_TEST_CASE(dither_gives_the_color_on_average) {
  screen_info_indexed info;
  info.add_color_cube();
  BOOST_CHECK(to_color(mean_after_reducing(info, {230, 20, 70})) == color(255, 0, 51));
  info.set_dither(true);
  for (const color wanted : {color{230, 20, 70}, color{110, 125, 95}, color{130, 130, 145}}) {
    BOOST_TEST(distance_between(to_color(mean_after_reducing(info, wanted)), wanted) < 4);
  }
  BOOST_CHECK(to_color(mean_after_reducing(info, {102, 102, 102})) == color(102, 102, 102));
}

BOOST_AUTO_TEST_CASE(every_level_is_rounded_into_every_layout) {
  constexpr int count = 256 + 13;  // The end of the row fills no whole vector.
  std::vector<std::uint32_t> colors(count);
  std::vector<std::uint8_t> indices(count);
  for (int i = 0; i < count; ++i) {
    indices[i] = i;
    colors[i] = color{i % 256, 255 - i % 256, i * 7 % 256}.packed();
  }
  const std::vector<pixel_format> layouts{
      {1, false, {0x07, 0x38, 0xc0}},      {2, false, {0xf800, 0x7e0, 0x1f}},
      {2, true, {0x7c00, 0x3e0, 0x1f}},    {3, false, {0xff0000, 0xff00, 0xff}},
      {4, true, {0xff, 0xff00, 0xff0000}}, {4, false, {0x3ff00000, 0xffc00, 0x3ff}}};
  testing::for_each_simd_level([&] {
    for (const pixel_format& format : layouts) {
      pixel_converter converter{format};
      std::vector<std::uint8_t> direct(count * format.bytes_per_pixel), looked_up = direct;
      converter.convert(colors, direct.data());
      converter.set_palette(colors);
      converter.convert(indices, looked_up.data());
      BOOST_CHECK(direct == looked_up);
      for (int i = 0; i < count; ++i) {
        BOOST_REQUIRE_EQUAL(stored_value(direct, i, format), rounded_into(format, color::unpack(colors[i])));
      }
    }
  });
  BOOST_CHECK_THROW(pixel_converter({.masks = {0x5, 0x10, 0x20}}), error);
  BOOST_CHECK_THROW(pixel_converter({.bytes_per_pixel = 0}), error);
}

BOOST_AUTO_TEST_CASE(a_colormap_is_searched_by_color_or_by_brightness) {
  const std::vector<std::uint32_t> colors{green.packed(), blue.packed(), color{200, 30, 0}.packed()};
  const pixel_converter colored{{.bytes_per_pixel = 1, .colormap = {white, red, green, blue}}};
  const pixel_converter grays{{.bytes_per_pixel = 1, .colormap = {white, {150, 150, 150}, {75, 75, 75}, black}}};
  testing::for_each_simd_level([&] {
    std::vector<std::uint8_t> stored(3);
    colored.convert(colors, stored.data());
    BOOST_CHECK(stored == (std::vector<std::uint8_t>{2, 3, 1}));
    grays.convert(colors, stored.data());
    BOOST_CHECK(stored == (std::vector<std::uint8_t>{1, 3, 2}));  // Their brightness is 150, 29 and 77.
  });
}

BOOST_AUTO_TEST_SUITE_END()
