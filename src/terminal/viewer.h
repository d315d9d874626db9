#pragma once

#include "terminal/colour_code.h"
#include "terminal/dot_colours.h"
#include "terminal/screen.h"
#include "terminal/terminal_camera.h"
#include "terminal/watched_run.h"

namespace vida {

/// A pattern as a terminal shows it: what the keys act on, and what a screen is drawn from.
class Viewer {
public:
    Viewer(WatchedRun& played, const ViewOptions& options, Extent screenSize, ColourDepth depth);

    /// Those that a screen of that size has for the board.
    [[nodiscard]] static Extent pixelsIn(Extent screenSize);

    [[nodiscard]] Extent screenSize() const { return screenSize_; }
    void resize(Extent screenSize);
    void takeNextTheme();

    /// News goes after a while. A warning stays until the next key.
    void tell(std::string text);
    void warn(std::string text);
    void dropMessage() { message_.clear(); }
    /// True if that dropped it.
    bool dropOldMessage();

    /// Looks at the cells. Ages and trails come from these looks, whether or not they are drawn.
    void observe();
    /// Of the last look.
    [[nodiscard]] Screen draw() const;

    WatchedRun& watched;
    TerminalCamera camera;
    bool showsHelp = false;
    bool wantsToQuit = false;

private:
    void applyLook();
    void lookThroughCamera();

    Extent screenSize_;
    ColourDepth depth_;
    Look chosen_;
    Look look_;  ///< under the rule
    std::shared_ptr<const LightsOfRule> lights_;
    DotColours dots_;
    Frame frame_;
    std::string message_;
    Deadline messageEnd_ = kNoDeadline;
};

}  // namespace vida
