#pragma once

#include "engine/engine.h"
#include "gl/program.h"
#include "render/camera.h"
#include "render/lit_areas.h"
#include "render/picture.h"

namespace vida {

/// Draws the window and every export, with OpenGL 3.3. update() asks the engine for the live cells in bins
/// about as large as pixels, and makes heat of them (shaders/heat.frag). Drawing colours the heat
/// (shaders/paint.frag). Age and trails live in the heat, so they cost memory by the pixel.
class Renderer {
public:
    /// A picture depends on no frame older than this.
    static constexpr int kFramesRemembered = 16;

    explicit Renderer(const Theme& theme);

    void setTheme(const Theme& theme);

    /// Drops all ages and trails.
    void forget() { remembers_ = false; }

    /// Cells age only if `timePassed`.
    void update(Engine& engine, const View& view, bool timePassed);

    /// These draw the last update. The window's is in its framebuffer's bottom-left corner.
    void drawToWindow(bool grid);
    void drawPicture(bool grid);

    /// Waits for what drawPicture() began.
    [[nodiscard]] Picture takePicture() const;

private:
    /// Where the values of heat lie on the plane.
    struct Field {
        View view;  ///< with a pixel for each value
        bool perCell = false;
    };

    void count(Engine& engine, const BinGrid& grid);
    void noteLitAreas(const Engine& engine, const BinGrid& grid, bool timePassed);
    void paint(bool grid, bool indexed);
    /// The pixels that need shading: the board's, or fewer if `onlyLit`. The rest are a plain colour.
    [[nodiscard]] std::vector<Rect> shadedPixels(bool onlyLit) const;
    [[nodiscard]] Rect boardPixels(const View& view) const;

    bool ages_ = false;
    Palette palette_;
    View view_;
    Rect board_;
    Field field_;
    bool remembers_ = false;
    std::optional<LitAreas> lit_;  ///< on the plane, if the counts pass through the host
    std::vector<std::uint32_t> hostCounts_;
    gl::Texture counts_;
    gl::Texture heat_;
    gl::Texture earlierHeat_;
    gl::Texture ramp_;
    gl::Texture picture_;
    gl::ProgramCache programs_;
};

}  // namespace vida
