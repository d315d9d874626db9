#pragma once

#include <span>

#include "render/theme.h"
#include "terminal/screen.h"

// The words that lie over and under the board.
namespace vida {

struct PanelStyles {
    /// With ColourDepth::None, all are in reverse video.
    PanelStyles(const Theme& theme, ColourDepth depth);

    TextStyle plain, dim, accented;
};

struct StatusItem {
    /// In a narrow terminal, the lowest is the first to be left out.
    enum class Rank { Name, Rule, Routine, Zoom, Speed, Population, Help, Mode, Generation };

    Rank rank = Rank::Mode;
    std::string_view label;  ///< dim, before the value
    std::string value;       ///< without one, the item is left out
    int leastColumns = 0;    ///< of the value, so that the rest stand still as it changes
    bool isAccented = false;
};

/// On the last row. The help is on the right, and must come last.
void drawStatusBar(Screen& screen, std::vector<StatusItem> items, const PanelStyles& styles);

/// Above the status bar, on as many rows as it takes.
void drawMessage(Screen& screen, std::string_view text, const PanelStyles& styles);

struct KeyNote {
    std::string_view keys;
    std::string_view meaning;
};

/// In the middle.
void drawKeyList(Screen& screen, std::span<const KeyNote> notes, const PanelStyles& styles);

}  // namespace vida
