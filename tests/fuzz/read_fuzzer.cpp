// A libFuzzer target for the pattern readers, the rule parser and the keyframe reader. scripts/fuzz builds
// and runs it.
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/errors.h"
#include "export/camera_file.h"
#include "formats/image/bytes.h"
#include "formats/image/png.h"
#include "formats/life.h"
#include "formats/macrocell.h"
#include "formats/pbm.h"
#include "formats/plaintext.h"
#include "formats/rle.h"

namespace vida {
namespace {

constexpr std::uint64_t kMemory = 1 << 20;

void require(bool holds) {
    if (!holds) std::abort();
}

/// Whatever is accepted must survive being saved and opened.
void fuzzPattern(const std::string& text) {
    Description description;
    Pattern cells;
    try {
        Document document = readDocument(Input::fromText("fuzz", text), {.limits = {.memory = kMemory}});
        cells = toPattern(std::move(document.cells), kMemory);
        description = std::move(document.description);
    } catch (const InputError&) {
        return;
    }
    const Document again = readDocument(Input::fromText("saved", toRle(description, cells)));
    require(std::get<Pattern>(again.cells) == cells);
    require(again.description.ruleAndGrid == description.ruleAndGrid);
    require(again.description.credits == description.credits);
}

/// A mutated PNG would stop at its checksums. So they are mended, and pixels that are not packed, as in the
/// seeds, are packed.
void fuzzPng(std::string_view file) {
    constexpr std::size_t kSignature = 8;
    constexpr std::size_t kField = 4;
    constexpr char kZlibStart = 0x78;
    if (!isPng(file) || file.size() < kSignature) return;
    std::string mended(file.substr(0, kSignature));
    const auto appendField = [&](std::size_t number) {
        for (int shift = 24; shift >= 0; shift -= 8) mended += static_cast<char>(number >> shift);
    };
    for (file.remove_prefix(kSignature); file.size() >= 3 * kField;) {
        const std::size_t length =
            std::min<std::size_t>(bigEndian(file.substr(0, kField)), file.size() - 3 * kField);
        std::string chunk(file.substr(kField, kField + length));
        if (chunk.starts_with("IDAT") && chunk[kField] != kZlibStart) {
            uLong size = compressBound(length);
            chunk.resize(kField + size);
            compress(reinterpret_cast<Bytef*>(&chunk[kField]), &size,
                     reinterpret_cast<const Bytef*>(&file[2 * kField]), length);
            chunk.resize(kField + size);
        }
        appendField(chunk.size() - kField);
        mended += chunk;
        appendField(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
        file.remove_prefix(length + 3 * kField);
    }
    fuzzPattern(mended);
}

void fuzzRule(const std::string& text) {
    RuleAndGrid rule;
    try {
        rule = RuleAndGrid::parse(text);
    } catch (const InputError&) {
        return;
    }
    require(readDocument(Input::fromText("saved", toRle({rule}, {}))).description.ruleAndGrid == rule);
}

/// Any text comes back as it was. Its length picks the format.
void fuzzComment(const std::string& text) {
    constexpr std::array kWriters{writeRle, writeMacrocell, writePbm, writePlaintext, writeLife106};
    const Description description{{}, 0, {text, "", {text}}};
    const Pattern cell{{0, 0}};
    std::string saved;
    Output output([&](std::string_view bytes) { saved += bytes; });
    kWriters[text.size() % kWriters.size()](output, description, PatternSource(cell));
    output.flush();
    const Document again = readDocument(Input::fromText("saved", saved));
    require(again.description.credits == description.credits);
    require(again.description.ruleAndGrid == description.ruleAndGrid && again.description.generation == 0);
    require(toPattern(again.cells, kMemory) == cell);
}

/// Whatever is accepted must give a camera between its keyframes.
void fuzzKeyframes(const std::string& text) {
    std::vector<Keyframe> keyframes;
    try {
        keyframes = readKeyframes(Input::fromText("fuzz", text), {.memory = kMemory});
    } catch (const InputError&) {
        return;
    }
    for (const Motion motion : {Motion::Stopping, Motion::Smooth}) {
        const Camera middle =
            cameraAt(keyframes, (keyframes.front().frame + keyframes.back().frame) / 2, motion);
        require(std::isfinite(middle.zoom) && middle.zoom > 0);
    }
}

}  // namespace
}  // namespace vida

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(reinterpret_cast<const char*>(data), size);
    vida::fuzzPattern(text);
    vida::fuzzPng(text);
    vida::fuzzRule(text);
    vida::fuzzComment(text);
    vida::fuzzKeyframes(text);
    return 0;
}
