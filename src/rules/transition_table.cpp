// Each binding of a transition becomes a small tree that decides only where it matches. Those are merged in
// pairs, as in a merge sort, so that the large trees take part in few merges.
#include "rules/transition_table.h"

#include <algorithm>
#include <span>

#include "rules/tree_builder.h"

namespace vida {
namespace {

class TableCompiler {
public:
    TableCompiler(const TransitionTable& table, const Limits& limits)
        : table_(table),
          asksCorners_(table.sees(kNorthWest)),
          order_(RuleTree{.seesCorners = asksCorners_}.order()),
          builder_(table.states, limits) {}

    [[nodiscard]] RuleTree compile() {
        for (const Transition& transition : table_.transitions) addEveryBinding(transition);
        Node root = treeThatKeepsStates();
        for (auto later = pending_.rbegin(); later != pending_.rend(); ++later)
            root = builder_.firstOf(*later, root);
        return builder_.finish(root, asksCorners_);
    }

private:
    using Node = TreeBuilder::Node;
    using SetId = TransitionTable::SetId;
    using Transition = TransitionTable::Transition;
    using Ring = std::vector<SetId>;

    /// The neighbours' terms of a transition under `permute`, and the trees made so far for their subsets.
    struct Permutation {
        Ring sorted;
        std::vector<Node> treeFor;  ///< by a bit for each term that is still to be matched
    };

    void addEveryBinding(const Transition& transition) {
        std::vector<SetId> terms = transition.terms;
        std::size_t bindings = 1;
        for (const auto& variable : transition.bound) bindings *= variable.values.size();
        for (std::size_t binding = 0; binding < bindings; ++binding) {
            std::size_t digits = binding;
            for (const auto& [values, places] : transition.bound) {
                for (const std::size_t place : places) terms[place] = values[digits % values.size()];
                digits /= values.size();
            }
            const Ring ring(terms.begin() + 1, terms.end() - 1);
            const Node leaf = leafFor(terms, transition.keepsState);
            append(table_.symmetry.permutes ? treeOfAnyOrder(ring, leaf) : treeOfImages(ring, leaf));
        }
    }

    /// After the nth tree, `pending_` holds one merged run for each set bit of n.
    void append(Node tree) {
        for (std::uint64_t count = ++appended_; count % 2 == 0; count /= 2) {
            tree = builder_.firstOf(pending_.back(), tree);
            pending_.pop_back();
        }
        pending_.push_back(tree);
        builder_.tidy(pending_);
    }

    /// The last question, which is about the cell itself.
    [[nodiscard]] Node leafFor(std::span<const SetId> terms, bool keepsState) {
        std::vector<Node> answers(table_.states);
        for (const State state : table_.sets[terms.front()])
            answers[state] = TreeBuilder::outcome(keepsState ? state : static_cast<int>(terms.back()));
        return builder_.ask(answers);
    }

    [[nodiscard]] Node treeThatKeepsStates() {
        std::vector<Node> answers;
        for (int state = 0; state < table_.states; ++state) answers.push_back(TreeBuilder::outcome(state));
        Node tree = builder_.ask(answers);
        for (std::size_t level = 1; level < order_.size(); ++level) tree = builder_.skip(tree);
        return tree;
    }

    [[nodiscard]] Node treeOfImages(Ring ring, Node leaf) {
        const TransitionTable::Symmetry& symmetry = table_.symmetry;
        Node tree = TreeBuilder::kUndecided;
        for (int image = 0; image < symmetry.images(); ++image) {
            if (image == symmetry.turns) std::reverse(ring.begin() + 1, ring.end());  // north stays
            tree = builder_.firstOf(tree, treeOfImage(ring, leaf));
            std::ranges::rotate(ring, ring.begin() + std::ssize(ring) / symmetry.turns);
        }
        return tree;
    }

    [[nodiscard]] Node treeOfImage(const Ring& ring, Node leaf) {
        Node tree = leaf;
        std::vector<Node> answers;
        for (std::size_t depth = order_.size() - 1; depth-- > 0;) {
            const auto cell = std::ranges::find(table_.ring, order_[depth]);
            if (cell == table_.ring.end()) {
                tree = builder_.skip(tree);
                continue;
            }
            answers.assign(table_.states, TreeBuilder::kUndecided);
            for (const State state : table_.sets[ring[cell - table_.ring.begin()]]) answers[state] = tree;
            tree = builder_.ask(answers);
        }
        return tree;
    }

    /// It goes through the subsets of the terms, of which there are at most 256, and not through 8! orders.
    [[nodiscard]] Node treeOfAnyOrder(const Ring& ring, Node leaf) {
        Permutation permutation{ring, std::vector<Node>(1U << ring.size())};
        std::ranges::sort(permutation.sorted);
        permutation.treeFor[0] = leaf;
        return treeOfUnmatched(permutation, permutation.treeFor.size() - 1, 0);
    }

    /// Matches the neighbours from `depth` on with the `unmatched` terms, in any order.
    [[nodiscard]] Node treeOfUnmatched(Permutation& permutation, unsigned unmatched, std::size_t depth) {
        const CellBit cell = order_[depth];
        if (cell != kSelf && !table_.sees(cell))
            return builder_.skip(treeOfUnmatched(permutation, unmatched, depth + 1));
        Node& tree = permutation.treeFor[unmatched];
        if (tree != TreeBuilder::kUndecided) return tree;

        const Ring& terms = permutation.sorted;
        const auto isUnmatched = [&](std::size_t term) { return (unmatched >> term & 1) != 0; };
        std::vector<Node> answers(table_.states);
        for (std::size_t term = 0; term < terms.size(); ++term) {
            const bool repeatsLast = term > 0 && isUnmatched(term - 1) && terms[term - 1] == terms[term];
            if (!isUnmatched(term) || repeatsLast) continue;
            const Node rest = treeOfUnmatched(permutation, unmatched & ~(1U << term), depth + 1);
            for (const State state : table_.sets[terms[term]])
                answers[state] = builder_.firstOf(answers[state], rest);
        }
        tree = builder_.ask(answers);
        return tree;
    }

    const TransitionTable& table_;
    bool asksCorners_;
    std::span<const CellBit> order_;
    TreeBuilder builder_;
    std::vector<Node> pending_;  ///< the earliest first
    std::uint64_t appended_ = 0;
};

}  // namespace

bool TransitionTable::sees(CellBit cell) const {
    return std::ranges::count(ring, cell) > 0;
}

RuleTree TransitionTable::toTree(const Limits& limits) const {
    return TableCompiler(*this, limits).compile();
}

}  // namespace vida
