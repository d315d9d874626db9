#pragma once

#include "core/limits.h"
#include "engine/engine.h"
#include "render/camera.h"
#include "render/caption.h"

namespace vida {

struct ExportRequest;
struct Storyboard;

/// All that is written over a film's pictures.
struct Lettering {
    std::string caption;  ///< {generation} and {population} are filled in
};

/// Writes a request's lettering over its frames.
class FilmText {
public:
    /// What the text of one frame may tell.
    struct Figures {
        BigInt generation;
        BigInt population;  ///< 0 unless some text shows it, since counting takes time
    };

    /// The request and the storyboard must outlive it. The limits' listener hears of any fault in the text.
    FilmText(const ExportRequest& request, const Storyboard& board, Engine& engine, const Limits& limits);

    /// Whether the layout depends on the frames before. If so, pass() must see each one that is left out.
    [[nodiscard]] bool needsEveryFrame() const { return showsPopulation_; }

    [[nodiscard]] Figures figuresOf(Engine& engine) const;
    void pass(std::int64_t frame, const Figures& figures);
    void draw(Picture& picture, std::int64_t frame, const Figures& figures);

private:
    const Lettering& lettering_;
    bool showsPopulation_;
    Caption caption_;
};

}  // namespace vida
