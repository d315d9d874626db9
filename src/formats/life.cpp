#include "formats/life.h"

#include <algorithm>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

std::optional<Point> parsePair(std::string_view text) {
    const auto fields = words(text, " \t,;");
    if (fields.size() != 2) return std::nullopt;
    const auto x = parseInteger(fields[0]);
    const auto y = parseInteger(fields[1]);
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

Point readPair(std::string_view text, const DocumentBuilder& builder) {
    const auto pair = parsePair(text);
    if (!pair)
        builder.fail("expected x and y, two whole numbers of 64 bits, but found {}", inQuotes(trim(text)));
    return *pair;
}

void readRow(std::string_view text, Point start, DocumentBuilder& builder) {
    for (; !text.empty(); text.remove_prefix(1), ++start.x) {
        if (text[0] == '.') continue;
        if (text[0] != '*' && toLower(text[0]) != 'o') builder.failOnCharacter(text);
        builder.addRun(start, 1);
    }
}

}  // namespace

bool isHeaderlessLife(const Lines& lines) {
    bool hasBlock = false;
    bool allPairs = true;
    bool onlyBits = true;  // then it is a matrix of two columns
    for (const Lines::Line& line : lines.preview()) {
        const std::string_view text = trim(line.text);
        hasBlock = hasBlock || (startsWithAnyCase(text, "#P") && parsePair(text.substr(2)));
        if (text.empty() || text.starts_with('#')) continue;
        if (hasBlock) return consistsOf(text, ".*O");
        const auto pair = parsePair(text);
        allPairs = allPairs && pair;
        onlyBits = onlyBits && pair && Rect{0, 0, 2, 2}.contains(*pair);
    }
    return allPairs && !onlyBits;
}

void readLife(Lines& lines, DocumentBuilder& builder) {
    builder.markPositioned();
    Point nextRow;
    while (lines.next()) {
        const std::string_view text = trim(lines.current().text);
        if (text.empty() || startsWithAnyCase(without(text.substr(0, 8), " "), "#Life")) continue;
        if (text.starts_with('#')) {
            const char tag = text.size() > 1 ? toLower(text[1]) : ' ';
            const std::string_view rest = text.substr(std::min<std::size_t>(2, text.size()));
            const bool isWord = !rest.empty() && toLower(rest[0]) >= 'a' && toLower(rest[0]) <= 'z';
            if (tag == 'p' && !isWord) {
                nextRow = trim(rest).empty() ? Point{} : readPair(rest, builder);
            } else if (tag == 'r' && (!isWord || contains(rest, "/"))) {
                builder.setRule(trim(rest));
            } else if (tag != 'n' || !rest.empty()) {  // a bare #N asks for normal rules
                builder.addLabelledComment(isWord && tag != 'd' ? text.substr(1) : rest);
            }
        } else if (isDigit(text[0]) || text[0] == '-' || text[0] == '+') {
            builder.addRun(readPair(text, builder), 1);
        } else {
            readRow(text, nextRow, builder);
            ++nextRow.y;
        }
    }
}

void writeLife106(Output& output, const Description& description, const CellSource& cells) {
    output.write("#Life 1.06\n");
    for (const std::string& comment : description.credits.labelled()) output.print("#D {}\n", comment);
    cells.forEachRun([&](const Run& run) {
        for (Coord i = 0; i < run.length; ++i) output.print("{} {}\n", run.start.x + i, run.start.y);
    });
}

}  // namespace vida
