// Netpbm pictures, one after another, on standard output.
#include <cstdint>
#include <memory>
#include <span>

#include "core/errors.h"
#include "export/encoder.h"
#include "platform/output_file.h"

namespace vida {
namespace {

class StreamEncoder final : public Encoder {
public:
    explicit StreamEncoder(Channels channels) : channels_(channels) {}

    void add(std::int64_t /*frame*/, Picture picture) override {
        const auto [width, height] = picture.size;
        if (channels_ == Channels::Rgb)
            return write(fmt::format("P6\n{} {}\n255\n", width, height), picture.toRgb());
        // ffmpeg knows a PAM in a pipe only if a comment follows its first line.
        write(
            fmt::format("P7\n# vida\nWIDTH {}\nHEIGHT {}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                        width, height),
            picture.rgba());
    }

private:
    void write(std::string_view header, std::span<const std::uint8_t> pixels) const {
        constexpr Seconds kGrace{1};  // for a reader to take the rest of a frame, after a signal
        output_.write(header, kGrace);
        output_.write({reinterpret_cast<const char*>(pixels.data()), pixels.size()}, kGrace);
    }

    Channels channels_;
    OutputFile output_ = OutputFile::standardOutput();
};

}  // namespace

void checkStreamEncoder() {
    checkStandardOutput();
    if (standardOutputIsTerminal())
        throw InputError(
            "-o - would write pictures to the terminal; pipe them, as in | ffmpeg -f image2pipe -i - x.mov");
}

std::unique_ptr<Encoder> makeStreamEncoder(const Encoding& encoding) {
    return std::make_unique<StreamEncoder>(encoding.channels());
}

}  // namespace vida
