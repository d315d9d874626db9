#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/limits.h"
#include "rules/rule_tree.h"

namespace vida {

/// Makes a RuleTree from the bottom up. Equal nodes are kept once, so equal functions are the same Node.
/// On the way a function may leave some neighbourhoods undecided.
class TreeBuilder {
public:
    /// Undecided, a new state, or a question about one cell.
    using Node = std::uint32_t;
    static constexpr Node kUndecided = 0;

    /// Beyond these it throws TooLarge: the entries held at once, and those looked at in all.
    static constexpr std::size_t kMostEntries = 1 << 25;
    static constexpr std::uint64_t kMostWork = 1 << 29;

    explicit TreeBuilder(int states, Limits limits = {});

    [[nodiscard]] int states() const { return states_; }

    [[nodiscard]] static Node outcome(int state) { return state + 1; }
    /// Leads to one of `answers` for each state. All that are decided must be of the same level.
    [[nodiscard]] Node ask(std::span<const Node> answers);
    /// Leads to `next`, whatever the cell holds.
    [[nodiscard]] Node skip(Node next);
    /// What `first` decides, and elsewhere what `second` does.
    [[nodiscard]] Node firstOf(Node first, Node second);

    /// If many nodes have been made since the last time, drops all that `kept` do not lead to, and
    /// renumbers them.
    void tidy(std::span<Node> kept);

    /// `root` must decide everything. Equal rules give equal trees: nodes are numbered in a fixed order,
    /// and corners are left out if they do not matter.
    [[nodiscard]] RuleTree finish(Node root, bool asksCorners) const;

private:
    static constexpr Node kFirstQuestion = kMostStates + 1;

    struct Merge {
        Node first = kUndecided;
        Node second = kUndecided;
        Node result = kUndecided;
    };

    [[nodiscard]] std::span<const Node> answersOf(Node node) const;
    [[nodiscard]] Node& slotFor(std::span<const Node> answers);
    [[nodiscard]] Merge& mergeFor(Node first, Node second);
    [[nodiscard]] Node copyInto(TreeBuilder& other, Node node, std::vector<Node>& copies) const;
    [[nodiscard]] Node pastCorners(Node root) const;
    void countWork();
    void grow();

    int states_;
    Limits limits_;
    std::vector<Node> answers_;     ///< of each question in turn
    std::vector<bool> decidesAll_;  ///< for each Node
    std::vector<Node> slots_;       ///< a hash table of the questions, at most half full
    std::vector<Merge> merges_;     ///< recent results of firstOf()
    std::size_t entriesWhenTidy_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace vida
