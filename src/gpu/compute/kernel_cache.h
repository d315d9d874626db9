#pragma once

#include <map>
#include <vector>

#include "gl/program.h"
#include "gpu/compute/compute_settings.h"
#include "gpu/compute/ping_pong.h"
#include "rules/compiled_rule.h"
#include "rules/rule_and_grid.h"

namespace vida {

/// The side of the tiles that the kernels step.
inline constexpr int kGpuTileLevel = 8;
inline constexpr int kGpuTileSide = 1 << kGpuTileLevel;
inline constexpr std::int64_t kTexelsPerTile = 2 * kGpuTileSide;

/// A stepping shader, compiled for one rule and grid and shape.
class Kernel {
public:
    Kernel(const Topology& topology, const CompiledRule& rule, const KernelShape& shape, bool oddGeneration);

    [[nodiscard]] const gl::Program& program() const { return program_; }
    [[nodiscard]] int depth() const { return shape_.depth; }

    /// A part is the tiles that are stepped abreast.
    [[nodiscard]] std::size_t partsFor(std::size_t tiles) const {
        return ceilDiv<std::size_t>(tiles, shape_.tilesAbreast);
    }
    [[nodiscard]] double cellsPerPart() const {
        return 1.0 * kGpuTileSide * kGpuTileSide * shape_.tilesAbreast;
    }

    /// Steps some parts of `tiles` tiles, from the current texture to the next.
    void run(const PingPong& textures, std::size_t tiles, std::size_t firstPart, std::size_t parts) const;
    /// Steps no tiles. A driver may leave most of its compiling until a shader first runs.
    void warmUp(const PingPong& textures) const;

private:
    KernelShape shape_;
    gl::Program program_;
};

/// Chooses the kernel for each pass. Compiling a deep one takes a moment and a trial of shapes takes
/// longer, so each waits for a job that is large enough to repay it.
class KernelCache {
public:
    KernelCache(RuleAndGrid ruleAndGrid, ComputeSettings settings);

    /// For a pass over about `cells` cells in `textures`, with `wanted` generations to go, of at most
    /// `deepest`.
    [[nodiscard]] const Kernel& kernelFor(const PingPong& textures, double cells, std::uint64_t wanted,
                                          int deepest, bool oddGeneration);

private:
    void tuneIfWorthIt(double work);

    RuleAndGrid ruleAndGrid_;
    CompiledRule rule_;
    ComputeSettings settings_;
    KernelShape deepShape_;
    bool tuned_;
    double workDone_ = 0;  ///< in cell updates
    std::map<std::pair<KernelShape, bool>, Kernel> kernels_;
};

}  // namespace vida
