#include "engine/hashlife/evolver.h"

namespace vida {
namespace {

constexpr int kEvolutionsPerCheck = 512;

std::uint32_t stepCode(int level, int exponent) {
    return static_cast<std::uint32_t>(std::min(exponent, level - 2)) + 1;
}

}  // namespace

template <typename Leaf>
Evolver<Leaf>::Evolver(NodeStore<Leaf>& store, const Rule& rule) : store_(store), stepper_(rule) {}

template <typename Leaf>
std::optional<SquareId> Evolver<Leaf>::result(SquareId square, int level, int exponent, Deadline deadline) {
    exponent_ = exponent;
    deadline_ = deadline;
    untilCheck_ = std::max(kEvolutionsPerCheck, 4 * level);  // enough to get back down, and further
    if (store_.isFull()) store_.collect({&square, 1});
    try {
        return resultOf(square, level, nullptr);
    } catch (const OutOfTime&) {
        return std::nullopt;
    }
}

template <typename Leaf>
SquareId Evolver<Leaf>::stepLeaves(const Quadrants& leaves, int generations) {
    return store_.add(stepper_.middleAfter(
        {&store_.leaf(leaves[0]), &store_.leaf(leaves[1]), &store_.leaf(leaves[2]), &store_.leaf(leaves[3])},
        generations));
}

template <typename Leaf>
SquareId Evolver<Leaf>::middle(const Quadrants& quadrants, int level) {
    if (level == Leaf::kLevel) return stepLeaves(quadrants, 0);
    const auto inner = [&](int i) { return store_.node(quadrants[i]).quadrants[3 - i]; };
    return store_.join({inner(0), inner(1), inner(2), inner(3)});
}

template <typename Leaf>
inline SquareId Evolver<Leaf>::resultOf(SquareId square, int level, const Frame* caller) {
    const auto& node = store_.node(square);
    const std::uint32_t code = stepCode(level, exponent_);
    if (node.stepCode == code || square == kEmptySquare) return node.result;
    const SquareId result = level == Leaf::kLevel + 1 ? stepLeaves(node.quadrants, 1 << (code - 1))
                                                      : evolve(square, level, caller);
    store_.node(square).result = result;
    store_.node(square).stepCode = code;
    return result;
}

template <typename Leaf>
SquareId Evolver<Leaf>::evolve(SquareId square, int level, const Frame* caller) {
    Frame frame{caller, square};
    if (--untilCheck_ < 0) collectAndCheckDeadline(frame);

    // Nine overlapping squares of half the side, row by row.
    const Quadrants whole = store_.node(square).quadrants;
    const Quadrants nw = store_.node(whole[0]).quadrants;
    const Quadrants ne = store_.node(whole[1]).quadrants;
    const Quadrants sw = store_.node(whole[2]).quadrants;
    const Quadrants se = store_.node(whole[3]).quadrants;
    const std::array<Quadrants, 5> between{{{nw[1], ne[0], nw[3], ne[2]},
                                            {nw[2], nw[3], sw[0], sw[1]},
                                            {nw[3], ne[2], sw[1], se[0]},
                                            {ne[2], ne[3], se[0], se[1]},
                                            {sw[1], se[0], sw[3], se[2]}}};
    for (const Quadrants& quadrants : between) store_.prefetch(quadrants);
    frame.parts = {whole[0],
                   store_.join(between[0]),
                   whole[1],
                   store_.join(between[1]),
                   store_.join(between[2]),
                   store_.join(between[3]),
                   whole[2],
                   store_.join(between[4]),
                   whole[3]};
    std::array<SquareId, 9> later;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int i = 0; i < 9; ++i) later[i] = resultOf(frame.parts[i], level - 1, &frame);

    // Their results make four overlapping squares. At full speed those are stepped as far again.
    const std::array<Quadrants, 4> overlaps{{{later[0], later[1], later[3], later[4]},
                                             {later[1], later[2], later[4], later[5]},
                                             {later[3], later[4], later[6], later[7]},
                                             {later[4], later[5], later[7], later[8]}}};
    Quadrants quarters{};
    if (exponent_ < level - 2) {
        for (int i = 0; i < 4; ++i) quarters[i] = middle(overlaps[i], level - 2);
    } else {
        for (const Quadrants& quadrants : overlaps) store_.prefetch(quadrants);
        for (int i = 0; i < 4; ++i) frame.overlaps[i] = store_.join(overlaps[i]);
        for (int i = 0; i < 4; ++i) quarters[i] = resultOf(frame.overlaps[i], level - 1, &frame);
    }
    return store_.join(quarters);
}

template <typename Leaf>
void Evolver<Leaf>::collectAndCheckDeadline(const Frame& frame) {
    untilCheck_ = kEvolutionsPerCheck;
    if (store_.isFull()) {
        std::vector<SquareId> roots;
        for (const Frame* call = &frame; call != nullptr; call = call->caller) {
            roots.push_back(call->square);
            roots.insert(roots.end(), call->parts.begin(), call->parts.end());
            roots.insert(roots.end(), call->overlaps.begin(), call->overlaps.end());
        }
        store_.collect(roots);
    }
    if (Clock::now() >= deadline_) throw OutOfTime();
}

template class Evolver<BitLeaf>;
template class Evolver<StateLeaf>;

}  // namespace vida
