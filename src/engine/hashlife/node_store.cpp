#include "engine/hashlife/node_store.h"

#include "engine/engine.h"

namespace vida {

double NodeStore::population(Id id) {
    if (id == kEmpty) return 0;
    double total = 0;
    if ((id & kLeafBit) != 0) {
        for (const std::uint64_t word : LeafTraits::words(leaf(id))) total += std::popcount(word);
        return total;
    }
    // The cache starts small, and doubles as it is overwritten, up to a place for every node.
    if (counted_ >= populations_.size() / 2 && populations_.size() < nodes_.end()) {
        populations_.grow(std::max<std::size_t>(2 * populations_.size(), 4096));
        counted_ = 0;
    }
    const auto entry = [&]() -> Counted& { return populations_[id & (populations_.size() - 1)]; };
    if (entry().id == id) return entry().population;
    for (const Id quadrant : node(id).quadrants) total += population(quadrant);
    entry() = {id, total};
    ++counted_;
    return total;
}

std::uint64_t NodeStore::bytes() const {
    return nodes_.end() * sizeof(Node) + leaves_.end() * sizeof(Leaf) + nodes_.slotBytes() +
           leaves_.slotBytes() + populations_.size() * sizeof(Counted);
}

NodeStore::Marks NodeStore::mark(std::span<const Id> roots, bool withResults) const {
    Marks marks{std::vector<bool>(nodes_.end()), std::vector<bool>(leaves_.end())};
    std::vector<Id> waiting;
    const auto visit = [&](Id id) {
        const bool isLeaf = (id & kLeafBit) != 0;
        auto marked = isLeaf ? marks.leaves[id & ~kLeafBit] : marks.nodes[id];
        if (marked) return;
        marked = true;
        marks.bytes += isLeaf ? kBytesPerLeaf : kBytesPerNode;
        if (isLeaf) return;
        __builtin_prefetch(&node(id));
        waiting.push_back(id);
    };
    visit(kEmpty);
    for (const Id root : roots) {
        visit(root);
        if ((root & kLeafBit) == 0) visit(node(root).result);  // so that a step that resumes loses nothing
    }
    while (!waiting.empty()) {
        const Node& next = node(waiting.back());
        waiting.pop_back();
        for (const Id quadrant : next.quadrants) visit(quadrant);
        if (withResults) visit(next.result);
    }
    return marks;
}

void NodeStore::collect(std::span<const Id> roots) {
    Marks marks = mark(roots, true);
    if (marks.bytes > liveBytes() / 4 * 3) {
        marks = mark(roots, false);
        for (Id id = 1; id < nodes_.end(); ++id) {
            const Id result = node(id).result;
            if (!((result & kLeafBit) != 0 ? marks.leaves[result & ~kLeafBit] : marks.nodes[result]))
                node(id) = {node(id).quadrants};
        }
    }
    nodes_.sweep(std::move(marks.nodes));
    leaves_.sweep(std::move(marks.leaves));
    populations_ = {};
    if (liveBytes() > memory_ / 10 * 9 || isFull()) failOutOfMemory(memory_);
}

}  // namespace vida
