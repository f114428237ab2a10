#include <l3d/image/texels/mipmaps.h>
#include <l3d/image/texture.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace l3d {
namespace {

bool has_clear_texels(const image& picture) {
  std::uint32_t shared_bits = ~0U;
  for (int y = 0; y < picture.height(); ++y) {
    for (const std::uint32_t texel : picture.true_pixels().row(y)) shared_bits &= texel;
  }
  return color::unpack(shared_bits).a < 255;
}

image solid_or_clear(image picture, double cutoff) {
  for (int y = 0; y < picture.height(); ++y) {
    for (std::uint32_t& texel : picture.true_pixels().row(y)) {
      const color found = color::unpack(texel);
      texel = found.with_alpha(found.a >= cutoff * 255 ? 255 : 0).packed();
    }
  }
  return picture;
}

}  // namespace

texture::texture(image picture, texel_alpha alpha, texel_encoding encoding)
    : shared_{std::make_shared<state>(state{.alpha = alpha, .encoding = encoding})} {
  update(std::move(picture));
}

void texture::update(image picture) {
  if (!shared_) shared_ = std::make_shared<state>();
  if (picture.mode() == color_mode::indexed) picture = picture.to_true_color();
  const bool weighted = shared_->alpha == texel_alpha::opacity && has_clear_texels(picture);
  shared_->latest = std::make_shared<state>(with_mipmaps(std::move(picture), weighted, shared_->encoding),
                                            shared_->alpha, shared_->encoding, weighted);
}

texture texture::snapshot() const {
  texture frozen;
  frozen.shared_ = shared_ && shared_->latest ? shared_->latest : shared_;
  return frozen;
}

texture texture::cut_out_at(double cutoff) const {
  texture cut = texture{solid_or_clear(levels().front(), cutoff), texel_alpha::opacity, encoding()}.snapshot();
  cut.shared_->levels.front() = levels().front();
  cut.shared_->weighted = true;
  return cut;
}

}  // namespace l3d
