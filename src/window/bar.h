#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/speed.h"
#include "window/menus.h"

namespace vida {

/// Words in the bar, which may be a button.
struct BarFigure {
    /// In a narrow window, the lowest is the first to be left out.
    enum class Rank { Engine, Patterns, Rate, Rule, Help, Zoom, Speed, Population, Generation, Mode };

    Rank rank = Rank::Mode;
    std::string_view label;  ///< dim, before the value
    std::string value;
    std::string_view key;     ///< that a click acts as, if any
    std::string explanation;  ///< the tooltip; left empty, what the key does
    float leastWidth = 0;     ///< of the value, in lines of text
    bool isAccented = false;
    bool isWarning = false;
    bool isOnTheRight = false;
};

/// A roomy bar has longer labels.
[[nodiscard]] bool isBarRoomy();
// Those that both kinds of window have.
[[nodiscard]] BarFigure speedFigure(const Speed& speed);
[[nodiscard]] BarFigure generationFigure(const BigInt& generation);
[[nodiscard]] BarFigure populationFigure(const BigInt& population, std::string_view key = {});
[[nodiscard]] BarFigure engineFigure(std::string name, std::string device);
[[nodiscard]] BarFigure patternsFigure();
[[nodiscard]] BarFigure helpFigure();
[[nodiscard]] BarFigure rateFigure(double generationsPerSecond, double framesPerSecond);
/// Something that is switched on, which `key` switches off.
[[nodiscard]] BarFigure modeFigure(std::string name, std::string_view key, std::string explanation);

/// The controls along the bottom, and as many of the figures as there is room for. What cannot run has no
/// `isRunning`, and no buttons for that.
void drawBar(Shell& shell, Menus& menus, std::optional<bool> isRunning, std::vector<BarFigure> figures);

}  // namespace vida
