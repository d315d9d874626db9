#pragma once

#include "gpu/compute/blind_spells.h"
#include "gpu/compute/patch_reports.h"
#include "gpu/compute/tile_list.h"

namespace vida {

/// Which tiles of a bounded board each pass steps. The kernel reports on patches of a tile, which are the
/// tiles of a SleepMap, and the host waits for those reports between rounds. A tile is awake if any of its
/// patches is, so most changes wake no other tile. In a blind spell all are awake, and the host never waits.
class BoardSleep {
public:
    /// The banks must outlive it.
    BoardSleep(const Topology& board, const BoardBanks& banks, const ComputeSettings& settings);

    /// Returns whether it begins a round. Only then do the depth and the awake tiles change.
    [[nodiscard]] bool beginPass(int depth);
    /// Gives a kernel the awake tiles of that bank.
    void prepare(const gl::Program& kernel, std::size_t bank) const;
    void endPass();
    /// Ends the round early, and drops a pass that is half done.
    void interrupt();

    /// These are as in SleepMap, and come after interrupt().
    void noteEdit(const Rect& cells, Access access);
    void wakeAll() { patches_.wakeAll(); }

    /// Those of the pass under way, or of the last.
    [[nodiscard]] const TileSet& awake() const { return awake_; }
    [[nodiscard]] const TileList& awakeList() const { return awakeList_; }
    /// All other tiles are empty in both copies.
    [[nodiscard]] const TileSet& occupied();

    [[nodiscard]] const BlindSpells& spells() const { return spells_; }

private:
    struct Round {
        int depth = 0;
        int passesLeft = 0;
        int passesDone = 0;
        bool isBlind = false;
        /// Only the last two passes need report, but after a round that was cut short any may be the last.
        bool reportsEachPass = false;
    };

    void beginRound(int depth);
    void beginBlindRound(int depth);
    void endRound();
    void assumeAllAwakeChanged();
    void addTilesOf(const TileSet& patches, TileSet& tiles) const;

    const BoardBanks& banks_;
    int patchHeight_;  ///< and so the most generations in a round
    SleepMap patches_;
    PatchReports reports_;
    TileSet awake_;
    TileList awakeList_;
    std::optional<TileSet> occupied_;  ///< nothing until it is asked for
    BlindSpells spells_;
    Round round_;  ///< under way, or the last
    bool inRound_ = false;
    bool inPass_ = false;
};

}  // namespace vida
