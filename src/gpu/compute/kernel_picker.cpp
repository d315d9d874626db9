#include "gpu/compute/kernel_picker.h"

#include "core/errors.h"
#include "gpu/compute/compute_engine.h"
#include "gpu/proof.h"

namespace vida {
namespace {

/// The cell updates that repay compiling a deep kernel.
constexpr double kWorkToRepayDepth = 2e9;

/// A pass over fewer cells or generations is mostly overhead, and would not show which shape is faster.
constexpr double kLeastCellsInTrial = 1 << 20;
constexpr int kLeastGenerationsInTrial = 8;

/// A trial waits so many times as long as kernels have taken to make, so that its own stay a small part of
/// the run.
constexpr double kRunToRepayMaking = 3;

std::string_view gridOf(const Topology& topology) {
    if (!topology.isBounded()) return topology.isInfinitePlane() ? "the plane" : "a tube";
    return topology.hasDeadEdges() ? "dead edges" : "joined edges";
}

/// Why that variant cannot be used, if it cannot.
std::optional<std::string> faultOf(const KernelVariant& variant, const RuleAndGrid& ruleAndGrid,
                                   const ComputeSettings& settings) {
    // The soup reaches into 4x4 tiles, and a bank holds eight: as many as any kernel steps abreast.
    constexpr std::int64_t kSide = 3 * kGpuTileSide + 12;
    constexpr std::uint64_t kBytesForBoard = 72 << 10;
    constexpr std::uint64_t kBytesForPlane = 136 << 10;
    const RuleAndGrid small = withSides(ruleAndGrid, kSide);
    const std::string name =
        fmt::format("{} {} {} {}", small.name(), variant.shape.name(), variant.startsOdd, variant.counts);
    return settings.context->faultOf(name, [&] {
        settings.context->workAside([&](gl::Context& aside) {
            const ComputeSettings forced{
                .context = &aside,
                .device = settings.device,
                .bytesPerTexture = small.topology.isBounded() ? kBytesForBoard : kBytesForPlane,
                .leastTilesAsleep = 1,
                .shape = variant.shape};
            const auto engine = makeComputeEngine(small, forced);
            const ProofPass pass{kSide, variant.shape.depth, variant.startsOdd, variant.counts};
            prove(*engine, pass);
            if (small.topology.isBounded()) proveSleep(*engine, pass);
        });
    });
}

}  // namespace

KernelPicker::KernelPicker(RuleAndGrid ruleAndGrid, ComputeSettings settings)
    : ruleAndGrid_(std::move(ruleAndGrid)), rule_(ruleAndGrid_.rule), settings_(std::move(settings)) {
    if (settings_.shape) return;
    static_cast<void>(pickSingle(false, false));
    static_cast<void>(pickSingle(ruleAndGrid_.rule.alternates(), false));
    tellOfFault();
}

KernelPicker::Pick KernelPicker::pick(const Need& need) {
    const bool odd = need.oddGeneration && ruleAndGrid_.rule.alternates();
    const auto most = static_cast<int>(std::min<std::uint64_t>(need.wanted, need.deepest));
    const double work = workDone_ + need.cells * static_cast<double>(need.wanted);
    isDepthRepaid_ = isDepthRepaid_ || work > kWorkToRepayDepth;
    steadyDepth_.follow(need.wanted);
    timing_ = nullptr;

    std::optional<Pick> chosen;
    if (settings_.shape && settings_.shape->kind == KernelShape::Kind::Once) {
        chosen = tryShape(*settings_.shape, most, odd, need.counts);
    } else if (settings_.shape) {
        chosen = tryForNeed(*settings_.shape, need, most, odd);
    } else if (most > 1 && isDepthRepaid_) {
        chosen = pickDeep(need, most, odd);
    }
    pick_ = chosen ? *chosen : pickSingle(odd, need.counts);
    workDone_ += need.cells * pick_.generations;
    tellOfFault();
    return pick_;
}

std::optional<KernelPicker::Pick> KernelPicker::pickDeep(const Need& need, int most, bool odd) {
    // A board keeps its shape however much of it sleeps, since another shape may have another depth.
    const Topology& topology = ruleAndGrid_.topology;
    auto& [tuner, start] = trialFor(topology.isBounded() ? topology.extent().area() : need.cells);
    const bool isTelling =
        need.depth == Depth::Any && need.cells >= kLeastCellsInTrial && most >= kLeastGenerationsInTrial;
    const Seconds timeToSpare = since(start) - kRunToRepayMaking * timeMakingKernels_;
    while (const auto shape = isTelling ? tuner.shapeOnTrial(timeToSpare) : std::nullopt) {
        if (const auto pick = tryShape(*shape, most, odd)) {
            timing_ = &tuner;
            timedShape_ = *shape;
            return pick;
        }
        tuner.drop(*shape);
    }
    for (const KernelShape& shape : tuner.ranking()) {
        const bool wouldTakeOne = !shape.isStack() && shape.depth == 1;
        if (wouldTakeOne) return std::nullopt;
        if (const auto pick = tryForNeed(shape, need, most, odd)) return pick;
    }
    return std::nullopt;
}

std::optional<KernelPicker::Pick> KernelPicker::tryForNeed(KernelShape shape, const Need& need, int most,
                                                           bool odd) {
    if (need.depth == Depth::Any) return tryShape(shape, most, odd);
    const int deepest = std::min(shape.depth, need.deepest);
    const int depth =
        need.depth == Depth::SteadyForAsh ? steadyDepth_.forAsh(deepest) : steadyDepth_.forAnyBoard(deepest);
    if (shape.isStack()) return tryShape(shape, std::min(depth, most), odd);

    // The last few generations of a job would not repay a Walk of their own.
    if (most < depth) return pickSingle(odd, need.counts);
    shape.depth = depth;
    return tryShape(shape, most, odd);
}

KernelPicker::Pick KernelPicker::pickSingle(bool odd, bool counts) {
    if (const auto pick = counts ? tryShape(KernelShape(), 1, odd, true) : std::nullopt) return *pick;
    for (const KernelShape& shape : singleStepShapes(settings_.device, ruleAndGrid_.topology)) {
        if (const auto pick = tryShape(shape, 1, odd)) return *pick;
    }
    throw DeviceFault("{}", firstFault_.value());
}

std::optional<KernelPicker::Pick> KernelPicker::tryShape(KernelShape shape, int most, bool odd, bool counts) {
    // Each depth of a Walk is another shader, so only halves of its own are used.
    while (!shape.isStack() && shape.depth > most) shape.depth /= 2;
    const KernelVariant variant{shape, odd, counts};
    if (!kernels_.contains(variant)) {
        const auto start = Clock::now();
        const auto fault = settings_.shape ? std::nullopt : faultOf(variant, ruleAndGrid_, settings_);
        if (!firstFault_) firstFault_ = fault;
        std::optional<Kernel> kernel;
        if (!fault) kernel.emplace(*settings_.context, ruleAndGrid_.topology, rule_, variant);
        kernels_.emplace(variant, kernel);
        timeMakingKernels_ += since(start);
    }
    const std::optional<Kernel>& kernel = kernels_.at(variant);
    if (!kernel) return std::nullopt;
    return Pick{&*kernel, std::min(shape.depth, most)};
}

KernelPicker::Trial& KernelPicker::trialFor(double cells) {
    // A small board does not fill a large GPU, and may want another shape.
    constexpr double kLeastInMedium = 1 << 24;
    constexpr double kLeastInLarge = 1 << 28;
    constexpr std::array kSizes{"small", "medium", "large"};
    const int size = (cells >= kLeastInMedium ? 1 : 0) + (cells >= kLeastInLarge ? 1 : 0);
    if (const auto known = trials_.find(size); known != trials_.end()) return known->second;

    const gl::Device& device = settings_.device;
    const std::string subject =
        fmt::format("{}\n{}\n{}, {}, {}", device.name, device.version, ruleAndGrid_.rule.name(),
                    gridOf(ruleAndGrid_.topology), kSizes.at(size));
    Tuner tuner(deepShapes(device, rule_, ruleAndGrid_.topology), subject, settings_.cacheFolder);
    return trials_.emplace(size, Trial{std::move(tuner)}).first->second;
}

void KernelPicker::run(std::size_t parts, const std::function<void()>& dispatch) {
    if (timing_ == nullptr || !timing_->wantsSample(timedShape_)) return dispatch();
    settings_.context->finish();
    const auto start = Clock::now();
    dispatch();
    settings_.context->finish();
    const double cells = static_cast<double>(parts) * pick_.kernel->cellsPerPart();
    timing_->addSample(timedShape_, cells * pick_.generations, since(start));
}

void KernelPicker::tellOfFault() {
    if (firstFault_ && settings_.context->isFirstMention("kernel"))
        settings_.limits.notify(*firstFault_ + "; going on with a plainer kernel");
}

}  // namespace vida
