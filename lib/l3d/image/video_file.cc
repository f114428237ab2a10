#include <l3d/error.h>
#include <l3d/files.h>
#include <l3d/image/video/fed_program.h>
#include <l3d/image/video_file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <format>
#include <ranges>
#include <string_view>

namespace l3d {
namespace {

struct video_format {
  std::string_view ending, filters, flags;
};

// Players want colour at half the resolution, which needs even sides, and guess wrongly unless they are told its kind.
constexpr std::string_view to_yuv =
    "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p,"
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

// A palette for the whole of a GIF would keep every frame in memory. Browsers slow down one of over 50 frames a second.
constexpr std::string_view to_palette =
    "fps='min(source_fps,50)',split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer";

constexpr std::array video_formats{
    video_format{".mp4", to_yuv, "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4"},
    video_format{".webm", to_yuv, "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 24 -b:v 0 -f webm"},
    video_format{".gif", to_palette, "-loop 0 -f gif"}};

const video_format* video_format_of(const std::filesystem::path& file) {
  const auto found = std::ranges::find(video_formats, lower_case_extension(file), &video_format::ending);
  return found == video_formats.end() ? nullptr : &*found;
}

std::filesystem::path encoder_for(const std::filesystem::path& file) {
  if (const auto program = find_program("ffmpeg")) return *program;
  throw error{file.string() + ": video needs the ffmpeg program, which is not on the PATH; install it (apt install " +
              "ffmpeg), or write numbered pictures such as ####.png"};
}

std::vector<std::string> encoder_command(const std::filesystem::path& file, const image& first, double fps) {
  const video_format& format = *video_format_of(file);
  const std::string flags = std::format(
      "-v error -y -f rawvideo -pixel_format bgr0 -video_size {}x{} -framerate {} -i - -vf {} {} /proc/self/fd/1",
      first.width(), first.height(), fps, format.filters, format.flags);
  std::vector<std::string> words{encoder_for(file)};
  for (const auto word : std::views::split(flags, ' ')) words.emplace_back(std::string_view{word});
  return words;
}

/// Scales by the nearest pixel, with black bars where the shapes differ.
void fit_frame(pixel_view<const std::uint32_t> from, pixel_view<std::uint32_t> to) {
  const double step =
      std::max(static_cast<double>(from.width) / to.width, static_cast<double>(from.height) / to.height);
  const auto source = [step](int at, int to_size, int from_size) {
    return static_cast<int>(std::floor((at + 0.5 - to_size / 2.0) * step + from_size / 2.0));
  };
  for (int y = 0; y < to.height; ++y) {
    for (int x = 0; x < to.width; ++x) {
      const pixel p{source(x, to.width, from.width), source(y, to.height, from.height)};
      to[{x, y}] = from.bounds().contains(p) ? from[p] : 0;
    }
  }
}

}  // namespace

class video_writer::encoding {
 public:
  encoding(const std::filesystem::path& file, const image& first, double fps)
      : file_{file},
        size_{first.bounds()},
        pixels_(static_cast<std::size_t>(size_.width) * size_.height),
        encoder_{encoder_command(file, first, fps)} {}

  void add(pixel_view<const std::uint32_t> frame) {
    const pixel_view<std::uint32_t> packed{pixels_.data(), size_.width, size_.height, size_.width};
    if (frame.bounds() == size_) {
      for (int y = 0; y < size_.height; ++y) std::ranges::copy(frame.row(y), packed.row(y).begin());
    } else {
      fit_frame(frame, packed);
    }
    naming_the_file([this] { encoder_.feed(std::as_bytes(std::span{pixels_})); });
  }

  void finish() {
    write_file(file_, naming_the_file([this] { return encoder_.finish(); }));
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> naming_the_file(const Work& work) const try {
    return work();
  } catch (const error& failure) {
    throw error{file_.string() + ": cannot write: " + failure.what()};
  }

  std::filesystem::path file_;
  rectangle size_;
  std::vector<std::uint32_t> pixels_;
  fed_program encoder_;
};

bool is_video_name(const std::filesystem::path& file) { return video_format_of(file) != nullptr; }

void require_video_encoder(const std::filesystem::path& file) { encoder_for(file); }

video_writer::video_writer(const std::filesystem::path& file, double fps) : file_{file}, fps_{fps} {
  if (!is_video_name(file)) throw error{file.string() + ": the name of a video must end in .mp4, .webm or .gif"};
  if (!(fps >= 0.001 && fps <= 1000)) {
    throw error{std::format("{}: a video has from 0.001 to 1000 frames a second, not {}", file.string(), fps)};
  }
  require_video_encoder(file);
  // Nothing is written until the end, which would be a late time to learn of this.
  if (access((exists(file) ? file : absolute(file).parent_path()).c_str(), W_OK) != 0) {
    throw error{file.string() + ": cannot write: " + std::generic_category().message(errno)};
  }
}

video_writer::video_writer(video_writer&&) noexcept = default;
video_writer& video_writer::operator=(video_writer&&) noexcept = default;
video_writer::~video_writer() = default;

void video_writer::add(const image& frame) {
  if (frame.mode() != color_mode::true_color) return add(frame.to_true_color());
  if (!encoding_) encoding_ = std::make_unique<encoding>(file_, frame, fps_);
  encoding_->add(frame.true_pixels());
}

void video_writer::finish() {
  if (!encoding_) throw error{file_.string() + ": cannot write a video with no frames"};
  std::exchange(encoding_, nullptr)->finish();
}

}  // namespace l3d
