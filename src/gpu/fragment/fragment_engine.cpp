// Life on the GPU, plainly. The board is a texture with a texel for each cell. A generation draws it
// through shaders/fragment/step.frag into a second texture, and then the two swap.
#include "gpu/fragment/fragment_engine.h"

#include <bit>

#include "core/errors.h"
#include "engine/pass_engine.h"
#include "gpu/gpu_pacer.h"
#include "gpu/proof.h"

namespace vida {
namespace {

/// A rule as step.frag takes it.
struct ShaderRule {
    explicit ShaderRule(const RuleTable& entries)
        : table({static_cast<int>(entries.size()), 1}, gl::kOneByte) {
        const auto neighboursIn = [](unsigned entry) { return std::popcount(entry & ~kCentreBit); };
        const auto countsFor = [&](unsigned entry) -> unsigned& {
            return (entry & kCentreBit) != 0 ? survival : birth;
        };
        std::vector<std::uint8_t> texels(entries.size());
        for (unsigned entry = 0; entry < entries.size(); ++entry) {
            texels[entry] = entries[entry] ? 1 : 0;
            if (entries[entry]) countsFor(entry) |= 1U << neighboursIn(entry);
        }
        table.upload(Rect::of(table.size()), texels.data());

        for (unsigned entry = 0; entry < entries.size(); ++entry) {
            const unsigned byCounting = countsFor(entry) >> neighboursIn(entry) & 1;
            if (byCounting != texels[entry]) usesTable = true;
        }
    }

    unsigned birth = 0;
    unsigned survival = 0;
    bool usesTable = false;
    gl::Texture table;
};

/// Texels are numbered from the board's top-left cell, which is the topology's anchor.
class FragmentEngine final : public PassEngine {
public:
    FragmentEngine(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name)
        : PassEngine(ruleAndGrid, std::make_unique<GpuPacer>(context)),
          context_(context),
          name_(name),
          board_(local(kEverywhere)),
          current_(board_.size(), gl::kOneByte),
          next_(board_.size(), gl::kOneByte),
          evenRule_(ruleAndGrid.rule.storedTable(false)),
          oddRule_(ruleAndGrid.rule.storedTable(true)),
          stepShader_(context.programs().fragment("step")),
          countShader_(context.programs().fragment("count")) {}

    [[nodiscard]] std::string_view name() const override { return name_; }
    [[nodiscard]] std::string device() const override { return context_.device().name; }
    [[nodiscard]] std::uint64_t memoryUsed() const override { return 2 * board_.size().area(); }

private:
    // Stepping. A pass is one generation and a part is one row. PassEngine asks for as many rows at a
    // time as keep a window lively, which on all but huge boards is all of them.

    Pass beginPass(std::uint64_t /*wanted*/) override {
        return {.depth = 1,
                .oddGeneration = isOdd(generation_),
                .parts = static_cast<std::size_t>(board_.height()),
                .cellsPerPart = kCostOfTexel * static_cast<double>(board_.width())};
    }

    void runParts(const Pass& pass, std::size_t firstRow, std::size_t rows) override {
        const ShaderRule& rule = pass.oddGeneration ? oddRule_ : evenRule_;
        stepShader_.set("birth", rule.birth);
        stepShader_.set("survival", rule.survival);
        stepShader_.set("usesTable", rule.usesTable);
        stepShader_.set("wraps", !topology().hasDeadEdges());
        stepShader_.set("table", 1);
        rule.table.bind(1);

        current_.bind(0);
        next_.drawInto();
        stepShader_.draw(Rect::at({0, firstRow}, board_.width(), rows));
    }

    void endPass(const Pass& /*pass*/) override { std::swap(current_, next_); }

    // Editing and reading. Texels go to the host and back, a strip of rows at a time.

    void paint(const Pattern& cells, Ink ink) override {
        abandonPass();
        const Pattern inTexels = cells.moved(-topology().anchor());
        forEachStrip(inTexels.bounds(), 1, [&](const Rect& strip) {
            const Pattern part = inTexels.clipped(strip);
            if (part.empty()) return;
            const Rect area = part.bounds();
            std::vector<std::uint8_t> texels = download(area);
            setTexels(texels, area, part, ink);
            current_.upload(area, texels.data());
        });
    }

    void fill(const Rect& region, const Soup& soup) override {
        abandonPass();
        const Point anchor = topology().anchor();
        forEachStrip(local(region), 1, [&](const Rect& strip) {
            const Rect area = strip.moved(anchor);
            std::vector<std::uint8_t> texels(area.size().area());
            if (!soup.isEmpty()) setTexels(texels, area, soup.cellsIn(area), Ink::Live);
            current_.upload(strip, texels.data());
        });
    }

    [[nodiscard]] Pattern read(const Rect& region) override {
        Pattern cells;
        forEachStrip(local(region), 1, [&](const Rect& strip) {
            const Rect area = strip.moved(topology().anchor());
            const std::vector<std::uint8_t> texels = download(strip);
            auto texel = texels.begin();
            for (Coord y = area.top; y < area.bottom; ++y) {
                for (Coord x = area.left; x < area.right; x += kWordBits) {
                    const auto bits = static_cast<int>(std::min(area.right - x, kWordBits));
                    std::uint64_t word = 0;
                    for (int bit = 0; bit < bits; ++bit) word |= std::uint64_t{*texel++} << bit;
                    cells.addWord({x, y}, word);
                }
            }
        });
        return cells;
    }

    /// `texels` are those of `area`, row by row.
    static void setTexels(std::span<std::uint8_t> texels, const Rect& area, const Pattern& cells, Ink ink) {
        cells.forEachRun([&](const Run& run) {
            const Point start = run.start - area.corner();
            const auto index = static_cast<std::size_t>(start.y * area.width() + start.x);
            std::ranges::fill(texels.subspan(index, run.length), ink == Ink::Live ? 1 : 0);
        });
    }

    [[nodiscard]] std::vector<std::uint8_t> download(const Rect& area) {
        std::vector<std::uint8_t> texels(area.size().area());
        context_.finish();
        current_.download(area, texels.data());
        return texels;
    }

    // Counting. count.frag adds up bins on the GPU, so only the sums come to the host.

    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        // Larger bins are added up from smaller ones.
        const int level = std::min(grid.level, kDeepestLevel);
        const int coarser = grid.level - level;
        const Rect bins = (grid.cells() & board_).coarsened(level);
        std::ranges::fill(counts, 0);
        forEachBin(bins, {1 << level, 1 << level}, [&](Point bin, std::uint32_t count) {
            counts[grid.indexOf({bin.x >> coarser, bin.y >> coarser})] += count;
        });
        for (std::uint32_t& count : counts) count = grid.inUnits(count);
    }

    /// Bins that are one cell high show which rows are in use, and bins one cell wide which columns.
    [[nodiscard]] Statistics statistics() override {
        constexpr Coord kLength = 256;
        std::uint64_t population = 0;
        Rect rows;
        const Rect flatBins{0, 0, ceilDiv(board_.width(), kLength), board_.height()};
        forEachBin(flatBins, {kLength, 1}, [&](Point bin, std::uint32_t count) {
            population += count;
            rows = rows | Rect::at(bin, 1, 1);
        });
        Rect columns;
        const Rect tallBins{0, 0, board_.width(), ceilDiv(board_.height(), kLength)};
        forEachBin(tallBins, {1, kLength},
                   [&](Point bin, std::uint32_t /*count*/) { columns = columns | Rect::at(bin, 1, 1); });
        const Rect bounds{columns.left, rows.top, columns.right, rows.bottom};
        return Statistics::of(population, bounds.moved(topology().anchor()));
    }

    /// Visits those of the bins that hold live cells, with how many.
    void forEachBin(const Rect& bins, Extent binSize,
                    const std::function<void(Point, std::uint32_t)>& visit) {
        if (bins.empty()) return;
        const Rect picture = Rect::of(bins.size());
        const auto sums = context_.lendCountTexture(picture.size());
        countShader_.set("binSize", glm::ivec2(binSize.width, binSize.height));
        countShader_.set("firstBin", glm::ivec2(bins.left, bins.top));
        forEachStrip(picture, binSize.area(), [&](const Rect& strip) {
            current_.bind(0);
            sums->drawInto();
            countShader_.draw(strip);
        });

        std::vector<std::uint32_t> counts(picture.size().area());
        context_.finish();
        sums->download(picture, counts.data());
        auto count = counts.begin();
        for (Coord y = bins.top; y < bins.bottom; ++y) {
            for (Coord x = bins.left; x < bins.right; ++x, ++count) {
                if (*count != 0) visit({x, y}, *count);
            }
        }
    }

    /// Cuts long work into strips of rows, between which a window can draw. Each place in `area` stands for
    /// `cellsEach` cells.
    void forEachStrip(const Rect& area, std::size_t cellsEach, const std::function<void(const Rect&)>& work) {
        if (area.empty()) return;
        Pieces pieces(context_);
        const double cellsPerRow = static_cast<double>(area.width() * cellsEach);
        const auto rows = static_cast<Coord>(std::max(pieces.mostCells() / kCostOfTexel / cellsPerRow, 1.0));
        for (Coord top = area.top; top < area.bottom; top += rows) {
            pieces.next();
            work({area.left, top, area.right, std::min(top + rows, area.bottom)});
        }
    }

    /// Work is measured in the cells of an engine that packs them into words. A texel costs about a word.
    static constexpr double kCostOfTexel = 128;
    /// llvmpipe ends a shader's loops, with no error, after 65,535 turns. A bin of 64x64 is well within that.
    static constexpr int kDeepestLevel = 6;
    static constexpr Coord kWordBits = 64;

    gl::Context& context_;
    std::string_view name_;
    Rect board_;
    gl::Texture current_;
    gl::Texture next_;
    /// They differ only under a B0 rule: see Rule::storedTable().
    ShaderRule evenRule_;
    ShaderRule oddRule_;
    const gl::Program& stepShader_;
    const gl::Program& countShader_;
};

}  // namespace

std::optional<std::string> obstacleToFragmentEngine(const RuleAndGrid& ruleAndGrid) {
    const Topology& topology = ruleAndGrid.topology;
    if (topology.isBounded() && (topology.hasDeadEdges() || topology.isPlainTorus())) return std::nullopt;
    return fmt::format(
        "the fragment engine runs only a board with wrapped or dead edges, not {}; give --board WxH, or try --engine cpu",
        topology.isInfinitePlane() ? "the infinite plane" : topology.suffix());
}

std::unique_ptr<Engine> makeFragmentEngine(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                           std::uint64_t memory, std::string_view name) {
    const Topology& board = ruleAndGrid.topology;
    const gl::Device& device = context.device();
    if (std::max(board.x.size, board.y.size) > device.maxTextureSide) {
        throw InputError(
            "a {0}x{1} board does not fit the fragment engine, which needs a texel for each cell; at most {2}x{2} would fit, or try --engine cpu",
            board.x.size, board.y.size, device.maxTextureSide);
    }
    checkBoardFits(board, 2 * board.extent().area(), memory, device.hardware ? "GPU memory" : "memory");

    constexpr std::int64_t kProofSide = 100;
    const RuleAndGrid small = withSides(ruleAndGrid, kProofSide);
    const auto fault = context.faultOf("fragment " + small.name(), [&] {
        FragmentEngine trial(small, context, name);
        prove(trial, {.side = kProofSide, .generations = 2});  // an even one and an odd one
    });
    if (fault) throw DeviceFault("{}", *fault);
    return std::make_unique<FragmentEngine>(ruleAndGrid, context, name);
}

}  // namespace vida
