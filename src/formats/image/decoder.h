#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "formats/document_builder.h"
#include "formats/image/pixels.h"

// stb_image. It trusts its input too far, so it is given only what png.cpp or jpeg.cpp has checked.
namespace vida {

/// What a header says that decoding will take.
struct ImageCost {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    double bytesPerPixel = 0;  ///< in the decoder's widest copy
    double peakBytes = 0;      ///< of all its buffers and the file together

    /// Throws InputError if the decoder or the memory cannot hold the picture and its cells.
    void check(const DocumentBuilder& builder) const;
};

/// Decodes the file that `parts` make up. Each buffer starts out full of `blank`, which shows in whatever
/// the file leaves undefined. It polls while it reads, and between stages. Throws InputError.
[[nodiscard]] Pixels decodePixels(std::span<const std::string_view> parts, std::uint8_t blank,
                                  const DocumentBuilder& builder);

}  // namespace vida
