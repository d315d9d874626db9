#pragma once

#include <deque>

#include "engine/pacer.h"
#include "gl/context.h"

namespace vida {

/// Paces a GPU with fences. The host runs one slice ahead, so that neither waits for the other, and
/// what is under way fits a window's budget for a frame.
class GpuPacer final : public Pacer {
public:
    explicit GpuPacer(gl::Context& context);

private:
    struct InFlight {
        InFlight(const Slice& started, double work) : slice(started), workDone(work) {}

        Slice slice;
        double workDone;
        gl::Fence fence;
    };

    void endSlice(const Slice& slice, double workDone) override;
    /// Without a window it waits for the GPU, so that a run's time is all counted.
    void rest() override;
    void retireOldest();

    gl::Context& context_;
    std::deque<InFlight> inFlight_;
    Clock::time_point lastRetired_;
};

/// Paces other long work on a GPU. Call next() before each piece of it.
class Pieces {
public:
    explicit Pieces(gl::Context& context) : context_(context) {}

    /// The packed cells that a piece may count: too few for a watchdog to bark, or for a window to stall.
    /// Costlier work takes a share of that.
    [[nodiscard]] double mostCells() const;

    /// Waits for the piece before last, and gives way.
    void next();

private:
    gl::Context& context_;
    bool begun_ = false;
    std::unique_ptr<gl::Fence> beforeLast_;
};

}  // namespace vida
