// A bounded board with a byte a cell: two plain arrays, and a map of the tiles that are awake.
#include "engine/bytes/byte_engine.h"
#include "engine/sleep_map.h"
#include "platform/memory.h"
#include "platform/parallel.h"

namespace vida {
namespace {

class ByteBoard final : public ByteEngine {
public:
    ByteBoard(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : ByteEngine(ruleAndGrid, settings),
          front_(static_cast<std::size_t>(topology().extent().area())),
          back_(front_.size()),
          sleep_(topology(), {stepper_.tileSide(), stepper_.tileSide()}) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override { return front_.size() + back_.size(); }

    void setGeneration(const BigInt& generation) override {
        ByteEngine::setGeneration(generation);
        sleep_.wakeAll();
    }

private:
    /// A part is some tiles side by side.
    [[nodiscard]] int tilesInPart() const {
        constexpr int kMostTiles = 32;
        constexpr int kMostColumns = 4096;
        return std::min(kMostTiles, stepper_.tilesAtOnce(kMostColumns));
    }
    [[nodiscard]] Extent partSize() const {
        const Coord width = std::min<Coord>(tilesInPart() * stepper_.tileSide(), topology().x.size);
        const Coord height = std::min<Coord>(stepper_.tileSide(), topology().y.size);
        return Rect{0, 0, width, height}.size();
    }

    [[nodiscard]] ByteRows rowsOf(const PagedArray<State>& cells, const Rect& area) const {
        return ByteRows{cells.data(), topology().x.size}.from(area.corner());
    }

    void forEachRegion(const Rect& area, Access access, const RegionVisitor& visit) override {
        sleep_.noteEdit(area, access);
        sleep_.live().forEachRun(sleep_.tilesOver(area),
                                 [&](std::int64_t y, std::int64_t first, std::int64_t end) {
                                     const Rect cells = sleep_.cellsOf({first, y, end, y + 1});
                                     visit({cells, rowsOf(front_, cells)});
                                 });
    }

    void copyOut(const Rect& area, ByteRows to) const override {
        copyCells(rowsOf(front_, area), to, area.size());
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = stepper_.nextDepth(wanted);
        parts_.clear();
        sleep_.beginRound(depth).forEachRun(
            sleep_.allTiles(), [&](std::int64_t y, std::int64_t first, std::int64_t end) {
                for (std::int64_t x = first; x < end; x += tilesInPart())
                    parts_.push_back({x, y, std::min(x + tilesInPart(), end), y + 1});
            });
        inPass_ = true;
        return {depth, isOdd(generation_), parts_.size(),
                stepper_.costOfCell() * static_cast<double>(partSize().area()), threadsFor(partSize())};
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        parallelFor(count, pass.threads, [&](std::size_t i) { stepTiles(parts_[first + i], pass); });
    }

    void stepTiles(const Rect& tiles, const Pass& pass) {
        const Rect area = sleep_.cellsOf(tiles);
        stepper_.step(area, pass.depth, pass.oddGeneration, [&](ByteRows next, const ColumnFlags& flags) {
            copyAndCompare(next, rowsOf(back_, area), area.size(), flags);
            sleep_.report(static_cast<std::int64_t>(tiles.left), static_cast<std::int64_t>(tiles.top),
                          tilesWith(flags.changed), tilesWith(flags.occupied));
        });
    }

    /// A bit for each tile in whose columns a flag is set.
    [[nodiscard]] std::uint64_t tilesWith(std::span<const State> flags) const {
        const std::size_t side = stepper_.tileSide();
        std::uint64_t tiles = 0;
        for (std::size_t x = 0; x < flags.size(); x += side) {
            if (anyOf(flags.subspan(x, std::min(side, flags.size() - x)))) tiles |= 1ULL << x / side;
        }
        return tiles;
    }

    void endPass(const Pass& /*pass*/) override {
        sleep_.endRound(1);
        std::swap(front_, back_);
        inPass_ = false;
    }

    void abandonPass() override {
        ByteEngine::abandonPass();
        if (std::exchange(inPass_, false)) sleep_.abandonRound();
    }

    PagedArray<State> front_;
    PagedArray<State> back_;
    SleepMap sleep_;
    std::vector<Rect> parts_;  ///< in tiles
    bool inPass_ = false;
};

}  // namespace

std::unique_ptr<Engine> makeByteBoard(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings) {
    return std::make_unique<ByteBoard>(ruleAndGrid, settings);
}

}  // namespace vida
