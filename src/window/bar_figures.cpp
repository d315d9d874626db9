#include "window/bar_figures.h"

#include <fmt/format.h>

#include "session/brief_numbers.h"
#include "session/rule_notes.h"

namespace vida {
namespace {

/// A long name gives way to the grid.
std::string shortenedRule(const RuleAndGrid& ruleAndGrid, bool withGrid) {
    constexpr std::size_t kLongest = 28;
    constexpr std::size_t kLeastForName = 14;
    const std::string grid = withGrid ? ruleAndGrid.topology.suffix() : "";
    if (grid.size() > kLongest - kLeastForName) return briefName(ruleAndGrid.rule, kLongest);
    return briefName(ruleAndGrid.rule, kLongest - grid.size()) + grid;
}

void addRunFigure(std::vector<BarFigure>& figures, const Workspace& workspace) {
    const Frame& frame = workspace.frame();
    if (frame.replaying) {
        figures.push_back({.rank = BarFigure::Rank::Rate,
                           .value = "Rewinding...",
                           .explanation = "Replaying from an earlier moment",
                           .isAccented = true});
    } else if (frame.running) {
        figures.push_back(rateFigure(frame.generationsPerSecond, workspace.frameRate.rate()));
    }
}

/// What is switched on that changes what the window does. A click switches it off.
void addModeFigures(std::vector<BarFigure>& figures, const Workspace& workspace) {
    if (const auto recording = workspace.recorder.status()) {
        figures.push_back({.value = fmt::format("Recording {}", recording->frames),
                           .key = recordingKey(recording->format),
                           .isWarning = true,
                           .isOnTheRight = true});
    }
    if (workspace.board.keepsFitting)
        figures.push_back(modeFigure("Fitting", "T", "The view follows the pattern. Click to stop"));
    if (workspace.editTools.isLookOnly)
        figures.push_back(modeFigure("Look only", "F2", "A drag pans. Click to draw again"));
}

}  // namespace

std::vector<BarFigure> barFigures(const Workspace& workspace) {
    using enum BarFigure::Rank;
    const bool isRoomy = isBarRoomy();
    const Frame& frame = workspace.frame();
    std::vector<BarFigure> figures{
        speedFigure(frame.speed),
        generationFigure(frame.generation),
        populationFigure(frame.statistics.population, "Shift+G"),
        {.rank = Zoom,
         .label = isRoomy ? "Zoom" : "",
         .value = spellZoom(workspace.board.navigator.view().zoom),
         .key = "F",
         .explanation = "Pixels a cell. Keys 1 2 4 8 6 3 give 1 to 32. Click to fit",
         .leastWidth = 2},
        {.rank = Rule,
         .label = isRoomy ? "Rule" : "",
         .value = shortenedRule(frame.ruleAndGrid, isRoomy),
         .key = "U"},
        engineFigure(frame.engineName, frame.device),
    };
    addRunFigure(figures, workspace);
    addModeFigures(figures, workspace);
    figures.push_back(patternsFigure());
    figures.push_back(helpFigure());
    return figures;
}

}  // namespace vida
