#include <algorithm>

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"
#include "formats/life.h"
#include "formats/rle.h"
#include "formats/state_letters.h"

namespace vida {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Takes "key =" from the front of `text`, after any separators.
bool takeKey(std::string_view& text, std::string_view key) {
    std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t,;"), text.size()));
    if (!startsWithAnyCase(rest, key)) return false;
    rest = trim(rest.substr(key.size()));
    if (!rest.starts_with('=')) return false;
    text = trim(rest.substr(1));
    return true;
}

std::optional<std::int64_t> takeNumber(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("+-0123456789"));
    text.remove_prefix(digits.size());
    return parseInteger(digits);
}

/// A # starts a comment, unless it is a neighbourhood of Larger than Life.
std::size_t findCommentAfterRule(std::string_view text) {
    const std::size_t mark = text.find('#');
    const bool isNeighbourhood = mark != kNowhere &&
                                 endsWithAnyCase(without(text.substr(0, mark), " "), ",N") &&
                                 !isSpace(text[mark - 1]);
    return isNeighbourhood ? text.find('#', mark + 1) : mark;
}

/// Takes the rule from the front of `text`. A rule may hold spaces and commas, and a chat may have put
/// the body on the same line.
std::string_view takeRule(std::string_view& text) {
    const std::string_view near = text.substr(0, 2 * Rule::kLongestText);
    std::size_t end = std::min(findCommentAfterRule(near), near.size());
    if (const std::size_t nextField = near.find('='); nextField < end) end = near.rfind(',', nextField);
    if (near.find_first_of("$!") < end || near.size() < text.size()) {
        for (const std::string_view word : words(near)) {
            const bool isBody =
                consistsOf(word, "0123456789bo.A$!") && word.find_first_of("bo.A$!") != kNowhere;
            if (word.data() == text.data() || !(isBody || word.find_first_of("$!") != kNowhere)) continue;
            end = static_cast<std::size_t>(word.data() - text.data());
            break;
        }
    }
    std::string_view rule = trim(text.substr(0, end));
    text.remove_prefix(std::min(end, text.size()));
    while (rule.ends_with(',') || rule.ends_with(';')) rule = trim(rule.substr(0, rule.size() - 1));
    return rule;
}

/// Takes the header's fields from the front of `text`, and returns its size.
Point takeHeader(std::string_view& text, DocumentBuilder& builder) {
    Point size;
    while (true) {
        builder.tick();
        const bool isWidth = takeKey(text, "x");
        if (isWidth || takeKey(text, "y")) {
            const std::string_view shown = text;
            const bool isNumber = !text.empty() && (isDigit(text[0]) || text[0] == '-' || text[0] == '+');
            if (!isNumber) builder.fail("the size {} in the header is not a number", inQuotes(shown));
            (isWidth ? size.x : size.y) = takeNumber(text).value_or(0);  // too large is as good as unknown
        } else if (takeKey(text, "rule")) {
            if (const std::string_view rule = takeRule(text); !rule.empty()) builder.setRule(rule);
        } else if (takeKey(text, "h") || takeKey(text, "v")) {  // a view, from older programs
            takeNumber(text);
        } else {
            text.remove_prefix(std::min(text.find_first_not_of(" \t,;"), text.size()));
            if (!text.starts_with('#') && contains(text, "="))
                builder.fail("unknown header field {}", inQuotes(text));
            return size;
        }
    }
}

/// Where Golly puts the corner of a pattern whose header gives `size`.
Point cornerOnBoard(const Topology& board, Point size) {
    if (board.isInfinitePlane()) return {};
    const Rect extent = board.extent();
    const bool fits = size.x > 0 && size.y > 0 && size.x <= extent.width() && size.y <= extent.height();
    return (fits ? Rect::centred(size.x, size.y) : Rect::centred(board.x.size, board.y.size)).corner();
}

void readExtendedLine(std::string_view text, DocumentBuilder& builder) {
    while (!trim(text).empty()) {
        builder.tick();
        if (takeKey(text, "Pos")) {
            const auto x = takeNumber(text);
            text.remove_prefix(std::min(text.find_first_not_of(", \t"), text.size()));
            const auto y = takeNumber(text);
            if (!x || !y)
                builder.fail("Pos needs two whole numbers within the 64-bit range, as in Pos=-7,12");
            builder.setOrigin({*x, *y});
            builder.markPositioned();
        } else {
            const bool isGeneration = takeKey(text, "Gen");
            text = trim(text);
            const std::string_view value = text.substr(0, text.find_first_of(" \t"));
            if (isGeneration) builder.setGeneration(value);
            text.remove_prefix(value.size());
        }
    }
}

/// Turns the items of a body into runs. A count or a state's prefix may carry over a line break.
class BodyReader {
public:
    explicit BodyReader(DocumentBuilder& builder) : builder_(builder) {}

    /// Returns what follows the closing "!", if this text has it.
    std::optional<std::string_view> read(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            builder_.tick();
            const char symbol = text[i];
            if (isSpace(symbol)) continue;
            if (prefix_ != 0 && finishPrefixed(symbol)) continue;
            started_ = true;
            if (isDigit(symbol)) {
                count_ = std::max<Coord>(count_, 0) * 10 + (symbol - '0');
                if (count_ > kEverywhere.width()) builder_.fail("a count passes the 64-bit range");
            } else if (symbol == 'b' || symbol == 'o') {
                put(symbol == 'o');
            } else if (symbol == '$') {
                next_ = {0, next_.y + takeCount()};
            } else if (symbol == '!') {
                return text.substr(i + 1);  // any count before it counts nothing
            } else {
                readRareSymbol(text.substr(i));
            }
        }
        return std::nullopt;
    }

    /// For a body with no closing "!".
    void finish() {
        if (prefix_ != 0) finishPrefixed('!');
        if (count_ != kNoCount)
            builder_.fail("the cells end in a count with no symbol; is the file cut short?");
    }

    [[nodiscard]] bool started() const { return started_; }

private:
    static constexpr Coord kNoCount = -1;

    Coord takeCount() {
        if (count_ == 0) builder_.fail("a count of 0");
        return std::max<Coord>(std::exchange(count_, kNoCount), 1);
    }

    void put(bool live) {
        const Coord length = takeCount();
        if (live) builder_.addRun(next_, length);
        next_.x += length;
    }

    void putState(int state) {
        const Coord length = takeCount();
        builder_.addRun(next_, length, state);
        next_.x += length;
    }

    void readRareSymbol(std::string_view text) {
        const char symbol = text[0];
        if (symbol >= 'p' && symbol <= 'y') {
            prefix_ = symbol;
            return;
        }
        if (symbol == 'z') return put(true);  // the last of the old colours, and no state's prefix
        if (symbol != '.' && !isStateLetter(symbol)) builder_.failOnCharacter(text);
        const int state = symbol == '.' ? 0 : stateOfLetter(symbol);

        // Under a two-state rule B and O are b and o in capitals, unless other letters show them to be
        // states.
        const bool mayBeCapital = (symbol == 'B' || symbol == 'O') && !builder_.mayHaveStates();
        if (mayBeCapital) {
            capitalState_ = state;
        } else {
            sawStates_ = true;
        }
        if (!sawStates_) return put(symbol == 'O');

        // Any B or O so far was a state after all, and one that the builder must refuse.
        putState(capitalState_ != 0 ? capitalState_ : state);
    }

    /// A letter from p to y is a high state's prefix, or else a live cell in an old colouring.
    bool finishPrefixed(char symbol) {
        const int high = prefix_ - 'p' + 1;
        prefix_ = 0;
        const bool isState = isStateLetter(symbol);
        putState(isState ? kStateLetters * high + stateOfLetter(symbol) : 1);
        return isState;
    }

    DocumentBuilder& builder_;
    Point next_;
    Coord count_ = kNoCount;
    char prefix_ = 0;
    int capitalState_ = 0;
    bool sawStates_ = false;
    bool started_ = false;
};

/// Within or after the cells, where a line can only be a comment.
void readLateComment(const Lines::Line& line, std::string_view text, DocumentBuilder& builder) {
    if (tagOf(text) == 'c') text.remove_prefix(2);
    readComment(line.writtenFrom(text), Labels::None, builder);
}

/// They go on to the end of the text.
void readRuleFiles(std::string_view firstLine, Lines& lines, DocumentBuilder& builder) {
    builder.embedRuleLine(firstLine);
    while (lines.next()) builder.embedRuleLine(lines.current().writtenFrom(lines.current().text));
}

void readClosingComments(std::string_view rest, Lines& lines, DocumentBuilder& builder) {
    bool hasText = false;
    bool followsGap = false;
    while (true) {
        rest = trim(rest);
        if (startsRuleFile(rest)) return readRuleFiles(rest, lines, builder);
        if (isRleHeader(rest)) builder.notice("only its first pattern was read");
        if (contains(rest, "$") && consistsOf(rest, "0123456789bo$!")) {
            builder.notice("cells after the closing ! were not read");
        }
        if (!rest.empty()) {
            if (hasText && followsGap) readComment("", Labels::None, builder);  // between paragraphs
            readLateComment(lines.current(), rest, builder);
            hasText = true;
        }
        followsGap = rest.empty();
        if (!lines.next()) return;
        rest = lines.current().text;
    }
}

}  // namespace

bool isRleHeader(std::string_view line) {
    return takeKey(line, "x") && contains(line, "=");
}

bool isHeaderlessRle(const Lines& lines, std::uint64_t beforeLine) {
    bool marked = false;  // by something that a picture would not have
    bool hasRows = false;
    for (const Lines::Line& line : lines.preview()) {
        const std::string_view text = line.sample();
        if (line.number == beforeLine) return false;
        if (text.empty() || text.starts_with('#')) continue;
        const std::string_view body = text.substr(0, text.find('!'));
        hasRows = hasRows || contains(body, "$");
        // Once a $ has shown what this is, the reader names any stray character better than we could.
        if (!consistsOf(body, "0123456789boBO.A$ \t"))
            return hasRows && beforeLine == 0 && !contains(body, " ");
        const bool hasCells = body.find_first_of("boBOA") != kNowhere;
        const bool isClosed = body.size() < text.size();
        const bool countsCells =  // but "3.2O" is a row of a picture
            body.find_first_of("oA") != kNowhere && body.find_first_of("23456789") != kNowhere;
        marked = marked || hasRows || body.find_first_of("bB") != kNowhere || countsCells ||
                 (hasCells && isClosed);
        if (isClosed) return beforeLine == 0 ? marked : hasRows;
    }
    return marked;
}

void readRleComment(const Lines::Line& line, std::string_view text, DocumentBuilder& builder) {
    constexpr std::string_view kExtendedMark = "#CXRLE";
    if (text.empty()) return;
    if (startsWithAnyCase(text, kExtendedMark))
        return readExtendedLine(text.substr(kExtendedMark.size()), builder);
    if (!text.starts_with('#')) return readRemark(line, text, builder);
    builder.noteComment();
    const char tag = tagOf(text);
    const bool isPosition = (tag == 'p' || tag == 'r') && parsePair(text.substr(2));
    if (!isPosition) readHashLine(line, text, Labels::None, builder);  // Golly ignores positions too
}

void expectRuleFiles(const Lines& lines, DocumentBuilder& builder) {
    const auto mayStartOne = [](const Lines::Line& line) { return contains(line.text, "@RULE"); };
    if (lines.firstUnseenLine() || std::ranges::any_of(lines.preview(), mayStartOne)) builder.awaitRule();
}

void readRle(Lines& lines, DocumentBuilder& builder) {
    expectRuleFiles(lines, builder);
    BodyReader body(builder);
    std::optional<Point> size;
    while (lines.next()) {
        std::string_view text = trim(lines.current().text);
        if (!body.started() && (isRleHeader(text) || (size && startsWithAnyCase(text, "rule")))) {
            size = size.value_or(Point{}) + takeHeader(text, builder);
        }
        if (text.starts_with('#')) {
            if (body.started()) {
                readLateComment(lines.current(), tagOf(text) == 'c' ? text : text.substr(1), builder);
            } else {
                readRleComment(lines.current(), text, builder);
            }
            continue;
        }
        if (text.empty()) continue;
        if (!body.started()) {
            builder.dropLatePosition();
            if (size && !builder.isPositioned()) builder.setOrigin(cornerOnBoard(builder.topology(), *size));
            if (size) builder.setFrame(size->x, size->y);
            if (size) builder.allowPieces();
        } else if (isRleHeader(text)) {
            builder.fail("a second pattern starts before the first has its closing !");
        }
        if (const auto rest = body.read(text)) return readClosingComments(*rest, lines, builder);
    }
    body.finish();
    if (!body.started() && size != Point{}) builder.fail("there is no cell data; is the file cut short?");
    builder.notice("there is no closing !, so it may be cut short");
}

}  // namespace vida
