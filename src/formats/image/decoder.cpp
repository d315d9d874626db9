#include "formats/image/decoder.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <set>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/pattern.h"

namespace vida {
namespace {

constexpr std::uint32_t kLongestImageSide = 1 << 20;
constexpr double kMostPixelBytes = 1 << 30;  // stb_image counts bytes in an int

/// One run of the decoder: its input and its buffers. It owns the buffers, so the callbacks may throw.
class Decoding {
public:
    Decoding(std::span<const std::string_view> parts, std::uint8_t blank, const DocumentBuilder& builder)
        : parts_(parts), blank_(blank), builder_(builder) {
        current = this;
    }
    Decoding(const Decoding&) = delete;
    Decoding& operator=(const Decoding&) = delete;
    ~Decoding() {
        for (void* buffer : buffers_) std::free(buffer);
        current = nullptr;
    }

    /// stb_image's allocator takes no context.
    static inline thread_local Decoding* current = nullptr;

    [[noreturn]] void fail(std::string_view cause) const {
        builder_.fail("the picture is damaged or cut short ({})", cause);
    }

    void* allocate(std::size_t size) {
        void* buffer = reallocate(nullptr, size);
        std::memset(buffer, blank_, size);
        return buffer;
    }

    void* reallocate(void* buffer, std::size_t size) {
        builder_.limits().poll();
        auto entry = buffers_.extract(buffer);
        void* moved = std::realloc(buffer, std::max<std::size_t>(size, 1));
        if (moved == nullptr) {
            buffers_.insert(std::move(entry));
            throw std::bad_alloc();
        }
        buffers_.insert(moved);
        return moved;
    }

    /// The caller now owns it.
    void* release(void* buffer) {
        buffers_.erase(buffer);
        return buffer;
    }

    /// Gives how many there were. With no `target` they are skipped.
    int read(char* target, std::size_t count) {
        constexpr std::size_t kBytesPerPoll = 1 << 12;
        std::size_t done = 0;
        while (done < count && !hasEnded()) {
            if (sincePoll_ >= kBytesPerPoll || offset_ == 0) {
                builder_.limits().poll();
                sincePoll_ = 0;
            }
            const std::string_view bytes = parts_.front().substr(offset_, count - done);
            if (target != nullptr) std::ranges::copy(bytes, target + done);
            done += bytes.size();
            sincePoll_ += bytes.size();
            offset_ += bytes.size();
            if (offset_ < parts_.front().size()) continue;
            parts_ = parts_.subspan(1);
            offset_ = 0;
        }
        return static_cast<int>(done);
    }

    [[nodiscard]] bool hasEnded() const { return parts_.empty(); }

private:
    std::span<const std::string_view> parts_;  ///< those not yet read to their ends
    std::size_t offset_ = 0;
    std::size_t sincePoll_ = 0;
    std::uint8_t blank_;
    const DocumentBuilder& builder_;
    std::set<void*> buffers_;
};

}  // namespace
}  // namespace vida

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MALLOC(size) vida::Decoding::current->allocate(size)
#define STBI_REALLOC(buffer, size) vida::Decoding::current->reallocate(buffer, size)
#define STBI_FREE(buffer) std::free(vida::Decoding::current->release(buffer))
#define STBI_ASSERT(holds) ((holds) ? void() : vida::Decoding::current->fail("inconsistent data"))
#include <stb/stb_image.h>

namespace vida {

void ImageCost::check(const DocumentBuilder& builder) const {
    constexpr double kRowBytesPerPixel = 32;  // in the rows that are being decoded and dithered
    const Rect picture{0, 0, width, height};
    const std::uint32_t side = std::max(width, height);
    if (side > kLongestImageSide || picture.area() * bytesPerPixel >= kMostPixelBytes) {
        throw TooLarge(
            "{}: the picture is {}x{}, and passes the limit of {} pixels a side or {} decoded; scale it down",
            builder.place(), width, height, withCommas(kLongestImageSide), formatBytes(kMostPixelBytes));
    }
    const double cellBytes = picture.coarsened(kBlockLevel).area() * Pattern::kBytesPerBlock;
    const double bytes = peakBytes + cellBytes + kRowBytesPerPixel * side;
    const auto memory = static_cast<double>(builder.limits().memory);
    if (bytes > memory) {
        throw TooLarge(
            "{}: the picture is {}x{} and needs {}, more than the {} of memory that reading may use; scale it down",
            builder.place(), width, height, formatBytes(bytes), formatBytes(memory));
    }
}

Pixels decodePixels(std::span<const std::string_view> parts, std::uint8_t blank,
                    const DocumentBuilder& builder) {
    static constexpr stbi_io_callbacks kCallbacks{
        .read = [](void*, char* target, int count) { return Decoding::current->read(target, count); },
        .skip = [](void*, int count) { Decoding::current->read(nullptr, count); },
        .eof = [](void*) -> int { return Decoding::current->hasEnded(); },
    };
    constexpr int kItsOwnChannels = 0;
    Decoding decoding(parts, blank, builder);
    stbi__err("no cause given", "");  // some failures set none, and would show an earlier file's
    Pixels pixels;
    stbi_uc* data = stbi_load_from_callbacks(&kCallbacks, nullptr, &pixels.size.width, &pixels.size.height,
                                             &pixels.channels, kItsOwnChannels);
    if (data == nullptr) decoding.fail(stbi_failure_reason());
    pixels.data.reset(static_cast<std::uint8_t*>(decoding.release(data)));
    return pixels;
}

}  // namespace vida
