// The plane, or a tube, with a byte a cell: a pool of square tiles.
#include "engine/bytes/byte_engine.h"
#include "engine/tile_pool.h"
#include "platform/memory.h"
#include "platform/parallel.h"

namespace vida {
namespace {

class BytePlane final : public ByteEngine {
public:
    BytePlane(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : ByteEngine(ruleAndGrid, settings),
          tileSize_{stepper_.tileSide(), stepper_.tileSide()},
          pool_(topology(), tileSize_, [this](std::size_t slots) { reserve(slots); }) {
        front_.grow(tileSize_.area());  // for TilePool::kNoTile
        back_.grow(tileSize_.area());
    }

    [[nodiscard]] std::uint64_t memoryUsed() const override { return pool_.size() * bytesPerTile(); }
    void setMemory(std::uint64_t bytes) override { settings_.memory = bytes; }

    void setGeneration(const BigInt& generation) override {
        ByteEngine::setGeneration(generation);
        pool_.wakeAll();
    }

private:
    // In TilePool::Neighbours.
    static constexpr std::size_t kToWest = 3;
    static constexpr std::size_t kToEast = 5;
    static constexpr std::size_t kAsleep = SIZE_MAX;

    struct Listed {
        std::size_t place;  ///< among the awake tiles
        bool startsRun;
    };

    [[nodiscard]] std::size_t bytesPerTile() const { return 2 * tileSize_.area() + TilePool::kBytesPerTile; }

    void reserve(std::size_t slots) {
        const std::size_t most = std::min<std::size_t>(settings_.memory / bytesPerTile(), UINT32_MAX);
        if (slots > most) failOutOfMemory(settings_.memory);
        if (slots * tileSize_.area() <= std::min(front_.size(), back_.size())) return;
        try {
            for (PagedArray<State>* copy : {&front_, &back_})
                copy->grow(std::min(most, 2 * slots) * tileSize_.area());
        } catch (const std::bad_alloc&) {
            failOutOfMemory(memoryUsed());
        }
    }

    [[nodiscard]] ByteRows rowsOf(const PagedArray<State>& copy, TilePool::Slot slot) const {
        return {&copy[slot * tileSize_.area()], tileSize_.width};
    }

    void forEachRegion(const Rect& area, Access access, const RegionVisitor& visit) override {
        for (const TilePool::Slot slot : pool_.tilesFor(area, access))
            visit({pool_.cellsOf(slot), rowsOf(front_, slot)});
    }

    void copyOut(const Rect& area, ByteRows to) const override {
        const Coord side = tileSize_.width;
        for (Coord y = area.top & -side; y < area.bottom; y += side) {
            for (Coord x = area.left & -side; x < area.right; x += side) {
                const ByteRegion tile{Rect::at({x, y}, side, side), rowsOf(front_, pool_.find({x, y}))};
                const ByteRegion part = tile.clipped(area);
                copyCells(part.rows, to.from(part.cells.corner() - area.corner()), part.cells.size());
            }
        }
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = stepper_.nextDepth(wanted);
        const Extent reach = ruleAndGrid().rule.reach();
        reachInPass_ = {depth * reach.width, depth * reach.height};
        awake_ = pool_.beginRound(depth);
        reports_.resize(awake_.size());
        findRuns();
        inPass_ = true;
        return {depth, isOdd(generation_), partEnds_.size(),
                stepper_.costOfCell() * static_cast<double>(tilesInRun() * tileSize_.area()),
                threadsFor({tilesInRun() * tileSize_.width, tileSize_.height})};
    }

    /// Tiles side by side are stepped together, and share their margins. Runs are cut at multiples of this.
    [[nodiscard]] int tilesInRun() const {
        constexpr int kColumnsInCache = 1024;
        return stepper_.tilesAtOnce(std::max(kColumnsInCache, 2 * tileSize_.width));
    }

    /// Lists the awake tiles run by run, and cuts the list into parts of at least a whole run's worth.
    void findRuns() {
        placeOf_.resize(front_.size() / tileSize_.area(), kAsleep);
        for (std::size_t place = 0; place < awake_.size(); ++place) placeOf_[awake_[place]] = place;
        const Coord columnsInRun = Coord{tilesInRun()} * tileSize_.width;
        const auto goesOnFromWest = [&](TilePool::Slot slot) {
            const bool areAwake =
                placeOf_[slot] != kAsleep && placeOf_[pool_.neighbours(slot)[kToWest]] != kAsleep;
            return areAwake && (pool_.cellsOf(slot).left & (columnsInRun - 1)) != 0;
        };
        listed_.clear();
        partEnds_.clear();
        for (const TilePool::Slot first : awake_) {
            if (goesOnFromWest(first)) continue;
            TilePool::Slot slot = first;
            do {
                listed_.push_back({placeOf_[slot], slot == first});
                slot = pool_.neighbours(slot)[kToEast];
            } while (goesOnFromWest(slot));
            const std::size_t inPart = listed_.size() - (partEnds_.empty() ? 0 : partEnds_.back());
            if (std::cmp_greater_equal(inPart, tilesInRun()) || listed_.size() == awake_.size())
                partEnds_.push_back(listed_.size());
        }
        for (const TilePool::Slot slot : awake_) placeOf_[slot] = kAsleep;
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        parallelFor(count, pass.threads, [&](std::size_t i) {
            const std::size_t part = first + i;
            const auto end = listed_.begin() + static_cast<std::ptrdiff_t>(partEnds_[part]);
            for (auto run =
                     listed_.begin() + static_cast<std::ptrdiff_t>(part == 0 ? 0 : partEnds_[part - 1]);
                 run != end;) {
                const auto nextRun =
                    std::find_if(run + 1, end, [](const Listed& tile) { return tile.startsRun; });
                stepRun({run, nextRun}, pass);
                run = nextRun;
            }
        });
    }

    void stepRun(std::span<const Listed> run, const Pass& pass) {
        const Rect area = pool_.cellsOf(awake_[run.front().place]) | pool_.cellsOf(awake_[run.back().place]);
        stepper_.step(area, pass.depth, pass.oddGeneration, [&](ByteRows next, const ColumnFlags& flags) {
            for (const Listed& tile : run) {
                reports_[tile.place] = keep(awake_[tile.place], next, flags);
                next = next.from({tileSize_.width, 0});
            }
        });
    }

    /// Copies the rows within reach of the top, those between, and those within reach of the bottom.
    [[nodiscard]] TilePool::Report keep(TilePool::Slot slot, ByteRows next, const ColumnFlags& flags) const {
        const auto [width, height] = pool_.cellsOf(slot).size();
        const int reach = reachInPass_.height;
        TilePool::Report report;
        const auto keepRows = [&, columns = width, rows = height](int top, int bottom, TilePool::Zones side) {
            const int count = std::min(bottom, rows) - top;
            if (count <= 0) return;
            copyAndCompare(next.from({0, top}), rowsOf(back_, slot).from({0, top}), {columns, count}, flags);
            report.changed |= zonesOf(flags.changed.first(columns), side);
            report.live |= zonesOf(flags.occupied.first(columns), side);
        };
        keepRows(0, reach, TilePool::kNorth);
        keepRows(reach, tileSize_.height - reach, 0);
        keepRows(tileSize_.height - reach, tileSize_.height, TilePool::kSouth);
        return report;
    }

    [[nodiscard]] TilePool::Zones zonesOf(std::span<const State> flags, TilePool::Zones side) const {
        if (!anyOf(flags)) return 0;
        const std::size_t reach = std::min<std::size_t>(reachInPass_.width, flags.size());
        TilePool::Zones zones = TilePool::kAnywhere | side;
        if (anyOf(flags.first(reach))) zones |= TilePool::kWest;
        if (anyOf(flags.last(reach))) zones |= TilePool::kEast;
        return zones;
    }

    void endPass(const Pass& /*pass*/) override {
        pool_.endRound(reports_, 1);
        std::swap(front_, back_);
        inPass_ = false;
    }

    void abandonPass() override {
        ByteEngine::abandonPass();
        if (std::exchange(inPass_, false)) pool_.abandonRound();
    }

    Extent tileSize_;
    Extent reachInPass_;
    PagedArray<State> front_;
    PagedArray<State> back_;
    TilePool pool_;
    std::span<const TilePool::Slot> awake_;
    std::vector<TilePool::Report> reports_;
    std::vector<std::size_t> placeOf_;  ///< for each slot
    std::vector<Listed> listed_;
    std::vector<std::size_t> partEnds_;
    bool inPass_ = false;
};

}  // namespace

std::unique_ptr<Engine> makeBytePlane(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return std::make_unique<BytePlane>(ruleAndGrid, settings);
}

}  // namespace vida
