#include "gpu/compute/kernel.h"

#include <array>

#include "gpu/circuit_glsl.h"

namespace vida {
namespace {

using Kind = KernelShape::Kind;

/// The body of a GLSL function of the Sums above, here and below.
std::string toGlsl(const Circuit& circuit) {
    return circuitInGlsl(circuit, [](Signal input) {
        return fmt::format(
            "{}.{}", std::array{"above", "here", "below"}[input / Circuit::InputsPerRow],
            std::array{"west", "cells", "east", "ones", "twos"}[input % Circuit::InputsPerRow]);
    });
}

/// "DO(0) DO(1) ...", for a loop that must be unrolled.
std::string unrolled(int count) {
    std::string calls;
    for (int i = 0; i < count; ++i) calls += fmt::format("DO({}) ", i);
    return calls;
}

int stackHeight(const KernelShape& shape) {
    return shape.kind == Kind::Shuffle ? shape.lanes : ceilDiv(kGpuTileSide + 2 * shape.depth, shape.rows);
}

int stacksPerTile(const KernelShape& shape) {
    const int rowsKept = stackHeight(shape) * shape.rows - 2 * shape.depth;
    return ceilDiv(kGpuTileSide, rowsKept);
}

int invocationsPerTile(const KernelShape& shape) {
    if (shape.isStack()) return stacksPerTile(shape) * stackHeight(shape);
    return shape.kind == Kind::Walk ? kGpuTileSide / shape.rows : kStripsPerTile;
}

/// Conway's circuit for pairs of rows is the shorter where any function of three inputs is one instruction,
/// and on a CPU. The adder suits the instructions of the rest.
bool takesPairs(const gl::Device& device) {
    return device.vendor == gl::Vendor::Nvidia || !device.hardware;
}

const gl::Program& compile(gl::Context& context, const Topology& topology, const CompiledRule& rule,
                           const KernelVariant& variant) {
    const KernelShape& shape = variant.shape;
    const bool isTube = !topology.isBounded() && !topology.isInfinitePlane();
    std::vector<gl::Define> defines{
        {"DEPTH", shape.depth},
        {"ROWS", shape.rows},
        {"TILES_ABREAST", fmt::format("{}u", shape.tilesAbreast)},
        {"STARTS_ODD", variant.startsOdd},
        {"BOUNDED", topology.isBounded()},
        {"TUBE", isTube},
        {"DEAD_EDGES", topology.isBounded() && topology.hasDeadEdges()},
        {"BY_PAIRS", takesPairs(context.device())},
    };
    if (!rule.isConway) defines.emplace_back("EVEN_RULE", toGlsl(rule.phases.front()));
    if (rule.phases.size() > 1) defines.emplace_back("ODD_RULE", toGlsl(rule.phases.back()));

    if (shape.kind == Kind::Once) {
        defines.emplace_back("COUNTS", variant.counts);
        return context.programs().compute("step_once", defines, kStripsPerTile * shape.tilesAbreast);
    }
    if (shape.kind == Kind::Walk) {
        constexpr int kWalkersPerGroup = 32;
        defines.emplace_back("EACH_GENERATION(DO)", unrolled(shape.depth));
        return context.programs().compute("step_walk", defines, kWalkersPerGroup);
    }
    defines.emplace_back("EACH_ROW(DO)", unrolled(shape.rows));
    defines.emplace_back("STACK_HEIGHT", stackHeight(shape));
    defines.emplace_back("STACKS", stacksPerTile(shape));
    defines.emplace_back("SHUFFLES", shape.kind == Kind::Shuffle);
    return context.programs().compute("step_stack", defines, stackHeight(shape) * shape.tilesAbreast);
}

}  // namespace

Kernel::Kernel(gl::Context& context, const Topology& topology, const CompiledRule& rule,
               const KernelVariant& variant)
    : variant_(variant), program_(compile(context, topology, rule, variant)) {}

void Kernel::run(const PingPong& textures, int generations, std::size_t tiles, PartRange parts) const {
    textures.current.bindImage(1, GL_READ_ONLY);
    textures.next.bindImage(0, GL_READ_WRITE);
    program_.set("foldShift", textures.foldShift());
    program_.set("generations", generations);
    program_.set("tileCount", static_cast<unsigned>(tiles));
    const auto perPart =
        static_cast<std::size_t>(invocationsPerTile(variant_.shape)) * variant_.shape.tilesAbreast;
    program_.dispatch(parts.first * perPart, parts.count * perPart);
}

}  // namespace vida
