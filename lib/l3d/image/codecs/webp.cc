#include <webp/decode.h>

#include <new>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"

namespace l3d::codecs {
namespace {

void check_webp(VP8StatusCode status) {
  if (status == VP8_STATUS_OK) return;
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc{};
  throw error{status == VP8_STATUS_NOT_ENOUGH_DATA ? cut_off : "its WebP data is damaged"};
}

class webp_decoder final : public decoder {
 public:
  explicit webp_decoder(std::string_view bytes) {
    // A RIFF file is one chunk: a name, a length, and then a type and chunks of the same form.
    byte_reader file{bytes};
    file.take(4);
    byte_reader chunks{file.take(file.number(4))};
    chunks.take(4);
    while (chunks.rest().size() >= 8) {
      const std::string_view name = chunks.take(4);
      const std::string_view data = chunks.take(chunks.number(4));
      if (name == "EXIF") exif_ = data;
      if (data.size() % 2 == 1 && !chunks.rest().empty()) chunks.take(1);
    }
    bytes_ = {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    WebPInitDecoderConfig(&webp_);
    check_webp(WebPGetFeatures(bytes_.data(), bytes_.size(), &webp_.input));
  }

  rectangle bounds() const override { return {0, 0, webp_.input.width, webp_.input.height}; }

  image decode() override {
    if (webp_.input.has_animation != 0) throw error{"an animated WebP is not supported"};
    image picture{bounds().width, bounds().height};
    const pixel_view<std::uint32_t> pixels = picture.true_pixels();
    const std::size_t bytes_per_row = pixels.stride * sizeof(std::uint32_t);
    webp_.output.colorspace = MODE_BGRA;
    webp_.output.is_external_memory = 1;
    webp_.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(pixels.first), static_cast<int>(bytes_per_row),
                           bytes_per_row * pixels.height};
    check_webp(WebPDecode(bytes_.data(), bytes_.size(), &webp_));
    return picture;
  }

  std::string_view exif() const override { return exif_; }

 private:
  std::span<const std::uint8_t> bytes_;
  std::string_view exif_;
  WebPDecoderConfig webp_{};
};

}  // namespace

std::unique_ptr<decoder> open_webp(std::string_view bytes) {
  const bool is_webp = bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
  return is_webp ? std::make_unique<webp_decoder>(bytes) : nullptr;
}

}  // namespace l3d::codecs
