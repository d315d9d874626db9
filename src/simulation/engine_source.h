#pragma once

#include "core/limits.h"
#include "engine/engine.h"
#include "formats/write.h"
#include "simulation/aligned_bands.h"

namespace vida {

/// An engine's cells, for the writers. It reads some megabytes at a time, and polls as they go. Throws
/// InputError, before it gives any cell, where a format cannot reach them or they are too many for it.
class EngineSource final : public CellSource {
public:
    EngineSource(Engine& engine, Limits limits) : engine_(engine), limits_(std::move(limits)) {}

    [[nodiscard]] Rect bounds() const override;
    [[nodiscard]] Pattern read(const Rect& region) const override;
    void forEachRun(const std::function<void(const Run&)>& visit) const override;
    void forEachNode(int leafLevel, const LevelVisitor& begin, const NodeVisitor& visit) const override;
    void checkCanSpellOut() const override;
    void checkFitsAsArray() const override;
    [[nodiscard]] bool suitsMacrocell() const override;
    void poll() const override { limits_.poll(progress_); }

    /// As checksumOf().
    [[nodiscard]] std::uint64_t checksum() const;

private:
    /// Visits the tiles of the plane, or else the bounds of the cells. Where those are mostly empty or
    /// repeat themselves, as on HashLife, it gives a snapshot instead.
    [[nodiscard]] std::optional<Cells> visitBandsOrSnapshot(const BandVisitor& visit) const;
    /// Visits the cells in the order of reading: a piece lies below the one before, or goes on with its row.
    void forEachPieceInOrder(const std::function<void(const Pattern&)>& visit) const;

    Engine& engine_;
    Limits limits_;
    mutable Progress progress_;  ///< how far down a bounded board the last read was
};

/// As checksumOf(), for a region that is read a band at a time.
[[nodiscard]] std::uint64_t checksumInBands(const Rect& region,
                                            const std::function<Pattern(const Rect&)>& read);

}  // namespace vida
