#include "gpu/compute/kernel_cache.h"

#include <array>

#include "gpu/compute/tuner.h"

namespace vida {
namespace {

using Kind = KernelShape::Kind;

// The cell updates that repay compiling a deep kernel, and a trial of all the shapes.
constexpr double kWorkToRepayDepth = 2e9;
constexpr double kWorkToRepayTrialOnHardware = 1e14;
constexpr double kWorkToRepayTrialInSoftware = 1e12;

/// The body of a GLSL function of the Sums above, here and below.
std::string toGlsl(const Circuit& circuit) {
    const auto nameOf = [](Signal signal) {
        if (signal >= Circuit::kInputs) return fmt::format("g{}", signal);
        return fmt::format(
            "{}.{}", std::array{"above", "here", "below"}[signal / Circuit::InputsPerRow],
            std::array{"west", "cells", "east", "ones", "twos"}[signal % Circuit::InputsPerRow]);
    };
    std::string code;
    Signal signal = Circuit::kInputs;
    for (const Gate& gate : circuit.gates) {
        code += fmt::format("uvec3 {} = {} {} {}; ", nameOf(signal++), nameOf(gate.first),
                            std::array{"&", "|", "^", "& ~"}[static_cast<std::size_t>(gate.kind)],
                            nameOf(gate.second));
    }
    return code + fmt::format("return {};", nameOf(signal - 1));
}

int invocationsPerPart(const KernelShape& shape) {
    const int rows = shape.kind == Kind::Walk ? kGpuTileSide : kGpuTileSide + 2 * shape.depth;
    return ceilDiv(rows, shape.rows) * shape.tilesAbreast;
}

gl::Program compile(const Topology& topology, const CompiledRule& rule, const KernelShape& shape,
                    bool oddGeneration) {
    std::string generations;
    for (int age = 0; age < shape.depth; ++age) generations += fmt::format("STAGE({}) ", age);
    std::vector<gl::Define> defines{
        {"DEPTH", shape.depth},
        {"ROWS", shape.rows},
        {"TILES_ABREAST", fmt::format("{}u", shape.tilesAbreast)},
        {"EACH_GENERATION(STAGE)", generations},
        {"STARTS_ODD", oddGeneration ? 1 : 0},
        {"BOUNDED", topology.isBounded() ? 1 : 0},
        {"TUBE", topology.isInfinitePlane() ? 0 : 1},
        {"DEAD_EDGES", topology.hasDeadEdges() ? 1 : 0},
    };
    if (!rule.isConway) defines.emplace_back("EVEN_RULE", toGlsl(rule.phases.front()));
    if (rule.phases.size() > 1) defines.emplace_back("ODD_RULE", toGlsl(rule.phases.back()));
    constexpr int kWalkersPerGroup = 32;
    return shape.kind == Kind::Walk ? gl::Program::compute("step_walk", kWalkersPerGroup, defines)
                                    : gl::Program::compute("step_stack", invocationsPerPart(shape), defines);
}

}  // namespace

std::string KernelShape::name() const {
    return fmt::format("{} of {} rows, {} abreast, {} deep", kind == Kind::Walk ? "walk" : "stack", rows,
                       tilesAbreast, depth);
}

Kernel::Kernel(const Topology& topology, const CompiledRule& rule, const KernelShape& shape,
               bool oddGeneration)
    : shape_(shape), program_(compile(topology, rule, shape, oddGeneration)) {}

void Kernel::run(const PingPong& textures, std::size_t tiles, std::size_t firstPart,
                 std::size_t parts) const {
    textures.current.bindImage(1, GL_READ_ONLY);
    textures.next.bindImage(0, GL_READ_WRITE);
    program_.set("foldShift", textures.foldShift());
    program_.set("tileCount", static_cast<unsigned>(tiles));
    const auto perPart = static_cast<std::size_t>(invocationsPerPart(shape_));
    program_.dispatch(firstPart * perPart, parts * perPart);
}

void Kernel::warmUp(const PingPong& textures) const {
    if (shape_.kind == Kind::Stack) return;  // it has no way to do nothing, because of its barriers
    run(textures, 0, 0, 1);
    // Left bound in a second context, the textures would outlive their engine.
    for (const GLuint unit : {0, 1}) glBindImageTexture(unit, 0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
}

KernelCache::KernelCache(RuleAndGrid ruleAndGrid, ComputeSettings settings)
    : ruleAndGrid_(std::move(ruleAndGrid)),
      rule_(ruleAndGrid_.rule),
      settings_(std::move(settings)),
      deepShape_(settings_.shape.value_or(candidateShapes(settings_.device, ruleAndGrid_).front())),
      tuned_(settings_.shape.has_value()) {}

void KernelCache::tuneIfWorthIt(double work) {
    const gl::Device& device = settings_.device;
    if (tuned_ || work <= (device.hardware ? kWorkToRepayTrialOnHardware : kWorkToRepayTrialInSoftware))
        return;
    settings_.context->callAside([&] {
        gl::Context aside(device);
        deepShape_ = fastestShape(ruleAndGrid_, {&aside, settings_.limits});
    });
    tuned_ = true;
}

const Kernel& KernelCache::kernelFor(const PingPong& textures, double cells, std::uint64_t wanted,
                                     int deepest, bool oddGeneration) {
    const double work = workDone_ + cells * static_cast<double>(wanted);
    const bool worthDepth = settings_.shape || work > kWorkToRepayDepth;
    const int most = worthDepth ? static_cast<int>(std::min<std::uint64_t>(wanted, deepest)) : 1;
    if (most >= deepShape_.depth) tuneIfWorthIt(work);

    KernelShape shape = deepShape_;
    // Each depth is another shader, so only halves of the deepest are used.
    while (shape.depth > most) shape.depth /= 2;
    if (shape.depth == 1 && !settings_.shape) shape = singleStepShape(settings_.device, ruleAndGrid_);
    workDone_ += cells * shape.depth;
    const bool odd = oddGeneration && ruleAndGrid_.rule.alternates();
    const std::pair key{shape, odd};
    if (!kernels_.contains(key)) {
        settings_.context->callAside([&] {
            Kernel kernel(ruleAndGrid_.topology, rule_, shape, odd);
            kernel.warmUp(textures);
            kernels_.emplace(key, std::move(kernel));
        });
    }
    return kernels_.at(key);
}

}  // namespace vida
