#include <gif_lib.h>

#include <algorithm>
#include <vector>

#include "l3d/image/codecs/byte_reader.h"
#include "l3d/image/codecs/decoder.h"

namespace l3d::codecs {
namespace {

[[noreturn]] void throw_gif_error(int code) {
  const char* const cause = code == D_GIF_ERR_READ_FAILED ? cut_off : GifErrorString(code);
  throw error{cause != nullptr ? cause : "its GIF data is damaged"};
}

/// The rows in the order in which they are stored.
std::vector<int> gif_rows(const GifImageDesc& frame) {
  using pass = std::pair<int, int>;  // The first row and the step.
  std::vector<int> rows;
  for (const auto& [first, step] :
       frame.Interlace ? std::vector<pass>{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : std::vector{pass{0, 1}}) {
    for (int y = first; y < frame.Height; y += step) rows.push_back(frame.Top + y);
  }
  return rows;
}

/// Of an animation it gives the first frame.
class gif_decoder final : public decoder {
 public:
  explicit gif_decoder(std::string_view bytes) : rest_{bytes} {
    int failure = 0;
    gif_.reset(DGifOpen(&rest_, read, &failure));
    if (!gif_) throw_gif_error(failure);
    for (GifRecordType record = next_record(); record != IMAGE_DESC_RECORD_TYPE; record = next_record()) {
      if (record != EXTENSION_RECORD_TYPE) throw error{"it holds no picture"};
      read_extension();
    }
    check(DGifGetImageDesc(gif_.get()));
  }

  rectangle bounds() const override {
    const GifImageDesc& frame = gif_->Image;
    return {0, 0, std::max(gif_->SWidth, frame.Left + frame.Width), std::max(gif_->SHeight, frame.Top + frame.Height)};
  }

  image decode() override {
    const GifImageDesc& frame = gif_->Image;
    if (frame.Width == 0 || frame.Height == 0) throw error{"its first frame has no pixels"};
    const ColorMapObject* const table = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (table == nullptr) throw error{"it has no palette"};
    image picture{bounds().width, bounds().height, transparent};
    std::vector<GifPixelType> indices(frame.Width);
    for (const int y : gif_rows(frame)) {
      check(DGifGetLine(gif_.get(), indices.data(), frame.Width));
      std::ranges::transform(indices, picture.true_pixels().row(y).begin() + frame.Left, [&](int index) {
        if (index == control_.TransparentColor) return transparent.packed();
        if (index >= table->ColorCount) throw error{"a pixel is not in the palette"};
        const auto [r, g, b] = table->Colors[index];
        return color{r, g, b}.packed();
      });
    }
    return picture;
  }

 private:
  struct closer {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  /// A short count is giflib's sign of failure. It would leak if this threw.
  static int read(GifFileType* gif, GifByteType* data, int size) {
    std::string_view& rest = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = rest.copy(reinterpret_cast<char*>(data), size);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  }

  void check(int status) const {
    if (status == GIF_ERROR) throw_gif_error(gif_->Error);
  }

  GifRecordType next_record() {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    check(DGifGetRecordType(gif_.get(), &record));
    return record;
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control_);
    while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
  }

  std::string_view rest_;
  std::unique_ptr<GifFileType, closer> gif_;
  GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
};

}  // namespace

std::unique_ptr<decoder> open_gif(std::string_view bytes) {
  return bytes.starts_with("GIF8") ? std::make_unique<gif_decoder>(bytes) : nullptr;
}

}  // namespace l3d::codecs
