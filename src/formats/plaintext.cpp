#include "formats/plaintext.h"

#include <algorithm>

#include "core/numbers.h"
#include "core/text.h"
#include "formats/comments.h"
#include "formats/csv.h"
#include "formats/lookalikes.h"
#include "formats/picture_style.h"
#include "formats/rle.h"

namespace vida {
namespace {

class RowReader {
public:
    RowReader(const PictureStyle& style, DocumentBuilder& builder) : style_(style), builder_(builder) {}

    void read(std::string_view text, Coord y) {
        next_ = {0, y};
        if (style_.separator != 0) {
            readFields(text);
        } else {
            readSymbols(text);
        }
        reached_ = {std::max(reached_.x, next_.x), y + 1};
    }

    /// Where dead cells are spelled out, empty fields at the ends are stray separators, and not cells.
    [[nodiscard]] Point size() const { return deadSymbol_ != 0 ? spelled_ : reached_; }

private:
    void readSymbols(std::string_view text) {
        text.remove_prefix(std::min({style_.indent, text.find_first_not_of(" \t"), text.size()}));
        for (; !text.empty(); text.remove_prefix(1)) {
            builder_.tick();
            if (text[0] != ' ') {
                const Coord length = style_.hasCounts ? takeCount(text) : 1;
                put(text, length);
            } else if (style_.spaceIsDead) {
                ++next_.x;
            } else {
                builder_.fail("the pattern's rows mix spaces with other dead cells; remove the spaces");
            }
        }
    }

    void readFields(std::string_view text) {
        CsvRow row(text, style_.separator);
        for (auto field = row.next(); field; field = row.next()) {
            builder_.tick();
            const std::string_view cell = cellOfField(*field);
            if (cell.size() > 1) builder_.fail("{} is not one cell of a pattern", inQuotes(cell));
            if (cell.empty()) {
                ++next_.x;
            } else {
                put(cell, 1);
            }
        }
    }

    /// Leaves `text` at the symbol that is counted.
    Coord takeCount(std::string_view& text) const {
        const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
        if (digits.empty()) return 1;
        text.remove_prefix(digits.size());
        const auto count = parseInteger(digits);
        if (text.empty()) builder_.fail("the row ends in a count with no symbol");
        if (!count) builder_.fail("a count passes the 64-bit range");
        if (count == 0) builder_.fail("a count of 0");
        return *count;
    }

    void put(std::string_view text, Coord length) {
        const bool live = contains(kLiveSymbols, text.substr(0, 1));
        if (!live && !contains(kDeadSymbols, text.substr(0, 1))) builder_.failOnCharacter(text);
        char& usual = live ? liveSymbol_ : deadSymbol_;
        if (usual == 0) usual = text[0];
        if (toLower(usual) != toLower(text[0])) {
            builder_.fail("the pattern has both '{}' and '{}'; use one symbol for {} cells", usual, text[0],
                          live ? "live" : "dead");
        }
        if (live) builder_.addRun(next_, length);
        next_.x += length;
        spelled_ = {std::max(spelled_.x, next_.x), next_.y + 1};
    }

    const PictureStyle& style_;
    DocumentBuilder& builder_;
    Point next_;
    Point spelled_;  ///< the size of the rows so far, up to their last symbols
    Point reached_;  ///< the same with their empty fields
    char liveSymbol_ = 0;
    char deadSymbol_ = 0;
};

void readPictureComment(const Lines::Line& line, DocumentBuilder& builder) {
    const std::string_view text = trim(line.text);
    if (tagOf(text) != 0) return readHashLine(line, text, Labels::Credits, builder);
    readComment(line.writtenFrom(text.substr(1)), Labels::CreditsAndRule, builder);
}

/// Reads the ! lines at the top, however many, so that the preview holds rows. False if there are none.
bool readOpeningComments(Lines& lines, DocumentBuilder& builder) {
    bool any = false;
    while (!lines.preview().empty() && lines.preview().front().text.starts_with('!')) {
        lines.next();
        readPictureComment(lines.current(), builder);
        if (lines.preview().empty()) lines.lookAhead();
        any = true;
    }
    lines.lookAhead();
    return any;
}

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
    bool announced = readOpeningComments(lines, builder);  // by a ! line
    const PictureStyle style(lines);
    RowReader rows(style, builder);
    Coord y = 0;
    bool titled = false;
    bool hasRows = false;
    while (lines.next()) {
        const Lines::Line& line = lines.current();
        const std::string_view text = line.sample();
        const bool isUnseen = lines.firstUnseenLine() && line.number >= *lines.firstUnseenLine();
        if (isUnseen && (isRleHeader(text) || (titled && !hasRows))) builder.failOnLongPreamble();
        if (isPictureComment(text)) {
            announced = announced || text.starts_with('!');
            readPictureComment(line, builder);
        } else if (text.empty()) {
            y += (hasRows || announced) && !style.isMatrix ? 1 : 0;
        } else if (!hasRows && titled && style.isMatrix && consistsOf(text, ",;")) {
            continue;  // a spreadsheet's empty row, under its title
        } else if (!hasRows && isCursorLine(text)) {
            ++y;  // Golly reads it as a dead row
        } else if (!hasRows && isPictureTitle(text)) {
            titled = true;
            readRemark(line, text, builder);
        } else {
            hasRows = true;
            rows.read(line.text, y++);
        }
    }
    if (!hasRows && (titled || !announced))
        builder.fail("no pattern found in the text; docs/files.md lists the formats");
    builder.setFrame(rows.size().x, rows.size().y);
    if (titled) builder.notice("the text above the picture was read as a comment");
}

void writePlaintext(Output& output, const Description& description, const CellSource& cells) {
    checkDrawable(cells.bounds());
    if (description.credits.name.empty()) output.write("!Name:\n");
    for (const std::string& comment : labelledComments(description.credits, Labels::CreditsAndRule)) {
        const bool startsWithSpace = withoutSeparator(comment).size() < comment.size();
        output.print("!{}{}\n", startsWithSpace ? " " : "", comment);
    }
    writeRows(output, cells.bounds(), cells, cells.bounds().width() > 1000);
}

void writeTextRows(Output& output, const Rect& region, const CellSource& cells) {
    checkDrawable(region);
    writeRows(output, region, cells, false);
}

}  // namespace vida
