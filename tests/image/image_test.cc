#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/image.h>
#include <l3d/image/image_file.h>
#include <l3d/image/texture.h>

#include <boost/test/unit_test.hpp>

#include "tests/support/scratch_folder.h"

using namespace l3d;

BOOST_AUTO_TEST_SUITE(images)

BOOST_AUTO_TEST_CASE(impossible_sizes_are_refused) {
  BOOST_CHECK_THROW(image(0, 10), error);
  BOOST_CHECK_THROW(image(10, image::max_side + 1), error);
}

BOOST_AUTO_TEST_CASE(resizing_keeps_the_top_left_and_adds_black) {
  image picture{2, 2, red};
  picture.resize(3, 1);
  BOOST_CHECK(picture.color_at({1, 0}) == red);
  BOOST_CHECK(picture.color_at({2, 0}) == black);
  BOOST_CHECK(picture.color_at({0, 1}) == transparent);
}

BOOST_AUTO_TEST_CASE(a_png_keeps_every_channel) {
  const testing::scratch_folder folder;
  image picture{3, 2, color{1, 2, 3, 4}};
  picture.true_pixels()[{2, 1}] = 0xff102030;
  save_image(picture, folder / "a.PNG");
  const image loaded = load_image(folder / "a.PNG");
  BOOST_CHECK(loaded.color_at({0, 0}) == color(1, 2, 3, 4));
  BOOST_CHECK(loaded.color_at({2, 1}) == color(16, 32, 48));
}

BOOST_AUTO_TEST_CASE(a_failed_save_leaves_the_old_file) {
  const testing::scratch_folder folder;
  write_file(folder / "a.gif", "old");
  BOOST_CHECK_THROW(save_image(image{1, 1}, folder / "a.gif"), error);
  BOOST_CHECK_THROW(save_image(image{1, 1}, folder / "missing" / "a.png"), error);
  BOOST_TEST(read_file(folder / "a.gif") == "old");
}

BOOST_AUTO_TEST_CASE(saving_over_a_file_keeps_its_permissions_and_links_to_it) {
  const testing::scratch_folder folder;
  constexpr auto for_owner = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  write_file(folder / "private.png", "old");
  permissions(folder / "private.png", for_owner);
  create_symlink("private.png", folder / "link.png");
  save_image(image{1, 1, red}, folder / "link.png");
  BOOST_TEST(is_symlink(folder / "link.png"));
  BOOST_CHECK(status(folder / "private.png").permissions() == for_owner);
  BOOST_CHECK(load_image(folder / "private.png").color_at({0, 0}) == red);
}

BOOST_AUTO_TEST_CASE(mipmaps_average_down_to_one_texel) {
  image picture{5, 2, color{0, 0, 0}};
  picture.true_pixels()[{0, 0}] = color{200, 0, 0}.packed();
  picture.true_pixels()[{4, 1}] = color{0, 120, 0}.packed();
  const texture mipmapped{picture};
  BOOST_REQUIRE_EQUAL(mipmapped.levels().size(), 3U);
  BOOST_CHECK(mipmapped.levels()[1].color_at({0, 0}) == color(50, 0, 0));
  BOOST_CHECK(mipmapped.levels()[1].color_at({1, 0}) == color(0, 20, 0));
  BOOST_CHECK(mipmapped.levels()[2].color_at({0, 0}) == color(25, 10, 0));
}

BOOST_AUTO_TEST_SUITE_END()
