#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "engine/engine.h"
#include "render/annotations.h"
#include "render/caption.h"

namespace vida {

struct ExportRequest;
struct Storyboard;

/// All that is written over a film's pictures.
struct Lettering {
    std::string caption;  ///< {generation} and {population} are filled in
    std::vector<Label>
        labels;  ///< the user's, which are kept inside the picture while their cells are near it
    Annotations scripted;
    std::vector<std::string> messages;                   ///< all that a script has
    std::function<std::string(std::int64_t)> messageOf;  ///< the one at a frame, if any
};

/// The room that one of the user's labels takes, centred on a place among the cells.
struct LabelRoom {
    SubcellPoint centre;
    glm::dvec2 pixels{};  ///< its width and height, with a margin, at any zoom
};

/// In a picture of that size. A number counts as a few digits.
[[nodiscard]] std::vector<LabelRoom> roomOfLabels(const Lettering& lettering, Extent size);

/// Writes a request's lettering over its frames.
class FilmText {
public:
    /// The request and the storyboard must outlive it. The limits' listener hears of any fault in the text.
    /// The caption is laid out for the engine's population, so it must be the same whichever frames are
    /// drawn.
    FilmText(const ExportRequest& request, const Storyboard& board, Engine& engine, const Limits& limits);

    /// Whether the layout depends on the frames before. If so, pass() must see each one that is left out.
    [[nodiscard]] bool needsEveryFrame() const { return needsEveryFrame_; }

    /// The population is 0 unless some text shows it, since counting takes time.
    [[nodiscard]] Figures figuresOf(Engine& engine) const;
    void pass(const Figures& figures);
    void draw(Picture& picture, std::int64_t frame, const Figures& figures);

    /// All that draw() would draw but the caption, for a format that keeps text as text. The text is valid
    /// UTF-8, with no control character but \n, and keeps what the typeface lacks.
    [[nodiscard]] PlacedAnnotations annotationsOf(std::int64_t frame, const Figures& figures) const;

private:
    const Storyboard& board_;
    const Theme& theme_;
    const Lettering& lettering_;
    Limits limits_;
    Annotations usersLabels_;
    LabelText captionText_;
    bool showsPopulation_;
    bool needsEveryFrame_ = false;
    Caption caption_;
};

}  // namespace vida
