#include "rules/tree_reader.h"

#include <limits>

#include "core/text.h"
#include "rules/tree_builder.h"

namespace vida {
namespace {

struct TreeHeader {
    int states = 0;
    int neighbours = 0;
    int nodes = 0;
};

struct ListedNode {
    TreeBuilder::Node node;
    int level;
};

/// Its three lines may come in any order.
TreeHeader readTreeHeader(RuleLines& lines) {
    TreeHeader header;
    while (header.states == 0 || header.neighbours == 0 || header.nodes == 0) {
        std::string_view line = lines.next() ? lines.current() : "";
        const std::string_view key = takeWord(line, "= \t");
        const std::string_view value = takeWord(line, "= \t");
        if (key == "num_states") {
            header.states = lines.integer(value, 2, kMostStates, key);
        } else if (key == "num_neighbors") {
            if (value != "4" && value != "8")
                lines.refuse("num_neighbors must be 4 or 8, and not {}", inQuotes(value));
            header.neighbours = value == "4" ? 4 : 8;
        } else if (key == "num_nodes") {
            header.nodes = lines.integer(value, 1, std::numeric_limits<int>::max(), key);
        } else {
            lines.refuse("a tree must start with num_states=, num_neighbors= and num_nodes=");
        }
    }
    return header;
}

ListedNode readTreeNode(const RuleLines& lines, int levels, std::span<const ListedNode> earlier,
                        TreeBuilder& builder) {
    std::string_view line = lines.current();
    const int level = lines.integer(takeWord(line), 1, levels, "a node's level");
    std::vector<TreeBuilder::Node> answers;
    for (int state = 0; state < builder.states(); ++state) {
        const std::string_view word = takeWord(line);
        if (word.empty()) break;
        if (level == 1) {
            answers.push_back(TreeBuilder::outcome(lines.integer(word, 0, builder.states() - 1, "a state")));
            continue;
        }
        const std::size_t index = lines.integer(word, 0, std::numeric_limits<int>::max(), "a node's number");
        if (index >= earlier.size() || earlier[index].level != level - 1)
            lines.refuse("{} is not an earlier node of level {}", index, level - 1);
        answers.push_back(earlier[index].node);
    }
    if (std::ssize(answers) != builder.states() || !takeWord(line).empty())
        lines.refuse("a node needs its level and then {} numbers", builder.states());
    return {builder.ask(answers), level};
}

}  // namespace

RuleTree readTree(const RuleText& section, const Limits& limits) {
    RuleLines lines(section);
    const TreeHeader header = readTreeHeader(lines);
    const int levels = header.neighbours + 1;
    TreeBuilder builder(header.states, limits);
    std::vector<ListedNode> nodes;
    while (lines.next()) {
        if (std::ssize(nodes) == header.nodes) lines.refuse("the tree has more than {} nodes", header.nodes);
        nodes.push_back(readTreeNode(lines, levels, nodes, builder));
    }
    if (std::ssize(nodes) < header.nodes)
        lines.refuse("the tree ends after {} of its {} nodes", nodes.size(), header.nodes);
    if (nodes.back().level != levels) lines.refuse("the tree's last node must be of level {}", levels);
    return builder.finish(nodes.back().node, std::ssize(RuleTree::kMooreOrder) == levels);
}

}  // namespace vida
