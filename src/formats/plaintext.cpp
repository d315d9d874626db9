#include "formats/plaintext.h"

#include <algorithm>

#include "core/text.h"

namespace vida {
namespace {

constexpr std::string_view kLiveSymbols = "Oo*Xx#1@";
constexpr std::string_view kDeadSymbols = ".0-_";
constexpr std::string_view kRowLetters = "Oo*Xx#1@.0-_,;\" \t";

bool isPictureComment(std::string_view text) {
    return text.starts_with('!') || (text.starts_with('#') && !consistsOf(text, "#.-_,; \t"));
}

/// Words above the picture. A row with a typing error is mostly cells, and is not taken for one.
bool isTitle(std::string_view text) {
    const std::string letters = without(text, ",;\" \t");
    return without(letters, kRowLetters).size() * 2 > letters.size();
}

/// How the rows are drawn, judged from all those in the preview.
struct Style {
    char separator = 0;  ///< between cells, as a spreadsheet writes them
    bool spaceIsDead = true;
    bool isMatrix = true;  ///< of 0 and 1. It spells out its dead rows, so empty lines mean nothing.
    std::size_t indent = SIZE_MAX;

    explicit Style(const Lines& lines) {
        bool spaced = true;
        for (const Lines::Line& line : lines.preview()) {
            const std::string_view text = trim(line.text);
            if (text.empty() || isPictureComment(text) || isTitle(text)) continue;
            const std::size_t mark = text.find_first_of(",;\t");
            if (mark != std::string_view::npos && separator == 0) separator = text[mark];
            spaceIsDead = spaceIsDead && text.find_first_of(kDeadSymbols) == std::string_view::npos;
            isMatrix = isMatrix && consistsOf(text, "01.,;\" \t") &&
                       text.find_first_of("01,;") != std::string_view::npos;
            spaced = spaced &&
                     std::ranges::all_of(words(text), [](auto word) { return cellOf(word).size() == 1; });
            indent = std::min(indent, line.text.find_first_not_of(" \t"));
        }
        if (separator == 0 && spaced && !spaceIsDead) separator = ' ';
    }

    /// A field without its quotes or decimal places.
    static std::string_view cellOf(std::string_view field) {
        field = trim(field);
        if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) {
            field = field.substr(1, field.size() - 2);
        }
        const bool decimal = field.size() > 2 && isDigit(field[0]) && field[1] == '.';
        return decimal && consistsOf(field.substr(2), "0") ? field.substr(0, 1) : field;
    }
};

class RowReader {
public:
    RowReader(const Style& style, DocumentBuilder& builder) : style_(style), builder_(builder) {}

    void read(std::string_view text, Coord y) {
        next_ = {0, y};
        if (style_.separator != 0) {
            for (const auto field : style_.separator == ' ' ? words(text) : split(text, style_.separator)) {
                const std::string_view cell = Style::cellOf(field);
                if (cell.size() > 1) builder_.fail("{} is not one cell of a pattern", inQuotes(cell));
                if (cell.empty()) {
                    ++next_.x;
                } else {
                    put(cell);
                }
            }
            return;
        }
        text.remove_prefix(std::min({style_.indent, text.find_first_not_of(" \t"), text.size()}));
        for (; !text.empty(); text.remove_prefix(1)) {
            if (text[0] == ' ' && !style_.spaceIsDead) {
                builder_.fail("the pattern's rows mix spaces with other dead cells; remove the spaces");
            }
            text[0] == ' ' ? void(++next_.x) : put(text);
        }
    }

private:
    void put(std::string_view text) {
        const bool live = contains(kLiveSymbols, text.substr(0, 1));
        if (!live && !contains(kDeadSymbols, text.substr(0, 1))) builder_.failOnCharacter(text);
        char& usual = live ? liveSymbol_ : deadSymbol_;
        if (usual == 0) usual = text[0];
        if (toLower(usual) != toLower(text[0])) {
            builder_.fail("the pattern has both '{}' and '{}'; use one symbol for {} cells", usual, text[0],
                          live ? "live" : "dead");
        }
        if (live) builder_.addRun(next_, 1);
        ++next_.x;
    }

    const Style& style_;
    DocumentBuilder& builder_;
    Point next_;
    char liveSymbol_ = 0;
    char deadSymbol_ = 0;
};

/// Rows are written in full or, for `ragged`, only as far as their last live cell.
void writeRows(Output& output, const Rect& region, const CellSource& cells, bool ragged) {
    Point next = region.corner();
    const auto moveTo = [&](Coord y) {
        for (; next.y < y; next = {region.left, next.y + 1}) {
            output.repeat('.', ragged ? (next.x == region.left ? 1 : 0) : region.right - next.x);
            output.write("\n");
        }
    };
    cells.forEachRun([&](const Run& run) {
        moveTo(run.start.y);
        output.repeat('.', run.start.x - next.x);
        output.repeat('O', run.length);
        next.x = run.start.x + run.length;
    });
    moveTo(region.bottom);
}

}  // namespace

void readPlaintext(Lines& lines, DocumentBuilder& builder) {
    const Style style(lines);
    RowReader rows(style, builder);
    Coord y = 0;
    bool announced = false;  // by a ! line
    bool titled = false;
    bool hasRows = false;
    while (lines.next()) {
        const std::string_view text = trim(lines.current().text);
        if (isPictureComment(text)) {
            announced = announced || text.starts_with('!');
            builder.addLabelledComment(text.substr(1));
        } else if (text.empty()) {
            y += (hasRows || announced) && !style.isMatrix ? 1 : 0;
        } else if (!hasRows && isTitle(text)) {
            titled = true;
            builder.addComment(text);
        } else {
            hasRows = true;
            rows.read(lines.current().text, y++);
        }
    }
    if (!hasRows && (titled || !announced))
        builder.fail("no pattern found in the text; docs/files.md lists the formats");
    if (titled) builder.notice("the text above the picture was read as a comment");
}

void writePlaintext(Output& output, const Description& description, const CellSource& cells) {
    checkDrawable(cells.bounds());
    const std::vector<std::string> comments = description.credits.labelled();
    if (description.credits.name.empty()) output.write("!Name:\n");
    for (const std::string& comment : comments)
        output.print("!{}{}\n", comment.starts_with(' ') ? " " : "", comment);
    writeRows(output, cells.bounds(), cells, cells.bounds().width() > 1000);
}

void writeTextRows(Output& output, const Rect& region, const CellSource& cells) {
    checkDrawable(region);
    writeRows(output, region, cells, false);
}

}  // namespace vida
