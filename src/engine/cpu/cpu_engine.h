#pragma once

#include <memory>
#include <vector>

#include "engine/cpu/cpu_region.h"
#include "engine/cpu/step_buffer.h"
#include "engine/pass_engine.h"

namespace vida {

struct CpuSettings {
    int threads = 1;
    std::uint64_t memory = 1ULL << 30;
};

/// Throws InputError for a board that does not fit the memory.
[[nodiscard]] std::unique_ptr<Engine> makeCpuEngine(const RuleAndGrid& ruleAndGrid,
                                                    const CpuSettings& settings);

/// What a bounded board and the plane share on the CPU: all but where the cells are and how a pass
/// gathers them. Subclasses measure cells from the anchor.
class CpuEngine : public PassEngine {
public:
    [[nodiscard]] std::string_view name() const final { return "cpu"; }
    [[nodiscard]] std::string device() const final;

    void paint(const Pattern& cells, Ink ink) final;
    void fill(const Rect& region, const Soup& soup) final;
    [[nodiscard]] Pattern read(const Rect& area) final;
    [[nodiscard]] Statistics statistics() final;
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) final;

protected:
    CpuEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings)
        : PassEngine(ruleAndGrid), settings_(settings), rule_(CompiledRule(ruleAndGrid.rule)) {}

    /// The regions of the current generation that overlap `area`. Only to Write need they cover it.
    [[nodiscard]] virtual std::vector<CpuRegion> regionsIn(const Rect& area, Access access) = 0;

    /// The cells from `cell`, which is on the board, to the end of its word, in the lowest bits.
    [[nodiscard]] virtual std::uint64_t wordFrom(Point cell) const = 0;

    /// Up to 64 cells to the right of `start`, as seen across any edges. Slow, but always right.
    [[nodiscard]] std::uint64_t cellsSeenFrom(Point start, int count) const;

    CpuSettings settings_;
    CpuRule rule_;

private:
    void inParallel(const std::vector<CpuRegion>& regions,
                    const std::function<void(std::size_t)>& work) const;
};

[[nodiscard]] std::unique_ptr<Engine> makeCpuBoard(const RuleAndGrid& ruleAndGrid,
                                                   const CpuSettings& settings);
[[nodiscard]] std::unique_ptr<Engine> makeCpuPlane(const RuleAndGrid& ruleAndGrid,
                                                   const CpuSettings& settings);

}  // namespace vida
