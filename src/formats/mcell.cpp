#include "formats/mcell.h"

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"
#include "rules/mcell_rules.h"

namespace vida {
namespace {

/// The #L lines, which continue each other.
struct DataReader {
    Point next;
    Coord count = 0;
    bool hasHigherStates = false;

    void read(std::string_view text, DocumentBuilder& builder) {
        for (; !text.empty(); text.remove_prefix(1)) {
            builder.tick();
            const char symbol = text[0];
            if (isSpace(symbol)) continue;
            if (isDigit(symbol)) {
                count = count * 10 + (symbol - '0');
                if (count > kMaxCoord) builder.fail("a count passes the 64-bit range");
                continue;
            }
            if (symbol >= 'a' && symbol <= 'j') {  // adds to the state of the letter that follows
                hasHigherStates = true;
                continue;
            }
            const Coord length = std::max<Coord>(std::exchange(count, 0), 1);
            if (symbol >= 'A' && symbol <= 'X') {
                hasHigherStates = hasHigherStates || symbol != 'A';
                builder.addRun(next, length);
            } else if (symbol != '.' && symbol != '$') {
                builder.failOnCharacter(text);
            }
            next = symbol == '$' ? Point{0, next.y + length} : Point{next.x + length, next.y};
        }
    }
};

/// The lines that say how the cells run. A long rule goes on over several.
struct Settings {
    std::string game = "Life";
    std::string rule;
    std::string gollyRule;
    std::string board;
    bool wraps = false;

    void read(std::string_view key, std::string_view value, const DocumentBuilder& builder) {
        constexpr std::size_t kLongestSetting = 1 << 16;
        if (rule.size() + value.size() > kLongestSetting)
            builder.fail("{} passes the limit of {} characters", inQuotes(key), kLongestSetting);
        if (key == "#game") game = value;
        if (key == "#rule") rule += value;
        if (key == "#golly") gollyRule = value;
        if (key == "#board") board = toLower(without(value, " "));
        if (key == "#wrap") wraps = value == "1";
    }

    void applyRule(DocumentBuilder& builder) const {
        if (!gollyRule.empty()) return builder.setRule(gollyRule);
        if (toLower(game) != "life") return builder.setRule([&] { return parseMCellRule(game, rule); });
        if (!rule.empty()) builder.setRule(rule);
    }

    void applyBoard(DocumentBuilder& builder) const {
        if (board.empty()) return;
        const auto sides = split(board, 'x');
        const auto side = [&](std::string_view digits) {
            const std::int64_t size = sides.size() == 2 ? parseInteger(digits).value_or(0) : 0;
            if (size < 1 || size > Topology::kMaxSide) {
                builder.fail("#BOARD {} is not a width and a height from 1 to {}", inQuotes(board),
                             withCommas(Topology::kMaxSide));
            }
            return size;
        };
        builder.setTopology(Topology::board(side(sides.front()), side(sides.back()),
                                            wraps ? Topology::Kind::Torus : Topology::Kind::Plane));
    }
};

void centreOnBoard(DocumentBuilder& builder) {
    auto& pattern = std::get<Pattern>(builder.cells());
    const Rect board = builder.topology().extent();
    const Rect bounds = pattern.bounds();
    const Point margin{(board.width() + 1 - bounds.width()) / 2, (board.height() + 1 - bounds.height()) / 2};
    const Point offset = board.corner() + margin - bounds.corner();
    Pattern centred;
    for (const auto& [key, block] : pattern.blocks()) {
        builder.tick();
        centred.addBlock(key.corner() + offset, block);
        builder.checkMemory(static_cast<double>(pattern.bytes() + centred.bytes()));
    }
    pattern = std::move(centred);
}

}  // namespace

void readMCell(Lines& lines, DocumentBuilder& builder) {
    constexpr std::size_t kLongestKey = 16;
    DataReader data;
    Settings settings;
    while (lines.next()) {
        const Lines::Line& line = lines.current();
        std::string_view text = trim(line.text);
        if (text.empty()) continue;
        if (!text.starts_with('#')) builder.fail("a line of an MCell file must start with #");
        const std::string key = toLower(takeWord(text).substr(0, kLongestKey));
        if (key == "#l") {
            data.read(text, builder);
        } else if (key == "#d") {
            readComment(line.writtenFrom(text), Labels::Credits, builder);
        } else {
            settings.read(key, trim(text), builder);
        }
    }
    if (data.count != 0) builder.fail("the cells end in a count with no symbol; is the file cut short?");
    if (data.hasHigherStates) builder.notice("cells in states above 1 were read as live");
    builder.follow(nullptr);
    settings.applyRule(builder);
    if (builder.rule().isLifeLike() && builder.rule().table()[0] && !builder.rule().alternates())
        builder.notice(
            "its rule fills empty space, so its cells are read as holes in a live background, as in Golly");
    settings.applyBoard(builder);
    if (builder.topology().isBounded()) centreOnBoard(builder);
}

}  // namespace vida
