#include "script/other_commands.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.h"

namespace vida {
namespace {

// A name that ends in * stands for all that start so.
constexpr std::string_view kPageCommands =
    "THUMB* POPUP* SHOW* NOSOURCE NOSTEPBACK NOTHROTTLE NOGUI NOCOPY NOREPORT NOPERFWARNING NOGRAPH AUTOHIDEGUI "
    "MAXGRIDSIZE MAXIMIZE QUALITY SUPPRESS HARDRESET VIEWONLY EXCLUSIVEPLAY IGNOREEXCLUSIVE EXTENDEDTIMING "
    "FASTLOOKUP AUTOIDENTIFY TIME PLAYTIME POITRANS POIT POIRESET POIPLAY POISTOP POIADDLABELS INITIAL "
    "LABELSHADOW ARROWSHADOW POLYSHADOW";
constexpr std::string_view kCommandsWithoutText =
    "STARS SNOW LAYERS DEPTH TILT GRAPH* RAND* KILLGLIDERS DELETERANGE PASTET PASTEDELTA HISTORYSTATES AGESTATES "
    "STATE1FIT CELLBORDERS HEXCELLS SQUARECELLS TRIANGULARCELLS ICONS REVERSESTART XOFFSET YOFFSET ARROWANGLE "
    "POLYANGLE LABELVIEWDIST ARROWVIEWDIST POLYVIEWDIST";
constexpr auto kCommandsWithWords = std::to_array<std::pair<std::string_view, int>>(
    {{"PASTE", 1}, {"PASTEMODE", 1}, {"RLE", 2}, {"RECIPE", 1}, {"SHADER", 1}, {"LABELALIGN", 1}});
constexpr std::string_view kArgumentWords = "OFF ON ALL FIXED EVERY IDENTITY FLIP RCW RCCW XT YT";
constexpr std::string_view kInterfaceColours =
    "UI* TITLE* FULLSCREEN* CLOSE* GRAPH* SELECT* PASTE ERROR HELP STARS";

bool isListed(std::string_view name, std::string_view list) {
    return std::ranges::any_of(words(list), [&](std::string_view entry) {
        return entry.ends_with('*') ? name.starts_with(entry.substr(0, entry.size() - 1)) : name == entry;
    });
}

}  // namespace

OtherCommand otherCommandNamed(std::string_view name) {
    if (name == "TITLE") return {.takesText = true, .isMissed = false};
    if (isListed(name, kPageCommands)) return {.isMissed = false};
    for (const auto& [command, count] : kCommandsWithWords) {
        if (name == command) return {.words = count};
    }
    return {.takesText = !isListed(name, kCommandsWithoutText)};
}

bool isInterfaceColour(std::string_view name) {
    return isListed(name, kInterfaceColours);
}

bool looksLikeCommand(std::string_view word) {
    return !word.empty() && isLetter(word.front()) &&
           consistsOf(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") && !isListed(word, kArgumentWords);
}

}  // namespace vida
