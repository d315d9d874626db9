// The plane, or a tube, on the CPU: a pool of tiles, each a column of words.
#include <forward_list>

#include "engine/cpu/cpu_engine.h"
#include "engine/cpu/strips.h"
#include "engine/tile_pool.h"
#include "platform/memory.h"
#include "platform/parallel.h"

namespace vida {
namespace {

constexpr int kRows = CpuRegion::kRows;
constexpr int kDeepestTilePass = TileJob::kDeepestPass;
constexpr Extent kPlaneTileSize{64, kRows};

using Slot = TilePool::Slot;
using Tile = PlaneTile;
using Surroundings = std::array<Tile, 9>;

class CpuPlane final : public CpuEngine {
public:
    CpuPlane(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : CpuEngine(ruleAndGrid, settings, stripColumnLayout()),
          pool_(topology(), kPlaneTileSize, [this](std::size_t slots) { reserve(slots); }) {
        reserve(1);
    }

    [[nodiscard]] std::uint64_t memoryUsed() const override { return pool_.size() * kBytesPerTile; }
    void setMemory(std::uint64_t bytes) override { settings_.memory = bytes; }

    void setGeneration(const BigInt& generation) override {
        CpuEngine::setGeneration(generation);
        pool_.wakeAll();
    }

    /// An analysis asks at every generation. Few tiles reach beyond the others, and the rest are only
    /// counted.
    [[nodiscard]] Statistics statistics() override {
        constexpr std::size_t kTilesWorthSharing = 1 << 14;
        if (settings_.threads > 1 && pool_.size() >= kTilesWorthSharing) return CpuEngine::statistics();
        std::uint64_t population = 0;
        Rect bounds;
        pool_.forEachLiveTile([&](Slot slot) {
            population += countBits(front_[slot]);
            const Rect cells = pool_.cellsOf(slot);
            if (!bounds.contains(cells))
                bounds = bounds | statisticsOf({cells, front_[slot].data(), 1, 1}).bounds;
        });
        return Statistics::of(population, bounds.moved(topology().anchor()));
    }

private:
    static constexpr std::size_t kBytesPerTile = 2 * sizeof(Tile) + TilePool::kBytesPerTile;

    void reserve(std::size_t slots) {
        const std::size_t most = std::min<std::size_t>(settings_.memory / kBytesPerTile, UINT32_MAX);
        if (slots > most) failOutOfMemory(settings_.memory);
        if (slots <= std::min(front_.size(), back_.size())) return;
        try {
            front_.grow(std::min(most, std::max<std::size_t>(2 * slots, 256)));
            back_.grow(front_.size());
        } catch (const std::bad_alloc&) {
            failOutOfMemory(memoryUsed());
        }
    }

    void forEachRegion(const Rect& area, Access access, const RegionVisitor& visit) override {
        for (const Slot slot : pool_.tilesFor(area, access))
            visit({pool_.cellsOf(slot), front_[slot].data(), 1, 1});
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = topology().hasDeadEdges()
                              ? 1
                              : static_cast<int>(std::min<std::uint64_t>(wanted, kDeepestTilePass));
        awake_ = pool_.beginRound(depth);
        reports_.resize(awake_.size());
        inPass_ = true;
        tilesInPart_ = evenShareOf(awake_.size());
        return {depth, isOdd(generation_), ceilDiv(awake_.size(), tilesInPart_),
                static_cast<double>(kPlaneTileSize.area() * tilesInPart_)};
    }

    /// A small pass is cut into parts of one size, so that threads finish together.
    [[nodiscard]] std::size_t evenShareOf(std::size_t tiles) const {
        const std::size_t parts = ceilDiv(tiles, TileJob::kMostAtOnce);
        if (parts <= 1) return TileJob::kMostAtOnce;
        const std::size_t threads = std::min<std::size_t>(settings_.threads, parts);
        return ceilDiv(tiles, threads * ceilDiv(parts, threads));
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        parallelFor(count, settings_.threads, [&](std::size_t i) { runPart(pass, first + i); });
    }

    void endPass(const Pass& /*pass*/) override {
        pool_.endRound(reports_, 1);
        std::swap(front_, back_);
        inPass_ = false;
    }

    void abandonPass() override {
        CpuEngine::abandonPass();
        if (std::exchange(inPass_, false)) pool_.abandonRound();
    }

    void runPart(const Pass& pass, std::size_t part) {
        const std::size_t first = part * tilesInPart_;
        const std::size_t count = std::min(tilesInPart_, awake_.size() - first);
        std::array<TileJob, TileJob::kMostAtOnce> jobs;
        std::forward_list<Surroundings> seenAcrossEdges;
        for (std::size_t i = 0; i < count; ++i) {
            const Slot slot = awake_[first + i];
            TileJob& job = jobs[i];
            job.next = &back_[slot];
            job.size = kPlaneTileSize;
            std::ranges::transform(pool_.neighbours(slot), job.around.begin(),
                                   [&](Slot near) { return &front_[near]; });
            if (!topology().isInfinitePlane()) lookAcrossEdges(slot, pass.depth, job, seenAcrossEdges);
        }
        stepTiles(std::span(jobs).first(count), rule_, pass.depth, pass.oddGeneration,
                  std::span(reports_).subspan(first, count));
    }

    /// Near the edge of a tube, a job is given tiles that are made up for it, in `storage`.
    void lookAcrossEdges(Slot slot, int depth, TileJob& job, std::forward_list<Surroundings>& storage) const {
        const Rect cells = pool_.cellsOf(slot);
        const Rect window = Rect::at(cells.corner(), kPlaneTileSize.width, kRows).grown(kDeepestTilePass);
        if (topology().extent().contains(window.moved(topology().anchor()))) return;
        Surroundings& seen = storage.emplace_front();
        for (int y = -depth; y < kRows + depth; ++y) {
            const int row = (y + kRows) % kRows;
            Tile* beside = &seen[(y + kRows) / kRows * 3];
            beside[0][row] = cellsSeenFrom({window.left, cells.top + y}, kDeepestTilePass)
                             << (64 - kDeepestTilePass);
            beside[1][row] = cellsSeenFrom({cells.left, cells.top + y}, 64);
            beside[2][row] = cellsSeenFrom({cells.left + 64, cells.top + y}, kDeepestTilePass);
        }
        std::ranges::transform(seen, job.around.begin(), [](const Tile& tile) { return &tile; });
        job.size = cells.size();
    }

    /// Up to 64 cells to the right of `start`, as seen across any edges.
    [[nodiscard]] std::uint64_t cellsSeenFrom(Point start, int count) const {
        const std::int64_t width = topology().x.size;
        std::uint64_t cells = 0;
        for (int done = 0; done < count;) {
            const Point at{start.x + done, start.y};
            // A run goes on to the next edge or the end of a word.
            Coord run = count - done;
            if (width != 0) run = std::min(run, width - floorMod(at.x, width));
            if (const auto source = topology().cellSeenAt(at)) {
                const auto bit = static_cast<int>(source->x & 63);
                const std::uint64_t word = front_[pool_.find(*source)][source->y & (kRows - 1)];
                run = std::min<Coord>(run, 64 - bit);
                cells |= (word >> bit & bitRange(0, run)) << done;
            }
            done += static_cast<int>(run);
        }
        return cells;
    }

    PagedArray<Tile> front_;
    PagedArray<Tile> back_;
    TilePool pool_;
    std::span<const Slot> awake_;
    std::vector<TilePool::Report> reports_;
    std::size_t tilesInPart_ = 0;
    bool inPass_ = false;
};

}  // namespace

std::unique_ptr<Engine> makeCpuPlane(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return std::make_unique<CpuPlane>(ruleAndGrid, settings);
}

}  // namespace vida
