#include "export/one_bit_alpha.h"

#include "export/quantiser.h"

namespace vida {

void makeAlphaOneBit(Picture& picture) {
    constexpr int kHalf = 128;
    for (Colour& pixel : picture.pixels)
        pixel = pixel.alpha < kHalf ? kClear : Colour{pixel.red, pixel.green, pixel.blue};
}

}  // namespace vida
