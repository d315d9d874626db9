// A libFuzzer target for the pattern readers and the rule parser. scripts/fuzz builds and runs it.
#include <cstdlib>

#include "core/errors.h"
#include "formats/read.h"
#include "formats/write.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace vida;
    constexpr std::uint64_t kMemory = 1 << 20;
    const std::string text(reinterpret_cast<const char*>(data), size);

    std::optional<Description> description;
    Pattern cells;
    try {
        description = {RuleAndGrid::parse(text)};
    } catch (const InputError&) {
        try {
            const Document document =
                readDocument(Input::fromText("fuzz", text), {.limits = {.memory = kMemory}});
            cells = toPattern(document.cells, kMemory);
            description = {document.description.ruleAndGrid, document.description.generation};
        } catch (const InputError&) {
            return 0;
        }
    }
    // Whatever is accepted must survive being saved and opened.
    const Document again = readDocument(Input::fromText("saved", toRle(*description, cells)));
    if (std::get<Pattern>(again.cells) != cells || again.description.ruleAndGrid != description->ruleAndGrid)
        std::abort();
    return 0;
}
