#include "formats/write.h"

#include <fmt/format.h>

#include <array>

#include "core/errors.h"
#include "core/text.h"
#include "formats/life.h"
#include "formats/live_cells.h"
#include "formats/macrocell.h"
#include "formats/mcell.h"
#include "formats/npy.h"
#include "formats/pbm.h"
#include "formats/plaintext.h"
#include "formats/rle.h"
#include "formats/third_dimension.h"

namespace vida {
namespace {

struct Format {
    std::string_view extension;
    void (*write)(Output&, const Description&, const CellSource&);
    bool holdsPosition;
    bool holdsRuleAndGrid;    ///< the rule, the board and the generation
    bool holdsStates;         ///< and a rule's file, if it holds the rule
    double bytesPerCell = 0;  ///< if its size depends only on its drawnRegion()
};

constexpr auto kFormats = std::to_array<Format>({
    {".rle", writeRle, true, true, true},
    {".mc", writeMacrocell, true, true, true},
    {".mcl", writeMCell, true, true, true},
    {".pbm", writePbm, true, true, false, 1.0 / 8},
    {".npy", writeNpy, false, false, true, 1},
    {".cells", writePlaintext, false, false, false},
    {".txt", writePlaintext, false, false, false},
    {".lif", writeLife106, true, false, false},
    {".life", writeLife106, true, false, false},
});

const Format* findFormat(const std::filesystem::path& path) {
    const std::string name = (namesGzipFile(path) ? path.stem() : path).string();
    for (const Format& format : kFormats) {
        if (endsWithAnyCase(name, format.extension)) return &format;
    }
    return nullptr;
}

const Format& formatOf(const std::filesystem::path& path) {
    if (const Format* format = findFormat(path)) return *format;
    if (isStream(path)) return formatOf(".rle");
    if (namesRle3(path))
        throw InputError("{} is for a 3D pattern, and this one is flat; end it in .rle",
                         inQuotes(path.string()));
    throw InputError(
        "cannot tell a pattern format from the name {}; end it in .rle, .mc, .mcl, .cells, .lif, .pbm or .npy",
        inQuotes(path.string()));
}

Description withRuleFile(Description description) {
    description.credits.embeddedRule = description.ruleAndGrid.rule.name();
    return description;
}

void saveAs(const Format& format, bool gzipped, const std::filesystem::path& path,
            const Description& description, const CellSource& cells) {
    cells.poll();
    // The polls come before the compression, which may give few bytes for much work.
    saveDurably(path, gzipped, [&](Output& output) {
        Output polled([&](std::string_view bytes) {
            cells.poll();
            output.write(bytes);
        });
        format.write(polled, description, cells);
        polled.flush();
    });
}

void checkRoomAs(const Format& format, bool gzipped, const std::filesystem::path& path, const Rect& drawn) {
    if (format.bytesPerCell == 0) return;
    checkDrawable(drawn);
    if (!gzipped) checkDiskRoom(path, path.string(), drawn.area() * format.bytesPerCell);
}

bool losesPosition(const Format& format, const Topology& topology, const CellSource& cells) {
    const bool isPlacedByFrame = format.bytesPerCell > 0 && (topology.isBounded() || cells.frame());
    return !format.holdsPosition && !isPlacedByFrame && cells.bounds().corner() != Point{};
}

bool isCompactAsPbm(const RuleAndGrid& ruleAndGrid) {
    const auto& [rule, topology] = ruleAndGrid;
    return topology.isBounded() && rule.states() == 2 && !rule.isFromFile();
}

/// Some rules take megabytes to write out.
std::string shortNameOf(const RuleAndGrid& ruleAndGrid) {
    constexpr std::size_t kLongestInFull = 200;
    const std::string name = ruleAndGrid.name();
    return name.size() <= kLongestInFull ? name : inQuotes(name);
}

}  // namespace

bool hasPatternExtension(const std::filesystem::path& path) {
    return findFormat(path) != nullptr;
}

void checkPatternExtension(const std::filesystem::path& path) {
    formatOf(path);
}

bool holdsStates(const std::filesystem::path& path) {
    return formatOf(path).holdsStates;
}

bool namesArray(const std::filesystem::path& path) {
    const Format* format = findFormat(path);
    return format != nullptr && format->write == writeNpy;
}

double leastBytesOfDocument(const std::filesystem::path& path, const Rect& drawn) {
    const Format* format = findFormat(path);
    return format != nullptr && !namesGzipFile(path) ? drawn.area() * format->bytesPerCell : 0;
}

void checkRoomForRegion(const std::filesystem::path& path, const Rect& drawn) {
    checkRoomAs(formatOf(path), namesGzipFile(path), path, drawn);
}

void checkRoomForDocument(const std::filesystem::path& path, const Topology& topology) {
    if (topology.isBounded()) checkRoomForRegion(path, topology.extent());
}

void checkRoomForCompact(const std::filesystem::path& path, const RuleAndGrid& ruleAndGrid) {
    if (isCompactAsPbm(ruleAndGrid))
        checkRoomAs(formatOf(".pbm"), false, path, ruleAndGrid.topology.extent());
}

Notices saveDocument(const std::filesystem::path& path, const Description& description,
                     const CellSource& cells) {
    const Format& format = formatOf(path);
    const auto& [rule, topology] = description.ruleAndGrid;
    const LiveCells live(cells, rule);
    const CellSource& held = format.holdsStates || rule.states() == 2 ? cells : live;
    if (format.write == writePbm) cells.checkCanSpellOut();
    if (format.write == writeNpy && !topology.isBounded()) cells.checkFitsAsArray();
    if (format.bytesPerCell > 0) checkRoomForRegion(path, drawnRegion(topology, held));
    saveAs(format, namesGzipFile(path), path, description, held);

    std::vector<std::string> lost;
    if (live.lostStates()) lost.emplace_back("states above 1");
    if (!format.holdsRuleAndGrid && description.ruleAndGrid != RuleAndGrid())
        lost.push_back("the rule " + shortNameOf(description.ruleAndGrid));
    if (format.holdsRuleAndGrid && !format.holdsStates && !description.ruleFile().empty())
        lost.emplace_back("the rule's file");
    if (!format.holdsRuleAndGrid && description.generation != 0) lost.emplace_back("the generation");
    if (losesPosition(format, topology, held)) lost.emplace_back("the position");
    if (lost.empty()) return {};
    return {fmt::format("{}: {} files cannot hold {}; .rle can", path.string(), format.extension,
                        fmt::join(lost, " or "))};
}

std::string_view compactExtension(const RuleAndGrid& ruleAndGrid, const CellSource& cells) {
    if (isCompactAsPbm(ruleAndGrid)) return ".pbm";
    // Golly opens no macrocell file under Larger than Life.
    const bool mayBeTree = !ruleAndGrid.topology.isBounded() && ruleAndGrid.rule.ranged() == nullptr;
    return mayBeTree && cells.suitsMacrocell() ? ".mc" : ".rle";
}

void saveCompactly(const std::filesystem::path& path, const Description& description,
                   const CellSource& cells) {
    const Format format = formatOf(compactExtension(description.ruleAndGrid, cells));
    saveAs(format, false, path, withRuleFile(description), cells);
}

void writeWithRuleFile(Output& output, std::string_view extension, const Description& description,
                       const CellSource& cells) {
    formatOf(extension).write(output, withRuleFile(description), cells);
}

std::string toRle(const Description& description, const Pattern& pattern) {
    std::string text;
    Output output([&](std::string_view bytes) { text += bytes; });
    writeRle(output, description, PatternSource(pattern));
    output.flush();
    return text;
}

}  // namespace vida
