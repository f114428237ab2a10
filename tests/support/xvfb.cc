#include "tests/support/xvfb.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

namespace l3d::testing {
namespace {

std::vector<std::string> server_command(int depth, const std::vector<std::string>& arguments, int width, int height) {
  std::vector<std::string> command{"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-extension", "GLX"};
  command.insert(command.end(),
                 {"-screen", "0", std::to_string(width) + "x" + std::to_string(height) + "x" + std::to_string(depth)});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

// An X Window Dump, as <X11/XWDFile.h> lays it out: a header, the colormap, and the server's own pixels.
class window_dump {
 public:
  explicit window_dump(std::string bytes) : bytes_{std::move(bytes)} {}

  image picture() const {
    image shown{static_cast<int>(field(width)), static_cast<int>(field(height))};
    const std::size_t first = field(header_size) + field(color_count) * color_size, size = field(bits_per_pixel) / 8;
    for (int y = 0; y < shown.height(); ++y) {
      std::size_t place = first + y * field(bytes_per_line);
      for (std::uint32_t& argb : shown.true_pixels().row(y)) {
        const std::uint32_t value = number(place, size, big_endian_);
        argb = color{level(value, 0), level(value, 1), level(value, 2)}.packed();
        place += size;
      }
    }
    return shown;
  }

 private:
  // clang-format off
  enum header_field { header_size = 0, width = 4, height = 5, byte_order = 7, bits_per_pixel = 11, bytes_per_line = 12,
                      visual_class = 13, red_mask = 14, green_mask = 15, blue_mask = 16, color_count = 19 };
  // clang-format on
  static constexpr std::size_t color_size = 12;
  static constexpr std::uint32_t true_color_class = 4;

  std::uint32_t number(std::size_t place, std::size_t size, bool big_endian = true) const {
    if (place + size > bytes_.size()) throw std::runtime_error{"xwd's output is cut short"};
    const auto* const bytes = reinterpret_cast<const unsigned char*>(bytes_.data()) + place;
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
  }
  std::uint32_t field(header_field which) const { return number(which * 4, 4); }

  int level(std::uint32_t value, int channel) const {
    const std::uint32_t mask = masks_[channel];
    const std::uint32_t entry = has_masks_ ? (value & mask) >> std::countr_zero(mask) : value;
    return static_cast<int>(number(colormap_ + entry * color_size + 4 + channel * 2, 1));
  }

  std::string bytes_;
  std::size_t colormap_ = field(header_size);
  bool big_endian_ = field(byte_order) != 0;
  bool has_masks_ = field(visual_class) >= true_color_class;
  std::array<std::uint32_t, 3> masks_{field(red_mask), field(green_mask), field(blue_mask)};
};

}  // namespace

xvfb::xvfb(int depth, const std::vector<std::string>& arguments, int width, int height)
    : server_{server_command(depth, arguments, width, height)} {
  eventually([this] { return server_.output().ends_with('\n') || !server_.is_running(); });
  if (!server_.output().ends_with('\n')) throw std::runtime_error{"Xvfb did not start: " + server_.errors()};
  setenv("DISPLAY", (":" + std::to_string(std::stoi(server_.output()))).c_str(), 1);
}

xvfb::~xvfb() { unsetenv("DISPLAY"); }

void xvfb::start_window_manager() {
  window_manager_.emplace(std::vector<std::string>{"openbox", "--sm-disable", "--startup", "echo ready"});
  if (!eventually([this] { return window_manager_->output().ends_with("ready\n"); })) {
    throw std::runtime_error{"openbox did not start: " + window_manager_->errors()};
  }
}

std::string xdotool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "xdotool");
  return output_of(arguments);
}

std::string find_window(const std::string& title) {
  std::string found;
  const auto search = [&] {
    child_process searcher{{"xdotool", "search", "--onlyvisible", "--name", title}};
    searcher.wait();
    found = searcher.output();
    return !found.empty();
  };
  if (!eventually(search)) throw std::runtime_error{"no window is called " + title};
  return found.substr(0, found.find('\n'));
}

image read_window(const std::string& id) {
  return window_dump{output_of({"xwd", "-silent", "-nobdrs", "-id", id})}.picture();
}

}  // namespace l3d::testing
