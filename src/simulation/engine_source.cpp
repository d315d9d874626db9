#include "simulation/engine_source.h"

#include "core/checksum.h"
#include "core/errors.h"
#include "core/numbers.h"
#include "core/quadtree_builder.h"
#include "core/run_joiner.h"

namespace vida {
namespace {

/// The cells that are not 0. An engine's population leaves out those that only mark a dead cell.
double cellsIn(const Quadtree& tree) {
    std::vector<double> counts;
    counts.reserve(tree.nodes().size());
    for (const Quadtree::Node& node : tree.nodes()) {
        double count = 0;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const Quadtree::Id child = node.children[quadrant];
            if (child != Quadtree::kEmpty) count += counts[child];
            if (node.level == Quadtree::kStateLeafLevel && node.state(quadrant) != 0) ++count;
        }
        counts.push_back(node.level == Quadtree::kLeafLevel ? count + std::popcount(node.cells) : count);
    }
    return counts.back();
}

/// A tree can stand for more cells than any disk holds. It is spelt out only if it would fit the memory, as
/// tiles or as a list of its cells.
bool maySpellOut(const Quadtree& tree, std::uint64_t memory) {
    constexpr int kBytesPerListedCell = 16;
    return tree.expandedBytes() <= static_cast<double>(memory) ||
           cellsIn(tree) * kBytesPerListedCell <= static_cast<double>(memory);
}

void checkMaySpellOut(const Quadtree& tree, std::uint64_t memory) {
    if (maySpellOut(tree, memory)) return;
    throw InputError(
        "only a macrocell (.mc) file can hold the pattern, which would need {} as tiles where {} is free",
        formatBytes(tree.expandedBytes()), formatBytes(static_cast<double>(memory)));
}

/// As many as the memory that the engine leaves has room for. A macrocell file repeats those it forgets.
std::size_t nodesToRemember(const Engine& engine, std::uint64_t memory) {
    constexpr std::uint64_t kFewest = 1 << 16;
    constexpr std::uint64_t kMost = 1 << 19;  // to free more would keep a signal waiting
    const std::uint64_t spare = memory - std::min(memory, engine.memoryUsed());
    return std::clamp<std::uint64_t>(spare / QuadtreeBuilder::kBytesPerNode, kFewest, kMost);
}

/// Then its snapshot could take several times its memory, and to read all its bounds takes no longer.
bool isLargeAndDense(Engine& engine) {
    constexpr std::uint64_t kFewestBytes = 2 << 20;
    constexpr double kMostCellsPerByte = 16;
    if (engine.memoryUsed() < kFewestBytes) return false;
    const Rect bounds = engine.statistics().rect();
    return kEverywhere.contains(bounds) &&
           bounds.area() <= kMostCellsPerByte * static_cast<double>(engine.memoryUsed());
}

}  // namespace

Rect EngineSource::bounds() const {
    const Rect rect = engine_.statistics().rect();
    if (!kEverywhere.contains(rect))
        throw InputError(
            "the pattern has cells past the 64-bit range, which only a macrocell (.mc) file can hold");
    return rect;
}

Pattern EngineSource::read(const Rect& region) const {
    const Topology& topology = engine_.ruleAndGrid().topology;
    if (topology.isBounded()) {
        const Coord rowsAbove = std::max<Coord>(region.top - topology.extent().top, 0);
        progress_ = static_cast<double>(rowsAbove) / static_cast<double>(topology.y.size);
    }
    poll();
    return engine_.read(region & topology.extent());
}

std::optional<Cells> EngineSource::visitBandsOrSnapshot(const BandVisitor& visit) const {
    const bool isBounded = engine_.ruleAndGrid().topology.isBounded();
    if (!isBounded && forEachAlignedBand(engine_, visit)) return std::nullopt;
    if (!isBounded && !isLargeAndDense(engine_)) return engine_.snapshot();
    forEachAlignedBand(bounds(), visit);
    return std::nullopt;
}

void EngineSource::forEachPieceInOrder(const std::function<void(const Pattern&)>& visit) const {
    const BandVisitor visitBand = [&](Band band) {
        if (band.size() == 1) return visit(read(band[0]));
        const Rect rows = band[0] & engine_.ruleAndGrid().topology.extent();
        for (Coord y = rows.top; y < rows.bottom; ++y) {
            for (const Rect& piece : band) visit(read({piece.left, y, piece.right, y + 1}));
        }
    };
    const std::optional<Cells> snapshot = visitBandsOrSnapshot(visitBand);
    if (!snapshot) return;
    if (const auto* pattern = std::get_if<Pattern>(&*snapshot)) return visit(*pattern);
    const auto& tree = std::get<Quadtree>(*snapshot);
    static_cast<void>(bounds());  // refuses cells that read() cannot reach
    checkMaySpellOut(tree, limits_.memory);
    forEachAlignedBand(tree, visitBand);
}

void EngineSource::forEachRun(const std::function<void(const Run&)>& visit) const {
    RunJoiner runs(visit);  // a run may go on in the next piece
    const std::function<void(const Run&)> add = [&](const Run& run) { runs.add(run); };
    forEachPieceInOrder([&](const Pattern& piece) { piece.forEachRun(add); });
    runs.finish();
}

void EngineSource::forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const {
    QuadtreeBuilder builder(visit, nodesToRemember(engine_, limits_.memory), leafLevel);
    bool hasBegun = false;
    std::optional<Cells> snapshot = visitBandsOrSnapshot([&](Band band) {
        if (!hasBegun) begin(QuadtreeBuilder::rootLevelFor(bounds()));
        hasBegun = true;
        for (const Rect& piece : band) builder.add(read(piece));
    });
    if (snapshot) return forEachNodeOf(toQuadtree(std::move(*snapshot)), leafLevel, begin, visit);
    if (!hasBegun) begin(0);
    builder.finish();
}

void EngineSource::checkCanSpellOut() const {
    if (engine_.ruleAndGrid().topology.isBounded()) return;
    const std::optional<Cells> snapshot = visitBandsOrSnapshot([](Band /*band*/) {});
    const auto* tree = snapshot ? std::get_if<Quadtree>(&*snapshot) : nullptr;
    if (tree != nullptr) checkMaySpellOut(*tree, limits_.memory);
}

void EngineSource::checkFitsAsArray() const {
    vida::checkFitsAsArray(bounds(), limits_, "save a part with --region, or all as .rle or .mc");
}

bool EngineSource::suitsMacrocell() const {
    // The reader needs so much of the budget for a node. Random cells make one for every 48, or for every
    // 3 if they have states, and for every 4 bytes of an engine.
    constexpr double kBytesPerNode = 224;
    constexpr double kCellsPerNode = 48;
    constexpr double kCellsPerNodeOfStates = 3;
    constexpr double kEngineBytesPerNode = 4;
    const double mostNodes = static_cast<double>(limits_.memory) / kBytesPerNode;
    if (static_cast<double>(engine_.memoryUsed()) / kEngineBytesPerNode <= mostNodes) return true;

    double cells = 0;
    engine_.forEachTile([&](const Rect& tile) { cells += tile.area(); });
    if (cells == 0 && isLargeAndDense(engine_)) cells = bounds().area();
    const bool hasStates = engine_.ruleAndGrid().rule.states() > 2;
    if (cells > 0) return cells / (hasStates ? kCellsPerNodeOfStates : kCellsPerNode) <= mostNodes;

    const Cells snapshot = engine_.snapshot();
    const auto* tree = std::get_if<Quadtree>(&snapshot);
    if (tree == nullptr) return false;
    const bool isInRange = kEverywhere.contains(engine_.statistics().rect());
    return static_cast<double>(tree->nodes().size()) <= mostNodes || !isInRange ||
           !maySpellOut(*tree, limits_.memory);
}

std::uint64_t EngineSource::checksum() const {
    std::uint64_t sum = 0;
    const std::optional<Cells> snapshot = visitBandsOrSnapshot([&](Band band) {
        for (const Rect& piece : band) sum = addChecksums(sum, checksumOf(read(piece)));
    });
    return snapshot ? checksumOf(*snapshot) : sum;
}

std::uint64_t checksumInBands(const Rect& region, const std::function<Pattern(const Rect&)>& read) {
    std::uint64_t sum = 0;
    forEachBand(region, [&](const Rect& band) { sum = addChecksums(sum, checksumOf(read(band))); });
    return sum;
}

}  // namespace vida
