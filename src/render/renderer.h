#pragma once

#include "render/bin_colours.h"
#include "render/lit_areas.h"
#include "render/picture.h"

namespace vida {

/// How much of a picture is of later generations.
struct Mix {
    double later = 0;    ///< from 0 to 1
    bool grows = false;  ///< there is only one. Close up, cells then grow and shrink, and do not fade.
};

/// Draws the window and every export, with OpenGL 3.3. update() takes the live cells in bins about as large
/// as pixels, and colours each bin. Drawing averages those colours (shaders/picture/paint.frag).
class Renderer {
public:
    /// After so many updates that show the same, the exposure has stopped moving.
    static constexpr int kUpdatesToSettle = AutoExposure::kReadings;

    /// The counts that a view needs.
    [[nodiscard]] static CountRequest requestFor(const View& view);

    explicit Renderer(const Look& look) : colours_(look), fixedExposure_(look.exposure) {}

    [[nodiscard]] const Look& look() const { return colours_.look(); }
    /// The exposure stays as it was.
    void setLook(const Look& look);
    /// For the pieces of one picture, which must agree.
    void fixExposure(double exposure) { fixedExposure_ = exposure; }

    /// Drops all ages and trails, and the exposure.
    void forget() { colours_.forget(); }

    /// Cells age only if `timePassed`. Counts that were made for another view serve as far as they reach.
    void update(const std::shared_ptr<const Counts>& counts, const View& view, bool timePassed);

    /// Counts of the last update's grid, at a later generation, for pictures to be mixed with. The weights
    /// since that update must add up to 1.
    void addLater(const std::shared_ptr<const Counts>& counts, double weight);
    void forgetLater() { colours_.forgetLater(); }

    /// It holds on to the counts, in case the next update has the same, and for Mix::grows. This frees them.
    void dropCounts() { counts_.drop(); }

    /// These draw the last update. The window's is in its framebuffer's bottom-left corner.
    void drawToWindow(bool gridLines);
    void drawPicture(bool gridLines, Mix mix = {});

    /// For a window that has no counts yet.
    void clearWindow() const;

    /// What drawPicture() drew lies in its corner, with rows from the top.
    [[nodiscard]] const gl::Texture& picture() const { return picture_.texture(); }
    /// Waits for what drawPicture() began.
    [[nodiscard]] Picture takePicture() const;

private:
    /// The pixels that must be painted, and the colour of the rest.
    struct Coverage {
        std::vector<Rect> parts;
        glm::vec4 elsewhere;
    };

    void takeCountsAndExpose(const std::shared_ptr<const Counts>& counts, const View& view);
    void noteLitAreas(const BinGrid& grid, bool timePassed);
    void addLitAreas(const Counts& counts);
    [[nodiscard]] BinColours::Job jobFor(const BinGrid& grid, const Counts& counts, bool timePassed) const;
    void setGrid(const gl::Program& shader, double strength) const;
    [[nodiscard]] bool showsSlantedEdge() const;
    void setHexagons(const gl::Program& shader) const;
    [[nodiscard]] Coverage coverage(bool gridLines) const;
    void setMix(const gl::Program& shader, Mix mix, double growth, GLint filter) const;
    void paint(const std::vector<Rect>& parts, bool gridLines, bool fromBottom, Mix mix = {});

    CountTextures counts_;
    CountTextures laterCounts_;
    BinColours colours_;
    AutoExposure autoExposure_;
    std::optional<double> fixedExposure_;
    std::optional<LitAreas> lit_;  ///< on the plane, if the counts pass through the host

    // Of the last update.
    View view_;
    View bins_;  ///< with a pixel for each bin that has a colour
    Topology topology_;
    ToneCurve tone_;

    Canvas picture_{gl::kColour};
    gl::ProgramCache programs_;
};

}  // namespace vida
