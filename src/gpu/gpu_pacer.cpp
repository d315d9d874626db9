#include "gpu/gpu_pacer.h"

namespace vida {
namespace {

/// With no window, a slice need only stay well short of a driver's watchdog.
constexpr Seconds kBudgetWithoutWindow{0.08};

/// In software a dispatch is done when it returns, so only one slice is ever under way.
Seconds longestSliceFor(gl::Context& context) {
    const int slicesInFlight = context.device().hardware ? 2 : 1;
    return context.frameBudget().value_or(kBudgetWithoutWindow) / slicesInFlight;
}

}  // namespace

GpuPacer::GpuPacer(gl::Context& context) : Pacer(longestSliceFor(context)), context_(context) {}

void GpuPacer::endSlice(const Slice& slice, double workDone) {
    inFlight_.emplace_back(slice, workDone);
    glFlush();
    if (inFlight_.size() > 1) retireOldest();
    if (inFlight_.front().fence.isReached()) retireOldest();
    context_.giveWay();
    setLongestSlice(longestSliceFor(context_));  // the window may have moved to another monitor
}

void GpuPacer::rest() {
    if (!context_.frameBudget() && !inFlight_.empty()) retireOldest();
}

void GpuPacer::retireOldest() {
    const InFlight& oldest = inFlight_.front();
    // A slice that ended unseen, some time ago, shows only that the GPU is at least so fast.
    const bool endedUnseen = inFlight_.size() > 1 && oldest.fence.isReached();
    context_.wait(oldest.fence);
    const Seconds took = since(endedUnseen ? oldest.slice.start : std::max(oldest.slice.start, lastRetired_));
    const bool wasFaster = oldest.workDone / took.count() > workPerSecond();
    if (!endedUnseen || wasFaster) learn(oldest.slice, oldest.workDone, took);
    lastRetired_ = Clock::now();
    inFlight_.pop_front();
}

double Pieces::mostCells() const {
    constexpr double kOnHardware = 1 << 30;
    constexpr double kInSoftwareBesideWindow = 1 << 26;
    const bool isSlow = !context_.device().hardware && context_.frameBudget();
    return isSlow ? kInSoftwareBesideWindow : kOnHardware;
}

void Pieces::next() {
    if (!std::exchange(begun_, true)) return;
    auto last = std::make_unique<gl::Fence>();
    glFlush();
    if (beforeLast_) context_.wait(*beforeLast_);
    beforeLast_ = std::move(last);
    context_.giveWay();
}

}  // namespace vida
