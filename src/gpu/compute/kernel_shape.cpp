// The shapes for hardware come from the compilers' counts in docs/performance.md. None spills, and none
// takes long to compile. After changing one, or a shader, take those counts again.
#include "gpu/compute/kernel_shape.h"

#include <fmt/core.h>

namespace vida {
namespace {

using Kind = KernelShape::Kind;
using Shapes = std::vector<KernelShape>;

/// A kernel's code grows with the gates of the rule, times its rows. So do the registers that it needs.
enum class RuleSize { Small, Medium, Large, Huge };

RuleSize sizeOf(const CompiledRule& rule) {
    constexpr std::size_t kMostInSmall = 24;
    constexpr std::size_t kMostInMedium = 60;
    constexpr std::size_t kMostInLarge = 170;
    std::size_t gates = 0;
    for (const Circuit& phase : rule.phases) gates += phase.gates.size();
    if (gates <= kMostInSmall) return RuleSize::Small;
    if (gates <= kMostInMedium) return RuleSize::Medium;
    return gates <= kMostInLarge ? RuleSize::Large : RuleSize::Huge;
}

KernelShape stack(int rows, int tilesAbreast, int depth = kDeepestGpuPass) {
    return {Kind::Stack, depth, rows, tilesAbreast};
}

/// Intel's have 128 registers and a slow compiler. These modest shapes also serve an unknown maker.
Shapes forIntel(RuleSize size) {
    if (size == RuleSize::Small) return {stack(4, 1), stack(3, 1), stack(2, 1)};
    if (size == RuleSize::Medium) return {stack(2, 1, 8), stack(1, 1, 4)};
    return {stack(1, 1, 4), KernelShape()};
}

/// Groups nearly fill waves of 64. A stack of five rows is one wave, whose barriers cost nothing.
Shapes forAmd(RuleSize size) {
    if (size == RuleSize::Small) return {stack(5, 1), stack(6, 5), stack(3, 2)};
    if (size == RuleSize::Medium) return {stack(3, 2), stack(5, 1)};
    return {stack(3, 2), KernelShape()};
}

/// Groups fill warps of 32. Those for a small rule are in the order of their speed on an H200.
Shapes forNvidia(RuleSize size) {
    if (size == RuleSize::Small) return {stack(9, 1), stack(6, 2), stack(4, 4)};
    if (size == RuleSize::Medium) return {stack(3, 1), stack(4, 4)};
    return {stack(2, 2), KernelShape()};
}

/// Nothing where there are no shuffles, or the rule leaves too few rows for a subgroup to span its margins.
std::optional<KernelShape> shuffleShape(const gl::Device& device, RuleSize size) {
    constexpr int kWave = 64;
    constexpr int kWarp = 32;
    constexpr int kNarrowest = 8;  // Intel's compiler may choose it, whatever the driver reports
    if (device.shuffleLanes < kNarrowest || size != RuleSize::Small) return std::nullopt;
    const int lanes = device.vendor == gl::Vendor::Intel ? kNarrowest : device.shuffleLanes;
    if (lanes >= kWave) return {{Kind::Shuffle, kDeepestGpuPass, 5, 1, kWave}};
    if (lanes >= kWarp) return {{Kind::Shuffle, kDeepestGpuPass, 9, 2, kWarp}};
    return {{Kind::Shuffle, 4, 4, 8, kNarrowest}};
}

/// llvmpipe compiles a pipeline of large circuits slowly, and gains little by it.
Shapes forSoftware(RuleSize size, const Topology& topology) {
    const int depth = size >= RuleSize::Large ? 2 : 8;
    if (!topology.isBounded()) return {{Kind::Walk, depth, 64, 2}, {Kind::Walk, depth / 2, 32, 1}};
    return {{Kind::Walk, depth, 128, 4}, {Kind::Walk, depth / 2, 128, 4}, {Kind::Walk, depth, 256, 8}};
}

}  // namespace

std::string KernelShape::name() const {
    constexpr std::array kKinds{"strip", "walk", "stack", "shuffle"};
    return fmt::format("{} of {} rows, {} abreast, {} deep", kKinds.at(static_cast<std::size_t>(kind)), rows,
                       tilesAbreast, depth);
}

Shapes deepShapes(const gl::Device& device, const CompiledRule& rule, const Topology& topology) {
    const RuleSize size = sizeOf(rule);
    if (!device.hardware) return forSoftware(size, topology);
    if (size == RuleSize::Huge) return {KernelShape()};  // its gates take longer than the trip to memory
    Shapes shapes = forIntel(size);
    if (device.vendor == gl::Vendor::Amd) shapes = forAmd(size);
    if (device.vendor == gl::Vendor::Nvidia) shapes = forNvidia(size);
    if (const auto shuffle = shuffleShape(device, size)) shapes.push_back(*shuffle);
    return shapes;
}

Shapes singleStepShapes(const gl::Device& device, const Topology& topology) {
    const KernelShape walk{Kind::Walk, 1, 32, topology.isBounded() ? 8 : 1};
    // A walk loads two texels for each that it stores, and a strip three. Only llvmpipe pays by the load.
    return device.hardware ? Shapes{KernelShape(), walk} : Shapes{walk, KernelShape()};
}

}  // namespace vida
