#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/geometry.h"
#include "terminal/colour_code.h"

namespace vida {

/// One character of UTF-8 that is one column wide, and then zeros.
using ScreenSymbol = std::array<char, 4>;

/// Text from anywhere, made safe to show. All but printable ASCII and Latin letters and signs becomes "?",
/// since it could be a command to the terminal, or have another width.
[[nodiscard]] std::vector<ScreenSymbol> symbolsOf(std::string_view text);
[[nodiscard]] int columnsOf(std::string_view text);

struct TextStyle {
    ColourCode foreground;
    ColourCode background;
    bool isReversed = false;

    bool operator==(const TextStyle&) const = default;
};

struct ScreenCharacter {
    static constexpr ScreenSymbol kBlank{" "};

    ScreenSymbol symbol = kBlank;
    TextStyle style;

    bool operator==(const ScreenCharacter&) const = default;
};

/// What a terminal shows, or is to show.
class Screen {
public:
    explicit Screen(Extent size = {}) : size_(size), characters_(size.area()) {}

    [[nodiscard]] Extent size() const { return size_; }
    [[nodiscard]] const ScreenCharacter& at(int column, int row) const {
        return characters_[row * size_.width + column];
    }

    // These leave out what is off the screen.
    void put(int column, int row, const ScreenCharacter& character);
    void clear(const Rect& box, const TextStyle& style);
    /// Returns the column after the text.
    int write(int column, int row, std::string_view text, const TextStyle& style);

private:
    Extent size_;
    std::vector<ScreenCharacter> characters_;
};

}  // namespace vida
