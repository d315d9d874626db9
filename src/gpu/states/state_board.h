#pragma once

#include "gpu/fragment/texture_board.h"

namespace vida {

/// Why the GPU cannot run a rule that is not Life-like on that grid.
[[nodiscard]] std::optional<std::string> obstacleToStateBoard(const RuleAndGrid& ruleAndGrid);

/// There must be no obstacle. It goes by `name`, and throws as makeTextureBoard() does.
[[nodiscard]] std::unique_ptr<Engine> makeStateBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                                     std::uint64_t memory, std::string_view name);

/// What the GPU's engines share under rules that are not Life-like. A picture's counts stay on the GPU.
class StateBoard : public TextureBoard {
public:
    [[nodiscard]] Counts countForPicture(const BinGrid& grid) final;
    [[nodiscard]] Counts countWithTints(const BinGrid& grid, const StateLights& lights) final;

protected:
    StateBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name);

    /// For list.glsl. The words are taken `wordsEach` at a time: 1 or 4.
    [[nodiscard]] gl::Texture makeList(std::vector<std::uint32_t> words, int wordsEach) const;
    /// It is given the macros of across_edges.glsl and list.glsl too.
    [[nodiscard]] const gl::Program& compile(std::string_view file,
                                             std::vector<gl::Define> defines = {}) const;
    /// Gives such a shader the current generation, its edges and its list.
    void bindBoard(const gl::Program& shader, const gl::Texture& list) const;

    void endPass(const Pass& /*pass*/) final { std::swap(current_, next_); }

private:
    [[nodiscard]] bool canDraw(const BinGrid& grid) const;
    [[nodiscard]] std::shared_ptr<const gl::Texture> drawTints(const BinGrid& grid,
                                                               const StateLights& lights);

    gl::Texture lights_;
};

}  // namespace vida
