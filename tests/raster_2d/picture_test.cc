#include <l3d/error.h>
#include <l3d/files.h>

#include <boost/test/unit_test.hpp>

#include "tests/raster_2d/sheet.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/simd_levels.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

image row_of(std::initializer_list<color> colors) {
  image row(colors.size(), 1);
  std::ranges::transform(colors, row.true_pixels().first, &color::packed);
  return row;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(blits)

BOOST_AUTO_TEST_CASE(a_blit_blends_by_alpha_and_opacity) {
  for (const color_mode mode : {color_mode::true_color, color_mode::indexed}) {
    sheet page{4, 2, mode};
    const image sprite = row_of({green, red, white.with_alpha(102), transparent});
    page.draw.clear(blue);
    page.draw.draw_image(sprite, {-1, 0});
    page.draw.draw_image(sprite, {0, 1}, {.source = rectangle{1, 0, 1, 1}, .opacity = 51});
    BOOST_TEST((page.draw.color_at({0, 0}) == red && page.draw.color_at({1, 0}) == color{102, 102, 255}));
    BOOST_TEST((page.draw.color_at({2, 0}) == blue && page.draw.color_at({0, 1}) == color{51, 0, 204}));
    BOOST_CHECK_THROW(page.draw.draw_image(sprite, {}, {.source = rectangle{3, 0, 2, 1}}), error);

    page.draw.draw_image(page.picture, {1, 1});
    BOOST_TEST((page.draw.color_at({1, 1}) == red && page.draw.color_at({0, 1}) == color{51, 0, 204}));
    page.draw.draw_image(page.picture, {0, 1});
    BOOST_TEST((page.draw.color_at({0, 1}) == red));
  }
}

BOOST_AUTO_TEST_CASE(scaling_follows_the_filter) {
  sheet page{4, 4};
  const image ramp = row_of({black, {200, 200, 200}});
  page.draw.draw_scaled_image(ramp, {0, 0, 4, 1});
  page.draw.draw_scaled_image(ramp, {0, 1, 4, 1}, {.filter = texture_filter::nearest});
  page.draw.draw_scaled_image(row_of({white, black, black, black, white}), {0, 2, 1, 1});
  page.draw.draw_scaled_image(row_of({red, green.with_alpha(0)}), {0, 3, 4, 1});
  for (int x = 0; x < 4; ++x) {
    BOOST_TEST((page.draw.color_at({x, 0}).r == std::array{0, 50, 150, 200}[x]));
    BOOST_TEST((page.draw.color_at({x, 1}).r == std::array{0, 0, 200, 200}[x]));
    BOOST_TEST((page.draw.color_at({x, 3}) == color{std::array{255, 191, 64, 0}[x], 0, 0}));
  }
  BOOST_TEST((page.draw.color_at({0, 2}).r == 102));
}

BOOST_AUTO_TEST_CASE(clipping_a_scaled_blit_changes_no_pixel) {
  random_values random;
  image noise{61, 47};
  for (int y = 0; y < 47; ++y)
    std::ranges::generate(noise.true_pixels().row(y), [&] { return 0xff000000 + random.index(1 << 24); });
  for (int trial = 0; trial < 30; ++trial) {
    const rectangle area{-2, 1, 5 + random.index(70), 5 + random.index(60)}, window{2, 3, 17, 9};
    sheet whole{32, 16}, clipped{32, 16};
    clipped.draw.set_clip(window);
    for (sheet* page : {&whole, &clipped}) page->draw.draw_scaled_image(noise, area);
    clipped.for_each_pixel(
        [&](pixel p, color value) { BOOST_REQUIRE(value == (window.contains(p) ? whole.draw.color_at(p) : black)); });
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(text)

BOOST_AUTO_TEST_CASE(measuring_counts_characters_tabs_and_lines) {
  // DejaVu Sans Mono advances 1233 of its 2048 units.
  const font mono{"DejaVu Sans Mono", {.size = 20}};
  BOOST_TEST((mono.measure("Grüße") == text_size{5 * 12, mono.line_height()}));
  BOOST_TEST((mono.measure("a\tb\r\nc") == text_size{5 * 12, 2 * mono.line_height()}));
  BOOST_TEST((mono.measure("a\xff\xc3") == mono.measure("a\ufffd\ufffd")));
  BOOST_TEST((mono.measure("") == text_size{}));
  BOOST_TEST(mono.with_size(40).measure("ab").width == 48);

  const font sans{"DejaVu Sans", {.size = 40}};
  BOOST_TEST(sans.measure("AV").width < sans.measure("A").width + sans.measure("V").width);
}

BOOST_AUTO_TEST_CASE(a_missing_character_comes_from_another_font) {
  sheet hebrew, unknown;
  hebrew.draw.set_font(font{"DejaVu Sans Mono"});
  unknown.draw.set_font(hebrew.draw.font());
  hebrew.draw.draw_text({5, 5}, "\u05d0", white);
  unknown.draw.draw_text({5, 5}, "\U0010fffd", white);
  BOOST_TEST((hebrew.area() > 5 && hebrew.difference(unknown) > 100));
}

BOOST_AUTO_TEST_CASE(bad_fonts_are_refused) {
  const scratch_folder folder;
  write_file(folder / "not.ttf", "no font");
  const auto names_it = [](const error& refusal) {
    return std::string_view{refusal.what()}.find("not.ttf") != std::string_view::npos;
  };
  BOOST_CHECK_EXCEPTION(font::from_file(folder / "not.ttf"), error, names_it);
  BOOST_CHECK_THROW(font("serif", {.size = not_a_number}), error);
  BOOST_CHECK_THROW(font("serif", {.size = 5000}), error);
}

BOOST_AUTO_TEST_CASE(text_is_drawn_in_its_box_by_every_rasterizer) {
  const font large = font{}.with_size(30);
  const auto write = [&](sheet& page) {
    page.draw.set_font(large);
    page.draw.draw_text({40, 20}, "Wg", white, {.anchor = {0.5, 0.5}});
  };
  sheet plain{80, 40, color_mode::true_color, make_reference_rasterizer_2d()}, indexed{80, 40, color_mode::indexed};
  write(plain);
  write(indexed);
  const text_size size = large.measure("Wg");
  const rectangle box{40 - size.width / 2, 20 - size.height / 2, size.width, size.height};
  BOOST_TEST(plain.area() > 100);
  for (const auto& [x, y] : plain.lit()) BOOST_REQUIRE(box.contains({x, y}));
  BOOST_TEST(indexed.difference(plain) <= 26);
  for_each_simd_level([&] {
    sheet fast{80, 40};
    write(fast);
    BOOST_TEST(fast.difference(plain) <= 1);
  });
}

BOOST_AUTO_TEST_CASE(text_is_clipped_by_pixel_by_character_or_whole) {
  const font mono{"DejaVu Sans Mono", {.size = 20}};
  const auto area = [&](std::string_view words, int clip_width, text_clipping clipping) {
    sheet page;
    page.draw.set_font(mono);
    page.draw.set_clip(rectangle{0, 0, clip_width, 64});
    page.draw.draw_text({0, 0}, words, white, {.clipping = clipping});
    return page.area();
  };
  const double one = area("H", 64, text_clipping::whole_text);
  BOOST_TEST(area("HHH", 30, text_clipping::pixels) == 2.5 * one, boost::test_tools::tolerance(0.02));
  BOOST_TEST(area("HHH", 30, text_clipping::characters) == 2 * one, boost::test_tools::tolerance(1e-9));
  BOOST_TEST((one > 0 && area("HHH", 30, text_clipping::whole_text) == 0));
}

BOOST_AUTO_TEST_SUITE_END()
