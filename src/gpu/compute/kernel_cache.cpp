#include "gpu/compute/kernel_cache.h"

#include <array>

#include "gpu/compute/tuner.h"
#include "rules/circuit.h"

namespace vida {
namespace {

using Kind = KernelShape::Kind;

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

gl::Program compile(const RuleAndGrid& ruleAndGrid, const KernelShape& shape, bool oddGeneration) {
    const auto& [rule, topology] = ruleAndGrid;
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
    if (rule.alternates()) defines.emplace_back("ODD_RULE", toGlsl(Circuit::compile(rule.storedTable(true))));
    if (rule.alternates() || rule.storedTable(false) != Rule().table()) {
        defines.emplace_back("EVEN_RULE", toGlsl(Circuit::compile(rule.storedTable(false))));
    }
    constexpr int kWalkersPerGroup = 32;
    return shape.kind == Kind::Walk ? gl::Program::compute("step_walk", kWalkersPerGroup, defines)
                                    : gl::Program::compute("step_stack", invocationsPerPart(shape), defines);
}

}  // namespace

std::string KernelShape::name() const {
    return fmt::format("{} of {} rows, {} abreast, {} deep", kind == Kind::Walk ? "walk" : "stack", rows,
                       tilesAbreast, depth);
}

Kernel::Kernel(const RuleAndGrid& ruleAndGrid, const KernelShape& shape, bool oddGeneration)
    : shape_(shape), program_(compile(ruleAndGrid, shape, oddGeneration)) {}

void Kernel::run(const PingPong& textures, std::size_t tiles, std::size_t firstPart,
                 std::size_t parts) const {
    textures.current.bindImage(1, GL_READ_ONLY);
    textures.next.bindImage(0, GL_READ_WRITE);
    program_.set("foldShift", textures.foldShift());
    program_.set("tileCount", static_cast<unsigned>(tiles));
    const auto perPart = static_cast<std::size_t>(invocationsPerPart(shape_));
    program_.dispatch(firstPart * perPart, parts * perPart);
}

KernelCache::KernelCache(RuleAndGrid ruleAndGrid, ComputeSettings settings)
    : ruleAndGrid_(std::move(ruleAndGrid)),
      settings_(std::move(settings)),
      deepShape_(settings_.shape.value_or(candidateShapes(settings_.device, ruleAndGrid_).front())),
      tuned_(settings_.shape.has_value()) {}

const Kernel& KernelCache::kernelFor(double cells, std::uint64_t wanted, int deepest, bool oddGeneration) {
    const bool hardware = settings_.device.hardware;
    const double work = workDone_ + cells * static_cast<double>(wanted);
    const bool worthDepth = settings_.shape || work > 2e9;
    const int most = worthDepth ? static_cast<int>(std::min<std::uint64_t>(wanted, deepest)) : 1;
    if (!tuned_ && most >= deepShape_.depth && work > (hardware ? 1e14 : 1e12)) {
        deepShape_ = fastestShape(ruleAndGrid_, settings_);
        tuned_ = true;
    }

    KernelShape shape = deepShape_;
    // Each depth is another shader, so only halves of the deepest are used.
    while (shape.depth > most) shape.depth /= 2;
    if (shape.depth == 1 && !settings_.shape) shape = singleStepShape(settings_.device, ruleAndGrid_);
    workDone_ += cells * shape.depth;
    const bool odd = oddGeneration && ruleAndGrid_.rule.alternates();
    return kernels_.try_emplace({shape, odd}, ruleAndGrid_, shape, odd).first->second;
}

}  // namespace vida
