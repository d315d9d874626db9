// The plane, or a tube, on the GPU: a pool of tiles in a TileStore. The same tiles are stepped for a round
// of many generations, and only between rounds does the host hear which should wake or sleep.
#include <numeric>

#include "gpu/compute/compute_engine.h"
#include "gpu/compute/tile_store.h"

namespace vida {
namespace {

using Slot = TilePool::Slot;

constexpr int kGenerationsPerRound = 64;  // the depth of a zone in shaders/compute/plane_tile.glsl

/// As in shaders/compute/plane_tile.glsl.
struct AwakeTile {
    TilePool::Neighbours slots;
    int width, height, westWidth, northHeight;
};

class ComputePlane final : public ComputeEngine {
public:
    ComputePlane(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings)
        : ComputeEngine(ruleAndGrid, settings),
          store_(settings.limits.memory, mostTexels()),
          pool_(topology(), {kGpuTileSide, kGpuTileSide},
                [this](std::size_t slots) { store_.reserve(slots); }) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override {
        return pool_.size() * TileStore::kBytesPerSlot;
    }

    void setGeneration(const BigInt& generation) override {
        ComputeEngine::setGeneration(generation);
        pool_.wakeAll();
    }

private:
    /// Awake tiles of one bank, whose neighbours in other banks all fit among its ghosts.
    struct Batch {
        std::size_t bank = 0;
        std::size_t firstTile = 0;
        std::size_t tiles = 0;
        std::map<Slot, int> ghosts;  ///< where each is copied to; so those of one bank come together
        std::size_t firstCopy = 0;
    };

    [[nodiscard]] GpuRegion regionOf(Slot slot) const {
        constexpr std::int64_t kPitch = kGpuTileSide / PingPong::kCellsPerTexel;
        const TileStore::Place place = store_.placeOf(slot);
        return {&store_.banks()[place.bank].textures, place.slot * kTexelsPerTile, kPitch,
                pool_.cellsOf(slot)};
    }

    /// A bank at a time, so that each takes one dispatch.
    [[nodiscard]] std::vector<GpuRegion> regionsOf(std::vector<Slot> slots) const {
        if (store_.banks().size() > 1) std::ranges::sort(slots);
        std::vector<GpuRegion> tiles;
        tiles.reserve(slots.size());
        for (const Slot slot : slots) tiles.push_back(regionOf(slot));
        return tiles;
    }

    std::vector<GpuRegion> regions(const Rect& region, Access access) override {
        return regionsOf(pool_.tilesFor(region, access));
    }

    PartCount countTiles(const Rect& cells, const std::optional<BinGrid>& grid) override {
        std::vector<GpuRegion> tiles = regions(cells, Access::Read);
        const bool isWhole = tiles.size() == pool_.size();
        const auto count = std::make_shared<Count>(context(), std::move(tiles), grid, kGpuTileSide);
        count->finishFrom(0);
        return {count, isWhole};
    }

    void countSleepers(Count& count) override { count.finishFrom(awake_.size()); }

    Pass beginPass(std::uint64_t wanted) override {
        const double cells =
            static_cast<double>(std::max<std::size_t>(awake_.size(), 1)) * kGpuTileSide * kGpuTileSide;
        // A pass that counts must count every tile, and a picture needs only those in view.
        const bool countsForPicture = expectsPicture() && !isMostlyAsleep_;
        const int depth = pickKernel({.cells = cells,
                                      .wanted = wanted,
                                      .deepest = topology().isInfinitePlane() ? kDeepestGpuPass : 1,
                                      .counts = wanted == 1 && (countsForPicture || expectsStatistics())});
        if (depth != roundDepth_ || (passes_ + 1) * depth > kGenerationsPerRound) {
            endRound();
            beginRound(depth);
        }
        if (kernel().counts()) countOnTheWay(awakeThenAsleep(), kGpuTileSide);
        inPass_ = true;
        std::size_t parts = 0;
        for (const Batch& batch : batches_) parts += kernel().partsFor(batch.tiles);
        return {depth, isOdd(generation_), parts, kernel().cellsPerPart()};
    }

    [[nodiscard]] std::vector<GpuRegion> awakeThenAsleep() {
        std::vector<Slot> all = pool_.tilesFor(local(kEverywhere), Access::Read);
        std::ranges::sort(all);
        std::vector<Slot> asleep;
        std::ranges::set_difference(all, awake_, std::back_inserter(asleep));
        std::vector<GpuRegion> tiles = regionsOf(awake_);
        std::ranges::copy(regionsOf(asleep), std::back_inserter(tiles));
        return tiles;
    }

    void dispatchParts(const Pass& pass, PartRange parts) override {
        awakeTiles_.bind(0);
        reports_.bind(1);
        for (const Batch& batch : batches_) {
            const PartRange own = parts.take(kernel().partsFor(batch.tiles));
            if (own.count == 0) continue;
            if (own.first == 0) copyGhosts(batch);
            kernel().program().set("firstTile", static_cast<unsigned>(batch.firstTile));
            kernel().run(store_.banks()[batch.bank].textures, pass.depth, batch.tiles, own);
        }
    }

    void copyGhosts(const Batch& batch) {
        if (batch.ghosts.empty()) return;
        const PingPong& textures = store_.banks()[batch.bank].textures;
        const gl::Program& copy = context().programs().compute("copy_tiles");
        copy.set("foldShift", textures.foldShift());
        textures.current.bindImage(0, GL_WRITE_ONLY);
        copies_.bind(4);
        std::size_t first = batch.firstCopy;
        for (auto ghost = batch.ghosts.begin(); ghost != batch.ghosts.end();) {
            const std::size_t bank = store_.placeOf(ghost->first).bank;
            std::size_t count = 0;
            for (; ghost != batch.ghosts.end() && store_.placeOf(ghost->first).bank == bank; ++ghost) ++count;
            store_.banks()[bank].textures.current.bindImage(1, GL_READ_ONLY);
            copy.set("firstCopy", static_cast<unsigned>(first));
            copy.dispatch(0, count * kTexelsPerTile);
            first += count;
        }
    }

    void swapTextures() override {
        store_.swap();
        ++passes_;
        inPass_ = false;
    }

    void abandonPass() override {
        ComputeEngine::abandonPass();
        endRound();
        if (std::exchange(inPass_, false)) pool_.abandonRound();
    }

    void beginRound(int depth) {
        const std::span<const Slot> awake = pool_.beginRound(depth);
        isMostlyAsleep_ = 2 * awake.size() < pool_.size();
        poolOrder_.resize(awake.size());
        std::iota(poolOrder_.begin(), poolOrder_.end(), 0);
        std::ranges::sort(poolOrder_, {}, [&](std::size_t index) { return awake[index]; });
        awake_.clear();
        batches_.clear();
        std::vector<AwakeTile> tiles;
        tiles.reserve(awake.size());
        for (const std::size_t index : poolOrder_) {
            tiles.push_back(describe(awake[index], addToBatch(awake[index])));
            awake_.push_back(awake[index]);
        }
        std::vector<glm::ivec2> copies;
        for (Batch& batch : batches_) {
            batch.firstCopy = copies.size();
            for (const auto& [slot, ghost] : batch.ghosts)
                copies.emplace_back(store_.placeOf(slot).slot, ghost);
        }
        roundDepth_ = depth;
        const std::vector<std::uint32_t> blank(awake_.size());
        awakeTiles_.assign(std::span(tiles));
        reports_.assign(std::span(blank));
        if (!copies.empty()) copies_.assign(std::span(copies));
    }

    /// Returns the slots in the tile's own bank where it will find its neighbours.
    TilePool::Neighbours addToBatch(Slot slot) {
        const std::size_t bankNumber = store_.placeOf(slot).bank;
        const TileStore::Bank& bank = store_.banks()[bankNumber];
        const auto isForeign = [&](Slot other) {
            return other != TilePool::kNoTile && store_.placeOf(other).bank != bankNumber;
        };
        TilePool::Neighbours around = pool_.neighbours(slot);
        const auto foreign = static_cast<std::size_t>(std::ranges::count_if(around, isForeign));
        const bool fits = !batches_.empty() && batches_.back().bank == bankNumber &&
                          batches_.back().ghosts.size() + foreign <= bank.ghosts();
        if (!fits) batches_.push_back({.bank = bankNumber, .firstTile = awake_.size()});

        Batch& batch = batches_.back();
        ++batch.tiles;
        for (Slot& other : around) {
            const auto nextGhost = static_cast<int>(bank.firstGhost() + batch.ghosts.size());
            if (isForeign(other)) {
                other = batch.ghosts.try_emplace(other, nextGhost).first->second;
            } else if (other != TilePool::kNoTile) {
                other = store_.placeOf(other).slot;
            }
        }
        return around;
    }

    [[nodiscard]] AwakeTile describe(Slot slot, const TilePool::Neighbours& inBank) const {
        if (topology().isInfinitePlane()) return {inBank};
        const auto sizeOf = [&](Slot tile) {
            const Rect cells = pool_.cellsOf(tile);
            return tile == TilePool::kNoTile ? glm::ivec2(kGpuTileSide)
                                             : glm::ivec2(cells.width(), cells.height());
        };
        const TilePool::Neighbours& around = pool_.neighbours(slot);
        // Any of three neighbours tells the size of their column or row, if it exists.
        const auto least = [&](int first, int stride, int axis) {
            return std::min({sizeOf(around[first])[axis], sizeOf(around[first + stride])[axis],
                             sizeOf(around[first + 2 * stride])[axis]});
        };
        return {inBank, sizeOf(slot).x, sizeOf(slot).y, least(0, 3, 0), least(0, 1, 1)};
    }

    void endRound() {
        constexpr int kLiveZonesShift = 8;
        roundDepth_ = 0;
        if (passes_ == 0) return;
        const gl::Readback copy(reports_, awake_.size() * sizeof(std::uint32_t));
        const std::vector<std::uint32_t> words = context().await<std::uint32_t>(copy);
        std::vector<TilePool::Report> reports(words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            reports[poolOrder_[i]] = {static_cast<TilePool::Zones>(words[i]),
                                      static_cast<TilePool::Zones>(words[i] >> kLiveZonesShift)};
        }
        pool_.endRound(reports, std::exchange(passes_, 0));
    }

    TileStore store_;
    TilePool pool_;
    std::vector<Slot> awake_;             ///< sorted, and so a bank at a time
    std::vector<std::size_t> poolOrder_;  ///< where each of those is in the pool's list
    std::vector<Batch> batches_;
    gl::Buffer awakeTiles_;
    gl::Buffer reports_;
    gl::Buffer copies_;
    int roundDepth_ = 0;  ///< 0 between rounds
    int passes_ = 0;      ///< done in this round
    bool inPass_ = false;
    bool isMostlyAsleep_ = false;  ///< the round steps less than half of the tiles
};

}  // namespace

std::unique_ptr<Engine> makeComputePlane(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    return std::make_unique<ComputePlane>(ruleAndGrid, settings);
}

}  // namespace vida
