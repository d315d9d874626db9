#include "formats/write.h"

#include <fmt/format.h>

#include <array>
#include <span>

#include "core/errors.h"
#include "core/numbers.h"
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

bool isGzipped(const std::filesystem::path& path) {
    return endsWithAnyCase(path.string(), ".gz");
}

const Format* findFormat(const std::filesystem::path& path) {
    const std::string name = (isGzipped(path) ? path.stem() : path).string();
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
    AtomicFile file(path);
    // The polls come before the compression, which may give few bytes for much work.
    const auto writeTo = [&](Output& output) {
        Output polled([&](std::string_view bytes) {
            cells.poll();
            output.write(bytes);
        });
        format.write(polled, description, cells);
        polled.flush();
    };
    if (gzipped) {
        writeGzipped(file.output(), writeTo);
    } else {
        writeTo(file.output());
    }
    file.commit(true);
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

/// Each is `columns` wide, which is the whole width unless it is one row high.
void forEachBandOfSize(const Rect& region, Coord columns, Coord rows,
                       const std::function<void(const Rect&)>& visit) {
    for (Coord top = region.top; top < region.bottom; top += rows) {
        for (Coord left = region.left; left < region.right; left += columns)
            visit(Rect::at({left, top}, columns, rows) & region);
    }
}

bool isCompactAsPbm(const RuleAndGrid& ruleAndGrid) {
    const auto& [rule, topology] = ruleAndGrid;
    return topology.isBounded() && rule.states() == 2 && rule.definition().fileText.empty();
}

/// Some rules take megabytes to write out.
std::string shortNameOf(const RuleAndGrid& ruleAndGrid) {
    constexpr std::size_t kLongestInFull = 200;
    const std::string name = ruleAndGrid.name();
    return name.size() <= kLongestInFull ? name : inQuotes(name);
}

}  // namespace

void forEachNodeOf(const Quadtree& tree, int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) {
    if (tree.root() == Quadtree::kEmpty) return begin(0);
    // Golly 3 misreads a root that is a lone leaf. A copy has a larger one.
    const bool isLoneLeaf = tree.nodes().back().level <= Quadtree::kLeafLevel;
    if (isLoneLeaf || tree.leafLevel() != leafLevel)
        return forEachNodeOf(tree.withLeafLevel(leafLevel), leafLevel, begin, visit);
    begin(tree.nodes().back().level);
    for (const Quadtree::Node& node : std::span(tree.nodes()).subspan(1)) visit(node);
}

void forEachBand(const Rect& region, const std::function<void(const Rect&)>& visit) {
    constexpr Coord kBandCells = 1 << 24;
    constexpr Coord kFewestRows = 32;  // fewer take as much memory, since a Pattern's blocks are 64 high
    constexpr Coord kMostRows = 1 << 16;
    constexpr Coord kLongestWholeRow = 1 << 21;
    constexpr Coord kPartOfRow = 1 << 18;
    if (region.empty()) return;
    const bool inParts = region.width() > kLongestWholeRow;
    const Coord columns = inParts ? kPartOfRow : region.width();
    const Coord rows = inParts ? 1 : std::clamp(kBandCells / columns, kFewestRows, kMostRows);
    forEachBandOfSize(region, columns, rows, visit);
}

void forEachByteBand(const Rect& region, const std::function<void(const Rect&)>& visit) {
    constexpr Coord kUsualBytes = 1 << 20;
    constexpr Coord kMostBytes = 4 << 20;
    constexpr Coord kMostRows = 1 << 12;
    constexpr Coord kLongestWholeRow = 1 << 18;
    constexpr Coord kPartOfRow = 1 << 16;
    if (region.empty()) return;
    // A Pattern of thin rows takes as much as one of 64, so long rows come in parts.
    if (region.width() > kLongestWholeRow) return forEachBandOfSize(region, kPartOfRow, 1, visit);
    const Coord usualRows =
        std::clamp<Coord>(kUsualBytes / region.width() / kBlockSide * kBlockSide, kBlockSide, kMostRows);
    forEachBandOfSize(region, region.width(), std::min(usualRows, kMostBytes / region.width()), visit);
}

Rect drawnRegion(const Topology& topology, const CellSource& cells) {
    if (const std::optional<Rect> frame = cells.frame()) return *frame;
    return topology.isBounded() ? topology.extent() : cells.bounds();
}

void checkDrawable(const Rect& region) {
    if (region.area() > 0x1p42 || std::max(region.width(), region.height()) > Topology::kMaxSide) {
        throw InputError("{} by {} cells are too many to write out one by one; save as .rle or .mc",
                         region.width(), region.height());
    }
}

void checkFitsAsArray(const Rect& region, const Limits& limits, std::string_view advice) {
    if (region.area() <= limits.roomBeside(0)) return;
    throw TooLarge("{} by {} cells need {} at a byte each, but the memory is {}; {}", region.width(),
                   region.height(), formatBytes(region.area()),
                   formatBytes(static_cast<double>(limits.memory)), advice);
}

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
    return format != nullptr && !isGzipped(path) ? drawn.area() * format->bytesPerCell : 0;
}

void checkRoomForRegion(const std::filesystem::path& path, const Rect& drawn) {
    checkRoomAs(formatOf(path), isGzipped(path), path, drawn);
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
    saveAs(format, isGzipped(path), path, description, held);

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
    const Format& format = formatOf(compactExtension(description.ruleAndGrid, cells));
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
