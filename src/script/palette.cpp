#include "script/palette.h"

#include <array>
#include <iterator>
#include <string>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

struct ViewerTheme {
    std::string_view name;
    std::string_view colours;  ///< the background, a fresh trail, old cells and newborn ones
};

constexpr int kUsualViewerTheme = 1;
constexpr auto kViewerThemes = std::to_array<ViewerTheme>({
    {"Mono", "000000 000000 ffffff ffffff"},        {"Blues", "000000 0000ff ffffff 00ffff"},
    {"Fire", "000000 a00000 ffff00 ff9000"},        {"Poison", "000000 008000 ffffff 00ffff"},
    {"Yellow", "002080 800080 ffffff ffff00"},      {"Gray", "000000 686868 f0f0f0 b0b0b0"},
    {"Inverse", "ffffff ffffff 000000 000000"},     {"Day", "ffffff 00ffff 000000 0000ff"},
    {"Occupied", "000000 f0f0f0 f0f0f0 f0f0f0"},    {"Red", "000000 a00000 f0f0f0 f0f0f0"},
    {"LifeHistory", "000000 0000a0 10ff10 00f000"}, {"Generations", "000000 ff0000 ffffff ffff00"},
    {"Golly", "303030 303030 ffffff ffffff"},       {"MCell", "000000 000000 ffff00 ffff00"},
    {"Catagolue", "c0ffee a0ddcc 000000 000000"},   {"Caterer", "36393e 36393e ffffff ffffff"},
    {"Life32", "ffffff ffffff 000080 000080"},      {"Margolus", "000000 000080 ffffff ffff00"},
    {"PCA", "000000 404040 f0f0f0 b0b0b0"},         {"Book", "ffffff c0dcff 000000 000000"},
});

constexpr std::string_view kCssColours =
    "aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc "
    "bisque=ffe4c4 black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a "
    "burlywood=deb887 cadetblue=5f9ea0 chartreuse=7fff00 chocolate=d2691e coral=ff7f50 "
    "cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff darkblue=00008b darkcyan=008b8b "
    "darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkkhaki=bdb76b darkmagenta=8b008b "
    "darkolivegreen=556b2f darkorange=ff8c00 darkorchid=9932cc darkred=8b0000 darksalmon=e9967a "
    "darkseagreen=8fbc8f darkslateblue=483d8b darkslategray=2f4f4f darkturquoise=00ced1 darkviolet=9400d3 "
    "deeppink=ff1493 deepskyblue=00bfff dimgray=696969 dodgerblue=1e90ff firebrick=b22222 "
    "floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc ghostwhite=f8f8ff gold=ffd700 "
    "goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f honeydew=f0fff0 hotpink=ff69b4 "
    "indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa lavenderblush=fff0f5 "
    "lawngreen=7cfc00 lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff "
    "lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90 lightpink=ffb6c1 lightsalmon=ffa07a "
    "lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightsteelblue=b0c4de "
    "lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000 "
    "mediumaquamarine=66cdaa mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db "
    "mediumseagreen=3cb371 mediumslateblue=7b68ee mediumspringgreen=00fa9a mediumturquoise=48d1cc "
    "mediumvioletred=c71585 midnightblue=191970 mintcream=f5fffa mistyrose=ffe4e1 moccasin=ffe4b5 "
    "navajowhite=ffdead navy=000080 oldlace=fdf5e6 olive=808000 olivedrab=6b8e23 orange=ffa500 "
    "orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee "
    "palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd "
    "powderblue=b0e0e6 purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1 "
    "saddlebrown=8b4513 salmon=fa8072 sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d "
    "silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd slategray=708090 snow=fffafa springgreen=00ff7f "
    "steelblue=4682b4 tan=d2b48c teal=008080 thistle=d8bfd8 tomato=ff6347 turquoise=40e0d0 violet=ee82ee "
    "wheat=f5deb3 white=ffffff whitesmoke=f5f5f5 yellow=ffff00 yellowgreen=9acd32 ";

}  // namespace

std::optional<int> viewerThemeNamed(std::string_view name) {
    for (int number = 0; number < std::ssize(kViewerThemes); ++number) {
        if (parseInteger(name) == number || toLower(name) == toLower(kViewerThemes[number].name))
            return number;
    }
    return std::nullopt;
}

std::optional<State> viewerStateNamed(std::string_view name, const Rule& rule) {
    constexpr auto kHistoryNames =
        std::to_array<std::string_view>({"OFF", "ON", "HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"});
    for (int state = 1; state < rule.states(); ++state) {
        const bool hasName = rule.hasMarks() && state < std::ssize(kHistoryNames);
        const bool isNamed = (hasName && name == kHistoryNames.at(state)) || (state == 1 && name == "ALIVE");
        if (isNamed || parseInteger(name) == state) return static_cast<State>(state);
    }
    return std::nullopt;
}

Theme themeOf(std::optional<int> viewerTheme, const Palette& own) {
    constexpr double kLineStrength = 0.16;
    constexpr double kBoldLineStrength = 0.3;
    const ViewerTheme& base = kViewerThemes.at(viewerTheme.value_or(kUsualViewerTheme));
    const std::vector<Colour> usual = Theme::ofColours(base.colours).stops;
    const Colour background = own.background.value_or(usual[0]);
    const bool hasTrail = usual[1] != usual[0] && (viewerTheme || !(own.background || own.newborn));
    const Colour trail = own.trail.value_or(hasTrail ? usual[1] : background);
    const Colour old = own.old.value_or(own.newborn.value_or(usual[2]));
    const Colour newborn = own.newborn.value_or(usual[3]);

    Theme theme{.name = std::string(base.name), .ownStates = own.states};
    // The renderer takes trails from a quarter of the way along, and old cells from just past the middle.
    theme.stops = {background, trail, trail, trail, old, old, blend(old, newborn, 0.5), newborn, newborn};
    if (trail == background && old == newborn) theme.stops = {background, newborn};
    theme.ownGridLine = own.gridLine.value_or(blend(background, theme.ink(), kLineStrength));
    theme.ownBoldGridLine = own.boldGridLine.value_or(blend(background, theme.ink(), kBoldLineStrength));
    return theme;
}

std::optional<Colour> colourNamed(std::string_view name) {
    constexpr std::string_view kHexForm = "#rrggbb";
    std::string wanted = toLower(name);
    if (wanted.starts_with('#') && wanted.size() == kHexForm.size() &&
        consistsOf(wanted.substr(1), "0123456789abcdef")) {
        return parseColour(wanted);
    }
    if (const std::size_t at = wanted.find("grey"); at != std::string::npos) wanted.replace(at, 4, "gray");
    for (std::string_view rest = kCssColours; !rest.empty();) {
        const std::string_view entry = takeWord(rest);
        if (entry.starts_with(wanted + '=')) return parseColour(entry.substr(wanted.size() + 1));
    }
    return std::nullopt;
}

}  // namespace vida
