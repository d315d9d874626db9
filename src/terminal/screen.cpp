#include "terminal/screen.h"

#include "core/encoding.h"

namespace vida {
namespace {

bool isSafeToShow(char32_t code) {
    constexpr char32_t kFirstLatin = 0xA1;
    constexpr char32_t kLastLatin = 0x24F;
    constexpr char32_t kSoftHyphen = 0xAD;
    return (code >= ' ' && code <= '~') || (code >= kFirstLatin && code <= kLastLatin && code != kSoftHyphen);
}

}  // namespace

std::vector<ScreenSymbol> symbolsOf(std::string_view text) {
    std::vector<ScreenSymbol> symbols;
    while (!text.empty()) {
        const char* const start = text.data();
        const char32_t code = takeCharacter(text).value_or(0);
        ScreenSymbol& symbol = symbols.emplace_back(ScreenSymbol{"?"});
        if (isSafeToShow(code)) std::copy(start, text.data(), symbol.begin());
    }
    return symbols;
}

int columnsOf(std::string_view text) {
    return static_cast<int>(symbolsOf(text).size());
}

void Screen::put(int column, int row, const ScreenCharacter& character) {
    const bool isOnScreen = column >= 0 && column < size_.width && row >= 0 && row < size_.height;
    if (isOnScreen) characters_[row * size_.width + column] = character;
}

void Screen::clear(const Rect& box, const TextStyle& style) {
    for (Coord row = box.top; row < box.bottom; ++row) {
        for (Coord column = box.left; column < box.right; ++column)
            put(static_cast<int>(column), static_cast<int>(row), {.style = style});
    }
}

int Screen::write(int column, int row, std::string_view text, const TextStyle& style) {
    for (const ScreenSymbol& symbol : symbolsOf(text)) put(column++, row, {symbol, style});
    return column;
}

}  // namespace vida
