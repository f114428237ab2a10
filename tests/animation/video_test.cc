#include <l3d/files.h>
#include <l3d/image/video_file.h>

#include <boost/test/unit_test.hpp>
#include <cstdlib>

#include "tests/animation/failure.h"
#include "tests/support/child_process.h"
#include "tests/support/pixel_checks.h"

using namespace l3d;
using namespace l3d::testing;

namespace {

/// Programs are sought only in one folder while this lives.
class only_path {
 public:
  explicit only_path(const std::filesystem::path& folder) { setenv("PATH", folder.c_str(), 1); }
  only_path(const only_path&) = delete;
  only_path& operator=(const only_path&) = delete;
  ~only_path() { setenv("PATH", before_.c_str(), 1); }

 private:
  std::string before_ = std::getenv("PATH");
};

}  // namespace

BOOST_AUTO_TEST_SUITE(videos)

BOOST_AUTO_TEST_CASE(every_format_gives_back_its_frames_and_colors) {
  const std::array<color, 3> paints{{{200, 60, 30}, {20, 180, 90}, {40, 70, 220}}};
  for (const std::string ending : {".mp4", ".webm", ".GIF"}) {
    const scratch_folder folder;
    const std::filesystem::path file = folder / ("-a $(b) 'c': %d" + ending);
    video_writer video{file, 25};
    video.add(image{33, 17, paints[0]});
    video.add(image{66, 34, paints[1]});
    video.add(image{33, 17, paints[2]});
    video.finish();

    const std::string decoded = output_of({"ffmpeg", "-v", "error", "-i", "file:" + file.string(), "-vf",
                                           "format=rgb24,crop=1:1:8:8", "-f", "rawvideo", "-"});
    BOOST_REQUIRE_EQUAL(decoded.size(), 3 * paints.size());
    for (std::size_t i = 0; i < paints.size(); ++i) {
      const auto level = [&](std::size_t channel) { return static_cast<unsigned char>(decoded[3 * i + channel]); };
      BOOST_TEST(difference({level(0), level(1), level(2)}, paints[i]) <= 6, ending << " frame " << i);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_missing_or_failing_encoder_is_explained_and_loses_nothing) {
  const scratch_folder folder;
  const only_path path{folder.path()};
  const std::filesystem::path file = folder / "old.mp4";
  write_file(file, "precious");
  const auto record = [&] {
    video_writer video{file, 25};
    for (int i = 0; i < 4; ++i) video.add(image{512, 512});
    video.finish();
  };
  BOOST_TEST(failure_of(record).contains("old.mp4: video needs the ffmpeg program"));

  write_file(folder / "ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
  permissions(folder / "ffmpeg", std::filesystem::perms::owner_all);
  BOOST_TEST(failure_of(record).contains("old.mp4: cannot write: ffmpeg says: Unknown encoder"));
  BOOST_TEST(read_file(file) == "precious");

  BOOST_TEST(failure_of([&] { video_writer{file, 25}.finish(); }).contains("no frames"));
  BOOST_TEST(failure_of([&] { video_writer{folder / "none/a.mp4", 25}; }).contains("cannot write"));
  BOOST_TEST(failure_of([&] { video_writer{folder / "a.avi", 25}; }).contains(".mp4, .webm or .gif"));
}

BOOST_AUTO_TEST_SUITE_END()
