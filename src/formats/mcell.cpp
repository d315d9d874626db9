#include "formats/mcell.h"

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"
#include "formats/life.h"
#include "formats/state_letters.h"
#include "rules/mcell_rules.h"

namespace vida {
namespace {

/// How the rules table of LifeHistory starts. Brice Due's version has more rows, and other numbers for its
/// marks.
constexpr std::string_view kHistoryTable = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

int fromLongHistoryTable(int state) {
    constexpr auto kStates = std::to_array({0, 1, 2, 5, 4, 3, 6, 7, 4});
    return state < std::ssize(kStates) ? kStates[state] : state;
}

/// The #L lines, which continue each other.
struct DataReader {
    Point next;
    Coord count = 0;
    int prefix = 0;  ///< what a small letter adds to the next state
    bool followsLongHistoryTable = false;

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
            if (symbol >= 'a' && symbol <= 'j') {
                prefix = kStateLetters * (symbol - 'a' + 1);
                continue;
            }
            const Coord length = std::max<Coord>(std::exchange(count, 0), 1);
            if (isStateLetter(symbol)) {
                const int state = prefix + stateOfLetter(symbol);
                builder.addRun(next, length, followsLongHistoryTable ? fromLongHistoryTable(state) : state);
            } else if (symbol != '.' && symbol != '$') {
                builder.failOnCharacter(text);
            }
            prefix = 0;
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
    bool hasPosition = false;

    void read(std::string_view key, std::string_view value, DocumentBuilder& builder) {
        constexpr std::size_t kLongestSetting = 1 << 16;
        if (key == "#vida") return readOwn(value, builder);
        if (key == "#golly") {
            if (gollyRule.empty()) gollyRule = value;
            return;
        }
        if (rule.size() + value.size() > kLongestSetting)
            builder.fail("{} passes the limit of {} characters", inQuotes(key), kLongestSetting);
        if (key == "#game") game = value;
        if (key == "#rule") rule += value;
        if (key == "#board") board = toLower(without(value, " "));
        if (key == "#wrap") wraps = value == "1";
    }

    void readOwn(std::string_view value, DocumentBuilder& builder) {
        const std::string_view key = takeWord(value);
        if (key == "generation") builder.setGeneration(value);
        if (key != "position") return;
        readPosition(value, builder);
        hasPosition = true;
    }

    [[nodiscard]] bool isHistory() const { return gollyRule.empty() && rule.starts_with(kHistoryTable); }

    void applyRule(DocumentBuilder& builder) const {
        if (!gollyRule.empty()) return builder.setRule(gollyRule);
        if (isHistory()) return builder.setRule("LifeHistory");
        if (toLower(game) != "life")
            return builder.setRule(
                [*this](const RuleFinder& /*finder*/) { return parseMCellRule(game, rule); });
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
        const std::string grid =
            fmt::format("{}{},{}", wraps ? 'T' : 'P', side(sides.front()), side(sides.back()));
        builder.setTopology(parseGrid(grid, builder.rule()));
    }
};

void centreOnBoard(DocumentBuilder& builder) {
    auto& pattern = std::get<Pattern>(builder.cells());
    const Rect board = builder.topology().extent();
    const Rect bounds = pattern.bounds();
    const Point margin{(board.width() + 1 - bounds.width()) / 2, (board.height() + 1 - bounds.height()) / 2};
    const Point offset = board.corner() + margin - bounds.corner();
    Pattern centred;
    pattern.forEachPiece(offset, [&](const Pattern& piece) {
        builder.limits().poll();
        centred.add(piece);
        builder.checkMemory(static_cast<double>(pattern.bytes() + centred.bytes()));
    });
    pattern = std::move(centred);
}

}  // namespace

void readMCell(Lines& lines, DocumentBuilder& builder) {
    constexpr std::size_t kLongestKey = 16;
    DataReader data;
    Settings settings;
    builder.awaitRule();
    builder.allowColours();
    while (lines.next()) {
        const Lines::Line& line = lines.current();
        std::string_view text = trim(line.text);
        if (text.empty() || readRuleFileLine(line, text, builder)) continue;
        if (!text.starts_with('#')) builder.fail("a line of an MCell file must start with #");
        const std::string key = toLower(takeWord(text).substr(0, kLongestKey));
        if (key == "#l") {
            data.followsLongHistoryTable =
                settings.isHistory() && settings.rule.size() > kHistoryTable.size();
            data.read(text, builder);
        } else if (key == "#d") {
            readComment(line.writtenFrom(text), Labels::Credits, builder);
        } else {
            settings.read(key, trim(text), builder);
        }
    }
    if (data.count != 0) builder.fail("the cells end in a count with no symbol; is the file cut short?");
    builder.follow(nullptr);
    settings.applyRule(builder);
    builder.settleRule();
    if (builder.rule().isLifeLike() && builder.rule().table()[0] && !builder.rule().alternates())
        builder.notice(
            "its rule fills empty space, so its cells are read as holes in a live background, as in Golly");
    settings.applyBoard(builder);
    if (builder.topology().isBounded() && !settings.hasPosition) centreOnBoard(builder);
}

}  // namespace vida
