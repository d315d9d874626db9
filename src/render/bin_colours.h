#pragma once

#include "render/canvas.h"
#include "render/exposure.h"
#include "render/look.h"

namespace vida {

/// Bins of several cells are from half this many pixels across, up to this many.
inline constexpr double kLargestBin = 1.68;

/// The colour of each bin in view (shaders/picture/colour.frag), and what bins remember of earlier frames
/// to tell their ages and trails (memory.glsl). Bins are about as large as pixels, or are single cells, so
/// this costs memory by the pixel.
class BinColours {
public:
    /// What one update is for.
    struct Job {
        BinGrid grid;             ///< to colour, at the level of the counts
        std::vector<Rect> parts;  ///< of that grid, from its corner. The rest has no cells.
        double zoom = 1;
        ToneCurve tone;
        bool timePassed = false;
    };

    /// The factor on all of light().
    static constexpr int kLightScale = 1024;

    explicit BinColours(Look look);

    [[nodiscard]] const Look& look() const { return look_; }
    void setLook(const Look& look);

    [[nodiscard]] bool remembers() const { return remembers_; }
    void forget() { remembers_ = false; }

    void update(const CountTextures& counts, const Job& job);

    /// Adds to laterLight() what light() would become in one more update, times `weight`. The job is that of
    /// the last update, but for its parts. Each call goes on from the one before, and update() from none of
    /// them.
    void addLater(const CountTextures& counts, Job job, float weight);
    void forgetLater() { hasLater_ = false; }

    [[nodiscard]] const BinGrid& grid() const { return present_.grid; }
    /// That grid lies in its corner. Past a side on which the counts end, it is zeros.
    [[nodiscard]] const gl::Texture& light() const { return light_.texture(); }
    [[nodiscard]] const gl::Texture& laterLight() const { return laterLight_; }

private:
    /// What the bins remember after one frame.
    struct Memory {
        BinGrid grid;
        Rect seenTwice;        ///< the bins that remember the counts of two frames
        bool hasAged = false;  ///< time has passed since the first frame
        Canvas words{gl::kOneWord};
    };

    void colour(const CountTextures& counts, const Job& job, const Memory& last, Memory& next,
                const gl::Texture& light);
    [[nodiscard]] const gl::Program& shaderFor(const CountTextures& counts, const Job& job,
                                               const Memory& last);
    void colourAges(double farness, bool hasAged);
    static void setCounts(const gl::Program& shader, const BinGrid& counted, const Job& job);
    void setMemory(const gl::Program& shader, const Job& job, const Memory& last) const;
    void setTrails(const gl::Program& shader, const Job& job) const;

    Look look_;
    bool remembers_ = false;
    gl::Texture ages_;
    std::optional<std::pair<double, bool>> agesMadeFor_;  ///< the arguments of colourAges()
    Canvas light_{gl::kFourHalves};
    gl::Texture laterLight_;  ///< a sum of many, so in whole floats
    bool hasLater_ = false;   ///< since the last update
    Memory present_, later_;
    Memory spare_;  ///< the next of either is drawn here
    gl::Framebuffer target_;
    gl::ProgramCache programs_;
};

}  // namespace vida
