#include "formats/write.h"

#include <fmt/format.h>

#include <array>

#include "core/errors.h"
#include "core/text.h"
#include "formats/life.h"
#include "formats/macrocell.h"
#include "formats/pbm.h"
#include "formats/plaintext.h"
#include "formats/rle.h"

namespace vida {
namespace {

struct Format {
    std::string_view extension;
    void (*write)(Output&, const Description&, const CellSource&);
    bool holdsPosition;
    bool holdsRuleAndGrid;  ///< the rule, the board and the generation
};

constexpr auto kFormats = std::to_array<Format>({
    {".rle", writeRle, true, true},
    {".mc", writeMacrocell, true, true},
    {".pbm", writePbm, true, true},
    {".cells", writePlaintext, false, false},
    {".txt", writePlaintext, false, false},
    {".lif", writeLife106, true, false},
    {".life", writeLife106, true, false},
});

bool isGzipped(const std::filesystem::path& path) {
    return endsWithAnyCase(path.native(), ".gz");
}

const Format& formatOf(const std::filesystem::path& path) {
    std::string_view name = path.native();
    if (isGzipped(path)) name.remove_suffix(3);
    for (const Format& format : kFormats) {
        if (endsWithAnyCase(name, format.extension)) return format;
    }
    throw InputError(
        "cannot tell a pattern format from the name {}; end it in .rle, .mc, .cells, .lif or .pbm",
        inQuotes(path.native()));
}

}  // namespace

void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visit) {
    if (region.empty()) return;
    constexpr Coord kBandCells = 1 << 26;
    const Coord rows = std::clamp<Coord>(kBandCells / std::max<Coord>(region.width(), 64), 1, 1 << 16);
    for (Coord top = region.top; top < region.bottom; top += rows) {
        visit({region.left, top, region.right, std::min(top + rows, region.bottom)});
    }
}

void checkDrawable(const Rect& region) {
    if (region.area() > 0x1p42 || std::max(region.width(), region.height()) > Topology::kMaxSide) {
        throw InputError("{} by {} cells are too many to write out one by one; save as .rle or .mc",
                         region.width(), region.height());
    }
}

void checkPatternExtension(const std::filesystem::path& path) {
    formatOf(path);
}

Notices saveDocument(const std::filesystem::path& path, const Description& description,
                     const CellSource& cells) {
    const Format& format = formatOf(path);
    AtomicFile file(path);
    const auto write = [&](Output& output) { format.write(output, description, cells); };
    if (isGzipped(path)) {
        writeGzipped(file.output(), write);
    } else {
        write(file.output());
    }
    file.commit(true);

    std::vector<std::string> lost;
    if (!format.holdsRuleAndGrid && description.ruleAndGrid != RuleAndGrid())
        lost.push_back("the rule " + description.ruleAndGrid.name());
    if (!format.holdsRuleAndGrid && description.generation != 0) lost.emplace_back("the generation");
    if (!format.holdsPosition && cells.bounds().corner() != Point{}) lost.emplace_back("the position");
    if (lost.empty()) return {};
    return {fmt::format("{}: {} files cannot hold {}; .rle can", path.string(), format.extension,
                        fmt::join(lost, " or "))};
}

std::string toRle(const Description& description, const Pattern& pattern) {
    std::string text;
    Output output([&](std::string_view bytes) { text += bytes; });
    writeRle(output, description, PatternSource(pattern));
    output.flush();
    return text;
}

}  // namespace vida
