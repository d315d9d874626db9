#include "formats/life.h"

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"

namespace vida {
namespace {

Point readPair(std::string_view text, const DocumentBuilder& builder) {
    const auto pair = parsePair(text);
    if (!pair)
        builder.fail("expected x and y, two whole numbers of 64 bits, but found {}", inQuotes(trim(text)));
    return *pair;
}

bool startsWithNumber(std::string_view text) {
    return !text.empty() && (isDigit(text[0]) || text[0] == '-' || text[0] == '+');
}

/// Whether a line has that tag, and after it nothing or an offset.
bool opensSection(std::string_view text, char tag) {
    return tagOf(text) == tag && (text.size() == 2 || parsePair(text.substr(2)));
}

class LifeReader {
public:
    explicit LifeReader(DocumentBuilder& builder) : builder_(builder) {}

    void read(const Lines::Line& line) {
        const std::string_view text = trim(line.text);
        if (text.empty()) return;
        if (isLifeHeader(text)) {
            isXlife_ = false;
        } else if (inNamedBlock_) {
            inNamedBlock_ = tagOf(text) != 'e';
        } else if (text.starts_with('#')) {
            if (!readDirective(text)) readHashLine(line, text, Labels::Credits, builder_);
        } else if (startsWithNumber(text)) {
            builder_.addRun(pairOffset_ + readPair(text, builder_), 1);
        } else {
            readRow(text);
        }
    }

    void finish() const {
        if (inNamedBlock_) builder_.fail("a #B block has no #E; is the file cut short?");
    }

private:
    /// False for a line that is none of this family's own.
    bool readDirective(std::string_view text) {
        const char tag = tagOf(text);
        if (tag == 0) return false;
        const std::string_view rest = trim(text.substr(2));
        if (tag == 'p' && (rest.empty() || startsWithNumber(rest))) {
            nextRow_ = rest.empty() ? Point{} : readPair(rest, builder_);
            pairOffset_ = {};
        } else if (opensSection(text, 'r') || opensSection(text, 'a')) {
            pairOffset_ = tag == 'r' && !rest.empty() ? readPair(rest, builder_) : Point{};
        } else if (tag == 'n' && rest.empty()) {  // normal rules
            if (!builder_.hasRule()) builder_.setRule("B3/S23");
        } else {
            return isXlife_ && readXlifeDirective(tag, rest);
        }
        return true;
    }

    bool readXlifeDirective(char tag, std::string_view rest) {
        if (tag == 'i') {
            builder_.fail(
                "Xlife's #I lines, which include other patterns, are not supported; "
                "save it as one picture");
        } else if (tag == 'b') {
            inNamedBlock_ = true;
            builder_.notice("its #B blocks were skipped, as Xlife skips them");
        } else if (tag == 'u') {
            builder_.setRule(rest);
        } else {
            return false;
        }
        return true;
    }

    void readRow(std::string_view text) {
        for (Point cell = nextRow_; !text.empty(); text.remove_prefix(1), ++cell.x) {
            builder_.tick();
            if (text[0] == '.') continue;
            if (text[0] != '*' && toLower(text[0]) != 'o') builder_.failOnCharacter(text);
            builder_.addRun(cell, 1);
        }
        ++nextRow_.y;
    }

    DocumentBuilder& builder_;
    Point nextRow_;
    Point pairOffset_;
    bool isXlife_ = true;  ///< until a "#Life" line says otherwise
    bool inNamedBlock_ = false;
};

}  // namespace

std::optional<Point> parsePair(std::string_view text) {
    constexpr std::string_view kSeparators = " \t,;";
    const auto x = parseInteger(takeWord(text, kSeparators));
    const auto y = parseInteger(takeWord(text, kSeparators));
    return x && y && takeWord(text, kSeparators).empty() ? std::optional(Point{*x, *y}) : std::nullopt;
}

void readPosition(std::string_view text, DocumentBuilder& builder) {
    const auto position = parsePair(text);
    if (!position) builder.fail("the position {} is not two whole numbers of 64 bits", inQuotes(trim(text)));
    builder.setOrigin(*position);
    builder.markPositioned();
}

bool isLifeHeader(std::string_view line) {
    constexpr std::size_t kLongestHeader = 20;
    return line.starts_with('#') &&
           startsWithAnyCase(without(line.substr(0, kLongestHeader), " \t"), "#Life1.0");
}

bool isHeaderlessLife(const Lines& lines) {
    bool hasBlock = false;
    bool hasList = false;
    bool hasInclusion = false;
    bool allPairs = true;
    bool onlyBits = true;  // then it is a matrix of two columns
    bool hasData = false;
    for (const Lines::Line& line : lines.preview()) {
        const std::string_view text = line.sample();
        hasBlock = hasBlock || opensSection(text, 'p');
        hasList = hasList || opensSection(text, 'r') || opensSection(text, 'a');
        hasInclusion = hasInclusion || tagOf(text) == 'i';
        if (text.empty() || text.starts_with('#')) continue;
        const auto pair = parsePair(text);
        if (hasList && pair) return true;
        if (hasBlock) return consistsOf(text, ".*O");
        hasData = true;
        allPairs = allPairs && pair;
        onlyBits = onlyBits && pair && Rect{0, 0, 2, 2}.contains(*pair);
    }
    return hasData ? allPairs && !onlyBits : hasInclusion;
}

void readLife(Lines& lines, DocumentBuilder& builder) {
    builder.markPositioned();
    LifeReader reader(builder);
    while (lines.next()) reader.read(lines.current());
    reader.finish();
}

void writeLife106(Output& output, const Description& description, const CellSource& cells) {
    output.write("#Life 1.06\n");
    for (const std::string& comment : labelledComments(description.credits, Labels::Credits))
        output.print("#D {}\n", comment);
    cells.forEachRun([&](const Run& run) {
        for (Coord i = 0; i < run.length; ++i) output.print("{} {}\n", run.start.x + i, run.start.y);
    });
}

}  // namespace vida
