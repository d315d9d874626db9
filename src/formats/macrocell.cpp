#include "formats/macrocell.h"

#include "core/numbers.h"
#include "core/text.h"
#include "formats/rle.h"

namespace vida {
namespace {

using Node = Quadtree::Node;

constexpr int kLeafSide = 1 << Quadtree::kLeafLevel;

/// A leaf's cells, moved right and down. They must stay within the leaf.
std::uint64_t movedInLeaf(std::uint64_t cells, int right, int down) {
    return cells << (down * kLeafSide + right);
}

std::uint64_t readLeaf(std::string_view text, const DocumentBuilder& builder) {
    std::uint64_t cells = 0;
    for (int x = 0, y = 0; !text.empty(); text.remove_prefix(1)) {
        if (text[0] != '.' && text[0] != '*' && text[0] != '$') builder.failOnCharacter(text);
        if (y >= kLeafSide || (x >= kLeafSide && text[0] != '$'))
            builder.fail("a leaf node is larger than 8 by 8");
        if (text[0] == '*') cells |= movedInLeaf(1, x, y);
        if (text[0] == '$') {
            x = 0;
            ++y;
        } else {
            ++x;
        }
    }
    return cells;
}

class TreeReader {
public:
    explicit TreeReader(DocumentBuilder& builder) : builder_(builder) {}

    void read(std::string_view text) {
        Node node = isDigit(text[0]) ? readInner(text) : Node{.cells = readLeaf(text, builder_)};
        const bool belongsInTree = node.level >= Quadtree::kLeafLevel && node != Node{.level = node.level};
        defined_.push_back({node.level, belongsInTree ? tree_.add(node) : Quadtree::kEmpty, node.cells});
        builder_.checkMemory(2.0 * static_cast<double>(defined_.size() * (sizeof(Node) + sizeof(Defined))));
    }

    Quadtree finish() {
        const Defined root = defined_.back();
        if (root.level < Quadtree::kLeafLevel && root.cells != 0) {
            const int side = 1 << root.level;
            const int margin = (kLeafSide - side) / 2;  // centres it in a leaf
            tree_.add({.cells = movedInLeaf(root.cells, margin, margin)});
        } else if (root.id == Quadtree::kEmpty) {
            return {};
        }
        return std::move(tree_);
    }

private:
    /// A line of the file. Files with more states have nodes of 2×2 and 4×4 cells, which become leaves here.
    struct Defined {
        int level = 0;
        Quadtree::Id id = Quadtree::kEmpty;
        std::uint64_t cells = 0;
    };

    Node readInner(std::string_view text) {
        const auto fields = words(text);
        std::array<std::int64_t, 5> numbers{};
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            numbers[i] = fields.size() == numbers.size() ? parseInteger(fields[i]).value_or(-1) : -1;
            if (numbers[i] < 0)
                builder_.fail("a node needs a level and four children, not {}", inQuotes(text));
        }
        if (numbers[0] < 1 || numbers[0] > Quadtree::kMaxLevel) {
            builder_.fail("a node has level {}, but levels go from 1 to {}", numbers[0], Quadtree::kMaxLevel);
        }
        Node node{.level = static_cast<int>(numbers[0])};
        for (int i = 0; i < 4; ++i) {
            const Defined child = node.level == 1
                                      ? Defined{.cells = builder_.isLive(numbers[i + 1]) ? 1U : 0U}
                                      : find(numbers[i + 1], node.level - 1);
            node.children[i] = child.id;
            if (node.level > Quadtree::kLeafLevel) continue;
            const int childSide = 1 << (node.level - 1);
            node.cells |= movedInLeaf(child.cells, i % 2 * childSide, i / 2 * childSide);
        }
        return node;
    }

    [[nodiscard]] Defined find(std::int64_t number, int level) const {
        if (number >= std::ssize(defined_)) builder_.fail("node {} is used before it is defined", number);
        const Defined& child = defined_[static_cast<std::size_t>(number)];
        if (number != 0 && child.level != level) {
            builder_.fail("node {} has level {} where level {} is needed", number, child.level, level);
        }
        return child;
    }

    DocumentBuilder& builder_;
    Quadtree tree_;
    std::vector<Defined> defined_{Defined{}};
};

std::string spellLeaf(std::uint64_t cells) {
    std::string text;
    do {
        for (std::uint64_t row = cells & 0xFF; row != 0; row >>= 1) text += (row & 1) != 0 ? '*' : '.';
        text += '$';
        cells >>= kLeafSide;
    } while (cells != 0);
    return text;
}

}  // namespace

void readMacrocell(Lines& lines, DocumentBuilder& builder) {
    builder.markPositioned();
    TreeReader tree(builder);
    lines.next();  // [M2]
    while (lines.next()) {
        const std::string_view text = trim(lines.current().text);
        if (startsWithAnyCase(text, "#FRAME")) {
            builder.notice("its timeline was skipped");
        } else if (startsWithAnyCase(text, "#G") && text.size() > 2 && isSpace(text[2])) {
            builder.setGeneration(text.substr(2));
        } else if (text.starts_with('#')) {
            readRleComment(text, builder);
        } else if (!text.empty()) {
            tree.read(text);
        }
    }
    builder.cells() = tree.finish();
}

void writeMacrocell(Output& output, const Description& description, const CellSource& cells) {
    writeMacrocellTree(output, description, cells.tree());
}

void writeMacrocellTree(Output& output, const Description& description, Quadtree tree) {
    output.print("[M2] (vida)\n#R {}\n", description.ruleAndGrid.name());
    if (description.generation != 0) output.print("#G {}\n", description.generation);
    writeRleCredits(output, description.credits);

    // Golly 3 misreads a root that is a lone leaf.
    if (tree.nodes().back().level == Quadtree::kLeafLevel) tree = Quadtree(tree.expand());
    for (const Node& node : std::span(tree.nodes()).subspan(1)) {
        if (node.level == Quadtree::kLeafLevel) {
            output.print("{}\n", spellLeaf(node.cells));
        } else {
            const auto [northWest, northEast, southWest, southEast] = node.children;
            output.print("{} {} {} {} {}\n", node.level, northWest, northEast, southWest, southEast);
        }
    }
}

}  // namespace vida
