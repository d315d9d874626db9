#include "terminal/text_panels.h"

#include "core/text.h"

namespace vida {
namespace {

constexpr int kPanelMargin = 1;
constexpr int kGapInPanel = 2;

int columnsOfItem(const StatusItem& item) {
    const int label = item.label.empty() ? 0 : columnsOf(item.label) + 1;
    return label + std::max(columnsOf(item.value), item.leastColumns);
}

void leaveOutUntilTheyFit(std::vector<StatusItem>& items, int width) {
    std::erase_if(items, [](const StatusItem& item) { return item.value.empty(); });
    int needed = 2 * kPanelMargin - kGapInPanel;
    for (const StatusItem& item : items) needed += columnsOfItem(item) + kGapInPanel;
    while (needed > width && items.size() > 1) {
        const auto least = std::ranges::min_element(items, {}, &StatusItem::rank);
        needed -= columnsOfItem(*least) + kGapInPanel;
        items.erase(least);
    }
}

std::vector<std::string> wrappedLines(std::string_view text, int width) {
    std::vector<std::string> lines;
    for (const std::string_view word : words(text)) {
        const bool fits = !lines.empty() && columnsOf(lines.back()) + 1 + columnsOf(word) <= width;
        if (fits) {
            lines.back().append(" ").append(word);
        } else {
            lines.emplace_back(word);
        }
    }
    return lines;
}

}  // namespace

PanelStyles::PanelStyles(const Theme& theme, ColourDepth depth) {
    // Parts of the way from the background to the ink, and a place on the theme's ramp.
    constexpr double kPanelInk = 0.16;
    constexpr double kDimInk = 0.62;
    constexpr double kPlainInk = 0.92;
    constexpr double kAccentPlace = 0.75;
    constexpr float kLeastContrast = 4;
    const auto inked = [&](double part) { return blend(theme.background(), theme.ink(), part); };
    const Colour panel = inked(kPanelInk);
    const auto styleOf = [&](Colour text) {
        return TextStyle{{text, depth}, {panel, depth}, depth == ColourDepth::None};
    };
    const Colour accent = theme.at(kAccentPlace);
    plain = styleOf(inked(kPlainInk));
    dim = styleOf(inked(kDimInk));
    accented = contrastOf(accent, panel) >= kLeastContrast ? styleOf(accent) : plain;
}

void drawStatusBar(Screen& screen, std::vector<StatusItem> items, const PanelStyles& styles) {
    const auto [width, height] = screen.size();
    const int row = height - 1;
    leaveOutUntilTheyFit(items, width);
    screen.clear(Rect::at({0, row}, width, 1), styles.plain);
    int column = kPanelMargin;
    for (const StatusItem& item : items) {
        if (item.rank == StatusItem::Rank::Help) column = width - kPanelMargin - columnsOfItem(item);
        const int valueColumn =
            item.label.empty() ? column : screen.write(column, row, item.label, styles.dim) + 1;
        screen.write(valueColumn, row, item.value, item.isAccented ? styles.accented : styles.plain);
        column += columnsOfItem(item) + kGapInPanel;
    }
}

void drawMessage(Screen& screen, std::string_view text, const PanelStyles& styles) {
    const auto [width, height] = screen.size();
    const std::vector<std::string> lines = wrappedLines(text, width - 2 * kPanelMargin);
    int row = std::max(height - 1 - static_cast<int>(lines.size()), 0);
    for (const std::string& line : lines) {
        screen.clear(Rect::at({0, row}, width, 1), styles.plain);
        screen.write(kPanelMargin, row, line, styles.accented);
        ++row;
    }
}

void drawKeyList(Screen& screen, std::span<const KeyNote> notes, const PanelStyles& styles) {
    int keyColumns = 0;
    int meaningColumns = 0;
    for (const KeyNote& note : notes) {
        keyColumns = std::max(keyColumns, columnsOf(note.keys));
        meaningColumns = std::max(meaningColumns, columnsOf(note.meaning));
    }
    const Extent size{keyColumns + kGapInPanel + meaningColumns, static_cast<int>(notes.size())};
    const int left = std::max((screen.size().width - size.width) / 2, 0);
    int row = std::max((screen.size().height - 1 - size.height) / 2, 0);

    const Rect text = Rect::at({left, row}, size.width, size.height);
    screen.clear({text.left - kGapInPanel, text.top - 1, text.right + kGapInPanel, text.bottom + 1},
                 styles.plain);
    for (const KeyNote& note : notes) {
        screen.write(left + keyColumns - columnsOf(note.keys), row, note.keys, styles.accented);
        screen.write(left + keyColumns + kGapInPanel, row, note.meaning, styles.plain);
        ++row;
    }
}

}  // namespace vida
