#pragma once

#include "engine/bytes/byte_stepper.h"
#include "engine/cpu/cpu_engine.h"
#include "engine/cpu/vector_instructions.h"

namespace vida {

/// The CPU engine for a rule that is not Life-like. Throws InputError for a board that does not fit the
/// memory.
[[nodiscard]] std::unique_ptr<Engine> makeByteEngine(const RuleAndGrid& ruleAndGrid,
                                                     const CpuSettings& settings);

/// What a board and the plane share with a byte a cell: all but where the cells are, and which tiles are
/// awake. Subclasses measure cells from the anchor.
class ByteEngine : public PassEngine {
public:
    [[nodiscard]] std::string_view name() const final { return "cpu"; }
    [[nodiscard]] std::string device() const final { return describeCpu(settings_.threads); }

    void paint(const Pattern& cells, Ink ink) final;
    void fill(const Rect& region, const Soup& soup) final;
    [[nodiscard]] Pattern read(const Rect& region) final;
    void forEachTile(const std::function<void(const Rect&)>& visit) final;
    void forEachPiece(const PieceVisitor& visit) final;
    [[nodiscard]] Statistics statistics() final;
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) final;
    [[nodiscard]] Counts countWithTints(const BinGrid& grid, const StateLights& lights) final;

protected:
    using RegionVisitor = std::function<void(const ByteRegion&)>;

    ByteEngine(const RuleAndGrid& ruleAndGrid, const CpuSettings& settings);

    /// Visits the regions of the current generation that overlap `area`. Only to Write need they cover it.
    virtual void forEachRegion(const Rect& area, Access access, const RegionVisitor& visit) = 0;
    /// As a ByteStepper::Copier.
    virtual void copyOut(const Rect& area, ByteRows to) const = 0;

    /// As many as have memory to step areas of that size.
    [[nodiscard]] int threadsFor(Extent size) const;

    CpuSettings settings_;
    ByteStepper stepper_;

private:
    /// Those regions, cut into squares and to the area.
    void forEachSquare(const Rect& area, Access access, const RegionVisitor& visit);
    /// Calls `work` for each square on several threads, and then `merge` with the results, in order.
    template <typename Work, typename Merge>
    void mapSquares(const Rect& area, Access access, const Work& work, const Merge& merge);
    void addCells(const ByteRegion& square, Pattern& pattern) const;
    void count(const BinTargets& targets);
};

[[nodiscard]] std::unique_ptr<Engine> makeByteBoard(const RuleAndGrid& ruleAndGrid,
                                                    const CpuSettings& settings);
[[nodiscard]] std::unique_ptr<Engine> makeBytePlane(const RuleAndGrid& ruleAndGrid,
                                                    const CpuSettings& settings);

/// Whether any of the flags is set.
[[nodiscard]] bool anyOf(std::span<const State> flags);

}  // namespace vida
