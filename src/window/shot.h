#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/request.h"
#include "render/camera.h"
#include "window/settings.h"

namespace vida {

/// What the window is showing.
struct OnScreen {
    View view;
    Rect selection;
    Look look;
    bool gridLines = false;
    bool keepsFitting = false;
    BigInt step = 1;
    std::string stem;  ///< a name for new files
    std::uint64_t boardsOpened = 0;
};

/// The export dialog's settings, as they were typed. They outlive the dialog. What reads a number from them
/// throws InputError if it is wrong.
class Shot {
public:
    enum class Subject { View, Selection, Move };
    enum class Mark { Start, End };

    // Those that have nothing to do with one pattern are kept from run to run.
    void recall(const Settings& settings);
    void remember(Settings& settings) const;

    /// Takes its defaults from what has changed in the window since the last call.
    void catchUp(const OnScreen& screen);

    [[nodiscard]] Destination::Kind format() const { return format_; }
    /// Gives the file that extension.
    void setFormat(Destination::Kind format);
    /// Takes the format from the file's extension, if it has a known one.
    void followExtension();
    [[nodiscard]] bool isFilm() const;
    [[nodiscard]] bool moves() const { return subject == Subject::Move && isFilm(); }

    /// A side that was left empty keeps the subject's shape.
    [[nodiscard]] Extent size(const OnScreen& screen) const;
    /// The largest picture of that size that lies within a view of the window.
    [[nodiscard]] static View within(const View& window, Extent size);
    /// The first picture; and for a move, the last too.
    [[nodiscard]] std::vector<View> pictures(const OnScreen& screen) const;
    /// It holds nothing that a command line could not say exactly.
    [[nodiscard]] ExportRequest request(const OnScreen& screen) const;

    std::string file;
    Subject subject = Subject::View;
    std::optional<View> start;  ///< of a move, as the window showed them. Left out, the present view.
    std::optional<View> end;
    std::string width;
    std::string height;
    std::string frames = "120";
    std::string step = "1";
    std::string fps = "30";
    bool loop = false;
    bool follow = false;
    std::string caption;

private:
    void suggestFile();
    [[nodiscard]] Destination destination() const;
    [[nodiscard]] bool framesSelection(const OnScreen& screen) const;
    [[nodiscard]] std::vector<Camera> cameras(const OnScreen& screen) const;

    Destination::Kind format_ = Destination::Kind::Png;
    std::string suggestedFile_;
    OnScreen seen_;
};

}  // namespace vida
