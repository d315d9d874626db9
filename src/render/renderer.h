#pragma once

#include "engine/counts.h"
#include "gl/program.h"
#include "render/camera.h"
#include "render/lit_areas.h"
#include "render/picture.h"
#include "render/theme.h"

namespace vida {

/// Draws the window and every export, with OpenGL 3.3. update() takes the live cells in bins about as large
/// as pixels, and makes heat of them (shaders/heat.frag). Drawing colours the heat (shaders/paint.frag).
/// Age and trails live in the heat, so they cost memory by the pixel.
class Renderer {
public:
    /// A picture depends on no frame older than this.
    static constexpr int kFramesRemembered = 16;

    /// The counts that a view needs.
    [[nodiscard]] static CountRequest requestFor(const View& view);

    explicit Renderer(const Theme& theme);

    void setTheme(const Theme& theme);

    /// Drops all ages and trails.
    void forget() { remembers_ = false; }

    /// Cells age only if `timePassed`. Counts that were made for another view serve as far as they reach.
    void update(const std::shared_ptr<const Counts>& counts, const View& view, bool timePassed);

    /// It holds on to the counts, in case the next update has the same. This frees them.
    void dropCounts() { counts_.reset(); }

    /// These draw the last update. The window's is in its framebuffer's bottom-left corner.
    void drawToWindow(bool gridLines);
    void drawPicture(bool gridLines);

    /// For a window that has no counts yet.
    void clearWindow() const;

    /// Waits for what drawPicture() began.
    [[nodiscard]] Picture takePicture() const;

private:
    /// Where the values of heat lie on the plane.
    struct Field {
        View view;  ///< with a pixel for each value
        bool perCell = false;
    };

    void takeCounts(const std::shared_ptr<const Counts>& counts);
    void noteLitAreas(bool timePassed);
    [[nodiscard]] const gl::Program& prepareHeatShader(const Field& field, bool timePassed);
    /// The values of heat that the counts give. The rest are zero.
    [[nodiscard]] std::vector<Rect> countedParts(const Field& field) const;
    void paint(bool gridLines, bool indexed);

    bool ages_ = false;
    Palette palette_;
    View view_;
    Field field_;
    bool remembers_ = false;
    std::shared_ptr<const Counts> counts_;
    std::optional<LitAreas> lit_;    ///< on the plane, if the counts pass through the host
    std::vector<Rect> boardPixels_;  ///< where the view shows the board
    std::vector<Rect> litPixels_;    ///< where it may show more than background
    gl::Texture uploadedCounts_;
    gl::Texture heat_;
    gl::Texture earlierHeat_;
    gl::Texture ramp_;
    gl::Texture picture_;
    gl::ProgramCache programs_;
};

}  // namespace vida
