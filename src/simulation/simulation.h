#pragma once

#include <functional>

#include "formats/write.h"
#include "simulation/machine.h"

namespace vida {

/// A pattern being run: its engine, and its credits. Under `auto`, on the plane, the engine changes
/// between tiles and HashLife as their progress suggests, so do not keep it across advance() or restore().
class Simulation {
public:
    /// Empty. `work` is a guess at the cell updates to come.
    Simulation(Machine& machine, const RuleAndGrid& ruleAndGrid, double work);

    [[nodiscard]] Engine& engine() const { return *engine_; }
    [[nodiscard]] Machine& machine() const { return *machine_; }
    [[nodiscard]] const RuleAndGrid& ruleAndGrid() const { return engine_->ruleAndGrid(); }
    [[nodiscard]] const BigInt& generation() const { return engine_->generation(); }
    [[nodiscard]] Description description() const { return {ruleAndGrid(), generation(), credits}; }

    /// As Engine::advance().
    BigInt advance(const BigInt& limit, Deadline deadline);

    /// Runs to a generation in slices, calling `afterSlice` after each. Throws Interrupted.
    void runTo(const BigInt& target, const std::function<void()>& afterSlice = {});

    /// As Engine::restore(). A tree that is too large for tiles goes to HashLife, where that is allowed.
    void restore(const Cells& cells, const BigInt& generation);

    /// In the format that the name's extension gives. Returns what that could not hold.
    [[nodiscard]] Notices save(const std::filesystem::path& path) const;

    Credits credits;

private:
    [[nodiscard]] bool mayChangeEngine() const;
    [[nodiscard]] bool isOnHashLife() const { return engine_->kind() == EngineKind::HashLife; }
    void moveTo(EngineKind kind, const Cells& cells, const BigInt& generation);
    void judge(const BigInt& left);
    void judgeTiles(const BigInt& left);
    void judgeHashLife(const BigInt& left);

    Machine* machine_;
    EngineKind tileKind_;
    std::unique_ptr<Engine> engine_;

    // An engine runs for a term, and is then judged by the generations that it did.
    Seconds term_;
    Seconds served_{};
    double done_ = 0;
    double tileRate_ = 0;  ///< generations a second, in the tiles' last term; 0 if they cannot run it
    Seconds lead_{};       ///< the time that HashLife has lately saved over the tiles
    Seconds spent_{};      ///< in all terms
};

/// An engine's cells, for the writers. Throws InputError where a format cannot reach them.
class EngineSource final : public CellSource {
public:
    EngineSource(Engine& engine, std::uint64_t memory) : engine_(engine), memory_(memory) {}

    [[nodiscard]] Rect bounds() const override;
    [[nodiscard]] Pattern read(const Rect& region) const override;
    void forEachRun(const std::function<void(const Run&)>& visit) const override;
    [[nodiscard]] Quadtree tree() const override { return toQuadtree(engine_.snapshot()); }

private:
    Engine& engine_;
    std::uint64_t memory_;
};

}  // namespace vida
