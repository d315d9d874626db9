#include "engine/hashlife/node_store.h"

#include "engine/engine.h"

namespace vida {

template <typename Leaf>
std::uint64_t NodeStore<Leaf>::bytes() const {
    return nodes_.end() * sizeof(Node) + leaves_.end() * sizeof(Leaf) + nodes_.slotBytes() +
           leaves_.slotBytes() + memos_.bytes();
}

template <typename Leaf>
auto NodeStore<Leaf>::mark(std::span<const SquareId> roots, bool withResults) const -> Marks {
    Marks marks{std::vector<bool>(nodes_.end()), std::vector<bool>(leaves_.end())};
    std::vector<SquareId> waiting;
    const auto visit = [&](SquareId id) {
        auto marked = isLeaf(id) ? marks.leaves[id & ~kLeafBit] : marks.nodes[id];
        if (marked) return;
        marked = true;
        marks.bytes += isLeaf(id) ? kBytesPerLeaf : kBytesPerNode;
        if (isLeaf(id)) return;
        __builtin_prefetch(&node(id));
        waiting.push_back(id);
    };
    visit(kEmptySquare);
    for (const SquareId root : roots) {
        visit(root);
        if (!isLeaf(root)) visit(node(root).result);  // so that a step that resumes loses nothing
    }
    while (!waiting.empty()) {
        const Node& next = node(waiting.back());
        waiting.pop_back();
        for (const SquareId quadrant : next.quadrants) visit(quadrant);
        if (withResults) visit(next.result);
    }
    return marks;
}

template <typename Leaf>
void NodeStore<Leaf>::collect(std::span<const SquareId> roots) {
    Marks marks = mark(roots, true);
    if (marks.bytes > liveBytes() / 4 * 3) {
        marks = mark(roots, false);
        for (SquareId id = 1; id < nodes_.end(); ++id) {
            const SquareId result = node(id).result;
            if (!(isLeaf(result) ? marks.leaves[result & ~kLeafBit] : marks.nodes[result]))
                node(id) = {node(id).quadrants};
        }
    }
    nodes_.sweep(std::move(marks.nodes));
    leaves_.sweep(std::move(marks.leaves));
    memos_ = {};
    if (liveBytes() > memory_ / 10 * 9 || isFull()) failOutOfMemory(memory_);
}

template class NodeStore<BitLeaf>;
template class NodeStore<StateLeaf>;

}  // namespace vida
