#pragma once

#include "gl/context.h"
#include "gpu/compute/kernel_shape.h"
#include "gpu/compute/ping_pong.h"

namespace vida {

/// What tells the shaders for one rule and grid apart.
struct KernelVariant {
    KernelShape shape;
    bool startsOdd = false;  ///< only under a rule that alternates
    bool counts = false;     ///< only for Kind::Once: whether it fills in a Count

    auto operator<=>(const KernelVariant&) const = default;
};

/// Some of the parts of a pass, to be shared out among the banks or batches that follow each other in it.
struct PartRange {
    std::size_t first = 0;
    std::size_t count = 0;

    /// Removes those that are among the next `parts`, and returns them.
    PartRange take(std::size_t parts) {
        const std::size_t skipped = std::min(first, parts);
        const std::size_t taken = std::min(count, parts - skipped);
        first -= skipped;
        count -= taken;
        return {skipped, taken};
    }
};

/// A stepping shader. The context keeps its program.
class Kernel {
public:
    /// Throws Failure if the driver cannot compile it.
    Kernel(gl::Context& context, const Topology& topology, const CompiledRule& rule,
           const KernelVariant& variant);

    [[nodiscard]] const gl::Program& program() const { return program_; }
    [[nodiscard]] bool counts() const { return variant_.counts; }

    /// A part is the tiles that are stepped abreast.
    [[nodiscard]] std::size_t partsFor(std::size_t tiles) const {
        return ceilDiv<std::size_t>(tiles, variant_.shape.tilesAbreast);
    }
    [[nodiscard]] double cellsPerPart() const {
        return 1.0 * kGpuTileSide * kGpuTileSide * variant_.shape.tilesAbreast;
    }

    /// Steps some parts of `tiles` tiles, from the current texture to the next.
    void run(const PingPong& textures, int generations, std::size_t tiles, PartRange parts) const;

private:
    KernelVariant variant_;
    gl::Program program_;
};

/// The invocations for a tile, in shaders/compute/strip.glsl.
inline constexpr int kStripsPerTile = 16;

}  // namespace vida
