#include "gpu/compute/compute_engine.h"

namespace vida {
namespace {

constexpr int kCellsInTexel = PingPong::kCellsPerTexel;
constexpr int kTexelsAcrossTile = kGpuTileSide / kCellsInTexel;
constexpr int kBlockSide = 64;
constexpr int kBlocksAcrossTile = kGpuTileSide / kBlockSide;

constexpr std::size_t kTilesPerTransfer = 1024;  // 8 MiB; OpenGL promises buffers of 16
constexpr int kRead = 2;                         // the action of transfer.comp that is not an Ink

/// The rows that an invocation takes, to change or read cells and to count them all.
constexpr int kRowsToEdit = 32;
constexpr int kRowsToCount = 64;
constexpr int kCostToEdit = 4;  // as a multiple of the cost of counting a cell

/// A tile as transfer.comp holds it.
using TileRows = std::array<std::array<std::uint64_t, kBlocksAcrossTile>, kGpuTileSide>;

void putBlock(TileRows& tile, const Pattern::Key& key, const Block& block) {
    const auto top = floorMod(key.row, kBlocksAcrossTile) * kBlockSide;
    const auto column = floorMod(key.column, kBlocksAcrossTile);
    for (int y = 0; y < kBlockSide; ++y) tile[top + y][column] = block[y];
}

void addTile(Pattern& pattern, Point corner, const TileRows& tile) {
    for (int top = 0; top < kGpuTileSide; top += kBlockSide) {
        for (int column = 0; column < kBlocksAcrossTile; ++column) {
            Block block{};
            for (int y = 0; y < kBlockSide; ++y) block[y] = tile[top + y][column];
            pattern.addBlock(corner + Point{Coord{column} * kBlockSide, top}, block);
        }
    }
}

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
    return {
        static_cast<int>(number * kTexelsPerTile + kTexelsAcrossTile * offset.y + offset.x / kCellsInTexel),
        0, 0, 0};
}

}  // namespace

std::unique_ptr<Engine> makeComputeEngine(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    return ruleAndGrid.topology.isBounded() ? makeComputeBoard(ruleAndGrid, settings)
                                            : makeComputePlane(ruleAndGrid, settings);
}

ComputeEngine::GpuRegion ComputeEngine::GpuRegion::clipped(const Rect& region) const {
    const Rect part = cells & region;
    const Coord skippedAcross = (part.left >> PingPong::kTexelLevel) - (cells.left >> PingPong::kTexelLevel);
    const Coord skipped = (part.top - cells.top) * pitch + skippedAcross;
    return {textures, start + static_cast<std::int64_t>(skipped), pitch, part};
}

std::int64_t ComputeEngine::mostTexels() const {
    const auto side =
        static_cast<std::int64_t>(std::bit_floor(static_cast<unsigned>(settings_.device.maxTextureSide)));
    return std::min(side * side,
                    static_cast<std::int64_t>(settings_.bytesPerTexture / PingPong::kBytesPerTexel));
}

std::vector<ComputeEngine::GpuRegion> ComputeEngine::clippedRegions(const Rect& region, Access access) {
    std::vector<GpuRegion> found = regions(region, access);
    for (GpuRegion& area : found) area = area.clipped(region);
    return found;
}

void ComputeEngine::run(const gl::Program& program, std::span<const Job> jobs, int rowsPerInvocation,
                        int costOfCell) {
    if (jobs.empty()) return;
    std::vector<PackedJob> packed;
    packed.reserve(jobs.size());
    glm::uvec2 perJob(1);
    for (const auto& [area, place] : jobs) {
        const auto first = static_cast<int>(area.cells.left & (kCellsInTexel - 1));
        const PackedJob job{static_cast<int>(area.start),
                            static_cast<int>(area.pitch),
                            first,
                            first + static_cast<int>(area.cells.width()),
                            place,
                            static_cast<int>(area.cells.height()),
                            {}};
        perJob = {std::max<unsigned>(perJob.x, ceilDiv(job.end, kCellsInTexel)),
                  std::max<unsigned>(perJob.y, ceilDiv(job.rows, rowsPerInvocation))};
        packed.push_back(job);
    }
    jobs_.assign(std::span(packed));
    jobs_.bind(0);
    program.set("invocationsPerJob", perJob);
    program.set("rowsPerInvocation", rowsPerInvocation);
    const std::size_t invocations = std::size_t{perJob.x} * perJob.y;
    Pieces pieces(context());
    const int costOfInvocation = costOfCell * kCellsInTexel * rowsPerInvocation;
    const auto atOnce = static_cast<std::size_t>(pieces.mostCells() / costOfInvocation);
    for (std::size_t first = 0, end = 0; first < jobs.size(); first = end) {
        const PingPong& textures = *jobs[first].area.textures;
        while (end < jobs.size() && jobs[end].area.textures == &textures) ++end;
        textures.current.bindImage(0, GL_READ_WRITE);
        program.set("foldShift", textures.foldShift());
        for (std::size_t done = first * invocations; done < end * invocations; done += atOnce) {
            pieces.next();
            program.dispatch(done, std::min(atOnce, end * invocations - done));
        }
    }
    glFlush();
}

void ComputeEngine::transfer(int action, std::span<const Job> jobs) {
    const gl::Program& shader =
        programs_.compute("transfer", {{"DRAW", static_cast<int>(Ink::Live)}, {"READ", kRead}});
    shader.set("action", action);
    payload_.bind(1);
    run(shader, jobs, kRowsToEdit, kCostToEdit);
}

void ComputeEngine::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    std::map<Point, std::vector<const std::pair<const Pattern::Key, Block>*>> blocksByTile;
    const Pattern aligned = cells.moved(-topology().anchor());
    for (const auto& entry : aligned.blocks())
        blocksByTile[tileAround(entry.first.corner()).corner()].push_back(&entry);

    std::vector<TileRows> payload;
    std::vector<Job> jobs;
    const auto send = [&] {
        payload_.assign(std::span(payload));
        transfer(static_cast<int>(ink), jobs);
        payload.clear();
        jobs.clear();
    };
    const Access access = ink == Ink::Live ? Access::Write : Access::Erase;
    for (const auto& [corner, blocks] : blocksByTile) {
        for (const GpuRegion& area : clippedRegions(tileAround(corner) & local(kEverywhere), access))
            jobs.push_back({area, placeInPayload(payload.size(), area.cells)});
        TileRows& tile = payload.emplace_back();
        for (const auto* entry : blocks) putBlock(tile, entry->first, entry->second);
        if (payload.size() < kTilesPerTransfer) continue;
        send();
        context().giveWay();
    }
    if (!payload.empty()) send();
}

Pattern ComputeEngine::read(const Rect& region) {
    Pattern pattern;
    std::vector<Job> jobs;
    const auto fetch = [&] {
        std::vector<TileRows> payload(jobs.size());
        payload_.assign(std::span(payload));
        transfer(kRead, jobs);
        context().finish();
        payload_.read(std::span(payload));
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const Point corner = tileAround(jobs[i].area.cells.corner()).corner();
            addTile(pattern, topology().anchor() + corner, payload[i]);
            context().giveWay();
        }
        jobs.clear();
    };
    for (const GpuRegion& area : clippedRegions(local(region), Access::Read)) {
        for (Coord y = area.cells.top & -kGpuTileSide; y < area.cells.bottom; y += kGpuTileSide) {
            for (Coord x = area.cells.left & -kGpuTileSide; x < area.cells.right; x += kGpuTileSide) {
                const GpuRegion piece = area.clipped(tileAround({x, y}));
                jobs.push_back({piece, placeInPayload(jobs.size(), piece.cells)});
                if (jobs.size() == kTilesPerTransfer) fetch();
            }
        }
    }
    if (!jobs.empty()) fetch();
    return pattern;
}

void ComputeEngine::fill(const Rect& region, const Soup& soup) {
    constexpr int kSoupWordLevel = 5;  // a soup is made in words of 32 cells
    constexpr int kHalfBits = 32;      // GLSL takes 64-bit numbers in halves
    abandonPass();
    std::vector<Job> jobs;
    for (const GpuRegion& area :
         clippedRegions(local(region), soup.isEmpty() ? Access::Erase : Access::Write)) {
        const Point corner = topology().anchor() + area.texelCorner() + Point{0, soup.firstRow()};
        const Coord word = corner.x >> kSoupWordLevel;
        jobs.push_back({area, glm::ivec4(word, word >> kHalfBits, corner.y, corner.y >> kHalfBits)});
    }
    const gl::Program& shader = programs_.compute("soup");
    shader.set("seed", glm::uvec2(soup.seed(), soup.seed() >> kHalfBits));
    shader.set("digits", soup.digits());
    shader.set("places", soup.places());
    shader.set("skew", static_cast<int>(floorMod(topology().anchor().x, 1 << kSoupWordLevel)));
    run(shader, jobs, kRowsToEdit, kCostToEdit);
}

void ComputeEngine::startCount(Count& count) {
    count.jobs.clear();
    for (const GpuRegion& area : regions(local(kEverywhere), Access::Read)) count.jobs.push_back({area});
    const std::vector<Tally> blank(count.jobs.size() + 1);
    count.tallies.assign(std::span(blank));
    count.tallies.bind(1);
    run(programs_.compute("statistics"), count.jobs, kRowsToCount);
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
                              count.jobs[i].area.cells.corner());
    }
    return Statistics::of(population, bounds.moved(topology().anchor()));
}

Statistics ComputeEngine::statistics() {
    startCount(count_);
    context().wait(*count_.done);
    count_.done.reset();
    lastStatistics_ = finishCount(count_);
    return *lastStatistics_;
}

Statistics ComputeEngine::recentStatistics() {
    if (!lastStatistics_) return statistics();
    if (count_.done && !count_.done->isReached()) return *lastStatistics_;
    if (count_.done) lastStatistics_ = finishCount(count_);
    startCount(count_);
    return *lastStatistics_;
}

Counts ComputeEngine::countForPicture(const BinGrid& grid) {
    constexpr int kLargestShift = 31;  // in GLSL; any larger bin holds whole jobs
    constexpr int kLeastRows = 16;
    std::vector<Job> jobs;
    for (const GpuRegion& area : clippedRegions(grid.cells() & local(kEverywhere), Access::Read)) {
        const Point corner = area.texelCorner();
        const Point bin{corner.x >> grid.level, corner.y >> grid.level};
        const Point binCorner{bin.x << grid.level, bin.y << grid.level};
        const Point inGrid = bin - grid.bins.corner();
        const Point inBin = grid.level <= kLargestShift ? corner - binCorner : Point{};
        jobs.push_back({area, glm::ivec4(inGrid.x, inGrid.y, inBin.x, inBin.y)});
    }
    const int level = std::min(grid.level, PingPong::kTexelLevel);
    const bool binsAreShared = grid.level > level || 1 << level > regionAlignment();
    const gl::Program& shader =
        programs_.compute("count_bins", {{"LEVEL", level}, {"SHARED", binsAreShared ? 1 : 0}});
    shader.set("level", std::min(grid.level, kLargestShift));
    shader.set("unitShift", std::min(grid.unitShift(), kLargestShift));

    const auto counts = context().lendCountTexture(grid.size());
    counts->clear();
    counts->bindImage(1, GL_READ_WRITE);
    run(shader, jobs, std::max(1 << level, kLeastRows));
    return {.topology = topology(), .grid = grid, .onGpu = counts};
}

void ComputeEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    const auto texture = countForPicture(grid).onGpu;
    context().finish();
    texture->download(Rect::of(grid.size()), counts.data());
}

}  // namespace vida
