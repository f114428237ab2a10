// Any bytes are either refused as an image, or give one of the size that their header states.

#include <l3d/error.h>
#include <l3d/image/image_file.h>

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto area = [](const l3d::rectangle& bounds) { return std::int64_t{bounds.width} * bounds.height; };
  const auto bytes = std::as_bytes(std::span{data, size});
  const std::optional<l3d::rectangle> stated = l3d::encoded_bounds(bytes);
  constexpr std::int64_t most_pixels = 1 << 16;  // More would only slow the search.
  if (stated && area(*stated) > most_pixels) return 0;
  try {
    const l3d::image picture = l3d::decode_image(bytes, "fuzzed", l3d::exif_orientation::follow);
    if (!stated || area(picture.bounds()) != area(*stated)) std::abort();
  } catch (const l3d::error&) {
    return 0;
  }
  return 0;
}
