#include "export/yuv.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

namespace vida {
namespace {

// BT.709.
constexpr float kRedInLuma = 0.2126F;
constexpr float kBlueInLuma = 0.0722F;
constexpr float kGreenInLuma = 1 - kRedInLuma - kBlueInLuma;
constexpr float kLumaScale = 219.0F / 255;
constexpr float kCbScale = 224.0F / 255 / 2 / (1 - kBlueInLuma);
constexpr float kCrScale = 224.0F / 255 / 2 / (1 - kRedInLuma);
constexpr float kLumaOfBlack = 16;
constexpr float kChromaOfGrey = 128;

std::uint8_t nearestByte(float level) {
    constexpr float kHalf = 0.5F;
    return static_cast<std::uint8_t>(
        static_cast<int>(level + kHalf));  // NOLINT(bugprone-incorrect-roundings): never negative
}

/// A pixel's channels, from 0 to 255.
struct Levels {
    float red, green, blue, alpha;

    /// Compilers vectorise shifts of a word better than loads of its bytes.
    explicit Levels(const Colour& colour) {
        static_assert(std::endian::native == std::endian::little);
        std::int32_t word = 0;
        std::memcpy(&word, &colour, sizeof word);
        const auto channel = [&](int number) { return static_cast<float>(word >> (8 * number) & 0xff); };
        red = channel(0);
        green = channel(1);
        blue = channel(2);
        alpha = channel(3);
    }

    [[nodiscard]] float luma() const { return kRedInLuma * red + kGreenInLuma * green + kBlueInLuma * blue; }
};

/// The median of each channel. That is the background wherever cells are sparse enough to be seen alone, and
/// it does not jump from frame to frame where they are not.
Colour groundOf(const Picture& picture) {
    constexpr int kSamplesAcross = 61;  // a prime, so as not to keep step with a grid
    std::vector<Colour> samples;
    for (int row = 0; row < kSamplesAcross; ++row) {
        const std::size_t y = row * picture.size.height / kSamplesAcross;
        for (int column = 0; column < kSamplesAcross; ++column) {
            const std::size_t x = column * picture.size.width / kSamplesAcross;
            samples.push_back(picture.pixels[y * picture.size.width + x]);
        }
    }
    const auto median = [&](std::uint8_t Colour::*channel) {
        const auto middle = samples.begin() + std::ssize(samples) / 2;
        std::ranges::nth_element(samples, middle, {}, channel);
        return (*middle).*channel;
    };
    return {median(&Colour::red), median(&Colour::green), median(&Colour::blue)};
}

/// A pixel's say in the colour that it shares, which is never 0.
template <Channels kChannels>
float sayOf(const Levels& pixel, const Levels& ground) {
    constexpr float kSayOfGround = 32 * 32;  // so that faint differences, as of a grid, are simply averaged
    if constexpr (kChannels == Channels::Rgba) return 1 + pixel.alpha * pixel.alpha;
    const float red = pixel.red - ground.red;
    const float green = pixel.green - ground.green;
    const float blue = pixel.blue - ground.blue;
    return kSayOfGround + red * red + green * green + blue * blue;
}

/// Converts two rows at a time.
class RowPair {
public:
    explicit RowPair(std::size_t evenWidth) : say_(evenWidth), blue_(evenWidth), red_(evenWidth) {}

    template <Channels kChannels>
    void addRow(std::span<const Colour> row, const Levels ground, std::uint8_t* __restrict luma) {
        float* __restrict say = say_.data();
        float* __restrict blue = blue_.data();
        float* __restrict red = red_.data();
        for (std::size_t x = 0; x < row.size(); ++x) {
            const Levels pixel(row[x]);
            const float weight = sayOf<kChannels>(pixel, ground);
            luma[x] = nearestByte(kLumaOfBlack + kLumaScale * pixel.luma());
            say[x] += weight;
            blue[x] += weight * (pixel.blue - pixel.luma());
            red[x] += weight * (pixel.red - pixel.luma());
        }
        luma[say_.size() - 1] = luma[row.size() - 1];
    }

    /// Of the rows that were added since the last call.
    void takeChroma(std::uint8_t* __restrict cb, std::uint8_t* __restrict cr) {
        for (std::size_t x = 0; x < say_.size() / 2; ++x) {
            const auto both = [&](const std::vector<float>& sums) { return sums[2 * x] + sums[2 * x + 1]; };
            const float share = 1 / both(say_);
            cb[x] = nearestByte(kChromaOfGrey + kCbScale * share * both(blue_));
            cr[x] = nearestByte(kChromaOfGrey + kCrScale * share * both(red_));
        }
        for (std::vector<float>* sums : {&say_, &blue_, &red_}) std::ranges::fill(*sums, 0.0F);
    }

private:
    // For each column: the sum of its pixels' say, and those of say times blue, or red, less luma.
    std::vector<float> say_, blue_, red_;
};

}  // namespace

std::vector<std::uint8_t> toYuv420(const Picture& picture, Channels channels) {
    const Extent even = evenSize(picture.size);
    const std::size_t width = even.width;
    const std::size_t chromaArea = even.area() / 4;
    const std::size_t alphaArea = channels == Channels::Rgba ? even.area() : 0;
    std::vector<std::uint8_t> planes(even.area() + 2 * chromaArea + alphaArea);
    std::uint8_t* const luma = planes.data();
    std::uint8_t* const cb = luma + even.area();
    std::uint8_t* const cr = cb + chromaArea;
    std::uint8_t* const alpha = cr + chromaArea;

    const Levels ground(groundOf(picture));
    RowPair pair(width);
    for (int y = 0; y < even.height; ++y) {
        const std::span<const Colour> row = picture.row(std::min(y, picture.size.height - 1));
        if (channels == Channels::Rgb) {
            pair.addRow<Channels::Rgb>(row, ground, luma + y * width);
        } else {
            pair.addRow<Channels::Rgba>(row, ground, luma + y * width);
            std::ranges::transform(row, alpha + y * width, &Colour::alpha);
            alpha[y * width + width - 1] = row.back().alpha;
        }
        const std::size_t chromaRow = y / 2 * (width / 2);
        if (y % 2 == 1) pair.takeChroma(cb + chromaRow, cr + chromaRow);
    }
    return planes;
}

}  // namespace vida
