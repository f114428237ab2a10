#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image_file.h>
#include <l3d/parallel.h>

#include <boost/test/unit_test.hpp>
#include <random>
#include <ranges>

#include "tests/support/child_process.h"
#include "tests/support/scratch_folder.h"

using namespace l3d;
using namespace std::string_literals;

namespace {

image decoded(std::string_view bytes, exif_orientation orientation = exif_orientation::ignore) {
  return decode_image(std::as_bytes(std::span{bytes}), "name", orientation);
}

std::string refusal_of(std::string_view bytes) try {
  decoded(bytes);
  return "";
} catch (const error& refusal) {
  return refusal.what();
}

std::vector<color> colors_in(const image& picture) {
  std::vector<color> colors;
  for (int y = 0; y < picture.height(); ++y) {
    for (const std::uint32_t packed : picture.true_pixels().row(y)) colors.push_back(color::unpack(packed));
  }
  return colors;
}

/// The largest difference in any channel from bytes in the order RGBA. A clear pixel has no colour.
int distance_from(const image& picture, std::string_view rgba) {
  const std::vector<color> colors = colors_in(picture);
  BOOST_REQUIRE_EQUAL(4 * colors.size(), rgba.size());
  int largest = 0;
  for (const auto [ours, theirs] : std::views::zip(colors, std::views::chunk(rgba, 4))) {
    const std::array channels{ours.r, ours.g, ours.b, ours.a};
    for (int i = ours.a == 0 ? 3 : 0; i < 4; ++i) {
      largest = std::max(largest, std::abs(channels[i] - static_cast<unsigned char>(theirs[i])));
    }
  }
  return largest;
}

/// Numbers of the given sizes, low byte first.
std::string little_endian(std::initializer_list<std::pair<std::uint32_t, int>> fields) {
  std::string bytes;
  for (const auto& [value, size] : fields) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  }
  return bytes;
}

std::string bmp_file(int width, int height, int bits, int compression, const std::string& palette,
                     const std::string& pixels) {
  return "BM" + std::string(8, '\0') +
         little_endian(
             {{54 + palette.size(), 4}, {40, 4}, {width, 4}, {height, 4}, {1, 2}, {bits, 2}, {compression, 4}}) +
         std::string(20, '\0') + palette + pixels;
}

std::string tga_file(int type, int width, int height, int bits, int descriptor, const std::string& pixels) {
  return little_endian({{0, 2}, {type, 1}}) + std::string(9, '\0') +
         little_endian({{width, 2}, {height, 2}, {bits, 1}, {descriptor, 1}}) + pixels;
}

std::string exif_with_orientation(int number) {
  return "II*\0"s + little_endian({{8, 4}, {1, 2}, {0x112, 2}, {3, 2}, {1, 4}, {number, 4}, {0, 4}});
}

/// ImageMagick as an independent writer and reader. The picture has odd sides, runs, noise and every kind of alpha.
struct magick {
  magick() {
    std::mt19937 random{1};
    for (int y = 0; y < original.height(); ++y) {
      for (std::uint32_t& packed : original.true_pixels().row(y)) packed = y % 3 == 1 ? red.packed() : random();
    }
    save_image(original, folder / "original.png");
  }

  /// `recipe` is options, and then the format.
  std::string written(std::string_view recipe) const {
    std::vector<std::string> command{"convert", folder / "original.png"};
    command.append_range(std::views::split(recipe, ' ') | std::ranges::to<std::vector<std::string>>());
    command.back() += ":-";
    return testing::output_of(command);
  }

  std::string read_upright(const std::string& format, std::string_view bytes) const {
    write_file(folder / "file", bytes);
    return testing::output_of({"convert", format + ":" + (folder / "file").string(), "-auto-orient", "-colorspace",
                               "sRGB", "-depth", "8", "rgba:-"});
  }

  testing::scratch_folder folder;
  image original{13, 9};
};

}  // namespace

BOOST_AUTO_TEST_SUITE(image_formats)

BOOST_FIXTURE_TEST_CASE(every_kind_of_file_is_read_as_imagemagick_reads_it_and_refused_if_cut_off, magick) {
  for (const std::string recipe : {"png64",
                                   "png8",
                                   "-interlace PNG png24",
                                   "-colorspace Gray png",
                                   "-alpha off -monochrome png",
                                   "-sampling-factor 2x2 jpeg",
                                   "-interlace JPEG jpeg",
                                   "-colorspace Gray jpeg",
                                   "-alpha off -colorspace CMYK jpeg",
                                   "-quality 80 webp",
                                   "-define webp:lossless=true webp",
                                   "gif",
                                   "-interlace GIF gif",
                                   "bmp",
                                   "-alpha off bmp2",
                                   "-alpha off bmp3",
                                   "-alpha off -monochrome bmp3",
                                   "-alpha off -colors 16 bmp2",
                                   "-alpha off -colors 99 -compress RLE bmp3",
                                   "-alpha off -define bmp:subtype=RGB565 bmp",
                                   "tga",
                                   "-alpha off -compress RLE tga",
                                   "-alpha off -colors 50 tga",
                                   "-alpha off -colorspace Gray tga",
                                   "pbm",
                                   "-compress none pbm",
                                   "-depth 4 pgm",
                                   "-compress none pgm",
                                   "ppm",
                                   "-depth 16 ppm",
                                   "-compress none ppm"}) {
    BOOST_TEST_CONTEXT(recipe) {
      const std::string file = written(recipe);
      const image picture = decoded(file);
      BOOST_TEST(distance_from(picture, read_upright(recipe.substr(recipe.rfind(' ') + 1), file)) <= 1);
      BOOST_CHECK(encoded_bounds(std::as_bytes(std::span{file})) == original.bounds());

      // The last few bytes may be padding, an end mark or the last digits of a number.
      for (std::size_t size = 0; size + 5 < file.size(); size += 1 + size / 16) {
        BOOST_REQUIRE(refusal_of(file.substr(0, size)).starts_with("name: "));
      }
      std::array<std::vector<color>, 4> at_once;
      parallel_for_each(at_once.size(), 1, [&](std::size_t i) { at_once[i] = colors_in(decoded(file)); });
      BOOST_TEST(std::ranges::count(at_once, colors_in(picture)) == 4);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(imagemagick_reads_what_is_saved, magick) {
  BOOST_TEST(distance_from(original, read_upright("png", read_file(folder / "original.png"))) == 0);
  image stripes{16, 8, red};
  for (int x = 0; x < 16; ++x) stripes.true_pixels()[{x, 3}] = blue.packed();
  save_image(stripes, folder / "a.jpg");
  BOOST_TEST(distance_from(stripes, read_upright("jpeg", read_file(folder / "a.jpg"))) <= 16);
}

BOOST_FIXTURE_TEST_CASE(a_file_is_turned_as_exif_says_and_a_texture_is_not, magick) {
  const std::string jpeg = written("jpeg");
  for (int number = 0; number <= 9; ++number) {
    const std::string marked = "\xff\xd8\xff\xe1\0\x22"s + "Exif\0\0"s + exif_with_orientation(number) + jpeg.substr(2);
    write_file(folder / "a.jpg", marked);
    BOOST_TEST(distance_from(load_image(folder / "a.jpg"), read_upright("jpeg", marked)) <= 1, "number " << number);
    BOOST_CHECK(colors_in(decoded(marked)) == colors_in(decoded(jpeg)));
  }

  std::string webp = written("webp") + "EXIF" + little_endian({{26, 4}}) + exif_with_orientation(6);
  webp.replace(4, 4, little_endian({{webp.size() - 8, 4}}));
  BOOST_TEST(decoded(webp, exif_orientation::follow).width() == original.height());

  constexpr std::size_t end_of_png_header = 33;
  std::string png = read_file(folder / "original.png");
  png.insert(end_of_png_header, "\0\0\0\x1a"s + "eXIf" + exif_with_orientation(6) + "\xb7\x48\x11\x29");
  BOOST_CHECK(decoded(png, exif_orientation::follow).color_at({8, 0}) == original.color_at({0, 0}));
}

BOOST_FIXTURE_TEST_CASE(damaged_pixels_are_an_error_and_harmless_oddities_are_not, magick) {
  std::string png = written("png8");
  for (const char* chunk : {"PLTE", "tRNS", "IDAT"}) {
    std::string damaged = png;
    damaged.at(png.find(chunk) + 4) ^= 1;
    BOOST_TEST(refusal_of(damaged).contains(chunk), chunk);
  }
  png.at(png.find("tEXt") + 4) ^= 1;
  BOOST_TEST(refusal_of(png) == "");

  const std::string jpeg = written("jpeg");
  const auto with = [&](std::size_t place, const std::string& more) { return std::string{jpeg}.insert(place, more); };
  BOOST_TEST(refusal_of(with(jpeg.size() - 40, "\xff\xd9")).contains("premature end"));
  BOOST_TEST(refusal_of(with(jpeg.size() - 2, "pixels that were never used")).contains("extraneous"));
  BOOST_TEST(refusal_of(with(jpeg.size() - 2, std::string(30, '\0'))) == "");
  BOOST_TEST(refusal_of(with(jpeg.find("\xff\xdb"), "junk") + "more junk") == "");
}

BOOST_AUTO_TEST_CASE(a_pnm_is_white_at_its_largest_value) {
  BOOST_CHECK(colors_in(decoded("P6 1 1 15\n\x0f\x05\x01")) == std::vector{color(255, 85, 17)});
  BOOST_CHECK(colors_in(decoded("P5 1 1 1000\n\x01\x90")) == std::vector{color(102, 102, 102)});
  BOOST_CHECK(colors_in(decoded("P1\r\n# by hand\r\n3 1#\n101")) == (std::vector{black, white, black}));
  BOOST_TEST(refusal_of("P2 1 1 9 10").contains("largest value"));
}

BOOST_AUTO_TEST_CASE(a_bmp_may_run_downward_skip_pixels_and_leave_alpha_unused) {
  BOOST_CHECK(colors_in(decoded(bmp_file(1, -2, 32, 0, "", "\0\0\xff\0\xff\0\0\0"s))) == (std::vector{red, blue}));
  // Three pixels that alternate, the end of the row, a step to the right, and three single pixels.
  const std::string runs = "\3\x01\0\0\0\2\1\0\0\3\x11\x00\0\1"s;
  BOOST_CHECK(colors_in(decoded(bmp_file(4, 2, 4, 2, "\0\0\xff\0\xff\0\0\0"s, runs))) ==
              (std::vector{transparent, blue, blue, red, red, blue, red, transparent}));
  BOOST_TEST(refusal_of(bmp_file(1, 1, 8, 0, "\0\0\0\0"s, "\1\0\0\0"s)).contains("palette"));
  BOOST_TEST(refusal_of(bmp_file(1, 1, 0, 5, "", "")).contains("compression 5"));
}

BOOST_AUTO_TEST_CASE(a_tga_may_start_in_any_corner_and_a_run_may_span_rows) {
  const std::string three_red_and_a_blue = "\x82\0\x7c\0\x1f\0"s;
  for (const auto& [descriptor, last] : {std::pair{0, pixel{1, 0}}, {0x10, {0, 0}}, {0x20, {1, 1}}, {0x30, {0, 1}}}) {
    const image picture = decoded(tga_file(10, 2, 2, 16, descriptor, three_red_and_a_blue));
    BOOST_CHECK(picture.color_at(last) == blue && std::ranges::count(colors_in(picture), red) == 3);
  }
  BOOST_CHECK(colors_in(decoded(tga_file(2, 1, 1, 32, 0, "\0\0\xff\0"s))) == std::vector{red});
  BOOST_CHECK(colors_in(decoded(tga_file(2, 1, 1, 32, 8, "\0\0\xff\0"s))) == std::vector{red.with_alpha(0)});
}

BOOST_AUTO_TEST_CASE(a_refusal_names_the_cause) {
  BOOST_TEST(refusal_of("P6 16385 1 255\n").contains("at most 16384"));
  BOOST_TEST(refusal_of("P6 16384 16384 255\n").contains("cut off"));
  BOOST_TEST(refusal_of("P6 0 1 255\n").contains("no pixels"));
  BOOST_TEST(refusal_of("<html>404: there is no such picture</html>").contains("not PNG"));
}

BOOST_AUTO_TEST_SUITE_END()
