#pragma once

// In RLE and MCell the letters from A stand for the states from 1. A prefix adds a multiple of their number.
namespace vida {

inline constexpr int kStateLetters = 24;

[[nodiscard]] constexpr bool isStateLetter(char symbol) {
    return symbol >= 'A' && symbol < 'A' + kStateLetters;
}

[[nodiscard]] constexpr int stateOfLetter(char letter) {
    return letter - 'A' + 1;
}

}  // namespace vida
