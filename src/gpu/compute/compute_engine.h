#pragma once

#include <map>
#include <memory>

#include "engine/pass_engine.h"
#include "gl/program.h"
#include "gpu/compute/kernel_cache.h"
#include "gpu/gpu_pacer.h"

namespace vida {

/// The fragment engine's idea, made fast: a bit a cell, and many generations a pass. It needs OpenGL 4.3.
/// Throws InputError for a board that does not fit the memory.
[[nodiscard]] std::unique_ptr<Engine> makeComputeEngine(const RuleAndGrid& ruleAndGrid,
                                                        const ComputeSettings& settings);

/// What a bounded board and the plane share on the GPU: all but where the cells are and how a pass is
/// cut up. Subclasses measure cells from the anchor.
class ComputeEngine : public PassEngine {
public:
    [[nodiscard]] std::string_view name() const final { return "gpu"; }
    [[nodiscard]] std::string device() const final { return settings_.device.name; }

    void paint(const Pattern& cells, Ink ink) final;
    void fill(const Rect& region, const Soup& soup) final;
    [[nodiscard]] Pattern read(const Rect& region) final;
    [[nodiscard]] Statistics statistics() final;
    [[nodiscard]] Statistics recentStatistics() final;
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) final;

    [[nodiscard]] Counts countForPicture(const BinGrid& grid) final;

protected:
    /// A rectangle of cells in a texture: a bank of a bounded board, or a tile of the plane.
    struct GpuRegion {
        const PingPong* textures = nullptr;
        std::int64_t start = 0;  ///< the texel of the top-left cell
        std::int64_t pitch = 0;  ///< texels from a row to the next
        Rect cells;              ///< its left is a multiple of 128

        /// The part in `region`. It starts with the texel that holds its first cell.
        [[nodiscard]] GpuRegion clipped(const Rect& region) const;
        [[nodiscard]] Point texelCorner() const {
            return {cells.left & -PingPong::kCellsPerTexel, cells.top};
        }
    };

    ComputeEngine(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings)
        : PassEngine(ruleAndGrid, std::make_unique<GpuPacer>(*settings.context)),
          settings_(settings),
          kernels_(ruleAndGrid, settings),
          programs_(settings.context) {}

    /// The regions that overlap `region`. Only to Write need they cover it.
    [[nodiscard]] virtual std::vector<GpuRegion> regions(const Rect& region, Access access) = 0;

    /// The rows of a region start at a multiple of this power of two.
    [[nodiscard]] virtual int regionAlignment() const { return kGpuTileSide; }

    [[nodiscard]] gl::Context& context() const { return *settings_.context; }

    /// The most texels in one texture.
    [[nodiscard]] std::int64_t mostTexels() const;

    ComputeSettings settings_;
    KernelCache kernels_;
    gl::ProgramCache programs_;

private:
    /// A region, and a Job's `place` in shaders/compute/job.glsl.
    struct Job {
        GpuRegion area;
        glm::ivec4 place{};
    };

    /// Statistics that the GPU is working on.
    struct Count {
        std::vector<Job> jobs;
        gl::Buffer tallies;
        std::optional<gl::Fence> done;
    };

    [[nodiscard]] std::vector<GpuRegion> clippedRegions(const Rect& region, Access access);
    void run(const gl::Program& program, std::span<const Job> jobs, int rowsPerInvocation,
             int costOfCell = 1);
    /// Does `action` of transfer.comp between the board and payload_.
    void transfer(int action, std::span<const Job> jobs);
    void startCount(Count& count);
    [[nodiscard]] Statistics finishCount(const Count& count) const;

    gl::Buffer jobs_;
    gl::Buffer payload_;
    Count count_;
    std::optional<Statistics> lastStatistics_;
};

[[nodiscard]] std::unique_ptr<Engine> makeComputeBoard(const RuleAndGrid& ruleAndGrid,
                                                       const ComputeSettings& settings);
[[nodiscard]] std::unique_ptr<Engine> makeComputePlane(const RuleAndGrid& ruleAndGrid,
                                                       const ComputeSettings& settings);

}  // namespace vida
