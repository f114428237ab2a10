#include "l3d/platform/x11/visual.h"

#include <l3d/error.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

namespace l3d::x11 {
namespace {

XVisualInfo default_visual(const connection& server) {
  XVisualInfo wanted{.visualid = XVisualIDFromVisual(DefaultVisual(server.display(), server.screen_number()))};
  int count = 0;
  return *xlib_ptr<XVisualInfo>{XGetVisualInfo(server.display(), VisualIDMask, &wanted, &count)};
}

bool has_writable_cells(const XVisualInfo& info) { return info.c_class == PseudoColor || info.c_class == GrayScale; }

Colormap create_colormap(const connection& server, const XVisualInfo& info) {
  if (!has_writable_cells(info) && info.c_class != DirectColor) return DefaultColormap(server.display(), info.screen);
  return XCreateColormap(server.display(), server.root(), info.visual, AllocAll);
}

int bits_per_pixel(Display* display, int depth) {
  int count = 0;
  const xlib_ptr<XPixmapFormatValues> formats{XListPixmapFormats(display, &count)};
  const std::span all{formats.get(), static_cast<std::size_t>(count)};
  return std::ranges::find(all, depth, &XPixmapFormatValues::depth)->bits_per_pixel;
}

std::vector<color> fixed_colors(Display* display, Colormap colormap, int count) {
  std::vector<XColor> cells(count);
  for (int i = 0; i < count; ++i) cells[i].pixel = i;
  XQueryColors(display, colormap, cells.data(), count);
  std::vector<color> colors(count);
  std::ranges::transform(cells, colors.begin(),
                         [](const XColor& cell) { return color{cell.red >> 8, cell.green >> 8, cell.blue >> 8}; });
  return colors;
}

std::vector<color> colors_of(const palette& entries) {
  std::vector<color> colors(palette::size);
  std::ranges::transform(entries.packed(), colors.begin(), color::unpack);
  return colors;
}

// What writable cells hold while the picture has no palette to put in them.
std::vector<color> even_spread(int visual_class, int count) {
  if (visual_class == GrayScale) {
    std::vector<color> grays(count);
    for (int i = 0; i < count; ++i) grays[i] = to_color(rgb{white} * (i / (count - 1.0)));
    return grays;
  }
  screen_info_indexed cube;
  for (int unavailable = count; unavailable < palette::size; ++unavailable) cube.set_entry(unavailable, black);
  cube.add_color_cube();
  std::vector<color> colors = colors_of(cube.palette());
  colors.resize(count);
  return colors;
}

pixel_format format_of(Display* display, const XVisualInfo& info, Colormap colormap) {
  const int bits = bits_per_pixel(display, info.depth);
  if (bits < 8) throw error{"an X display with " + std::to_string(bits) + "-bit pixels is not supported"};

  pixel_format format{.bytes_per_pixel = bits / 8, .big_endian = ImageByteOrder(display) == MSBFirst};
  const int cells = std::min(info.colormap_size, palette::size);
  if (has_writable_cells(info)) {
    format.colormap = even_spread(info.c_class, cells);
  } else if (info.c_class == StaticColor || info.c_class == StaticGray) {
    format.colormap = fixed_colors(display, colormap, cells);
  } else {
    format.masks = {static_cast<std::uint32_t>(info.red_mask), static_cast<std::uint32_t>(info.green_mask),
                    static_cast<std::uint32_t>(info.blue_mask)};
  }
  return format;
}

}  // namespace

visual::visual(const connection& server)
    : display_{server.display()},
      info_{default_visual(server)},
      colormap_{create_colormap(server, info_)},
      format_{format_of(display_, info_, colormap_)},
      converter_{format_} {
  if (info_.c_class == DirectColor) store_ramps();
}

bool visual::has_palette() const {
  return info_.c_class == PseudoColor && info_.colormap_size == palette::size && bytes_per_pixel() == 1;
}

bool visual::matches(color_mode mode) const {
  if (mode == color_mode::indexed) return has_palette();
  // At depth 32 the picture's alpha would make the window translucent.
  return depth() == 24 && bytes_per_pixel() == 4 && format_.colormap.empty() && format_.masks == pixel_format{}.masks &&
         format_.big_endian == (std::endian::native == std::endian::big);
}

void visual::follow(const image& picture) {
  const screen_info_indexed* const indexed = picture.indexed_info();
  if (indexed != nullptr && has_palette()) {
    store(colors_of(indexed->palette()));
    return;
  }
  if (has_writable_cells(info_)) store(format_.colormap);
  if (indexed != nullptr) converter_.set_palette(indexed->palette().packed());
}

void visual::convert(std::span<const std::uint32_t> colors, void* destination) const {
  if (matches(color_mode::true_color)) {
    std::memcpy(destination, colors.data(), colors.size_bytes());
  } else {
    converter_.convert(colors, destination);
  }
}

void visual::convert(std::span<const std::uint8_t> indices, void* destination) const {
  if (matches(color_mode::indexed)) {
    std::memcpy(destination, indices.data(), indices.size_bytes());
  } else {
    converter_.convert(indices, destination);
  }
}

void visual::store(std::span<const color> colors) {
  stored_.resize(colors.size(), transparent);
  std::vector<XColor> changed;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (stored_[i] == colors[i]) continue;
    stored_[i] = colors[i];
    const auto widen = [](int level) { return static_cast<unsigned short>(level * 0x101); };
    changed.push_back({i, widen(colors[i].r), widen(colors[i].g), widen(colors[i].b), DoRed | DoGreen | DoBlue});
  }
  if (!changed.empty()) XStoreColors(display_, colormap_, changed.data(), static_cast<int>(changed.size()));
}

// DirectColor looks each channel up in a table of its own. With straight ramps in them, it is TrueColor.
void visual::store_ramps() const {
  constexpr std::array<char, 3> channels{DoRed, DoGreen, DoBlue};
  std::vector<XColor> cells;
  for (int channel = 0; channel < 3; ++channel) {
    const int shift = std::countr_zero(format_.masks[channel]);
    const unsigned long largest = format_.masks[channel] >> shift;
    for (unsigned long value = 0; value <= largest; ++value) {
      const auto level = static_cast<unsigned short>(value * 0xffff / largest);
      cells.push_back({value << shift, level, level, level, channels[channel]});
    }
  }
  XStoreColors(display_, colormap_, cells.data(), static_cast<int>(cells.size()));
}

}  // namespace l3d::x11
