#pragma once

#include <functional>

#include "engine/counts.h"
#include "engine/engine.h"
#include "session/activity.h"
#include "session/document_view.h"
#include "session/editor_view.h"
#include "session/identification.h"
#include "session/population_record.h"
#include "session/score.h"
#include "session/speed.h"

namespace vida {

/// The window's colours for the states of any rule. The session may have changed the rule before the window
/// knows.
using LightsOfRule = std::function<StateLights(const Rule&)>;

/// What the window is looking at.
struct Viewport {
    CountRequest needed;          ///< for its picture
    CountRequest wanted;          ///< that and a margin, so that it can pan before the next frame comes
    std::optional<Point> cursor;  ///< the cell to describe
    std::optional<CountRequest> overview;        ///< for the minimap
    std::shared_ptr<const LightsOfRule> lights;  ///< another one means other colours; null, the last

    bool operator==(const Viewport&) const = default;
};

/// The cells as a picture needs them.
struct CountedCells {
    Counts counts;
    BigInt generation;
    std::uint64_t number = 0;  ///< rises with each counting
    std::uint64_t jumps = 0;   ///< rises when the cells do not follow from the last, so that trails must go
};

struct CellNote {
    Point cell;
    State state = 0;
    std::optional<int> neighbours;  ///< that are live, under a Life-like rule

    bool operator==(const CellNote&) const = default;
};

/// Where the cells are in their pattern's score.
struct ScorePlace {
    std::shared_ptr<const Score> score;  ///< null if none is being obeyed
    std::uint64_t beginnings = 0;        ///< rises when the score changes, or the user starts it again
    std::uint64_t stepsDone = 0;
    double tick = 0;
    BigInt generation;
};

/// All that the window shows of a session at one moment. It never changes once published.
struct Frame {
    std::shared_ptr<const CountedCells> cells;     ///< null until there is a viewport
    std::shared_ptr<const CountedCells> overview;  ///< null unless it is asked for; it may be a little old
    std::uint64_t commandsDone = 0;                ///< it shows the work of so many
    std::uint64_t stepsDone = 0;
    std::uint64_t boardsOpened = 0;

    RuleAndGrid ruleAndGrid;
    BigInt generation;  ///< during a replay, where that will end
    Statistics statistics;
    RunTimeline timeline;
    bool canReplay = true;
    std::vector<PopulationSample> samples;  ///< along the timeline
    std::optional<CellNote> underCursor;
    std::string engineName;
    std::string device;

    DocumentView document;
    EditorView editing;
    Identification identification;

    bool running = false;
    bool midStep = false;
    bool replaying = false;
    Speed speed;
    double generationsPerSecond = 0;
    std::optional<Activity> activity;
    /// The command whose activity that is, for Session::interrupt(). With 0, SessionState::cancel() stops it.
    std::uint64_t runningCommand = 0;

    ScorePlace place;
    bool obeysScores = true;
};

/// Something that a session has to say.
struct Notice {
    enum class Kind {
        Information,
        Background,  ///< for the log, and not for the screen
        Error,

        AskToSave,     ///< SessionState::proceed() or dismiss() must follow
        AskToRecover,  ///< SessionState::recover() may follow
        Quit,          ///< any text is the pattern that another window is to open
    };

    Kind kind = Kind::Information;
    std::string text;
    std::uint64_t command = 0;  ///< the number of the one that led to it, or 0
};

}  // namespace vida
