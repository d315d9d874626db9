// A bounded board on the CPU. A pass packs the tiles that are awake into swaths, steps each, and writes the
// results to the other copy of the board. A pass of one generation needs swaths only along the edges.
#include <atomic>
#include <cmath>
#include <utility>

#include "engine/cpu/bin_cache.h"
#include "engine/cpu/cpu_engine.h"
#include "engine/cpu/single_step.h"
#include "engine/cpu/swath_layout.h"
#include "engine/cpu/swath_plan.h"
#include "engine/cpu/write_back.h"
#include "engine/depth_planner.h"
#include "engine/sleep_map.h"
#include "platform/parallel.h"

namespace vida {
namespace {

constexpr Extent kTileSize = Panels::kTileSize;
constexpr std::size_t kBytesPerTileCopy = kTileSize.area() / 8;

/// A tile sleeps if it repeats after two passes, and the periods of nearly all ash divide 60.
constexpr int kDeepestBoardPass = 30;
static_assert(kDeepestBoardPass <= std::min({kTileSize.height, kSideMargin, Swath::kDeepestPass}));
static_assert(kTileSize.height == Swath::kBandRows);

class CpuBoard final : public CpuEngine {
public:
    CpuBoard(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : CpuEngine(ruleAndGrid, settings, Swath::columnLayout()),
          map_(topology(), kTileSize),
          front_{{topology().x.size, topology().y.size}, BinCache(map_)},
          back_{{topology().x.size, topology().y.size}, BinCache(map_)} {}

    [[nodiscard]] std::uint64_t memoryUsed() const override {
        return 2 * kBytesPerTileCopy * map_.live().count();
    }

    void setGeneration(const BigInt& generation) override {
        CpuEngine::setGeneration(generation);
        map_.wakeAll();
    }

    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        front_.bins.count(grid, front_.cells, map_, settings_.threads, counts);
    }

    void countAside(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        CpuEngine::countInBins(grid, counts);
    }

    void expectPicture(const BinGrid& grid) override { expected_ = grid; }

private:
    struct Copy {
        Panels cells;
        BinCache bins;
    };

    /// The tiles from (first, y) up to (end, y).
    struct TileRun {
        std::int32_t y;
        std::int32_t first;
        std::int32_t end;
    };

    void forEachRegion(const Rect& area, Access access, const RegionVisitor& visit) override {
        if (access == Access::Write && 2 * area.area() > topology().extent().area()) {
            front_.cells.expectToFill();
            back_.cells.expectToFill();
        }
        map_.noteEdit(area, access);
        map_.live().forEachRun(map_.tilesOver(area),
                               [&](std::int64_t y, std::int64_t first, std::int64_t end) {
                                   if (access != Access::Read) front_.bins.forget({first, y, end, y + 1});
                                   front_.cells.forEachRegion(y, first, end, std::cref(visit));
                               });
    }

    /// On a thin board, deep margins would be many copies of the board.
    [[nodiscard]] int deepestPass() const {
        if (topology().hasMirroredEdges()) return 1;
        const std::int64_t side = std::min(topology().x.size, topology().y.size);
        return static_cast<int>(std::min<std::int64_t>(kDeepestBoardPass, 2 * side));
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = depths_.next(wanted, deepestPass());
        const TileSet& awake = map_.beginRound(depth);
        innerRuns_.clear();
        plan_.cover(depth == 1 ? splitOffInnerRuns(awake) : awake, depth, settings_.threads);
        inPass_ = true;
        countsOnTheWay_ = expected_ && wanted == static_cast<std::uint64_t>(depth);
        if (countsOnTheWay_) {
            back_.bins.prepareFor(*std::exchange(expected_, std::nullopt), map_);
            back_.bins.promise(awake);
        }
        double cells = plan_.tileRows() * kTileSize.height * swathWidth_;
        for (const TileRun& run : innerRuns_)
            cells += static_cast<double>(kTileSize.area()) * (run.end - run.first);
        const std::size_t parts = plan_.size() + innerRuns_.size();
        return {depth, isOdd(generation_), parts, cells / std::max<double>(parts, 1)};
    }

    /// Returns the rest, which are at the board's edges.
    const TileSet& splitOffInnerRuns(const TileSet& tiles) {
        const Rect inner = map_.allTiles().grown(-1);
        rim_.clear();
        tiles.forEachRun(map_.allTiles(), [&](std::int64_t y, std::int64_t first, std::int64_t end) {
            const Rect run{first, y, end, y + 1};
            const Rect part = run & inner;
            if (inner.empty() || part.empty()) return rim_.add(run);
            rim_.add({first, y, part.left, y + 1});
            rim_.add({part.right, y, end, y + 1});
            innerRuns_.push_back({static_cast<std::int32_t>(y), static_cast<std::int32_t>(part.left),
                                  static_cast<std::int32_t>(part.right)});
        });
        return rim_;
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        constexpr double kCellsWorthSharing = 1 << 18;
        const bool isLarge = static_cast<double>(count) * pass.cellsPerPart >= kCellsWorthSharing;
        // `parallelFor` gives each thread a range. That suits inner runs, but swaths go in the plan's order.
        const bool inOrder = innerRuns_.empty();
        std::atomic<std::size_t> taken = 0;
        parallelFor(count, isLarge ? settings_.threads : 1, [&](std::size_t i) {
            const std::size_t part = first + (inOrder ? taken.fetch_add(1) : i);
            if (part < plan_.size()) return runSwath(pass, part);
            runInner(pass, innerRuns_[part - plan_.size()]);
        });
    }

    void endPass(const Pass& /*pass*/) override {
        map_.endRound(1);
        std::swap(front_, back_);
        inPass_ = false;
    }

    void abandonPass() override {
        CpuEngine::abandonPass();
        if (!std::exchange(inPass_, false)) return;
        map_.abandonRound();
        back_.bins.forget(map_.awake());
    }

    void runInner(const Pass& pass, const TileRun& run) {
        const Panels& cells = front_.cells;
        const std::int64_t top = std::int64_t{run.y} * kTileSize.height;
        for (std::int64_t x = run.first; x < run.end;) {
            const std::int64_t end =
                std::min({std::int64_t{run.end}, cells.endOfPanel(x), x + swathWidth_ / kTileSize.width});
            const std::int64_t nextX = end < run.end ? end : run.first;
            const std::int64_t nextY = end < run.end ? top : top + kTileSize.height;
            const InnerTiles tiles{.first = cells.word(x, top),
                                   .west = cells.word(x - 1, top),
                                   .east = cells.word(end, top),
                                   .stride = cells.stride(),
                                   .columns = static_cast<int>(end - x),
                                   .next = cells.word(nextX, nextY)};
            keep(stepOnce(tiles, rule_.kernel(pass.oddGeneration)), run.y, x, end,
                 back_.cells.word(nextX, nextY));
            x = end;
        }
    }

    void runSwath(const Pass& pass, std::size_t part) {
        const std::span<const SwathPlan::Piece> pieces = plan_.piecesOf(part);
        const std::int64_t evenHeight = topology().y.size + topology().y.size % 2;
        thread_local Swath swath;
        swath.rows =
            static_cast<int>(std::min<std::int64_t>(plan_.rowsOf(part) * kTileSize.height, evenHeight));
        swath.depth = pass.depth;
        swath.oddGeneration = pass.oddGeneration;
        swath.sourceStride = front_.cells.stride() * sizeof(std::uint64_t);
        swath.sources.clear();
        swath.walls.clear();
        swath.targets.clear();
        int x = 0;
        for (const SwathPlan::Piece& piece : pieces) {
            const Rect tiles = Rect::at({piece.x, piece.y}, piece.columns, plan_.rowsOf(part));
            layPiece(topology(), front_.cells, map_.cellsOf(tiles), x, swath);
            addTargets(back_.cells, map_.cellsOf(tiles), x, swath);
            x += widthOf(piece);
        }
        stepSwath(swath, rule_, [&](int top, int /*rows*/, const std::uint8_t* cells) {
            for (const SwathPlan::Piece& piece : pieces) {
                keep(cells + kSideMargin / 8, piece.y + top / kTileSize.height, piece.x,
                     piece.x + piece.columns);
                cells += widthOf(piece) / 8;
            }
        });
    }

    /// With its margins.
    static int widthOf(const SwathPlan::Piece& piece) {
        return piece.columns * kTileSize.width + 2 * kSideMargin;
    }

    /// Writes the stepped tiles from (first, y) up to (end, y).
    void keep(const std::uint8_t* cells, std::int64_t y, std::int64_t first, std::int64_t end,
              const std::uint64_t* next = nullptr) {
        if (y >= map_.live().rows()) return;
        std::int64_t x = first;
        back_.cells.forEachRegion(y, first, end, [&](const CpuRegion& region) {
            std::uint32_t* halves = countsOnTheWay_ ? back_.bins.halvesOf(region) : nullptr;
            const TileReports tiles =
                writeBack(region, {cells, swathStride_, next != nullptr ? next : region.words, halves});
            map_.report(x, y, tiles.changed, tiles.live);
            if (!countsOnTheWay_) {
                back_.bins.forget(x, y, tiles.changed);
            } else if (halves == nullptr) {
                back_.bins.recount(region);
            }
            x += static_cast<std::int64_t>(region.wordsPerRow);
            cells += region.wordsPerRow * sizeof(std::uint64_t);
        });
    }

    int swathWidth_ = Swath::width();
    std::ptrdiff_t swathStride_ = Swath::columnLayout().stride;
    SleepMap map_;
    Copy front_;  ///< the current generation
    Copy back_;
    DepthPlanner depths_;
    SwathPlan plan_{map_.awake(), swathWidth_ / kTileSize.width, kTileSize.height};
    TileSet rim_{map_.awake().columns(), map_.awake().rows()};
    std::vector<TileRun> innerRuns_;
    bool inPass_ = false;
    std::optional<BinGrid> expected_;
    bool countsOnTheWay_ = false;
};

}  // namespace

double bytesOfCpuBoard(const Topology& board) {
    const double tiles = std::ceil(static_cast<double>(board.x.size) / kTileSize.width) *
                         std::ceil(static_cast<double>(board.y.size) / kTileSize.height);
    return 2 * Panels::bytesFor(board.x.size, board.y.size) +
           tiles * (SleepMap::kBytesPerTile + 2 * BinCache::kBytesPerTile);
}

std::unique_ptr<Engine> makeCpuBoard(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return std::make_unique<CpuBoard>(ruleAndGrid, settings);
}

}  // namespace vida
