#include "gpu/compute/margins.h"

namespace vida {
namespace {

/// An invocation takes one side of a row, or one texel of the rows that lie on either side of a bank.
constexpr int kSides = 2;

/// Those rows start with the texel to the left of the board.
Coord marginColumnOf(Coord x) {
    return (x >> PingPong::kTexelLevel) + 1;
}

const gl::Program& edgesProgram(gl::Context& context) {
    static const std::vector<gl::Define> kKinds{{"PLANE", static_cast<int>(Topology::Kind::Plane)},
                                                {"KLEIN", static_cast<int>(Topology::Kind::Klein)},
                                                {"CROSS", static_cast<int>(Topology::Kind::Cross)},
                                                {"SPHERE", static_cast<int>(Topology::Kind::Sphere)}};
    return context.programs().compute("edges", kKinds);
}

glm::ivec2 rowsOf(const BoardBanks::Bank& bank) {
    return {bank.cells.top, bank.cells.bottom};
}

}  // namespace

Margins::Margins(const Topology& board, const BoardBanks& banks, const TileSet& tiles, int depth)
    : board_(board), banks_(banks), depth_(depth), stretches_(banks.all().size()) {
    if (board.hasDeadEdges() && banks.all().size() == 1) return;  // the kernel kills what lies beyond them
    tiles.forEachRun(banks.allTiles(), [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        addAround(banks.cellsOf({first, y, end, y + 1}), y / banks.tileRowsInBank());
    });
    for (std::size_t bank = 0; bank < stretches_.size(); ++bank) joinStretches(bank);
}

Coord Margins::invocationsAcross() const {
    const Coord columns = marginColumnOf(board_.x.size + depth_ - 1) + 1;
    return columns * kSides * depth_;
}

void Margins::addAround(const Rect& cells, std::size_t bank) {
    const Rect& whole = banks_.all()[bank].cells;
    const Rect reach = cells.grown(depth_);
    if (reach.top < whole.top || reach.bottom > whole.bottom) {
        const Coord firstColumn = marginColumnOf(reach.left);
        const Coord endColumn = marginColumnOf(reach.right - 1) + 1;
        stretches_[bank].push_back({firstColumn * kSides * depth_, endColumn * kSides * depth_});
    }
    if (reach.left < whole.left || reach.right > whole.right) {
        const Rect rows = (reach & whole).moved(-whole.corner());
        const Coord start = invocationsAcross();
        stretches_[bank].push_back({start + kSides * rows.top, start + kSides * rows.bottom});
    }
}

/// A dispatch has a cost of its own, so short gaps are filled too.
void Margins::joinStretches(std::size_t bank) {
    constexpr Coord kLeastGap = 512;
    constexpr int kMostDispatches = 8;
    const Coord invocations = invocationsAcross() + kSides * banks_.all()[bank].cells.height();
    const Coord leastGap = std::max(kLeastGap, invocations / kMostDispatches);
    std::ranges::sort(stretches_[bank], {}, &Stretch::first);
    std::vector<Stretch> joined;
    for (const Stretch& stretch : stretches_[bank]) {
        if (joined.empty() || stretch.first - joined.back().end >= leastGap) joined.push_back(stretch);
        joined.back().end = std::max(joined.back().end, stretch.end);
    }
    stretches_[bank] = std::move(joined);
}

void Margins::fill(gl::Context& context) const {
    if (std::ranges::all_of(stretches_, [](const auto& inBank) { return inBank.empty(); })) return;
    const std::span<const BoardBanks::Bank> banks = banks_.all();
    const auto& [kind, x, y] = board_;
    const gl::Program& edges = edgesProgram(context);
    edges.set("kind", static_cast<int>(kind));
    edges.set("size", glm::ivec2(x.size, y.size));
    edges.set("shift", glm::ivec2(floorMod(x.shift, x.size), floorMod(y.shift, y.size)));
    edges.set("flipped", glm::ivec2(x.flipped, y.flipped));
    edges.set("depth", depth_);
    edges.set("bankStart", banks_.start());
    edges.set("pitch", banks_.pitch());
    edges.set("foldShift", banks[0].textures.foldShift());
    const bool seesFar = board_.hasMirroredEdges() || y.shift != 0;
    for (std::size_t to = 0; to < banks.size(); ++to) {
        if (stretches_[to].empty()) continue;
        banks[to].textures.current.bindImage(0, GL_READ_WRITE);
        edges.set("targetRows", rowsOf(banks[to]));
        for (std::size_t from = 0; from < banks.size(); ++from) {
            const std::size_t apart = (to + banks.size() - from) % banks.size();
            // The last bank may be thinner than a margin, and then the next but one is seen.
            if (!seesFar && std::min(apart, banks.size() - apart) > 2) continue;
            banks[from].textures.current.bindImage(1, GL_READ_ONLY);
            edges.set("sourceRows", rowsOf(banks[from]));
            for (const auto& [first, end] : stretches_[to])
                edges.dispatch(static_cast<std::size_t>(first), static_cast<std::size_t>(end - first));
        }
    }
}

}  // namespace vida
