#include "gpu/compute/compute_engine.h"

#include <map>

namespace vida {
namespace {

constexpr int kCellsInTexel = PingPong::kCellsPerTexel;
constexpr int kTexelsAcrossTile = kGpuTileSide / kCellsInTexel;
constexpr int kBlocksAcrossTile = kGpuTileSide / kBlockSide;

constexpr std::size_t kTilesPerTransfer = 1024;  // 8 MiB; OpenGL promises buffers of 16
constexpr int kRead = 2;                         // the action of transfer.comp that is not an Ink

constexpr int kRowsToEdit = 32;  // for each invocation
constexpr int kCostToEdit = 4;   // as a multiple of the cost of counting a cell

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

std::int64_t ComputeEngine::mostTexels() const {
    const auto side =
        static_cast<std::int64_t>(std::bit_floor(static_cast<unsigned>(settings_.device.maxTextureSide)));
    return std::min(side * side,
                    static_cast<std::int64_t>(settings_.bytesPerTexture / PingPong::kBytesPerTexel));
}

// Stepping.

int ComputeEngine::pickKernel(KernelPicker::Need need) {
    need.oddGeneration = isOdd(generation_);
    const KernelPicker::Pick pick = picker_.pick(need);
    kernel_ = pick.kernel;
    return pick.generations;
}

void ComputeEngine::countOnTheWay(std::vector<GpuRegion> all, int alignment) {
    passCount_ = std::make_shared<Count>(context(), std::move(all), expectedGrid_, alignment);
    expectedGrid_.reset();
    expectsStatistics_ = false;
}

void ComputeEngine::runParts(const Pass& pass, std::size_t first, std::size_t count) {
    picker_.run(count, [&] {
        if (passCount_) passCount_->prepare(kernel().program());
        dispatchParts(pass, {first, count});
    });
}

void ComputeEngine::endPass(const Pass& /*pass*/) {
    swapTextures();
    wasJustStepped_ = true;
    if (passCount_) countSleepers(*passCount_);
    wholeCount_ = std::exchange(passCount_, nullptr);
}

void ComputeEngine::abandonPass() {
    PassEngine::abandonPass();
    wasJustStepped_ = false;
    passCount_.reset();
    wholeCount_.reset();
}

// Editing and reading.

std::vector<GpuRegion> ComputeEngine::clippedRegions(const Rect& region, Access access) {
    std::vector<GpuRegion> found = regions(region, access);
    for (GpuRegion& area : found) area = area.clipped(region);
    return found;
}

void ComputeEngine::run(const gl::Program& program, std::span<const Job> jobs) {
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
                  std::max<unsigned>(perJob.y, ceilDiv(job.rows, kRowsToEdit))};
        packed.push_back(job);
    }
    jobs_.assign(std::span(packed));
    jobs_.bind(0);
    program.set("invocationsPerJob", perJob);
    program.set("rowsPerInvocation", kRowsToEdit);
    const std::size_t invocations = std::size_t{perJob.x} * perJob.y;
    Pieces pieces(context());
    constexpr int kCostOfInvocation = kCostToEdit * kCellsInTexel * kRowsToEdit;
    const auto atOnce = static_cast<std::size_t>(pieces.mostCells() / kCostOfInvocation);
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
        context().programs().compute("transfer", {{"DRAW", static_cast<int>(Ink::Live)}, {"READ", kRead}});
    shader.set("action", action);
    payload_.bind(1);
    run(shader, jobs);
}

void ComputeEngine::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    cells.forEachPiece(-topology().anchor(), [&](const Pattern& aligned) { paintPiece(aligned, ink); });
}

void ComputeEngine::paintPiece(const Pattern& aligned, Ink ink) {
    std::map<Point, std::vector<const std::pair<const Pattern::Key, Block>*>> blocksByTile;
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
    context().giveWay();
}

Pattern ComputeEngine::read(const Rect& region) {
    Pattern pattern;
    std::vector<Job> jobs;
    const auto fetch = [&] {
        const std::size_t bytes = jobs.size() * sizeof(TileRows);
        payload_.assignZeros(bytes);
        transfer(kRead, jobs);
        const std::vector<TileRows> payload = context().await<TileRows>(gl::Readback(payload_, bytes));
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

void ComputeEngine::forEachTile(const std::function<void(const Rect&)>& visit) {
    for (const GpuRegion& area : clippedRegions(local(kEverywhere), Access::Read))
        visit(area.cells.moved(topology().anchor()));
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
    const gl::Program& shader = context().programs().compute("soup");
    shader.set("seed", glm::uvec2(soup.seed(), soup.seed() >> kHalfBits));
    shader.set("digits", soup.digits());
    shader.set("places", soup.places());
    shader.set("skew", static_cast<int>(floorMod(topology().anchor().x, 1 << kSoupWordLevel)));
    run(shader, jobs);
}

// Counting.

const std::shared_ptr<const Count>& ComputeEngine::wholeCount() {
    if (!wholeCount_) wholeCount_ = countTiles(local(kEverywhere), std::nullopt).count;
    return wholeCount_;
}

Statistics ComputeEngine::statistics() {
    expectsStatistics_ = wasJustStepped_;  // who asks after one step will probably ask after the next
    awaitedCount_.reset();
    lastStatistics_ = wholeCount()->statistics(topology().anchor());
    return *lastStatistics_;
}

Statistics ComputeEngine::recentStatistics() {
    // The host's clock does not show what a count of its own costs a GPU. This is about 1% of a slow one.
    constexpr double kBytesCountedPerSecond = 5e8;
    constexpr Seconds kLongestGap{1};
    if (!lastStatistics_) return statistics();
    const auto collect = [&] {
        if (!awaitedCount_ || !awaitedCount_->isDone()) return;
        lastStatistics_ = std::exchange(awaitedCount_, nullptr)->statistics(topology().anchor());
    };
    collect();
    if (!awaitedCount_ && (wholeCount_ || Clock::now() >= nextRecentCount_)) {
        const double bytesInOneCopy = static_cast<double>(memoryUsed()) / 2;
        nextRecentCount_ =
            deadlineIn(std::min(Seconds(bytesInOneCopy / kBytesCountedPerSecond), kLongestGap));
        awaitedCount_ = wholeCount();
        collect();
    }
    return *lastStatistics_;
}

Counts ComputeEngine::countForPicture(const BinGrid& grid) {
    if (wholeCount_ && wholeCount_->grid() == grid)
        return {.topology = topology(), .grid = grid, .onGpu = wholeCount_->bins()};

    const auto [count, showsAll] = countTiles(grid.cells() & local(kEverywhere), grid);
    if (showsAll) wholeCount_ = count;
    return {.topology = topology(), .grid = grid, .onGpu = count->bins()};
}

void ComputeEngine::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    const auto texture = countForPicture(grid).onGpu;
    context().finish();
    texture->download(Rect::of(grid.size()), counts.data());
}

}  // namespace vida
