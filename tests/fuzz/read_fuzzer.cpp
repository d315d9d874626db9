// A libFuzzer target for the pattern readers, the rule parser and the keyframe reader. scripts/fuzz builds
// and runs it.
#include <cmath>
#include <cstdlib>

#include "core/errors.h"
#include "export/camera_file.h"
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
    vida::fuzzRule(text);
    vida::fuzzComment(text);
    vida::fuzzKeyframes(text);
    return 0;
}
