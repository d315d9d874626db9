#pragma once

#include "formats/write.h"
#include "simulation/engine_factory.h"
#include "simulation/engine_policy.h"

namespace vida {

/// A batch job steps for this long between polls.
inline constexpr Seconds kBatchSlice{0.05};

/// A pattern being run: its engine, and its credits. Under `auto`, on the plane, the engine changes
/// between tiles and HashLife as their progress suggests, and between the CPU and the GPU as the pattern's
/// size does, so do not keep it across advance() or restore().
class Simulation {
public:
    /// Empty. On a grid that is not bounded, `cells` is a guess at how many will be in use.
    Simulation(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid, Workload workload,
               double cells = 0);

    /// The same cells at the same generation, from another factory or under another rule or grid. States
    /// change as Rule::statesUnder() says.
    [[nodiscard]] Simulation copy(const EngineFactory& factory, const RuleAndGrid& ruleAndGrid,
                                  std::optional<Workload> workload = {});

    [[nodiscard]] Engine& engine() { return *engine_; }
    [[nodiscard]] const Engine& engine() const { return *engine_; }
    [[nodiscard]] const EngineFactory& factory() const { return *factory_; }
    [[nodiscard]] const RuleAndGrid& ruleAndGrid() const { return engine_->ruleAndGrid(); }
    [[nodiscard]] const BigInt& generation() const { return engine_->generation(); }
    [[nodiscard]] Description description() const { return {ruleAndGrid(), generation(), credits}; }

    /// Only then can cells lie beyond the 64-bit range, and is a snapshot a tree.
    [[nodiscard]] bool isOnHashLife() const { return isOn(Role::HashLife); }

    /// From now on the engine does not change.
    void keepEngine();

    /// The caller holds so many bytes of the budget, and the engine must do without them. 0 gives them back.
    void setAside(std::uint64_t bytes);

    /// As Engine::statistics(). What they cost between steps counts towards the choice of engine.
    [[nodiscard]] Statistics statistics();

    /// As Engine::advance().
    BigInt advance(const BigInt& limit, Deadline deadline);

    void runTo(const BigInt& target, const Limits& limits);

    /// Adds live cells. Where tiles have no room for them, `auto` may move to HashLife.
    void paint(const Pattern& cells);

    /// Clears the region, and paints the pieces, which lie in it. If it throws, the cells are as they were.
    void replace(const Rect& region, std::span<const Pattern> pieces);

    /// As Engine::restore(). A tree that is too large for tiles goes to HashLife, where that is allowed.
    void restore(const Cells& cells, const BigInt& generation);

    /// In the format that the name's extension gives. Returns what that could not hold.
    [[nodiscard]] Notices save(const std::filesystem::path& path, const Limits& limits);

    Credits credits;
    Placement placement;  ///< of the file that it was loaded from

private:
    using Role = Backend::Role;

    [[nodiscard]] std::uint64_t memory() const { return factory_->limits().memory - setAside_; }
    /// For a second engine or a copy, beside the present engine.
    [[nodiscard]] double room() const;
    [[nodiscard]] bool isOn(Role role) const { return backend_->role == role; }
    [[nodiscard]] Workload workLeft() const;
    /// The GPU or the CPU, for so many cells.
    [[nodiscard]] const Backend& chooseTiles(double cells) const;
    /// Takes the cells over in pieces. If the two engines do not fit together, it throws LimitReached and
    /// changes nothing.
    void moveTo(const Backend& wanted);
    [[nodiscard]] bool tryToMoveTo(const Backend& wanted);
    void adopt(EngineFactory::Made made);
    void applyBudget();
    /// After LimitReached. False if no other engine could go on.
    [[nodiscard]] bool moveToRoomierEngine();
    void reconsiderEngine(const EnginePolicy::Measurement& measurement);
    void followSize();
    /// About what a copy of HashLife's cells takes, if that is little enough for tiles.
    [[nodiscard]] std::optional<double> bytesForTiles();

    const EngineFactory* factory_;
    Workload workload_;
    const Backend* backend_ = nullptr;
    std::unique_ptr<Engine> engine_;
    bool mayTryHashLife_;
    bool mayChangeEngine_;
    bool outgrewGpu_ = false;
    bool leavesRoomForTiles_ =
        false;  ///< HashLife has a part of the budget, so that tiles can take over again
    std::optional<BigInt> tilesFailedAt_;
    std::optional<BigInt> hashLifeFailedAt_;
    std::uint64_t setAside_ = 0;
    Seconds timeCounting_{};  ///< since the last step
    double generationsDone_ = 0;
    double cellsAtLastLook_ = 0;
    double judgedPopulation_ = 0;  ///< at the policy's last word
    EnginePolicy policy_;
};

/// About how many cells the tiles that held a pattern of so many bytes would have.
[[nodiscard]] double cellsInTiles(std::size_t bytes);

}  // namespace vida
