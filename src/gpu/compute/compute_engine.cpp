#include "gpu/compute/compute_engine.h"

#include "core/errors.h"

namespace vida {
namespace {

constexpr std::size_t kInvocationsAtOnce = 1 << 18;
constexpr std::size_t kTilesPerTransfer = 1024;  // 8 MiB; OpenGL promises buffers of 16
constexpr int kRead = 2;                         // the action of transfer.comp that is not an Ink

/// A tile as transfer.comp holds it, in rows of four words.
using TileRows = std::array<std::array<std::uint64_t, 4>, kGpuTileSide>;

/// The Job of shaders/compute/job.glsl.
struct PackedJob {
    int start, pitch, first, end;
    glm::ivec4 place;
    int rows;
    std::array<int, 3> padding;
};

/// The Tally of shaders/compute/statistics.comp.
struct Tally {
    std::uint32_t low = 0, high = 0;
    int left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
};

Rect tileAround(Point cell) {
    return Rect::at({cell.x & -kGpuTileSide, cell.y & -kGpuTileSide}, kGpuTileSide, kGpuTileSide);
}

/// Where a piece of the `number`th tile of a transfer starts in the payload.
glm::ivec4 placeInPayload(std::size_t number, const Rect& piece) {
    const Point offset = piece.corner() - tileAround(piece.corner()).corner();
    return {static_cast<int>(number * kTexelsPerTile + 2 * offset.y + offset.x / 128), 0, 0, 0};
}

}  // namespace

std::unique_ptr<Engine> makeComputeEngine(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    if (!settings.device.canCompute) {
        throw Failure("the GPU engine needs OpenGL 4.3, but {} has {}; try --engine cpu",
                      settings.device.name, settings.device.version);
    }
    return ruleAndGrid.topology.isBounded() ? makeComputeBoard(ruleAndGrid, settings)
                                            : makeComputePlane(ruleAndGrid, settings);
}

ComputeEngine::GpuRegion ComputeEngine::GpuRegion::clipped(const Rect& region) const {
    const Rect part = cells & region;
    const Coord skipped = (part.top - cells.top) * pitch + (part.left >> 7) - (cells.left >> 7);
    return {textures, start + static_cast<std::int64_t>(skipped), pitch, part};
}

std::int64_t ComputeEngine::mostTexels() const {
    const auto side =
        static_cast<std::int64_t>(std::bit_floor(static_cast<unsigned>(settings_.device.maxTextureSide)));
    return std::min(side * side,
                    static_cast<std::int64_t>(settings_.bytesPerTexture / PingPong::kBytesPerTexel));
}

void ComputeEngine::waitForParts() {
    glFinish();
    gl::checkErrors();
}

std::vector<ComputeEngine::GpuRegion> ComputeEngine::clippedSlabs(const Rect& region, Access access) {
    std::vector<GpuRegion> found = slabs(region, access);
    for (GpuRegion& slab : found) slab = slab.clipped(region);
    return found;
}

void ComputeEngine::run(const gl::Program& program, std::span<const Job> jobs, int rowsPerInvocation) {
    if (jobs.empty()) return;
    std::vector<PackedJob> packed;
    packed.reserve(jobs.size());
    glm::uvec2 perJob(1);
    for (const auto& [slab, place] : jobs) {
        const auto first = static_cast<int>(slab.cells.left & 127);
        const PackedJob job{static_cast<int>(slab.start),
                            static_cast<int>(slab.pitch),
                            first,
                            first + static_cast<int>(slab.cells.width()),
                            place,
                            static_cast<int>(slab.cells.height()),
                            {}};
        perJob = {std::max<unsigned>(perJob.x, ceilDiv(job.end, 128)),
                  std::max<unsigned>(perJob.y, ceilDiv(job.rows, rowsPerInvocation))};
        packed.push_back(job);
    }
    jobs_.assign(std::span(packed));
    jobs_.bind(0);
    program.set("invocationsPerJob", perJob);
    program.set("rowsPerInvocation", rowsPerInvocation);
    const std::size_t invocations = std::size_t{perJob.x} * perJob.y;
    for (std::size_t first = 0, end = 0; first < jobs.size(); first = end) {
        const PingPong& textures = *jobs[first].slab.textures;
        while (end < jobs.size() && jobs[end].slab.textures == &textures) ++end;
        textures.current.bindImage(0, GL_READ_WRITE);
        program.set("foldShift", textures.foldShift());
        // In pieces, so that none keeps a slow GPU long enough for a watchdog to reset it.
        for (std::size_t done = first * invocations; done < end * invocations; done += kInvocationsAtOnce) {
            program.dispatch(done, std::min(kInvocationsAtOnce, end * invocations - done));
            glFlush();
        }
    }
}

void ComputeEngine::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    std::map<Point, std::vector<const std::pair<const Pattern::Key, Block>*>> blocksByTile;
    const Pattern aligned = cells.moved(-topology().anchor());
    for (const auto& entry : aligned.blocks())
        blocksByTile[tileAround(entry.first.corner()).corner()].push_back(&entry);

    std::vector<TileRows> payload;
    std::vector<Job> jobs;
    for (auto tile = blocksByTile.begin(); tile != blocksByTile.end();) {
        for (const GpuRegion& slab : clippedSlabs(tileAround(tile->first) & local(kEverywhere),
                                                  ink == Ink::Live ? Access::Write : Access::Erase)) {
            jobs.push_back({slab, placeInPayload(payload.size(), slab.cells)});
        }
        TileRows& rows = payload.emplace_back();
        for (const auto* entry : tile->second) {
            const auto& [key, block] = *entry;
            for (int y = 0; y < 64; ++y) rows[(key.row & 3) * 64 + y][key.column & 3] = block[y];
        }
        if (++tile != blocksByTile.end() && payload.size() < kTilesPerTransfer) continue;
        payload_.assign(std::span(payload));
        payload_.bind(1);
        programs_.compute("transfer").set("action", static_cast<int>(ink));
        run(programs_.compute("transfer"), jobs, 32);
        payload.clear();
        jobs.clear();
    }
}

Pattern ComputeEngine::read(const Rect& region) {
    Pattern pattern;
    std::vector<Job> jobs;
    const auto transfer = [&] {
        std::vector<TileRows> payload(jobs.size());
        payload_.assign(std::span(payload));
        payload_.bind(1);
        programs_.compute("transfer").set("action", kRead);
        run(programs_.compute("transfer"), jobs, 32);
        payload_.read(std::span(payload));
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const Point corner = topology().anchor() + tileAround(jobs[i].slab.cells.corner()).corner();
            for (int part = 0; part < 16; ++part) {
                Block block{};
                for (int y = 0; y < 64; ++y) block[y] = payload[i][part / 4 * 64 + y][part % 4];
                pattern.addBlock(corner + Point{Coord{part % 4} * 64, Coord{part / 4} * 64}, block);
            }
        }
        jobs.clear();
    };
    for (const GpuRegion& slab : clippedSlabs(local(region), Access::Read)) {
        for (Coord y = slab.cells.top & -kGpuTileSide; y < slab.cells.bottom; y += kGpuTileSide) {
            for (Coord x = slab.cells.left & -kGpuTileSide; x < slab.cells.right; x += kGpuTileSide) {
                const GpuRegion piece = slab.clipped(tileAround({x, y}));
                jobs.push_back({piece, placeInPayload(jobs.size(), piece.cells)});
                if (jobs.size() == kTilesPerTransfer) transfer();
            }
        }
    }
    if (!jobs.empty()) transfer();
    return pattern;
}

void ComputeEngine::fill(const Rect& region, const Soup& soup) {
    abandonPass();
    std::vector<Job> jobs;
    for (const GpuRegion& slab :
         clippedSlabs(local(region), soup.isEmpty() ? Access::Erase : Access::Write)) {
        const Point corner = topology().anchor() + slab.texelCorner() + Point{0, soup.firstRow()};
        jobs.push_back({slab, glm::ivec4(corner.x >> 5, corner.x >> 37, corner.y, corner.y >> 32)});
    }
    const gl::Program& shader = programs_.compute("soup");
    shader.set("seed", glm::uvec2(soup.seed(), soup.seed() >> 32));
    shader.set("digits", soup.digits());
    shader.set("places", soup.places());
    shader.set("skew", static_cast<int>(topology().anchor().x & 31));
    run(shader, jobs, 32);
}

void ComputeEngine::startCount(Count& count) {
    count.jobs.clear();
    for (const GpuRegion& slab : slabs(local(kEverywhere), Access::Read)) count.jobs.push_back({slab});
    const std::vector<Tally> blank(count.jobs.size() + 1);
    count.tallies.assign(std::span(blank));
    count.tallies.bind(1);
    run(programs_.compute("statistics"), count.jobs, 64);
    count.done.emplace();
}

Statistics ComputeEngine::finishCount(const Count& count) const {
    std::vector<Tally> tallies(count.jobs.size());
    count.tallies.read(std::span(tallies));
    std::uint64_t population = 0;
    Rect bounds;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        const Tally& tally = tallies[i];
        population += std::uint64_t{tally.high} << 32 | tally.low;
        bounds = bounds | Rect{tally.left, tally.top, tally.right, tally.bottom}.moved(
                              count.jobs[i].slab.cells.corner());
    }
    return Statistics::of(population, bounds.moved(topology().anchor()));
}

Statistics ComputeEngine::statistics() {
    startCount(count_);
    count_.done.reset();
    return *(lastStatistics_ = finishCount(count_));
}

Statistics ComputeEngine::recentStatistics() {
    if (!lastStatistics_) return statistics();
    if (count_.done && !count_.done->isReached()) return *lastStatistics_;
    if (count_.done) lastStatistics_ = finishCount(count_);
    startCount(count_);
    return *lastStatistics_;
}

void ComputeEngine::countInBins(const BinGrid& grid, const gl::Texture& counts) {
    std::vector<Job> jobs;
    for (const GpuRegion& slab : clippedSlabs(grid.cells() & local(kEverywhere), Access::Read)) {
        const Point corner = slab.texelCorner();
        const Point bin{corner.x >> grid.level, corner.y >> grid.level};
        jobs.push_back({slab, glm::ivec4(bin.x - grid.bins.left, bin.y - grid.bins.top, 0, 0)});
        if (grid.level > 31) continue;
        jobs.back().place.z = static_cast<int>(corner.x - (bin.x << grid.level));
        jobs.back().place.w = static_cast<int>(corner.y - (bin.y << grid.level));
    }
    const int level = std::min(grid.level, 7);
    const gl::Program& shader = programs_.compute(
        "count_bins", {{"LEVEL", level}, {"SHARED", grid.level > 7 || 1 << level > slabAlignment() ? 1 : 0}});
    shader.set("level", std::min(grid.level, 31));
    shader.set("unitShift", std::min(grid.unitShift(), 31));
    counts.clear();
    counts.bindImage(1, GL_READ_WRITE);
    run(shader, jobs, std::max(1 << level, 16));
}

void ComputeEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    const gl::Texture texture(grid.size(), gl::kOneWord);
    countInBins(grid, texture);
    texture.download(grid.size(), counts.data());
}

}  // namespace vida
