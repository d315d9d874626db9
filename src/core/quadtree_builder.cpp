#include "core/quadtree_builder.h"

#include <cassert>

#include "core/errors.h"

namespace vida {

std::size_t QuadtreeBuilder::Hash::operator()(const Node& node) const {
    std::uint64_t hash = node.cells;
    for (const Id child : node.children) hash = (hash ^ hash >> 29 ^ child) * 0x9E3779B97F4A7C15;
    return hash;
}

Quadtree::Id QuadtreeBuilder::intern(const Node& node) {
    if (node == Node{.level = node.level}) return Quadtree::kEmpty;
    if (known_.size() >= mostRemembered_) known_.clear();
    const auto [entry, isNew] = known_.try_emplace(node);
    if (isNew) entry->second = addNew(node);
    return entry->second;
}

Quadtree::Id QuadtreeBuilder::addNew(const Node& node) {
    if (lastId_ == std::numeric_limits<Id>::max())
        throw InputError("the pattern has more than {} different squares, too many for a tree", lastId_);
    emit_(node);
    return ++lastId_;
}

Quadtree::Id QuadtreeBuilder::intern(const Block& block, int x, int y, int level) {
    Node node{.level = level};
    if (level == Quadtree::kLeafLevel) {
        for (int row = 0; row < 8; ++row) node.cells |= (block[y + row] >> x & 0xFF) << 8 * row;
    } else {
        const int half = 1 << (level - 1);
        for (int i = 0; i < 4; ++i)
            node.children[i] = intern(block, x + i % 2 * half, y + i / 2 * half, level - 1);
    }
    return intern(node);
}

Quadtree::Id QuadtreeBuilder::intern(const State* corner, std::size_t stride, int level) {
    if (level == Quadtree::kStateLeafLevel)
        return intern(Node::ofStates({corner[0], corner[1], corner[stride], corner[stride + 1]}));
    Node node{.level = level};
    if (level == leafLevel_) {
        for (int bit = 0; bit < 64; ++bit)
            node.cells |= std::uint64_t{corner[bit / 8 * stride + bit % 8]} << bit;
    } else {
        const std::size_t half = std::size_t{1} << (level - 1);
        for (int i = 0; i < 4; ++i)
            node.children[i] = intern(corner + half * (i / 2 * stride + i % 2), stride, level - 1);
    }
    return intern(node);
}

int QuadtreeBuilder::rootLevelFor(const Rect& bounds) {
    if (bounds.empty()) return 0;
    const Rect centred = bounds.moved(-Quadtree::kCentre);
    int quadrantLevel = kBlockLevel;
    while (!Rect::centred(2, 2).contains(centred.coarsened(quadrantLevel))) ++quadrantLevel;
    return quadrantLevel + 1;
}

void QuadtreeBuilder::add(const Pattern& piece) {
    const Pattern centred = piece.moved(-Quadtree::kCentre);
    const bool hasStateLeaves = leafLevel_ == Quadtree::kStateLeafLevel;
    assert(hasStateLeaves || !piece.hasStates());
    for (const auto& [key, block] : centred.blocks()) {
        const Id id = hasStateLeaves ? intern(centred.statesOf(key).data(), block.size(), kBlockLevel)
                                     : intern(block, 0, 0, kBlockLevel);
        squares_.push_back({key.column, key.row, id});
    }
}

void QuadtreeBuilder::copy(const Quadtree& tree, const StateMap& map) {
    constexpr std::size_t kSide = 1 << Quadtree::kLeafLevel;
    if (tree.nodes().back().level <= Quadtree::kLeafLevel) {
        add(tree.expand().mapped(map));
        return finish();
    }
    std::vector<std::optional<Id>> copies(tree.nodes().size());
    copies[Quadtree::kEmpty] = Quadtree::kEmpty;
    const std::function<Id(Id)> copyOf = [&](Id id) {
        std::optional<Id>& known = copies[id];
        if (known) return *known;
        Node node = tree.nodes()[id];
        if (node.level > Quadtree::kLeafLevel) {
            for (Id& child : node.children) child = copyOf(child);
            return known.emplace(intern(node));
        }
        std::array<State, kSide * kSide> states{};
        tree.copyStates(id, states.data(), kSide);
        for (State& state : states) state = state != 0 ? map[state] : 0;
        return known.emplace(intern(states.data(), kSide, Quadtree::kLeafLevel));
    };
    copyOf(tree.root());
}

void QuadtreeBuilder::joinSquares(int level) {
    const auto parentOf = [](const Square& square) { return std::pair(square.column >> 1, square.row >> 1); };
    std::ranges::sort(squares_, {}, parentOf);
    std::size_t parents = 0;
    for (auto child = squares_.begin(); child != squares_.end(); ++parents) {
        const auto place = parentOf(*child);
        Node parent{.level = level};
        for (; child != squares_.end() && parentOf(*child) == place; ++child)
            parent.children[(child->row & 1) * 2 + (child->column & 1)] = child->id;
        squares_[parents] = {place.first, place.second, intern(parent)};
    }
    squares_.resize(parents);
}

void QuadtreeBuilder::finish() {
    if (squares_.empty()) return;
    const auto touchesCentre = [](const Square& square) {
        return Rect::centred(2, 2).contains(Point{square.column, square.row});
    };
    int level = kBlockLevel + 1;
    for (; !std::ranges::all_of(squares_, touchesCentre); ++level) joinSquares(level);

    Node root{.level = level};
    for (const Square& square : squares_) root.children[(square.row + 1) * 2 + square.column + 1] = square.id;
    intern(root);
}

}  // namespace vida
