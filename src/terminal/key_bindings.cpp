#include "terminal/key_bindings.h"

#include "core/text.h"
#include "terminal/viewer.h"

namespace vida {
namespace {

void stepOn(Viewer& viewer, const BigInt& generations) {
    viewer.watched.player().stepBy(generations);
}

template <int kRight, int kDown>
void panScreen(Viewer& viewer) {
    constexpr double kPressesPerScreen = 8;
    viewer.camera.scroll(glm::dvec2(kRight, kDown) / kPressesPerScreen);
}

template <int kDoublings>
void zoomScreen(Viewer& viewer) {
    viewer.camera.zoomTo(std::ldexp(viewer.camera.raster().zoom(), kDoublings));
}

template <int kPixels>
void zoomScreenTo(Viewer& viewer) {
    viewer.camera.zoomTo(kPixels);
}

void fitScreen(Viewer& viewer) {
    const Rect pattern = viewer.watched.statistics().rect();
    viewer.camera.fit(pattern);
    if (!kEverywhere.contains(pattern))
        viewer.tell("the pattern reaches past the 64-bit range, which is as far as the view goes");
}

void closeHelpOrStop(Viewer& viewer) {
    const bool isAskedWork = viewer.watched.isMidWork() && !viewer.watched.player().isRunning();
    if (!viewer.showsHelp && isAskedWork) viewer.watched.halt();
    viewer.showsHelp = false;
}

struct KeyBinding {
    std::string_view keys;  ///< between spaces
    void (*action)(Viewer&);
};

constexpr auto kKeyBindings = std::to_array<KeyBinding>({
    {"Enter", [](Viewer& viewer) { viewer.watched.player().runOrPause(); }},
    {"Space", [](Viewer& viewer) { stepOn(viewer, 1); }},
    {"Tab", [](Viewer& viewer) { stepOn(viewer, viewer.watched.player().speed().step); }},
    {"b", [](Viewer& viewer) { viewer.watched.stepBack(); }},
    {"Ctrl+R", [](Viewer& viewer) { viewer.watched.reset(); }},
    {"+ =", [](Viewer& viewer) { viewer.watched.player().faster(); }},
    {"-", [](Viewer& viewer) { viewer.watched.player().slower(); }},
    {"Left", panScreen<-1, 0>},
    {"Right", panScreen<1, 0>},
    {"Up", panScreen<0, -1>},
    {"Down", panScreen<0, 1>},
    {"]", zoomScreen<1>},
    {"[", zoomScreen<-1>},
    {"1", zoomScreenTo<1>},
    {"2", zoomScreenTo<2>},
    {"4", zoomScreenTo<4>},
    {"8", zoomScreenTo<8>},
    {"6", zoomScreenTo<16>},
    {"3", zoomScreenTo<32>},
    {"f", fitScreen},
    {"t", [](Viewer& viewer) { viewer.camera.toggleFitting(); }},
    {"c", [](Viewer& viewer) { viewer.takeNextTheme(); }},
    {"h ? F1", [](Viewer& viewer) { viewer.showsHelp = !viewer.showsHelp; }},
    {"Esc", closeHelpOrStop},
    {"q Q Ctrl+Q", [](Viewer& viewer) { viewer.wantsToQuit = true; }},
});

constexpr auto kKeyNotes = std::to_array<KeyNote>({
    {"Enter", "Run or pause"},
    {"Space", "One generation"},
    {"Tab", "One step"},
    {"b", "One generation back"},
    {"Ctrl+R", "Back to the start"},
    {"+ -", "Faster, slower"},
    {"Arrows", "Pan"},
    {"] [", "Zoom in, zoom out"},
    {"1 2 4 8 6 3", "1 to 32 pixels a cell"},
    {"f", "Fit"},
    {"t", "Keep fitting"},
    {"c", "Next theme"},
    {"h", "Show or hide the keys"},
    {"q", "Quit"},
});

}  // namespace

void pressKey(Viewer& viewer, std::string_view key) {
    for (const KeyBinding& binding : kKeyBindings) {
        if (std::ranges::count(words(binding.keys), key) != 0) binding.action(viewer);
    }
}

std::span<const KeyNote> keyList() {
    return kKeyNotes;
}

}  // namespace vida
