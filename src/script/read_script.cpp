// Turns the commands of a script into waypoints and settings.

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "script/annotation_reader.h"
#include "script/command_reader.h"
#include "script/other_commands.h"
#include "script/palette.h"
#include "script/script.h"

namespace vida {
namespace {

constexpr std::size_t kMostWaypoints = 10'000;

/// A waypoint, while it is being read.
struct Draft {
    Waypoint waypoint;
    std::optional<int> viewerTheme;
    bool setsStep = false;
};

class ScriptReader {
public:
    ScriptReader(const Description& description, const Placement& placement)
        : rule_(description.ruleAndGrid.rule), reader_(description), annotations_(reader_, placement.origin) {
        script_.middle = placement.middle;
    }

    std::optional<Script> read() {
        while (!reader_.atEnd()) {
            if (reader_.atText()) {
                current().waypoint.message = reader_.message();
            } else {
                readCommand(reader_.takeCommand());
            }
        }
        if (!reader_.foundScript()) return std::nullopt;
        finish();
        return std::move(script_);
    }

private:
    /// What follows a POI describes that bookmark, and no part of the film.
    Draft& current() { return bookmark_ ? *bookmark_ : drafts_.back(); }

    void readCommand(const std::string& name) {
        if (bookmark_ && name != "POI" && reader_.take("INITIAL")) return;  // in place of a value
        if (AnnotationReader::knows(name)) return annotations_.read(name);
        if (readLeg(name) || readView(name) || readPlayback(name) || readTrack(name) || readLook(name))
            return;
        passOver(name);
    }

    bool isOn() { return !reader_.take("OFF"); }

    void noteSkipped(const std::string& what) {
        constexpr std::size_t kMostKept = 100;
        std::vector<std::string>& skipped = script_.skipped;
        if (skipped.size() < kMostKept && std::ranges::count(skipped, what) == 0) skipped.push_back(what);
    }

    /// A file's word, fit for a notice.
    static std::string shown(const std::string& word) {
        constexpr std::size_t kLongest = 24;
        return looksLikeCommand(word) && word.size() <= kLongest ? word : inQuotes(word.substr(0, kLongest));
    }

    void passOver(const std::string& name) {
        const OtherCommand command = otherCommandNamed(name);
        if (command.isMissed) noteSkipped(shown(name));
        skipArguments(command);
    }

    void skipArguments(const OtherCommand& command) {
        for (int i = 0; i < command.words && !reader_.atEnd(); ++i) reader_.skip();
        while (!reader_.peek().empty() && !looksLikeCommand(reader_.peek())) reader_.skip();
        if (command.takesText && reader_.atText()) reader_.skip();
    }

    Waypoint& openLeg() {
        if (drafts_.size() == kMostWaypoints)
            reader_.fail("it passes the limit of {} waypoints", kMostWaypoints);
        Draft draft = drafts_.back();
        Waypoint& waypoint = draft.waypoint;
        if (waypoint.fits) forgetAim(waypoint);
        waypoint.fits = false;
        waypoint.pause = 0;
        waypoint.message.clear();
        draft.setsStep = false;
        return drafts_.emplace_back(std::move(draft)).waypoint;
    }

    static void forgetAim(Waypoint& waypoint) {
        waypoint.x.reset();
        waypoint.y.reset();
        waypoint.zoom.reset();
    }

    bool readLeg(const std::string& name) {
        constexpr double kLongestPause = 86'400;
        if (name == "T") {
            bookmark_.reset();
            const std::int64_t latest = drafts_.back().waypoint.generation;
            const std::int64_t generation = reader_.generation();
            if (generation <= latest && latest > 0)
                reader_.fail("T {} comes after T {}, but generations must rise", generation, latest);
            if (generation > 0) openLeg().generation = generation;
        } else if (name == "PAUSE") {
            bookmark_.reset();
            const double seconds = reader_.real(0, kLongestPause);
            openLeg().pause = seconds;
        } else if (name == "POI") {
            bookmark_.emplace();
            noteSkipped(name);
        } else if (name == "LINEAR" || name == "BEZIER") {
            readEvenness(name == "LINEAR");
        } else {
            return false;
        }
        return true;
    }

    void readEvenness(bool isEven) {
        Waypoint::Evenness& even = current().waypoint.even;
        if (reader_.take("ALL")) {
            even = {isEven, isEven, isEven};
        } else if (reader_.take("X")) {
            even.x = isEven;
        } else if (reader_.take("Y")) {
            even.y = isEven;
        } else if (reader_.take("ZOOM") || reader_.take("Z")) {
            even.zoom = isEven;
        } else {
            reader_.refuse("X, Y, ZOOM or ALL");
        }
    }

    bool readView(const std::string& name) {
        constexpr int kShortestSide = 16;
        constexpr int kLongestSide = 4096;
        Waypoint& waypoint = current().waypoint;
        if (name == "X") {
            waypoint.x = reader_.coordinate();
        } else if (name == "Y") {
            waypoint.y = reader_.coordinate();
        } else if (name == "ZOOM" || name == "Z") {
            waypoint.zoom = reader_.zoom();
        } else if (name == "AUTOFIT") {
            waypoint.fits = isOn();
        } else if (name == "HISTORYFIT") {
            script_.fitsHistory = isOn();
        } else if (name == "WIDTH" || name == "HEIGHT") {
            const auto pixels = static_cast<int>(reader_.integer(kShortestSide, kLongestSide));
            (name == "WIDTH" ? script_.width : script_.height) = pixels;
        } else if (name == "ANGLE") {
            if (reader_.coordinate() != 0) noteSkipped(name);
        } else {
            return false;
        }
        return true;
    }

    bool readPlayback(const std::string& name) {
        constexpr int kLongestStep = 1'000'000'000;
        Draft& draft = current();
        if (name == "AUTOSTART") {
            script_.autostart = isOn();
        } else if (name == "STEP") {
            draft.waypoint.step = static_cast<int>(reader_.integer(1, kLongestStep));
            draft.setsStep = true;
        } else if (name == "GPS") {
            draft.waypoint.stepsPerSecond = reader_.rate();
            if (!draft.setsStep) draft.waypoint.step = 1;
        } else if (name == "LOOP" || name == "STOP") {
            std::optional<std::int64_t>& end = name == "LOOP" ? script_.loop : script_.stop;
            end.reset();
            if (isOn()) end = reader_.integer(1, CommandReader::kLatestGeneration);
        } else if (name == "STARTFROM") {
            script_.startFrom = reader_.generation();
        } else {
            return false;
        }
        return true;
    }

    bool readTrack(const std::string& name) {
        constexpr int kLongestPeriod = 1'000'000'000;
        Script::Track track;
        if (name == "TRACKBOX") {
            track.bottomRight.x = reader_.speed();
            track.bottomRight.y = reader_.speed();
            track.topLeft.x = reader_.speed();
            track.topLeft.y = reader_.speed();
        } else if (name == "TRACK" || name == "TRACKLOOP") {
            if (name == "TRACKLOOP") trackedPeriod_ = reader_.integer(1, kLongestPeriod);
            track.topLeft.x = reader_.speed();
            track.topLeft.y = reader_.speed();
            track.bottomRight = track.topLeft;
        } else {
            return false;
        }
        script_.track = track;
        trackCommand_ = name;
        return true;
    }

    bool readLook(const std::string& name) {
        constexpr int kWidestSpacing = 1000;
        if (name == "THEME") {
            const std::string theme = reader_.word("a name or a number");
            const auto number = viewerThemeNamed(theme);
            if (number || theme == "CUSTOM") current().viewerTheme = number;
            if (!number && theme != "CUSTOM") noteSkipped("THEME " + shown(theme));
        } else if (name == "COLOR" || name == "COLOUR") {
            readColour();
        } else if (name == "GRID") {
            script_.gridLines = isOn();
        } else if (name == "GRIDMAJOR") {
            boldLineSpacing_ = static_cast<int>(reader_.integer(0, kWidestSpacing));
        } else {
            return false;
        }
        return true;
    }

    Colour takeColour() {
        constexpr int kFullLevel = 255;
        if (const auto named = colourNamed(reader_.peek())) {
            reader_.skip();
            return *named;
        }
        if (!reader_.atNumber()) reader_.refuse("three numbers, #rrggbb or a colour's name");
        Colour colour;
        for (std::uint8_t* level : {&colour.red, &colour.green, &colour.blue})
            *level = static_cast<std::uint8_t>(reader_.integer(0, kFullLevel));
        return colour;
    }

    void readColour() {
        const std::string part = reader_.word("something to colour");
        if (isInterfaceColour(part)) return skipArguments({});
        const Colour colour = takeColour();
        const auto state = rule_.states() > 2 ? viewerStateNamed(part, rule_) : std::nullopt;
        if (state) {
            palette_.states[*state] = colour;
        } else if (part == "BACKGROUND" || part == "0" || part == "OFF") {
            palette_.background = colour;
        } else if (part == "ALIVE" || part == "1" || part == "ON") {
            palette_.newborn = colour;
        } else if (part == "ALIVERAMP") {
            palette_.old = colour;
        } else if (part == "DEAD" || part == "HISTORY") {
            palette_.trail = colour;
        } else if (part == "GRID") {
            palette_.gridLine = colour;
        } else if (part == "GRIDMAJOR") {
            palette_.boldGridLine = colour;
        } else if (!annotations_.setColour(part, colour)) {
            noteSkipped("COLOR " + shown(part));
        }
    }

    [[nodiscard]] std::optional<Theme> themeFor(const Draft& draft) const {
        if (!draft.viewerTheme && palette_ == Palette{}) return std::nullopt;
        Theme theme = themeOf(draft.viewerTheme, palette_);
        if (boldLineSpacing_ == 0) theme.ownBoldGridLine = theme.ownGridLine;
        return theme;
    }

    void finish() {
        script_.waypoints.clear();
        for (Draft& draft : drafts_) {
            if (draft.waypoint.fits) forgetAim(draft.waypoint);
            draft.waypoint.theme = themeFor(draft);
            script_.waypoints.push_back(std::move(draft.waypoint));
        }
        const bool hasPlainGrid = boldLineSpacing_ == 0 && script_.waypoints.front().theme;
        if (boldLineSpacing_ != Theme::kCellsBetweenBoldLines && !hasPlainGrid) noteSkipped("GRIDMAJOR");
        if (script_.track && script_.waypoints.size() > 1) {
            noteSkipped(trackCommand_ + " beside waypoints");
            script_.track.reset();
        }
        // By then the bold lines have come round too.
        if (script_.track && trackedPeriod_) script_.loop = *trackedPeriod_ * std::max(boldLineSpacing_, 1);
        const Script::Track track = script_.track.value_or(Script::Track{});
        script_.annotations = annotations_.finish((track.topLeft + track.bottomRight) / 2.0);
    }

    Rule rule_;
    CommandReader reader_;
    AnnotationReader annotations_;
    Script script_;
    std::vector<Draft> drafts_ = std::vector<Draft>(1);
    std::optional<Draft> bookmark_;
    Palette palette_;
    int boldLineSpacing_ = Theme::kCellsBetweenBoldLines;
    std::string trackCommand_;
    std::optional<std::int64_t> trackedPeriod_;
};

}  // namespace

std::optional<Script> readScript(const Description& description, const Placement& placement) {
    return ScriptReader(description, placement).read();
}

}  // namespace vida
