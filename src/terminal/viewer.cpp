#include "terminal/viewer.h"

#include "render/state_colours.h"
#include "session/brief_numbers.h"
#include "session/rule_notes.h"
#include "terminal/half_blocks.h"
#include "terminal/key_bindings.h"
#include "terminal/text_panels.h"

namespace vida {
namespace {

constexpr std::size_t kLongestRuleInBar = 28;
constexpr std::size_t kLongestNameInBar = 200;

std::string_view activityOf(const WatchedRun& watched) {
    if (watched.isReplaying()) return "Rewinding";
    if (watched.player().isRunning()) return "Running";
    return watched.isMidWork() ? "Stepping" : "Paused";
}

std::vector<StatusItem> statusOf(const Viewer& viewer, const Frame& frame, bool isRoomy) {
    using enum StatusItem::Rank;
    constexpr int kActivityColumns = 7;
    constexpr int kCountColumns = 5;
    const auto spell = isRoomy ? withCommas : briefCount;
    const WatchedRun& watched = viewer.watched;
    const bool isRunning = watched.player().isRunning();
    return {
        {.rank = isRunning ? Routine : Mode,
         .value = std::string(activityOf(watched)),
         .leastColumns = kActivityColumns,
         .isAccented = !isRunning},
        {.rank = Generation, .label = "Gen", .value = spell(frame.generation), .leastColumns = kCountColumns},
        {.rank = Population,
         .label = "Pop",
         .value = spell(frame.statistics.population),
         .leastColumns = kCountColumns},
        {.rank = Speed, .value = watched.player().speed().name()},
        {.rank = Zoom, .value = spellZoom(viewer.camera.raster().zoom())},
        {.rank = Zoom, .value = viewer.camera.keepsFitting() ? "Fitting" : "", .isAccented = true},
        {.rank = Rule, .value = briefName(watched.ruleAndGrid().rule, kLongestRuleInBar)},
        {.rank = Name, .value = watched.credits().name.substr(0, kLongestNameInBar)},
        {.rank = Help, .label = "Help", .value = "h"},
    };
}

}  // namespace

Viewer::Viewer(WatchedRun& played, const ViewOptions& options, Extent screenSize, ColourDepth depth)
    : watched(played),
      camera(options, played.ruleAndGrid().topology, played.statistics().rect(), pixelsIn(screenSize)),
      screenSize_(screenSize),
      depth_(depth),
      chosen_(options.look) {
    applyLook();
}

Extent Viewer::pixelsIn(Extent screenSize) {
    return {screenSize.width, kPixelsInRow * std::max(screenSize.height - 1, 1)};
}

void Viewer::resize(Extent screenSize) {
    screenSize_ = screenSize;
    camera.resize(pixelsIn(screenSize));
}

void Viewer::applyLook() {
    if (depth_ == ColourDepth::None) {
        chosen_.theme = Theme::named("mono");
        chosen_.colouring = Colouring::Automatic;
    }
    look_ = lookUnder(watched.ruleAndGrid().rule, chosen_);
    lights_ = std::make_shared<LightsOfRule>(
        [lights = lightsOf(look_.states)](const Rule& /*rule*/) { return lights; });
}

void Viewer::takeNextTheme() {
    if (depth_ == ColourDepth::None) return tell("there are no themes while NO_COLOR is set");
    chosen_.theme = themeAfter(chosen_.theme);
    if (chosen_.colouring == Colouring::Rule) chosen_.colouring = Colouring::Automatic;
    applyLook();
    tell(fmt::format("theme {}: {}", chosen_.theme.name, chosen_.theme.description));
}

void Viewer::tell(std::string text) {
    constexpr Seconds kTimeToRead{4};
    message_ = std::move(text);
    messageEnd_ = deadlineIn(kTimeToRead);
}

void Viewer::warn(std::string text) {
    message_ = std::move(text);
    messageEnd_ = kNoDeadline;
}

bool Viewer::dropOldMessage() {
    const bool isOld = !message_.empty() && Clock::now() >= messageEnd_;
    if (isOld) dropMessage();
    return isOld;
}

void Viewer::observe() {
    lookThroughCamera();
    const Raster before = camera.raster();
    camera.follow(frame_.statistics.rect());
    if (camera.raster() != before) lookThroughCamera();
}

void Viewer::lookThroughCamera() {
    const Raster raster = camera.raster();
    const std::shared_ptr<const CountedCells> last = frame_.cells;
    frame_ = watched.observe({.needed = raster.request(), .wanted = raster.request(), .lights = lights_});
    const CountedCells& cells = *frame_.cells;
    const bool follows = last && last->jumps == cells.jumps && last->generation <= cells.generation;
    if (!follows) dots_.forget();
    dots_.update(cells.counts, raster, look_, follows && last->generation != cells.generation);
}

Screen Viewer::draw() const {
    constexpr int kColumnsForWholeCounts = 80;
    Screen screen(screenSize_);
    drawHalfBlocks(screen, dots_.paint(look_), look_.theme, depth_);
    const PanelStyles styles(look_.theme, depth_);
    drawStatusBar(screen, statusOf(*this, frame_, screenSize_.width >= kColumnsForWholeCounts), styles);
    if (showsHelp) drawKeyList(screen, keyList(), styles);
    drawMessage(screen, message_, styles);
    return screen;
}

}  // namespace vida
