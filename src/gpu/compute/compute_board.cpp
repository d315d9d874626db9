// A bounded board on the GPU. Its rows lie one after the other in a pair of textures, or in several pairs
// (banks) if they are too many for one. Around a bank's cells is a margin: a texel to the left, 16 cells
// to the right, and rows above and below. A pass first fills the margins with what is seen there, so the
// kernel itself knows nothing of wrapping.
#include "core/errors.h"
#include "gpu/compute/compute_engine.h"

namespace vida {
namespace {

constexpr int kTexelCells = PingPong::kCellsPerTexel;

/// The kernel reads this many texels past the last row.
constexpr std::int64_t kSpareTexels = 2;

class ComputeBoard final : public ComputeEngine {
public:
    ComputeBoard(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings)
        : ComputeEngine(ruleAndGrid, settings),
          width_(topology().x.size),
          height_(topology().y.size),
          pitch_(1 + ceilDiv<std::int64_t>(width_ + kDeepestGpuPass, kTexelCells)) {
        layOutBanks();
        const std::int64_t texels = pitch_ * (height_ + 2 * margin_ * ceilDiv(height_, bankRows_));
        checkBoardFits(topology(), 2.0 * PingPong::kBytesPerTexel * static_cast<double>(texels),
                       settings.limits.memory, settings.device.hardware ? "GPU memory" : "memory");
        const int width = PingPong::widthFor(texelsFor(std::min(bankRows_, height_)));
        for (std::int64_t top = 0; top < height_; top += bankRows_) {
            const Rect cells{0, top, width_, std::min(top + bankRows_, height_)};
            banks_.push_back({PingPong(texelsFor(static_cast<std::int64_t>(cells.height())), width), cells});
        }
    }

    [[nodiscard]] std::uint64_t memoryUsed() const override {
        std::uint64_t bytes = 0;
        for (const Bank& bank : banks_) bytes += bank.textures.bytes();
        return bytes;
    }

private:
    struct Bank {
        PingPong textures;
        Rect cells;

        [[nodiscard]] std::size_t tiles() const {
            return static_cast<std::size_t>(cells.moved(-cells.corner()).coarsened(kGpuTileLevel).area());
        }
        [[nodiscard]] glm::ivec2 rows() const { return {cells.top, cells.bottom}; }
    };

    [[nodiscard]] std::int64_t texelsFor(std::int64_t rows) const {
        return pitch_ * (rows + 2 * margin_) + kSpareTexels;
    }
    [[nodiscard]] int bankStart() const { return static_cast<int>(margin_ * pitch_ + 1); }

    /// Margins may add a fourteenth to the memory, or any amount that is small.
    [[nodiscard]] std::int64_t marginFor(std::int64_t rowsThatFit) const {
        constexpr std::int64_t kRowsPerMarginRow = 32;
        constexpr std::int64_t kSmallTexels = 1 << 18;
        if (topology().hasMirroredEdges()) return 1;
        const std::int64_t inProportion = std::min(height_, rowsThatFit) / kRowsPerMarginRow;
        const std::int64_t affordable = std::max(inProportion, kSmallTexels / pitch_);
        const std::int64_t leavesHalfForCells = rowsThatFit / 4;
        return std::clamp<std::int64_t>(std::min(affordable, leavesHalfForCells), 1, kDeepestGpuPass);
    }

    void layOutBanks() {
        constexpr std::int64_t kLeastRows = 3;  // one of cells, between two margins
        const std::int64_t rowsThatFit = (mostTexels() - kSpareTexels) / pitch_;
        if (rowsThatFit < kLeastRows)
            throw InputError("a board {} cells wide is too wide for this GPU's textures; try --engine cpu",
                             width_);
        margin_ = marginFor(rowsThatFit);
        bankRows_ = rowsThatFit - 2 * margin_;
        if (bankRows_ >= height_) return;

        // Each bank starts at a round row, so that it seldom shares a bin with another.
        const auto roundness = static_cast<unsigned>(std::min<std::int64_t>(bankRows_, kGpuTileSide));
        alignment_ = static_cast<int>(std::bit_floor(roundness));
        bankRows_ -= bankRows_ % alignment_;
        margin_ = std::min(margin_, bankRows_);
    }

    [[nodiscard]] int regionAlignment() const override { return alignment_; }

    std::vector<GpuRegion> regions(const Rect& region, Access /*access*/) override {
        std::vector<GpuRegion> found;
        for (const Bank& bank : banks_) {
            if (bank.cells.overlaps(region))
                found.push_back({&bank.textures, bankStart(), pitch_, bank.cells});
        }
        return found;
    }

    [[nodiscard]] bool holdsAllCells(std::span<const GpuRegion> some) const override {
        Rect bounds;
        for (const GpuRegion& region : some) bounds = bounds | region.cells;
        return bounds == local(kEverywhere);
    }

    Pass beginPass(std::uint64_t wanted) override {
        const double cells = std::max(topology().extent().area(), 1.0 * kGpuTileSide * kGpuTileSide);
        const int depth = pickKernel(cells, wanted, static_cast<int>(margin_));
        fillMargins(depth);
        if (kernel().counts()) countOnTheWay(regions(local(kEverywhere), Access::Read), banks_.size());
        std::size_t parts = 0;
        for (const Bank& bank : banks_) parts += kernel().partsFor(bank.tiles());
        return {depth, isOdd(generation_), parts, kernel().cellsPerPart()};
    }

    void dispatchParts(const Pass& pass, PartRange parts) override {
        const gl::Program& program = kernel().program();
        program.set("bankStart", bankStart());
        program.set("pitch", static_cast<int>(pitch_));
        for (unsigned number = 0; number < banks_.size(); ++number) {
            const Bank& bank = banks_[number];
            const PartRange own = parts.take(kernel().partsFor(bank.tiles()));
            if (own.count == 0) continue;
            program.set("bankRegion", number);
            program.set("bankSize", glm::ivec2(width_, bank.cells.height()));
            program.set("boardRows", glm::ivec2(-bank.cells.top, height_ - bank.cells.top));
            kernel().run(bank.textures, pass.depth, bank.tiles(), own);
        }
    }

    void swapTextures() override {
        for (Bank& bank : banks_) bank.textures.swap();
    }

    void fillMargins(int depth) {
        const Topology& board = topology();
        if (board.hasDeadEdges() && banks_.size() == 1) return;  // the kernel kills what lies beyond them
        using Kind = Topology::Kind;
        static const std::vector<gl::Define> kKinds{{"PLANE", static_cast<int>(Kind::Plane)},
                                                    {"KLEIN", static_cast<int>(Kind::Klein)},
                                                    {"CROSS", static_cast<int>(Kind::Cross)},
                                                    {"SPHERE", static_cast<int>(Kind::Sphere)}};
        const gl::Program& edges = context().programs().compute("edges", kKinds);
        edges.set("kind", static_cast<int>(board.kind));
        edges.set("size", glm::ivec2(width_, height_));
        edges.set("shift", glm::ivec2(floorMod(board.x.shift, width_), floorMod(board.y.shift, height_)));
        edges.set("flipped", glm::ivec2(board.x.flipped, board.y.flipped));
        edges.set("depth", depth);
        edges.set("bankStart", bankStart());
        edges.set("pitch", static_cast<int>(pitch_));
        edges.set("foldShift", banks_[0].textures.foldShift());
        const bool seesFar = board.hasMirroredEdges() || board.y.shift != 0;
        for (std::size_t to = 0; to < banks_.size(); ++to) {
            const auto invocations = 2 * (depth * (ceilDiv<std::int64_t>(width_ + depth, kTexelCells) + 1) +
                                          banks_[to].cells.height());
            banks_[to].textures.current.bindImage(0, GL_READ_WRITE);
            edges.set("targetRows", banks_[to].rows());
            for (std::size_t from = 0; from < banks_.size(); ++from) {
                const std::size_t apart = (to + banks_.size() - from) % banks_.size();
                // The last bank may be thinner than a margin, and then the next but one is seen.
                if (!seesFar && std::min(apart, banks_.size() - apart) > 2) continue;
                banks_[from].textures.current.bindImage(1, GL_READ_ONLY);
                edges.set("sourceRows", banks_[from].rows());
                edges.dispatch(0, static_cast<std::size_t>(invocations));
            }
        }
    }

    std::int64_t width_;
    std::int64_t height_;
    std::int64_t pitch_;         ///< texels from a row to the next
    std::int64_t margin_ = 1;    ///< rows above and below a bank, and so the deepest pass
    std::int64_t bankRows_ = 0;  ///< in each bank but the last
    int alignment_ = kGpuTileSide;
    std::vector<Bank> banks_;
};

}  // namespace

std::unique_ptr<Engine> makeComputeBoard(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    return std::make_unique<ComputeBoard>(ruleAndGrid, settings);
}

}  // namespace vida
