// The plane, or a tube, on the GPU: a pool of tiles in one pair of textures. The same tiles are stepped
// for a round of many generations, and only between rounds does the host hear which should wake or sleep.
#include "core/errors.h"
#include "engine/tile_pool.h"
#include "gpu/compute/compute_engine.h"

namespace vida {
namespace {

using Slot = TilePool::Slot;

constexpr std::uint64_t kBytesPerTile = 2 * kTexelsPerTile * PingPong::kBytesPerTexel;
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
          pool_(topology(), {kGpuTileSide, kGpuTileSide}, [this](std::size_t slots) { reserve(slots); }) {
        reserve(1);
    }

    [[nodiscard]] std::uint64_t memoryUsed() const override { return pool_.size() * kBytesPerTile; }

    void setGeneration(const BigInt& generation) override {
        ComputeEngine::setGeneration(generation);
        pool_.wakeAll();
    }

private:
    void reserve(std::size_t slots) {
        const std::size_t held = textures_.bytes() / kBytesPerTile;
        if (slots <= held) return;
        // While they grow, the old textures and the new exist together.
        const std::size_t mostInMemory = settings_.limits.memory / kBytesPerTile * 2 / 3;
        const std::size_t mostInTexture = mostTexels() / kTexelsPerTile;
        const std::size_t most = std::min(mostInMemory, mostInTexture);
        if (slots > most && most == mostInMemory) failOutOfMemory(most * kBytesPerTile);
        if (slots > most) {
            throw LimitReached(
                "the pattern needs more than the {} tiles of {}x{} cells that the GPU's largest texture holds; try --engine cpu",
                withCommas(most), kGpuTileSide, kGpuTileSide);
        }
        const std::size_t wanted = std::max<std::size_t>(2 * slots, 64);
        const auto texels = static_cast<std::int64_t>(2 * wanted > most ? most : wanted) * kTexelsPerTile;
        PingPong larger(texels, PingPong::widthFor(mostTexels()));
        for (const auto copy : {&PingPong::current, &PingPong::next}) {
            const auto [width, height] = (textures_.*copy).size();
            if (held > 0)
                glCopyImageSubData((textures_.*copy).name(), GL_TEXTURE_2D, 0, 0, 0, 0, (larger.*copy).name(),
                                   GL_TEXTURE_2D, 0, 0, 0, 0, width, height, 1);
        }
        textures_ = std::move(larger);
    }

    std::vector<GpuRegion> regions(const Rect& region, Access access) override {
        std::vector<GpuRegion> tiles;
        for (const Slot slot : pool_.tilesFor(region, access))
            tiles.push_back({&textures_, slot * kTexelsPerTile, 2, pool_.cellsOf(slot)});
        return tiles;
    }

    Pass beginPass(std::uint64_t wanted) override {
        const double cells =
            static_cast<double>(std::max<std::size_t>(awake_, 1)) * kGpuTileSide * kGpuTileSide;
        const int deepest = topology().isInfinitePlane() ? kDeepestGpuPass : 1;
        kernel_ = &kernels_.kernelFor(textures_, cells, wanted, deepest, isOdd(generation_));
        const int depth = kernel_->depth();
        if (depth != roundDepth_ || (passes_ + 1) * depth > kGenerationsPerRound) {
            endRound();
            beginRound(depth);
        }
        inPass_ = true;
        return {depth, isOdd(generation_), kernel_->partsFor(awake_), kernel_->cellsPerPart()};
    }

    void runParts(const Pass& /*pass*/, std::size_t first, std::size_t count) override {
        awakeTiles_.bind(0);
        reports_.bind(1);
        kernel_->run(textures_, awake_, first, count);
    }

    void endPass(const Pass& /*pass*/) override {
        textures_.swap();
        ++passes_;
        inPass_ = false;
    }

    void abandonPass() override {
        ComputeEngine::abandonPass();
        endRound();
        if (std::exchange(inPass_, false)) pool_.abandonRound();
    }

    void beginRound(int depth) {
        const auto sizeOf = [&](Slot slot) {
            const Rect cells = pool_.cellsOf(slot);
            return slot == TilePool::kNoTile ? glm::ivec2(kGpuTileSide)
                                             : glm::ivec2(cells.width(), cells.height());
        };
        std::vector<AwakeTile> tiles;
        for (const Slot slot : pool_.beginRound(depth)) {
            const TilePool::Neighbours& around = pool_.neighbours(slot);
            // Any of three neighbours tells the size of their column or row, if it exists.
            const auto least = [&](int first, int stride, int axis) {
                return std::min({sizeOf(around[first])[axis], sizeOf(around[first + stride])[axis],
                                 sizeOf(around[first + 2 * stride])[axis]});
            };
            tiles.push_back({around, sizeOf(slot).x, sizeOf(slot).y, least(0, 3, 0), least(0, 1, 1)});
        }
        awake_ = tiles.size();
        roundDepth_ = depth;
        const std::vector<std::uint32_t> blank(awake_);
        awakeTiles_.assign(std::span(tiles));
        reports_.assign(std::span(blank));
    }

    void endRound() {
        roundDepth_ = 0;
        if (passes_ == 0) return;
        std::vector<std::uint32_t> words(awake_);
        context().finish();
        reports_.read(std::span(words));
        std::vector<TilePool::Report> reports;
        reports.reserve(awake_);
        for (const std::uint32_t word : words)
            reports.push_back({static_cast<TilePool::Zones>(word), static_cast<TilePool::Zones>(word >> 8)});
        pool_.endRound(reports, std::exchange(passes_, 0));
    }

    PingPong textures_;
    TilePool pool_;
    gl::Buffer awakeTiles_;
    gl::Buffer reports_;
    const Kernel* kernel_ = nullptr;
    std::size_t awake_ = 0;
    int roundDepth_ = 0;  ///< 0 between rounds
    int passes_ = 0;      ///< done in this round
    bool inPass_ = false;
};

}  // namespace

std::unique_ptr<Engine> makeComputePlane(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    return std::make_unique<ComputePlane>(ruleAndGrid, settings);
}

}  // namespace vida
