#include <cstdio>  // libjpeg's headers include nothing that they need.

#include <jpeglib.h>

#include <jerror.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>
#include <string>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"
#include "l3d/image/codecs/encoders.h"

namespace l3d::codecs {
namespace {

[[noreturn]] void throw_jpeg_error(j_common_ptr jpeg) {
  if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc{};
  if (jpeg->err->msg_code == JWRN_JPEG_EOF) throw error{cut_off};
  std::array<char, JMSG_LENGTH_MAX> cause{};
  jpeg->err->format_message(jpeg, cause.data());
  throw error{cause.data()};
}

/// Bytes to spare among the headers do no harm, and some cameras pad their pixels with one value. Any others were meant
/// to be pixels.
bool skipped_only_padding(const jpeg_decompress_struct& jpeg) {
  const std::span skipped{jpeg.src->next_input_byte - jpeg.err->msg_parm.i[0], jpeg.src->next_input_byte};
  return jpeg.input_scan_number == 0 || std::ranges::adjacent_find(skipped, std::not_equal_to{}) == skipped.end();
}

/// libjpeg only warns of damage, and makes up the pixels.
void judge_jpeg_message(j_common_ptr jpeg, int level) {
  const bool is_warning = level < 0;
  const int code = jpeg->err->msg_code;
  if (!is_warning || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL) return;
  if (code == JWRN_EXTRANEOUS_DATA && skipped_only_padding(*reinterpret_cast<j_decompress_ptr>(jpeg))) return;
  throw_jpeg_error(jpeg);
}

/// Each scan of a progressive file costs a pass over the picture, and may be only a few bytes long.
void limit_jpeg_scans(j_common_ptr jpeg) {
  constexpr int most_scans = 500;
  if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number <= most_scans) return;
  throw error{"it has more than " + std::to_string(most_scans) + " scans"};
}

/// Owns libjpeg's state for one direction, whose errors are thrown.
template <class State>
struct jpeg_session {
  jpeg_session() {
    state.err = jpeg_std_error(&errors);
    errors.error_exit = throw_jpeg_error;
    errors.emit_message = judge_jpeg_message;
  }
  jpeg_session(const jpeg_session&) = delete;
  jpeg_session& operator=(const jpeg_session&) = delete;
  ~jpeg_session() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }

  jpeg_error_mgr errors{};
  State state{};
};

/// As Adobe's programs write it, with 255 for no ink.
std::uint32_t color_of_inks(std::uint32_t inks) {
  const auto [cyan, magenta, yellow, key] = std::bit_cast<std::array<std::uint8_t, 4>>(inks);
  const auto darkened = [key](int level) { return (level * key + 127) / 255; };
  return color{darkened(cyan), darkened(magenta), darkened(yellow)}.packed();
}

class jpeg_decoder final : public decoder {
 public:
  explicit jpeg_decoder(std::string_view bytes) {
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(&jpeg_, TRUE);
    for (const jpeg_marker_struct* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data{reinterpret_cast<const char*>(marker->data), marker->data_length};
      if (exif_.empty() && data.starts_with("Exif")) exif_ = data;
    }
  }

  rectangle bounds() const override {
    return {0, 0, static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
  }

  image decode() override {
    const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
    if (!has_inks) jpeg_.out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(&jpeg_);
    image picture{bounds().width, bounds().height};
    for (int y = 0; y < picture.height(); ++y) {
      const std::span<std::uint32_t> row = picture.true_pixels().row(y);
      auto* samples = reinterpret_cast<JSAMPROW>(row.data());
      jpeg_read_scanlines(&jpeg_, &samples, 1);
      if (has_inks) std::ranges::transform(row, row.begin(), color_of_inks);
    }
    jpeg_finish_decompress(&jpeg_);
    return picture;
  }

  std::string_view exif() const override { return exif_; }

 private:
  jpeg_session<jpeg_decompress_struct> session_;
  jpeg_decompress_struct& jpeg_ = session_.state;
  jpeg_progress_mgr progress_{.progress_monitor = limit_jpeg_scans};
  std::string exif_;
};

}  // namespace

std::unique_ptr<decoder> open_jpeg(std::string_view bytes) {
  return bytes.starts_with("\xff\xd8") ? std::make_unique<jpeg_decoder>(bytes) : nullptr;
}

std::string encode_jpeg(pixel_view<const std::uint32_t> pixels) {
  constexpr int quality = 92;
  jpeg_session<jpeg_compress_struct> session;
  jpeg_compress_struct& jpeg = session.state;
  jpeg_create_compress(&jpeg);
  jpeg.image_width = pixels.width;
  jpeg.image_height = pixels.height;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_BGRX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = 1;  // Colour keeps its full resolution, for the sake of thin lines.
  jpeg.comp_info[0].v_samp_factor = 1;

  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < pixels.height; ++y) {
    auto* samples = reinterpret_cast<JSAMPROW>(const_cast<std::uint32_t*>(pixels.row(y).data()));
    jpeg_write_scanlines(&jpeg, &samples, 1);
  }
  jpeg_finish_compress(&jpeg);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner{bytes, std::free};
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace l3d::codecs
