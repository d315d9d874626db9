#include "formats/mcell.h"

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

/// The #L lines, which continue each other.
struct DataReader {
    Point next;
    Coord count = 0;

    void read(std::string_view text, DocumentBuilder& builder) {
        for (; !text.empty(); text.remove_prefix(1)) {
            const char symbol = text[0];
            if (isSpace(symbol)) continue;
            if (isDigit(symbol)) {
                count = count * 10 + (symbol - '0');
                if (count > kMaxCoord) builder.fail("a count passes the 64-bit range");
                continue;
            }
            const Coord length = std::max<Coord>(std::exchange(count, 0), 1);
            if (symbol >= 'A' && symbol <= 'X') {
                if (symbol != 'A') builder.notice("cells in states above 1 were read as live");
                builder.addRun(next, length);
            } else if (symbol != '.' && symbol != '$') {
                builder.failOnCharacter(text);
            }
            next = symbol == '$' ? Point{0, next.y + length} : Point{next.x + length, next.y};
        }
    }
};

void centreOnBoard(DocumentBuilder& builder) {
    auto& pattern = std::get<Pattern>(builder.cells());
    const Rect board = builder.topology().extent();
    const Rect bounds = pattern.bounds();
    const Point margin{(board.width() + 1 - bounds.width()) / 2, (board.height() + 1 - bounds.height()) / 2};
    pattern = pattern.moved(board.corner() + margin - bounds.corner());
}

}  // namespace

void readMCell(Lines& lines, DocumentBuilder& builder) {
    DataReader data;
    std::string rule;
    std::string board;
    bool wraps = false;
    while (lines.next()) {
        const std::string_view text = trim(lines.current().text);
        if (text.empty()) continue;
        if (!text.starts_with('#')) builder.fail("a line of an MCell file must start with #");
        const std::string key = toLower(text.substr(0, text.find_first_of(" \t")));
        const std::string_view value = trim(text.substr(key.size()));
        if (key == "#l") data.read(value, builder);
        if (key == "#d") builder.addLabelledComment(value);
        if (key == "#board") board = toLower(without(value, " "));
        if (key == "#wrap") wraps = value == "1";
        if (key == "#rule" && rule.size() < 1000) rule += value;
        if (key == "#golly") rule = value;
        if (key == "#game" && toLower(value) != "life") {
            builder.fail("MCell's {} rules are not supported, only its Life family", inQuotes(value));
        }
    }
    if (data.count != 0) builder.fail("the cells end in a count with no symbol; is the file cut short?");
    if (!rule.empty()) builder.setRule(rule);
    if (!board.empty()) {
        const auto sides = split(board, 'x');
        const auto side = [&](std::string_view digits) {
            const std::int64_t size = sides.size() == 2 ? parseInteger(digits).value_or(0) : 0;
            if (size < 1 || size > Topology::kMaxSide)
                builder.fail("#BOARD {} is not a size", inQuotes(board));
            return size;
        };
        builder.setTopology(Topology::board(side(sides.front()), side(sides.back()),
                                            wraps ? Topology::Kind::Torus : Topology::Kind::Plane));
    }
    if (builder.topology().isBounded()) centreOnBoard(builder);
}

}  // namespace vida
