#include "gpu/compute/count.h"

#include <glm/common.hpp>

#include "gpu/compute/kernel.h"
#include "gpu/gpu_pacer.h"

namespace vida {
namespace {

/// In GLSL. Any larger bin holds whole regions.
constexpr int kLargestShift = 31;

// For count_regions.comp.
constexpr std::size_t kTilesAbreast = 8;
constexpr std::size_t kGroupSize = kTilesAbreast * kStripsPerTile;

/// These two are as in shaders/compute/tally.glsl.
struct PackedRegion {
    int start, pitch;
    glm::ivec2 size, firstBin, intoFirstBin;
    std::uint32_t firstTally, tallyCount;
};

struct Tally {
    std::uint32_t low = 0, high = 0;
    int left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
};

glm::uvec2 tilesOf(const GpuRegion& region) {
    return {ceilDiv<Coord>(region.cells.width(), kGpuTileSide),
            ceilDiv<Coord>(region.cells.height(), kGpuTileSide)};
}

/// Enough that the tiles which a GPU works on at once seldom meet at one, and few enough to read at once.
std::uint32_t talliesFor(const GpuRegion& region) {
    constexpr std::uint32_t kMostTallies = 256;
    const glm::uvec2 tiles = tilesOf(region);
    return std::min(tiles.x * tiles.y, kMostTallies);
}

PackedRegion pack(const GpuRegion& region, const BinGrid& grid, std::size_t firstTally) {
    constexpr Coord kFarOff = INT32_MAX;  // a tile of the plane may lie any way from the view
    const Point corner = region.cells.corner();
    const Point bin{corner.x >> grid.level, corner.y >> grid.level};
    const Point binCorner{bin.x << grid.level, bin.y << grid.level};
    const Point inGrid = bin - grid.bins.corner();
    const Point inBin = grid.level <= kLargestShift ? corner - binCorner : Point{};
    const auto narrowed = [&](Coord bins) { return std::clamp(bins, -kFarOff, kFarOff - kGpuTileSide); };
    return {static_cast<int>(region.start),
            static_cast<int>(region.pitch),
            glm::ivec2(region.cells.width(), region.cells.height()),
            glm::ivec2(narrowed(inGrid.x), narrowed(inGrid.y)),
            glm::ivec2(inBin.x, inBin.y),
            static_cast<std::uint32_t>(firstTally),
            talliesFor(region)};
}

/// It has no bins, and they would cost the least to fill.
constexpr BinGrid kNoGrid{.level = kGpuTileLevel};

}  // namespace

Count::Count(gl::Context& context, std::vector<GpuRegion> regions, const std::optional<BinGrid>& grid,
             int alignment, std::shared_ptr<const Count> base)
    : context_(context),
      regions_(std::move(regions)),
      grid_(grid),
      alignment_(alignment),
      base_(std::move(base)) {
    std::vector<PackedRegion> packed;
    packed.reserve(regions_.size());
    for (const GpuRegion& region : regions_) {
        packed.push_back(pack(region, grid_.value_or(kNoGrid), tallyCount_));
        tallyCount_ += packed.back().tallyCount;
    }
    packedRegions_.assign(std::span(packed));
    const std::vector<Tally> blank(tallyCount_);
    tallies_.assign(std::span(blank));
    if (!grid_) return;
    bins_ = context.lendCountTexture(grid_->size());
    if (base_) {
        const Extent size = grid_->size();
        glCopyImageSubData(base_->bins_->name(), GL_TEXTURE_2D, 0, 0, 0, 0, bins_->name(), GL_TEXTURE_2D, 0,
                           0, 0, 0, size.width, size.height, 1);
    } else {
        bins_->clear();
    }
}

void Count::prepare(const gl::Program& program) const {
    const BinGrid grid = grid_.value_or(kNoGrid);
    program.set("gridSize", glm::ivec2(grid.size().width, grid.size().height));
    program.set("level", std::min(grid.level, kLargestShift));
    program.set("unitShift", std::min(grid.unitShift(), kLargestShift));
    program.set("binsAreShared", grid.level > std::countr_zero(static_cast<unsigned>(alignment_)));
    packedRegions_.bind(2);
    tallies_.bind(3);
    // With no bins nothing is written there, but a driver may want some image all the same.
    (bins_ ? bins_ : context_.lendCountTexture({1, 1}))->bindImage(2, GL_READ_WRITE);
}

const gl::Program& Count::countingProgram() const {
    return context_.programs().compute("count_regions",
                                       {{"TILES_ABREAST", fmt::format("{}u", kTilesAbreast)}}, kGroupSize);
}

void Count::finishFrom(std::size_t first) {
    for (std::size_t end = first; first < regions_.size(); first = end) {
        glm::uvec2 largest(1);
        for (; end < regions_.size() && regions_[end].textures == regions_[first].textures; ++end)
            largest = glm::max(largest, tilesOf(regions_[end]));
        countingProgram().set("isListed", false);
        packedRegions_.bind(0);  // in place of a list, since a driver may want some buffer
        countTiles(first, largest, (end - first) * largest.x * largest.y);
    }
    tallyCopy_.emplace(tallies_, tallyCount_ * sizeof(Tally));
}

void Count::finishWith(const TileList& tiles) {
    for (std::size_t bank = 0; bank < regions_.size(); ++bank) {
        if (tiles.sizeIn(bank) == 0) continue;
        tiles.prepare(countingProgram(), bank);
        countTiles(bank, tilesOf(regions_[bank]), tiles.sizeIn(bank));
    }
    tallyCopy_.emplace(tallies_, tallyCount_ * sizeof(Tally));
}

void Count::countTiles(std::size_t firstRegion, glm::uvec2 tilesPerRegion, std::size_t tiles) const {
    const gl::Program& program = countingProgram();
    const PingPong& textures = *regions_[firstRegion].textures;
    prepare(program);
    program.set("firstRegion", static_cast<unsigned>(firstRegion));
    program.set("tileCount", static_cast<unsigned>(tiles));
    program.set("tilesPerRegion", tilesPerRegion);
    program.set("foldShift", textures.foldShift());
    textures.current.bindImage(1, GL_READ_ONLY);

    Pieces pieces(context_);
    const std::size_t groups = ceilDiv(tiles, kTilesAbreast);
    const auto atOnce =
        static_cast<std::size_t>(pieces.mostCells() / (kTilesAbreast * kGpuTileSide * kGpuTileSide));
    for (std::size_t done = 0; done < groups; done += atOnce) {
        pieces.next();
        program.dispatch(done * kGroupSize, std::min(atOnce, groups - done) * kGroupSize);
    }
}

Statistics Count::statistics(Point anchor) const {
    constexpr int kLowBits = 32;
    const std::vector<Tally> tallies = context_.await<Tally>(tallyCopy_.value());
    const Statistics ofBase = base_ ? base_->statistics({}) : Statistics();
    std::uint64_t population = atMost(ofBase.population, UINT64_MAX);
    Rect bounds = ofBase.rect();
    auto tally = tallies.begin();
    for (const GpuRegion& region : regions_) {
        for (const auto end = tally + talliesFor(region); tally != end; ++tally) {
            population += std::uint64_t{tally->high} << kLowBits | tally->low;
            bounds = bounds |
                     Rect{tally->left, tally->top, tally->right, tally->bottom}.moved(region.cells.corner());
        }
    }
    return Statistics::of(population, bounds.moved(anchor));
}

}  // namespace vida
