#include "engine/hashlife/hashlife_engine.h"

#include "core/errors.h"
#include "engine/cpu/vector_instructions.h"
#include "engine/hashlife/evolver.h"
#include "engine/hashlife/tree_counter.h"

namespace vida {
namespace {

/// A jump that takes longer than this is cut into smaller ones, so that progress shows.
constexpr Seconds kLongestJump{4};

template <typename Leaf>
class HashLifeEngine final : public Engine {
public:
    HashLifeEngine(const RuleAndGrid& ruleAndGrid, std::uint64_t memory)
        : Engine(ruleAndGrid),
          store_(memory),
          evolver_(store_, ruleAndGrid.rule),
          tree_(store_),
          counter_(store_, tree_) {}

    [[nodiscard]] std::string_view name() const override { return "hashlife"; }
    [[nodiscard]] std::string device() const override {
        return rule().isLifeLike() ? "1 CPU thread, " + vectorInstructions().name : "1 CPU thread";
    }
    [[nodiscard]] std::uint64_t memoryUsed() const override { return store_.bytes(); }

    BigInt advance(const BigInt& limit, Deadline deadline) override {
        BigInt left = limit;
        while (left > 0) {
            // The lowest binary digit goes first, while the pattern is young and so likely to be small.
            const int exponent = std::min(trailingZeros(left), largestExponent_);
            const auto start = Clock::now();
            const bool landed = jump(exponent, deadline);
            pace(exponent, since(start), landed);
            if (landed) left -= powerOfTwo(exponent);
            if (Clock::now() >= deadline) break;
        }
        return limit - left;
    }

    void paint(const Pattern& cells, Ink ink) override {
        makeRoom(static_cast<double>(cells.bytes()) / 8);
        cells.forEachPiece(-topology().anchor(), [&](const Pattern& piece) {
            makeRoom(0);
            tree_.paint(piece, ink);
        });
    }

    void fill(const Rect& region, const Soup& soup) override {
        const Rect part = region & kEverywhere;
        if (!soup.isEmpty()) makeRoom(part.grown(Leaf::kSide).area() * bytesPerCell(rule()));
        if (part == kEverywhere) tree_.root = kEmptySquare;  // with any cells beyond the coordinates
        tree_.erase(local(part));
        if (soup.isEmpty()) return;
        for (Coord top = part.top; top < part.bottom; top += 64) {
            paint(soup.cellsIn({part.left, top, part.right, std::min(top + 64, part.bottom)}), Ink::Live);
        }
    }

    [[nodiscard]] Pattern read(const Rect& region) override {
        Pattern pattern;
        tree_.forEachBlock(local(region),
                           [&](Point corner, const BlockCells& block) { pattern.addBlock(corner, block); });
        return pattern;
    }

    [[nodiscard]] double bytesToRead(const Rect& region) override {
        // The anchor is a row off a Pattern's blocks, so each of the tree's may become two.
        const auto bytesPerBlock = static_cast<double>(Pattern::bytesPerBlock(rule().states()));
        const double ifSparse = 2 * tree_.countBlocks(local(region)) * bytesPerBlock;
        return std::min(ifSparse, bytesIfDense(region));
    }

    void forEachPiece(const PieceVisitor& visit) override {
        Pattern piece;
        tree_.forEachBlock(local(kEverywhere), [&](Point corner, const BlockCells& block) {
            piece.addBlock(corner, block);
            if (piece.bytes() >= Pattern::kBytesPerPiece) visit(std::exchange(piece, {}));
        });
        visit(piece);
    }

    void setMemory(std::uint64_t bytes) override { store_.setMemory(bytes); }

    [[nodiscard]] Statistics statistics() override {
        const std::optional<BigRect> occupied = counter_.bounds(Counted::Occupied);
        if (!rule().hasMarks()) return {counter_.population(Counted::Occupied), occupied};
        return {counter_.population(Counted::Odd), counter_.bounds(Counted::Odd), occupied};
    }
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        counter_.countInBins(grid, counts);
    }
    [[nodiscard]] Counts countWithTints(const BinGrid& grid, const StateLights& lights) override {
        Counts counts = countForPicture(grid);
        counts.tintsOnHost = counter_.tintsInBins(grid, lights);
        return counts;
    }
    [[nodiscard]] Cells snapshot() override { return tree_.toQuadtree(); }

    void restore(const Cells& cells, const BigInt& generation, std::uint64_t memory) override {
        const auto* tree = std::get_if<Quadtree>(&cells);
        if (tree == nullptr) return Engine::restore(cells, generation, memory);
        makeRoom(static_cast<double>(bytesOf(cells)) / 2);
        tree_.assign(*tree);
        generation_ = generation;
    }

private:
    using BlockCells = typename Leaf::BlockCells;

    [[nodiscard]] const Rule& rule() const { return ruleAndGrid().rule; }

    bool jump(int exponent, Deadline deadline) {
        // A square's result is its middle half. Cells travel up to an eighth of its side, so they must
        // start in its middle quarter.
        tree_.shrink();
        for (const int level = std::max(tree_.level + 2, exponent + 3); tree_.level < level;) tree_.grow();
        if (tree_.level > Quadtree::kMaxLevel)
            throw LimitReached("the pattern has grown past 2^{} cells across", Quadtree::kMaxLevel - 2);
        const auto result = evolver_.result(tree_.root, tree_.level, exponent, deadline);
        if (!result) return false;
        tree_.root = *result;
        --tree_.level;
        generation_ += powerOfTwo(exponent);
        return true;
    }

    void pace(int exponent, Seconds took, bool landed) {
        spentOnJump_ += took;
        if (!landed && spentOnJump_ < kLongestJump) return;
        if (!landed) largestExponent_ = std::max(0, exponent - 2);
        if (landed && exponent == largestExponent_ && spentOnJump_ < kLongestJump / 4) ++largestExponent_;
        spentOnJump_ = {};
    }

    void makeRoom(double bytes) {
        if (bytes > static_cast<double>(store_.memory())) failOutOfMemory(store_.memory());
        if (store_.isFull()) store_.collect({&tree_.root, 1});
    }

    NodeStore<Leaf> store_;
    Evolver<Leaf> evolver_;
    Tree<Leaf> tree_;
    TreeCounter<Leaf> counter_;
    int largestExponent_ = Quadtree::kMaxLevel;
    Seconds spentOnJump_{};
};

}  // namespace

std::optional<std::string> obstacleToHashLife(const RuleAndGrid& ruleAndGrid) {
    const auto& [rule, topology] = ruleAndGrid;
    if (rule.reach() != Extent{1, 1})
        return "hashlife runs only rules of range 1; try --engine cpu or, on a board, --engine gpu";
    if (rule.ranged() != nullptr && rule.ranged()->flipsOnOddCells)
        return "hashlife cannot run a rule on triangles; try --engine cpu";
    if (rule.alternates()) {
        return fmt::format("hashlife cannot run {}, a B0 rule whose background blinks; try --engine cpu",
                           rule.name());
    }
    if (!topology.isInfinitePlane()) {
        return fmt::format("hashlife runs only the infinite plane, not the board {}; try --engine cpu",
                           topology.suffix());
    }
    return std::nullopt;
}

std::unique_ptr<Engine> makeHashLifeEngine(const RuleAndGrid& ruleAndGrid, std::uint64_t memory) {
    if (ruleAndGrid.rule.isLifeLike()) return std::make_unique<HashLifeEngine<BitLeaf>>(ruleAndGrid, memory);
    return std::make_unique<HashLifeEngine<StateLeaf>>(ruleAndGrid, memory);
}

}  // namespace vida
