#include "formats/macrocell.h"

#include "core/numbers.h"
#include "core/quadtree_builder.h"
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

std::uint64_t readLeaf(std::string_view text, const DocumentBuilder& builder) {
    std::uint64_t cells = 0;
    for (int x = 0, y = 0; !text.empty(); text.remove_prefix(1)) {
        if (text[0] != '.' && text[0] != '*' && text[0] != '$') builder.failOnCharacter(text);
        if (y >= kLeafSide || (x >= kLeafSide && text[0] != '$'))
            builder.fail("a leaf node is larger than 8 by 8");
        if (text[0] == '*') cells |= 1ULL << (y * kLeafSide + x);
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
        const Node node = isDigit(text[0]) ? readInner(text) : Node{.cells = readLeaf(text, builder_)};
        const Quadtree::Id id = node != Node{.level = node.level} ? tree_.add(node) : Quadtree::kEmpty;
        defined_.push_back({id, static_cast<std::int16_t>(node.level)});
        hasBitLeaves_ = hasBitLeaves_ || (node.level == Quadtree::kLeafLevel && node.cells != 0);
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
        if (defined_.back().id == Quadtree::kEmpty) return {};
        // A file may mix the two kinds of leaf, or spend leaves of states on cells that need only a bit.
        const int leafLevel = Quadtree::leafLevelFor(tree_.highestState() + 1);
        const bool isMixed = hasBitLeaves_ && tree_.leafLevel() == Quadtree::kStateLeafLevel;
        if (!isMixed && leafLevel == tree_.leafLevel()) return std::move(tree_);
        const std::uint64_t bytesOfCopy =
            tree_.nodes().size() * (sizeof(Node) + QuadtreeBuilder::kBytesPerNode);
        builder_.checkMemory(static_cast<double>(bytes_ + bytesOfCopy));
        return tree_.withLeafLevel(leafLevel);
    }

private:
    /// A line of the file.
    struct Defined {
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
        if (node.level == Quadtree::kStateLeafLevel) {
            const auto state = [&](int i) { return builder_.stateFor(numbers[i + 1]); };
            return Node::ofStates({state(0), state(1), state(2), state(3)});
        }
        for (int i = 0; i < 4; ++i) node.children[i] = takeChild(numbers[i + 1], node.level - 1);
        return node;
    }

    [[nodiscard]] Quadtree::Id takeChild(std::int64_t number, int level) {
        if (number >= std::ssize(defined_)) builder_.fail("node {} is used before it is defined", number);
        Defined& child = defined_[static_cast<std::size_t>(number)];
        if (number != 0 && child.level != level) {
            builder_.fail("node {} has level {} where level {} is needed", number, child.level, level);
        }
        if (number != 0 && !child.isChild) ++children_;
        child.isChild = true;
        return child.id;
    }

    DocumentBuilder& builder_;
    Quadtree tree_;
    std::vector<Defined> defined_{Defined{}};
    std::int64_t children_ = 0;
    std::uint64_t bytes_ = 0;
    bool hasBitLeaves_ = false;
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
    builder.awaitRule();  // its file may follow its name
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
            if (tree.nodeCount() == 0) builder.settleRule();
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
        writeRuleFile(output, description, kRuleFileMark);
    };
    const int leafLevel = Quadtree::leafLevelFor(description.ruleAndGrid.rule.states());
    cells.forEachNode(leafLevel, writeHeader, [&](const Node& node) {
        if (node.level == Quadtree::kStateLeafLevel) {
            output.print("1 {} {} {} {}\n", node.state(0), node.state(1), node.state(2), node.state(3));
        } else if (node.cells != 0) {
            output.print("{}\n", spellLeaf(node.cells));
        } else {
            const auto [northWest, northEast, southWest, southEast] = node.children;
            output.print("{} {} {} {} {}\n", node.level, northWest, northEast, southWest, southEast);
        }
    });
}

}  // namespace vida
