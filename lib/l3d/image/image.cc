#include <l3d/error.h>
#include <l3d/image/image.h>
#include <l3d/image/memory/cache_lines.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <string>
#include <utility>

namespace l3d {
namespace {

std::size_t bytes_per_pixel(color_mode mode) { return mode == color_mode::indexed ? 1 : 4; }

}  // namespace

image::image(int width, int height, color_mode mode) : width_{width}, height_{height} {
  if (width < 1 || height < 1 || width > max_side || height > max_side) {
    throw error{"an image of " + std::to_string(width) + "x" + std::to_string(height) +
                " pixels is not possible: each side must be from 1 to " + std::to_string(max_side)};
  }
  bytes_per_row_ = (width * bytes_per_pixel(mode) + cache_line - 1) / cache_line * cache_line;
  const std::size_t bytes = bytes_per_row_ * height;
  memory_ = allocate_cache_lines(bytes);
  if (mode == color_mode::indexed) {
    info_ = screen_info_indexed{};
    std::memset(memory_.get(), 0, bytes);
  } else {
    std::fill_n(static_cast<std::uint32_t*>(memory_.get()), bytes / 4, black.packed());
  }
}

image::image(int width, int height, color background) : image{width, height} {
  for (int y = 0; y < height; ++y) std::ranges::fill(true_pixels().row(y), background.packed());
}

image::image(const image& other) : image{other.width_, other.height_, other.mode()} {
  other.copy_pixels_to(memory_.get(), bytes_per_row_, width_, height_);
  info_ = other.info_;
}

image::image(image&& other) noexcept {
  other.flush();
  width_ = std::exchange(other.width_, 0);
  height_ = std::exchange(other.height_, 0);
  info_ = std::move(other.info_);
  bytes_per_row_ = other.bytes_per_row_;
  memory_ = std::move(other.memory_);
}

image& image::operator=(image other) {
  flush();
  width_ = other.width_;
  height_ = other.height_;
  info_ = std::move(other.info_);
  bytes_per_row_ = other.bytes_per_row_;
  memory_ = std::move(other.memory_);
  note_replaced();
  return *this;
}

screen_info& image::info() {
  return std::visit([](screen_info& either) -> screen_info& { return either; }, info_);
}

const screen_info& image::info() const {
  return std::visit([](const screen_info& either) { return std::cref(either); }, info_);
}

color image::color_at(pixel p) const {
  if (!bounds().contains(p)) return transparent;
  return info().native_to_ext(native_color{mode() == color_mode::indexed ? indexed_pixels()[p] : true_pixels()[p]});
}

image image::to_true_color() const {
  if (mode() == color_mode::true_color) return *this;
  image expanded{width_, height_};
  for (int y = 0; y < height_; ++y) indexed_info()->expand(indexed_pixels().row(y), expanded.true_pixels().row(y));
  return expanded;
}

void image::resize(int width, int height) {
  image resized{width, height, mode()};
  copy_pixels_to(resized.memory_.get(), resized.bytes_per_row_, std::min(width, width_), std::min(height, height_));
  resized.info_ = std::move(info_);
  *this = std::move(resized);
}

void image::move_to(std::shared_ptr<void> memory, std::size_t bytes_per_row) {
  copy_pixels_to(memory.get(), bytes_per_row, width_, height_);
  memory_ = std::move(memory);
  bytes_per_row_ = bytes_per_row;
}

void image::defer(deferred_drawing& drawing) {
  if (deferred_ != &drawing) flush();
  deferred_ = &drawing;
}

void image::note_replaced() const {
  flush();
  for (picture_watcher* watcher : watchers_) watcher->picture_replaced();
}

void image::throw_wrong_mode() const {
  throw error{mode() == color_mode::indexed ? "the image holds palette indices, not true-colour pixels"
                                            : "the image holds true-colour pixels, not palette indices"};
}

void image::flush_deferred() const { std::exchange(deferred_, nullptr)->carry_out(); }

void image::copy_pixels_to(void* memory, std::size_t bytes_per_row, int columns, int rows) const {
  flush();
  for (int y = 0; y < rows; ++y) {
    std::memcpy(static_cast<std::byte*>(memory) + y * bytes_per_row,
                static_cast<const std::byte*>(memory_.get()) + y * bytes_per_row_, columns * bytes_per_pixel(mode()));
  }
}

}  // namespace l3d
