// A bounded board on the GPU. A pass fills the margins beside the awake tiles, and then steps those tiles.
#include "gpu/compute/board_sleep.h"
#include "gpu/compute/compute_engine.h"
#include "gpu/compute/margins.h"
#include "gpu/compute/sleeper_counts.h"

namespace vida {
namespace {

class ComputeBoard final : public ComputeEngine {
public:
    ComputeBoard(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings)
        : ComputeEngine(ruleAndGrid, settings),
          banks_(topology(), settings, mostTexels()),
          sleep_(topology(), banks_, settings),
          counts_(context(), banks_) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override { return banks_.bytes(); }

    void setGeneration(const BigInt& generation) override {
        const bool changesTable = ruleAndGrid().rule.alternates() && isOdd(generation) != isOdd(generation_);
        ComputeEngine::setGeneration(generation);
        if (changesTable) sleep_.wakeAll();
    }

    void countAside(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        const Rect area = banks_.tilesOver(grid.cells() & local(kEverywhere));
        const auto count = counts_.countAfresh(sleep_.occupied(), area, grid);
        context().finish();
        count->bins()->download(Rect::of(grid.size()), counts.data());
    }

private:
    std::vector<GpuRegion> regions(const Rect& region, Access access) override {
        if (access != Access::Read) {
            sleep_.noteEdit(region, access);
            counts_.noteEdit(banks_.tilesOver(region));
        }
        if (access == Access::Write) return banks_.regionsOf(region);
        std::vector<GpuRegion> found;
        for (const Rect& tiles : occupiedIn(banks_.tilesOver(region), access == Access::Erase))
            std::ranges::copy(banks_.regionsOf(banks_.cellsOf(tiles)), std::back_inserter(found));
        return found;
    }

    /// Runs of tiles, or with `joinsRuns` one for each row: an edit gives each as many invocations as the
    /// longest needs.
    [[nodiscard]] std::vector<Rect> occupiedIn(const Rect& area, bool joinsRuns) {
        std::vector<Rect> runs;
        sleep_.occupied().forEachRun(area, [&](std::int64_t y, std::int64_t first, std::int64_t end) {
            const bool joinsLast = joinsRuns && !runs.empty() && runs.back().top == y;
            if (!joinsLast) runs.push_back({first, y, end, y + 1});
            runs.back().right = end;
        });
        return runs;
    }

    PartCount countTiles(const Rect& cells, const std::optional<BinGrid>& grid) override {
        const Rect area = banks_.tilesOver(cells);
        return {counts_.count(sleep_.occupied(), area, grid), area == banks_.allTiles()};
    }

    Pass beginPass(std::uint64_t wanted) override {
        const int depth = pickKernel(needFor(wanted));
        if (sleep_.beginPass(depth)) {
            margins_.emplace(topology(), banks_, sleep_.awake(), depth);
            counts_.noteRound(sleep_.awake());
            sleepers_.reset();
        }
        margins_->fill(context());
        if (kernel().counts()) countOnTheWay(banks_.regionsOf(kEverywhere), banks_.tileHeight());
        std::size_t parts = 0;
        for (std::size_t bank = 0; bank < banks_.all().size(); ++bank)
            parts += kernel().partsFor(sleep_.awakeList().sizeIn(bank));
        return {depth, isOdd(generation_), parts, kernel().cellsPerPart()};
    }

    [[nodiscard]] KernelPicker::Need needFor(std::uint64_t wanted) {
        const std::int64_t tiles = sleep_.spells().tilesToExpect();
        const double cells = static_cast<double>(tiles) * banks_.cellsOf({0, 0, 1, 1}).area();
        // A pass that counts must count every tile, but counts_ need not read those that sleep.
        const bool wantsCount = wanted == 1 && (expectsPicture() || expectsStatistics());
        return {.cells = std::max(cells, 1.0 * kGpuTileSide * kGpuTileSide),
                .wanted = wanted,
                .deepest = banks_.margin(),
                .counts = wantsCount && 2 * tiles > sleep_.occupied().count(),
                .depth = depthToAskFor()};
    }

    [[nodiscard]] KernelPicker::Depth depthToAskFor() const {
        if (sleep_.spells().isBlind()) return KernelPicker::Depth::Any;
        return sleep_.spells().isQuiet() ? KernelPicker::Depth::SteadyForAsh : KernelPicker::Depth::Steady;
    }

    void dispatchParts(const Pass& pass, PartRange parts) override {
        const gl::Program& program = kernel().program();
        program.set("bankStart", banks_.start());
        program.set("pitch", banks_.pitch());
        for (unsigned number = 0; number < banks_.all().size(); ++number) {
            const auto& [textures, cells] = banks_.all()[number];
            const std::size_t tiles = sleep_.awakeList().sizeIn(number);
            const PartRange own = parts.take(kernel().partsFor(tiles));
            if (own.count == 0) continue;
            sleep_.prepare(program, number);
            program.set("bankRegion", number);
            program.set("bankSize", glm::ivec2(cells.width(), cells.height()));
            program.set("boardRows", glm::ivec2(-cells.top, topology().y.size - cells.top));
            kernel().run(textures, pass.depth, tiles, own);
        }
    }

    void swapTextures() override {
        banks_.swap();
        sleep_.endPass();
        counts_.noteSwap();
    }

    void countSleepers(Count& count) override {
        if (!sleepers_) {
            TileSet asleep = sleep_.occupied();
            asleep.remove(sleep_.awake());
            sleepers_.emplace(banks_, asleep, banks_.allTiles());
        }
        count.finishWith(*sleepers_);
    }

    void abandonPass() override {
        ComputeEngine::abandonPass();
        sleep_.interrupt();
    }

    BoardBanks banks_;
    BoardSleep sleep_;
    SleeperCounts counts_;

    // These follow the awake tiles.
    std::optional<Margins> margins_;
    std::optional<TileList> sleepers_;  ///< nothing until a count needs them
};

}  // namespace

std::unique_ptr<Engine> makeComputeBoard(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    return std::make_unique<ComputeBoard>(ruleAndGrid, settings);
}

}  // namespace vida
