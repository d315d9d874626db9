#pragma once

#include "core/limits.h"
#include "engine/engine.h"
#include "formats/write.h"

namespace vida {

/// An engine's cells, for the writers. It polls as they go. Throws InputError where a format cannot reach
/// the cells.
class EngineSource final : public CellSource {
public:
    EngineSource(Engine& engine, Limits limits) : engine_(engine), limits_(std::move(limits)) {}

    [[nodiscard]] Rect bounds() const override;
    [[nodiscard]] Pattern read(const Rect& region) const override;
    void forEachRun(const std::function<void(const Run&)>& visit) const override;
    [[nodiscard]] Quadtree tree() const override { return toQuadtree(engine_.snapshot()); }

private:
    /// How far down a bounded board that row is.
    [[nodiscard]] Progress progressAt(Coord row) const;

    Engine& engine_;
    Limits limits_;
};

/// Writes a PBM of a bounded board, or else a macrocell file, whatever the name.
void saveCompactly(const std::filesystem::path& path, const Description& description,
                   const CellSource& cells);

/// As checksumOf(), for a region that is read a band at a time.
[[nodiscard]] std::uint64_t checksumInBands(const Rect& region,
                                            const std::function<Pattern(const Rect&)>& read);

}  // namespace vida
