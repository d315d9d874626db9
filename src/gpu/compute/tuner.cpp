#include "gpu/compute/tuner.h"

#include <algorithm>

#include "core/errors.h"
#include "engine/cpu/cpu_engine.h"
#include "gpu/compute/compute_engine.h"

#include "rules/circuit.h"

namespace vida {
namespace {

using Kind = KernelShape::Kind;

constexpr int kTrialGenerations = 48;  // a multiple of every depth
constexpr std::uint64_t kTrialMemory = 1ULL << 28;

}  // namespace

std::vector<KernelShape> candidateShapes(const gl::Device& device, const RuleAndGrid& ruleAndGrid) {
    if (device.hardware) {
        return {{Kind::Stack, kDeepestGpuPass, 6, 2},
                {Kind::Stack, kDeepestGpuPass, 6, 4},
                {Kind::Stack, kDeepestGpuPass, 4, 2},
                {Kind::Stack, kDeepestGpuPass, 8, 4},
                {Kind::Walk, 2, 32, 8}};
    }
    // llvmpipe compiles a pipeline of large circuits slowly, and gains little by it.
    constexpr std::size_t kLargeCircuit = 60;
    const int depth =
        Circuit::compile(ruleAndGrid.rule.storedTable(false)).gates.size() > kLargeCircuit ? 2 : 8;
    if (!ruleAndGrid.topology.isBounded())
        return {{Kind::Walk, depth, 64, 2}, {Kind::Walk, depth / 2, 32, 1}};
    return {{Kind::Walk, depth, 128, 4}, {Kind::Walk, depth / 2, 128, 4}, {Kind::Walk, depth, 256, 8}};
}

KernelShape singleStepShape(const gl::Device& device, const RuleAndGrid& ruleAndGrid) {
    if (device.hardware) return {Kind::Walk, 1, 16, ruleAndGrid.topology.isBounded() ? 32 : 2};
    return {Kind::Walk, 1, 32, ruleAndGrid.topology.isBounded() ? 8 : 1};
}

std::vector<Trial> tryShapes(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    const std::int64_t side = settings.device.hardware ? 16384 : 4096;
    const RuleAndGrid torus{ruleAndGrid.rule, Topology::board(side, side)};
    const Soup soup(0.5, 1);
    const auto judge = makeCpuEngine(torus, {settings.limits.threads, kTrialMemory});
    judge->fill(kEverywhere, soup);
    judge->advance(2 * kTrialGenerations, kNoDeadline);
    const Pattern expected = judge->read(kEverywhere);

    std::vector<Trial> trials;
    for (const KernelShape& shape : candidateShapes(settings.device, ruleAndGrid)) {
        settings.limits.poll();
        trials.push_back({shape});
        try {
            ComputeSettings forced = settings;
            forced.limits.memory = kTrialMemory;
            forced.shape = shape;
            const auto engine = makeComputeEngine(torus, forced);
            engine->fill(kEverywhere, soup);
            engine->advance(kTrialGenerations, kNoDeadline);  // compiles it
            const auto start = Clock::now();
            engine->advance(kTrialGenerations, kNoDeadline);
            const double rate = torus.topology.extent().area() * kTrialGenerations / since(start).count();
            if (engine->read(kEverywhere) == expected) trials.back().cellsPerSecond = rate;
        } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the device cannot run this shape
        }
    }
    return trials;
}

KernelShape fastestShape(const RuleAndGrid& ruleAndGrid, const ComputeSettings& settings) {
    const Trial best = std::ranges::max(tryShapes(ruleAndGrid, settings), {}, &Trial::cellsPerSecond);
    if (best.cellsPerSecond == 0)
        throw Failure("no kernel gives the right cells on {}; try --engine cpu", settings.device.name);
    return best.shape;
}

}  // namespace vida
