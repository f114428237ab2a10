#pragma once

#include <l3d/image/image.h>

#include <filesystem>
#include <memory>

namespace l3d {

/// Whether the name ends in .mp4, .webm or .gif.
bool is_video_name(const std::filesystem::path& file);

/// Throws, with what to do about it, unless the `ffmpeg` program is on the PATH.
void require_video_encoder(const std::filesystem::path& file);

/// Writes H.264 in .mp4, VP9 in .webm, or a .gif that loops, as the name's ending says, through the `ffmpeg` program.
/// Errors name the file and the cause. Until `finish` has succeeded, an existing file is left as it was.
class video_writer {
 public:
  /// Throws unless the ending is known, `fps` is from 0.001 to 1000, there is an encoder, and the file can be written.
  video_writer(const std::filesystem::path& file, double fps);
  video_writer(video_writer&&) noexcept;
  video_writer& operator=(video_writer&&) noexcept;
  ~video_writer();

  /// The first frame gives the video its size, and a later one of another size is scaled to fit. Alpha is ignored.
  void add(const image& frame);

  /// Throws if there were no frames.
  void finish();

 private:
  class encoding;

  std::filesystem::path file_;
  double fps_;
  std::unique_ptr<encoding> encoding_;
};

}  // namespace l3d
