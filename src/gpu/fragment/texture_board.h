#pragma once

#include "engine/pass_engine.h"
#include "gl/context.h"

namespace vida {

/// A bounded board in two textures, with a texel for each cell's state: all but how it is stepped. Texels are
/// numbered from the board's top-left cell, which is the topology's anchor.
class TextureBoard : public PassEngine {
public:
    [[nodiscard]] std::string_view name() const final { return name_; }
    [[nodiscard]] std::string device() const final { return context_.device().name; }
    [[nodiscard]] std::uint64_t memoryUsed() const override { return 2 * board_.size().area(); }

    // Editing and reading. Texels go to the host and back, a strip of rows at a time.
    void paint(const Pattern& cells, Ink ink) final;
    void fill(const Rect& region, const Soup& soup) final;
    [[nodiscard]] Pattern read(const Rect& region) final;

    // Counting. count.frag adds up bins on the GPU, so only the sums come to the host.
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) final;
    [[nodiscard]] Statistics statistics() final;

protected:
    /// Work is measured in the cells of an engine that packs them into words. A texel costs about a word.
    static constexpr double kCostOfTexel = 128;
    /// llvmpipe ends a shader's loops, with no error, after 65,535 turns. A bin of 64x64 is well within that.
    static constexpr int kDeepestLevel = 6;
    static constexpr State kEveryBit = 0xFF;

    TextureBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name);

    /// One generation, whose parts are the board's rows. PassEngine asks for as many at a time as keep a
    /// window lively, which on all but huge boards is all of them.
    [[nodiscard]] Pass passOfRows() const;

    /// Draws a texel for each bin with a shader that includes bin.glsl. `prepare` sets the rest that it
    /// needs.
    [[nodiscard]] std::shared_ptr<const gl::Texture> drawBins(const gl::Program& shader, const Rect& bins,
                                                              Extent binSize,
                                                              const std::function<void()>& prepare);
    /// The cells that have any of those bits.
    [[nodiscard]] std::shared_ptr<const gl::Texture> drawCounts(const Rect& bins, Extent binSize,
                                                                State liveBits);
    /// What one of those drew.
    [[nodiscard]] std::vector<std::uint32_t> downloadBins(const gl::Texture& drawn, const Rect& bins);

    gl::Context& context_;
    Rect board_;
    gl::Texture current_;
    gl::Texture next_;

private:
    struct Survey {
        std::uint64_t population = 0;
        Rect bounds;
    };

    [[nodiscard]] std::vector<State> download(const Rect& area);
    [[nodiscard]] Survey survey(State liveBits);
    /// Visits those of the bins that hold live cells, with how many.
    void forEachBin(const Rect& bins, Extent binSize, State liveBits,
                    const std::function<void(Point, std::uint32_t)>& visit);
    /// Cuts long work into strips of rows, between which a window can draw. Each place in `area` stands for
    /// `cellsEach` cells.
    void forEachStrip(const Rect& area, std::size_t cellsEach, const std::function<void(const Rect&)>& work);

    std::string_view name_;
    gl::Program countShader_;
};

/// Makes a board with `make`, once a small one has proved right on this device. Throws InputError for a board
/// that does not fit a texture, or `memory` with `extraBytes` beside it, and DeviceFault.
[[nodiscard]] std::unique_ptr<Engine> makeTextureBoard(
    const RuleAndGrid& ruleAndGrid, gl::Context& context, std::uint64_t memory, double extraBytes,
    const std::function<std::unique_ptr<Engine>(const RuleAndGrid&)>& make);

}  // namespace vida
