#include "terminal/screen_encoder.h"

#include <fmt/format.h>

#include <optional>

namespace vida {
namespace {

// Terminals that know these show the frame all at once. Each frame starts and ends in the plain style.
constexpr std::string_view kBeginFrame = "\033[?2026h\033[m";
constexpr std::string_view kEndFrame = "\033[m\033[?2026l";

/// Writes characters, and moves the cursor or changes the style only where it must.
class CharacterWriter {
public:
    void write(int column, int row, const ScreenCharacter& character) {
        moveTo(column, row);
        TextStyle style = character.style;
        if (character.symbol == ScreenCharacter::kBlank) style.foreground = style_.foreground;
        setStyle(style);
        bytes_ += character.symbol.data();
        ++column_;
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    void moveTo(int column, int row) {
        if (row != row_) {
            bytes_ += fmt::format("\033[{};{}H", row + 1, column + 1);
        } else if (column != column_) {
            bytes_ += fmt::format("\033[{}C", column - column_);
        }
        row_ = row;
        column_ = column;
    }

    void setStyle(const TextStyle& style) {
        if (style == style_) return;
        bytes_ += "\033[";
        if (style.isReversed != style_.isReversed) bytes_ += style.isReversed ? "7;" : "27;";
        if (style.foreground != style_.foreground) bytes_ += style.foreground.asForeground() + ';';
        if (style.background != style_.background) bytes_ += style.background.asBackground() + ';';
        bytes_.back() = 'm';
        style_ = style;
    }

    std::string bytes_;
    std::optional<int> row_;
    int column_ = 0;
    TextStyle style_;
};

}  // namespace

std::string ScreenEncoder::changesTo(Screen next) {
    const bool isWhole = next.size() != shown_.size();
    CharacterWriter writer;
    for (int row = 0; row < next.size().height; ++row) {
        for (int column = 0; column < next.size().width; ++column) {
            const ScreenCharacter& character = next.at(column, row);
            if (isWhole || character != shown_.at(column, row)) writer.write(column, row, character);
        }
    }
    shown_ = std::move(next);
    if (writer.bytes().empty()) return {};
    return fmt::format("{}{}{}", kBeginFrame, writer.bytes(), kEndFrame);
}

}  // namespace vida
