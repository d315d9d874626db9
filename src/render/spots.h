#pragma once

#include <memory>
#include <vector>

#include "engine/engine.h"
#include "gl/program.h"

namespace vida {

/// The densities of squares of 16x16 bins. They set the exposure, and show where cells are too few to be
/// seen.
struct Spots {
    static constexpr int kLevel = CountRequest::kSpotLevel;
    static constexpr int kSide = 1 << kLevel;

    BinGrid grid;                  ///< with a spot for a bin
    std::vector<float> densities;  ///< row by row

    [[nodiscard]] static BinGrid gridOver(const BinGrid& bins);
    /// From counts on the host.
    [[nodiscard]] static Spots of(const Counts& counts);
    /// Straight from an engine, where the bins are too many to hold at once.
    [[nodiscard]] static Spots of(Engine& engine, const BinGrid& bins);
};

/// A picture's counts, their tints and their spots, as textures, wherever the engine left them.
class CountTextures {
public:
    /// It does not wait for the GPU. The same counts again cost nothing.
    void take(const std::shared_ptr<const Counts>& counts);
    /// Frees the counts. Only spots() may follow, until the next take().
    void drop() { counts_.reset(); }

    [[nodiscard]] const Counts& counts() const { return *counts_; }
    [[nodiscard]] const gl::Texture& texture() const { return counts_->onGpu ? *counts_->onGpu : uploaded_; }
    [[nodiscard]] bool hasTints() const { return counts_->tintsOnGpu || !counts_->tintsOnHost.empty(); }
    void bind(GLuint countsUnit, GLuint spotsUnit, GLuint tintsUnit) const;

    /// Whether any that has cells is thinner than that, or is still on the GPU.
    [[nodiscard]] bool mayHaveSpotsBelow(float density) const;

    /// Those of the last take(). It waits for the GPU if that has not yet made them.
    [[nodiscard]] const Spots& spots();

private:
    void sumOnGpu();

    std::shared_ptr<const Counts> counts_;
    Spots spots_;
    std::unique_ptr<gl::Readback> spotsOnTheWay_;
    gl::Texture uploaded_;
    gl::Texture uploadedTints_;
    gl::Texture spotTexture_;
    gl::ProgramCache programs_;
};

}  // namespace vida
