#pragma once

#include <memory>

#include "engine/cpu/cpu_region.h"
#include "engine/cpu/cpu_rule.h"
#include "engine/cpu/vector_instructions.h"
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
    [[nodiscard]] std::string device() const final { return describeCpu(settings_.threads); }

    void paint(const Pattern& cells, Ink ink) final;
    void fill(const Rect& region, const Soup& soup) final;
    [[nodiscard]] Pattern read(const Rect& area) final;
    void forEachTile(const std::function<void(const Rect&)>& visit) final;
    [[nodiscard]] Statistics statistics() override;
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) override;
    void forEachPiece(const PieceVisitor& visit) final;

protected:
    CpuEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings, ColumnLayout layout)
        : PassEngine(ruleAndGrid), settings_(settings), rule_(CompiledRule(ruleAndGrid.rule), layout) {}

    using RegionVisitor = std::function<void(const CpuRegion&)>;

    /// Visits the regions of the current generation that overlap `area`. Only to Write need they cover it.
    virtual void forEachRegion(const Rect& area, Access access, const RegionVisitor& visit) = 0;

    CpuSettings settings_;
    CpuRule rule_;

private:
    /// The same, some thousands at a time: enough to share among threads, and too few to take much memory.
    void forEachBatch(const Rect& area, Access access,
                      const std::function<void(std::span<const CpuRegion>)>& visit);
    void addCells(const CpuRegion& region, const Rect& wanted, Pattern& pattern) const;
};

/// Once every cell is in use.
[[nodiscard]] double bytesOfCpuBoard(const Topology& board);
[[nodiscard]] std::unique_ptr<Engine> makeCpuBoard(const RuleAndGrid& ruleAndGrid,
                                                   const CpuSettings& settings);
[[nodiscard]] std::unique_ptr<Engine> makeCpuPlane(const RuleAndGrid& ruleAndGrid,
                                                   const CpuSettings& settings);

}  // namespace vida
