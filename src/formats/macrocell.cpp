#include "formats/macrocell.h"

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"
#include "formats/rle.h"

namespace vida {
namespace {

using Node = Quadtree::Node;

constexpr int kLeafSide = 1 << Quadtree::kLeafLevel;

/// The format has no mark at its end, and a file that is cut after any line is still some tree. So our own
/// first line goes on with the level of the root, which only the last line has: "[M2] (vida) 12 levels".
constexpr std::string_view kOwnHeader = "[M2] (vida)";

std::optional<std::int64_t> levelPromisedBy(std::string_view header) {
    if (!header.starts_with(kOwnHeader)) return std::nullopt;
    header.remove_prefix(kOwnHeader.size());
    return parseInteger(takeWord(header));
}

/// "#FRAMES 9 0 1" or "#FRAME 0 5", which name the roots of a timeline.
bool isTimelineLine(std::string_view text) {
    const std::string_view key = takeWord(text);
    return (key == "#FRAME" || key == "#FRAMES") && parseInteger(takeWord(text));
}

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
        const Quadtree::Id id = belongsInTree ? tree_.add(node) : Quadtree::kEmpty;
        defined_.push_back({node.cells, id, static_cast<std::int16_t>(node.level)});
        // The lists are copied as they grow, and a node's margins and population take a bit or two a level.
        bytes_ += 2 * (sizeof(Node) + sizeof(Defined)) + node.level / 2;
        builder_.checkMemory(static_cast<double>(bytes_));
    }

    [[nodiscard]] std::int64_t nodeCount() const { return std::ssize(defined_) - 1; }

    /// How many nodes, other than the root, are no node's child.
    [[nodiscard]] std::int64_t orphanCount() const {
        return std::max<std::int64_t>(nodeCount() - 1 - children_, 0);
    }

    [[nodiscard]] int rootLevel() const { return defined_.back().level; }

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
        std::uint64_t cells = 0;
        Quadtree::Id id = Quadtree::kEmpty;
        std::int16_t level = 0;
        bool isChild = false;
    };

    Node readInner(std::string_view text) {
        std::string_view rest = text;
        std::array<std::int64_t, 5> numbers{};
        for (std::int64_t& number : numbers) number = parseInteger(takeWord(rest)).value_or(-1);
        if (std::ranges::min(numbers) < 0 || !rest.empty())
            builder_.fail("a node needs a level and four children, not {}", inQuotes(text));
        if (numbers[0] < 1 || numbers[0] > Quadtree::kMaxLevel) {
            builder_.fail("a node has level {}, but levels go from 1 to {}", numbers[0], Quadtree::kMaxLevel);
        }
        Node node{.level = static_cast<int>(numbers[0])};
        for (int i = 0; i < 4; ++i) {
            const Defined child =
                node.level == 1
                    ? Defined{.cells = builder_.rule().isLive(builder_.stateFor(numbers[i + 1])) ? 1U : 0U}
                    : takeChild(numbers[i + 1], node.level - 1);
            node.children[i] = child.id;
            if (node.level > Quadtree::kLeafLevel) continue;
            const int childSide = 1 << (node.level - 1);
            node.cells |= movedInLeaf(child.cells, i % 2 * childSide, i / 2 * childSide);
        }
        return node;
    }

    [[nodiscard]] Defined takeChild(std::int64_t number, int level) {
        if (number >= std::ssize(defined_)) builder_.fail("node {} is used before it is defined", number);
        Defined& child = defined_[static_cast<std::size_t>(number)];
        if (number != 0 && child.level != level) {
            builder_.fail("node {} has level {} where level {} is needed", number, child.level, level);
        }
        if (number != 0 && !child.isChild) ++children_;
        child.isChild = true;
        return child;
    }

    DocumentBuilder& builder_;
    Quadtree tree_;
    std::vector<Defined> defined_{Defined{}};
    std::int64_t children_ = 0;
    std::uint64_t bytes_ = 0;
};

/// For a file that does not say what level its root has.
void noticeSignsOfACut(const TreeReader& tree, DocumentBuilder& builder) {
    if (tree.orphanCount() > 0) {
        builder.notice("it has nodes that the root never reaches, so it may be cut short");
    } else if (tree.nodeCount() == 0) {
        builder.notice("it has no nodes, so it is empty or cut short");
    } else if (tree.rootLevel() <= Quadtree::kLeafLevel) {
        builder.notice("its root is no more than a leaf, so it may be cut short");
    }
}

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
    lines.next();
    const auto promised = levelPromisedBy(trim(lines.current().text));
    bool hasTimeline = false;
    while (lines.next()) {
        const std::string_view text = trim(lines.current().text);
        const char tag = tagOf(text);
        const std::string_view value = tag != 0 ? trim(text.substr(2)) : "";
        if (text.empty()) continue;
        if (!text.starts_with('#')) {
            tree.read(text);
        } else if (isTimelineLine(text)) {
            hasTimeline = true;
        } else if (tag == 'g' && !value.empty()) {
            builder.setGeneration(value);
        } else if (tag == 'r' && !value.empty() && !builder.hasRule()) {
            builder.setRule(value);
        } else {
            readRleComment(lines.current(), text, builder);
        }
    }
    if (promised > tree.rootLevel())
        builder.fail("it is cut short: its root, of level {}, is missing", *promised);
    if (hasTimeline) {
        builder.notice("its timeline was skipped");
    } else if (!promised || tree.orphanCount() > 0) {
        noticeSignsOfACut(tree, builder);
    }
    builder.cells() = tree.finish();
}

void writeMacrocell(Output& output, const Description& description, const CellSource& cells) {
    const auto writeHeader = [&](int rootLevel) {
        output.print("{} {} levels\n#R {}\n", kOwnHeader, rootLevel, description.ruleAndGrid.name());
        if (description.generation != 0) output.print("#G {}\n", description.generation);
        writeHashLines(output, description.credits);
    };
    cells.forEachNode(writeHeader, [&](const Node& node) {
        if (node.level == Quadtree::kLeafLevel) {
            output.print("{}\n", spellLeaf(node.cells));
        } else {
            const auto [northWest, northEast, southWest, southEast] = node.children;
            output.print("{} {} {} {} {}\n", node.level, northWest, northEast, southWest, southEast);
        }
    });
}

}  // namespace vida
