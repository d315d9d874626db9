#include "window/action_tables.h"

namespace vida {
namespace {

template <int kRight, int kDown>
void pan(Workspace& w) {
    constexpr double kPressesPerWindow = 8;
    w.board.takeCamera();
    w.board.navigator.scroll(glm::dvec2(kRight, kDown) / kPressesPerWindow);
}

template <int kNotches>
void zoom(Workspace& w) {
    w.board.takeCamera();
    w.board.navigator.zoom(kNotches);
}

template <int kPixels>
void zoomTo(Workspace& w) {
    w.board.takeCamera();
    w.board.navigator.zoomTo(kPixels);
}

void flip(bool& setting) {
    setting = !setting;
}

void toggleGrid(Workspace& w) {
    w.board.setGrid(!w.board.hasGrid());
    w.settings.hasGrid = w.board.hasGrid();
}

void toggleMinimap(Workspace& w) {
    flip(w.showsMinimap);
    w.settings.showsMinimap = w.showsMinimap;
}

void toggleGraph(Workspace& w) {
    flip(w.showsGraph);
    w.settings.showsGraph = w.showsGraph;
}

void keepFitting(Workspace& w) {
    w.board.scriptHasCamera = false;
    flip(w.board.keepsFitting);
}

void fit(Workspace& w) {
    w.board.scriptHasCamera = false;
    w.board.fitPattern(w.frame());
    if (!kEverywhere.contains(w.frame().statistics.rect()))
        w.messages.show("the pattern reaches past the 64-bit range, which is as far as the view goes");
}

void nextTheme(Workspace& w) {
    const Theme& next = themeAfter(w.board.look().theme);
    if (w.board.look().colouring == Colouring::Rule) w.board.setColouring(Colouring::Automatic);
    w.board.setTheme(next);
    w.settings.theme = next.name;
    w.messages.show(fmt::format("theme {}: {}", next.name, next.description));
}

/// Without colours of its own, a rule has the theme's from the start.
void nextColouring(Workspace& w) {
    const bool hasOwn = w.frame().ruleAndGrid.rule.style().hasOwnColours;
    const Colouring now = w.board.look().colouring;
    if (now == Colouring::Rule) {
        w.board.setColouring(Colouring::Automatic);
        w.messages.show(hasOwn ? "the rule's colours, on the theme's background" : "the theme's colours");
    } else if (now == Colouring::Automatic && hasOwn) {
        w.board.setColouring(Colouring::Theme);
        w.messages.show("the theme's colours");
    } else {
        w.board.setColouring(Colouring::Rule);
        w.messages.show("the rule's colours and background, as in Golly");
    }
}

bool showsHexagons(const Workspace& w) {
    return w.board.navigator.view().shape == CellShape::Hexagon;
}

void toggleHexagons(Workspace& w) {
    w.board.setShape(showsHexagons(w) ? CellShape::Square : CellShape::Hexagon);
}

constexpr auto kViewActions = std::to_array<Action>({
    {"View", "Zoom in", "]", zoom<2>},
    {"View", "Zoom out", "[", zoom<-2>},
    {"View", "Fit", "F", fit},
    {"View", "Keep fitting", "T", keepFitting, [](const Workspace& w) { return w.board.keepsFitting; }},
    {"View", "Grid", "L", toggleGrid, [](const Workspace& w) { return w.board.hasGrid(); }},
    {"View", "Hexagons", "Shift+L", toggleHexagons, showsHexagons},
    {"View", "Next theme", "C", nextTheme},
    {"View", "Rule's or theme's colours", "Shift+C", nextColouring},
    {"View", "Minimap", "M", toggleMinimap, [](const Workspace& w) { return w.showsMinimap; }},
    {"View", "Population graph", "Shift+G", toggleGraph, [](const Workspace& w) { return w.showsGraph; }},
    {"View", "Panels", "F10", [](Workspace& w) { flip(w.showsPanels); },
     [](const Workspace& w) { return w.showsPanels; }},
    {"View", "Full screen", "F11", [](Workspace& w) { w.window.toggleFullScreen(); }},
    {"Help", "Keys and mouse...", "H F1 ?", ask<helpDialog>},

    {"", "Pan left", "Left", pan<-1, 0>},
    {"", "Pan right", "Right", pan<1, 0>},
    {"", "Pan up", "Up", pan<0, -1>},
    {"", "Pan down", "Down", pan<0, 1>},
    {"", "1 pixel a cell", "1", zoomTo<1>},
    {"", "2 pixels a cell", "2", zoomTo<2>},
    {"", "4 pixels a cell", "4", zoomTo<4>},
    {"", "8 pixels a cell", "8", zoomTo<8>},
    {"", "16 pixels a cell", "6", zoomTo<16>},
    {"", "32 pixels a cell", "3", zoomTo<32>},
});

}  // namespace

std::span<const Action> viewActions() {
    return kViewActions;
}

}  // namespace vida
