#include <cgif.h>

#include <cmath>

#include "core/errors.h"
#include "export/frame_writer.h"
#include "export/quantiser.h"
#include "formats/output.h"

namespace vida {
namespace {

class GifEncoder final : public Encoder {
public:
    GifEncoder(const std::string& name, Extent size, double fps) : file_(name), fps_(fps) {
        CGIF_Config config{};
        config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES  // the versions of cgif that have it would merge equal frames
        config.genFlags = CGIF_GEN_KEEP_IDENT_FRAMES;
#endif
        config.width = static_cast<std::uint16_t>(size.width);
        config.height = static_cast<std::uint16_t>(size.height);
        config.pContext = this;
        config.pWriteFn = [](void* self, const std::uint8_t* bytes, std::size_t count) {
            static_cast<GifEncoder*>(self)->encoded_.append(reinterpret_cast<const char*>(bytes), count);
            return 0;
        };
        gif_.reset(cgif_newgif(&config));
        if (!gif_) throw Failure("cannot start the GIF {}", name);
    }

    void add(std::int64_t frame, Picture picture) override {
        // Delays are whole hundredths of a second, so they vary to keep the clock true.
        const auto timeOf = [&](std::int64_t number) {
            return std::llround(100 * static_cast<double>(number) / fps_);
        };
        IndexedFrame indexed = quantiser_.next(std::move(picture));
        std::vector<std::uint8_t> table;
        for (const Colour colour : indexed.colours)
            table.insert(table.end(), {colour.red, colour.green, colour.blue});
        CGIF_FrameConfig config{};
        config.pImageData = indexed.indices.data();
        config.pLocalPalette = table.data();
        config.numLocalPaletteEntries = static_cast<std::uint16_t>(indexed.colours.size());
        config.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
        if (indexed.transparent) config.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
        config.transIndex = indexed.transparent.value_or(0);
        config.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        config.delay = static_cast<std::uint16_t>(timeOf(frame + 1) - timeOf(frame));
        pass(cgif_addframe(gif_.get(), &config));
    }

    void finish() override {
        pass(cgif_close(gif_.release()));
        file_.commit();
    }

private:
    /// The file is written here, so that no exception has to cross cgif's C.
    void pass(int status) {
        if (status != CGIF_OK) throw Failure("cannot encode the GIF (cgif error {})", status);
        file_.output().write(std::exchange(encoded_, {}));
    }

    AtomicFile file_;
    double fps_;
    Quantiser quantiser_;
    std::string encoded_;
    std::unique_ptr<CGIF, int (*)(CGIF*)> gif_{nullptr, cgif_close};
};

}  // namespace

std::unique_ptr<Encoder> makeGifEncoder(const std::string& name, Extent size, double fps) {
    return std::make_unique<GifEncoder>(name, size, fps);
}

}  // namespace vida
