// Which part of each frame a GIF stores, and for how long it shows.
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "export/encoder.h"
#include "export/gif_file.h"
#include "export/one_bit_alpha.h"
#include "export/quantiser.h"

namespace vida {
namespace {

/// The smallest rectangle that holds every pixel whose place in the picture `matters`.
Rect boundsOfPixels(Extent size, const auto& matters) {
    Rect bounds;
    for (int y = 0; y < size.height; ++y) {
        const std::size_t row = Extent{size.width, y}.area();
        int left = 0;
        int right = size.width;
        while (left < right && !matters(row + left)) ++left;
        while (left < right && !matters(row + right - 1)) --right;
        bounds = bounds | Rect{left, y, right, y + 1};
    }
    return bounds;
}

/// A frame can only paint over the one before. For pixels to turn transparent, the frame before must cover
/// them and be cleared away, so each frame is held until the next is known.
class GifEncoder final : public Encoder {
public:
    GifEncoder(const std::string& name, Extent size, const Encoding& encoding)
        : file_(name, size, encoding.plays),
          size_(size),
          encoding_(encoding),
          quantiser_(encoding.channels(), encoding.exactColours) {}

    void add(std::int64_t frame, Picture picture) override {
        if (encoding_.transparent) makeAlphaOneBit(picture);
        const bool isFirst = !held_;
        const Rect cleared = isFirst ? Rect{} : storeHeldBefore(picture.pixels);
        IndexedFrame indexed = quantiser_.next(std::move(picture), cleared);
        const Rect drawn = isFirst ? Rect::of(size_) : drawnBy(indexed);
        held_ = HeldFrame{frame, std::move(indexed), drawn};
    }

    void finish() override {
        storeHeldBefore(quantiser_.first());  // not every player clears the screen to start over
        file_.commit();
    }

private:
    struct HeldFrame {
        std::int64_t number = 0;
        IndexedFrame indexed;
        Rect drawn;
    };

    [[nodiscard]] Rect drawnBy(const IndexedFrame& frame) const {
        return boundsOfPixels(size_, [&](std::size_t at) { return frame.indices[at] != frame.transparent; });
    }

    [[nodiscard]] Rect vanishingIn(const std::vector<Colour>& next) const {
        if (!encoding_.transparent) return {};
        const std::vector<Colour>& last = quantiser_.previous();
        return boundsOfPixels(size_, [&](std::size_t at) { return next[at].alpha < last[at].alpha; });
    }

    /// Delays are whole hundredths of a second, so they vary to keep the clock true.
    [[nodiscard]] int hundredthsOf(std::int64_t frame) const {
        const auto timeOf = [&](std::int64_t number) {
            return std::llround(100 * static_cast<double>(number) / encoding_.fps);
        };
        return static_cast<int>(timeOf(frame + 1) - timeOf(frame));
    }

    /// Returns the part of the screen that it leaves cleared.
    Rect storeHeldBefore(const std::vector<Colour>& next) {
        constexpr Rect kLeastPart{0, 0, 1, 1};
        const Rect vanishing = vanishingIn(next);
        const Rect part = held_->drawn | vanishing;
        const Disposal disposal = vanishing.empty() ? Disposal::Keep : Disposal::Clear;
        file_.add(held_->indexed, part.empty() ? kLeastPart : part, hundredthsOf(held_->number), disposal);
        held_.reset();
        return disposal == Disposal::Clear ? part : Rect{};
    }

    GifFile file_;
    Extent size_;
    Encoding encoding_;
    Quantiser quantiser_;
    std::optional<HeldFrame> held_;
};

}  // namespace

std::unique_ptr<Encoder> makeGifEncoder(const std::string& name, Extent size, const Encoding& encoding) {
    return std::make_unique<GifEncoder>(name, size, encoding);
}

}  // namespace vida
