#include "gpu/compute/board_sleep.h"

namespace vida {
namespace {

/// To show that a tile may sleep takes two passes of one depth, since the first overwrites cells that may
/// have come from anywhere.
constexpr int kPassesInLook = 2;

}  // namespace

BoardSleep::BoardSleep(const Topology& board, const BoardBanks& banks, const ComputeSettings& settings)
    : banks_(banks),
      patchHeight_(std::min(PatchReports::kPatchSide, banks.tileHeight())),
      patches_(board, {PatchReports::kPatchSide, patchHeight_}),
      reports_(*settings.context, banks.tileHeight()),
      awake_(banks.noTiles()),
      awakeList_(banks),
      spells_(awake_.columns() * awake_.rows(), settings.leastTilesAsleep) {}

// Passes and edits.

bool BoardSleep::beginPass(int depth) {
    const bool isNewRound = !inRound_ || round_.passesLeft == 0 || depth != round_.depth;
    if (isNewRound) {
        endRound();
        beginRound(depth);
    }
    const bool mayBeAmongLast = round_.reportsEachPass || round_.passesLeft <= PatchReports::kPassesKept;
    reports_.beginPass(mayBeAmongLast && !round_.isBlind ? awakeList_.size() : 0);
    inPass_ = true;
    return isNewRound;
}

void BoardSleep::prepare(const gl::Program& kernel, std::size_t bank) const {
    awakeList_.prepare(kernel, bank);
    reports_.prepare(kernel);
}

void BoardSleep::endPass() {
    inPass_ = false;
    --round_.passesLeft;
    ++round_.passesDone;
    spells_.notePass();
}

void BoardSleep::interrupt() {
    endRound();
    if (inPass_) patches_.abandonRound();
    inPass_ = false;
}

void BoardSleep::noteEdit(const Rect& cells, Access access) {
    const auto tiles = static_cast<std::int64_t>(banks_.tilesOver(cells).area());
    patches_.noteEdit(cells, access);
    if (access == Access::Write) {
        spells_.noteWriting(tiles);
        occupied_.reset();
    } else {
        spells_.noteErasing(tiles);
    }
}

// Rounds.

void BoardSleep::beginRound(int depth) {
    inRound_ = true;
    const bool followsBlindRound = round_.isBlind;
    if (spells_.isBlind()) return beginBlindRound(depth);

    round_.isBlind = false;
    awake_.clear();
    addTilesOf(patches_.beginRound(depth), awake_);
    occupied_.reset();
    const std::int64_t awakeTiles = awake_.count();
    const bool isNewDepth = depth != round_.depth;
    const bool isInDoubt = followsBlindRound || isNewDepth || round_.passesDone < kPassesInLook;
    spells_.noteRound(awakeTiles, isInDoubt);
    if (spells_.isBlind()) return beginBlindRound(depth);

    const int mostPasses = patchHeight_ / depth;
    const bool isLook = isNewDepth || spells_.isCrowded(awakeTiles);
    const bool lastWasCutShort = round_.passesLeft > 0;
    round_ = {.depth = depth,
              .passesLeft = isLook ? std::min(mostPasses, kPassesInLook) : mostPasses,
              .reportsEachPass = lastWasCutShort};
    awakeList_ = TileList(banks_, awake_, banks_.allTiles());
}

/// The map hears nothing of its passes, but only that any patch may have been written.
void BoardSleep::beginBlindRound(int depth) {
    if (!round_.isBlind) {
        patches_.noteEdit(kEverywhere, Access::Write);
        awake_.add(banks_.allTiles());
        awakeList_ = TileList(banks_);
        occupied_.reset();
    }
    round_ = {.depth = depth, .passesLeft = spells_.passesLeft(), .isBlind = true};
}

void BoardSleep::endRound() {
    const bool hasNews = inRound_ && !round_.isBlind && round_.passesDone > 0;
    inRound_ = false;
    if (!hasNews) return;
    // A pass that is half done has taken the place of the reports before it.
    if (!inPass_ && reports_.cover(round_.passesDone)) {
        reports_.deliver(round_.passesDone, awake_, patches_);
    } else {
        assumeAllAwakeChanged();
    }
    patches_.endRound(round_.passesDone);
}

void BoardSleep::assumeAllAwakeChanged() {
    constexpr std::int64_t kPatchesInWord = 64;
    patches_.awake().forEachRow([&](std::int64_t y) {
        std::int64_t x = 0;
        for (const std::uint64_t word : patches_.awake().row(y)) {
            patches_.report(x, y, word, word);
            x += kPatchesInWord;
        }
    });
}

// From patches to tiles.

void BoardSleep::addTilesOf(const TileSet& patches, TileSet& tiles) const {
    patches.forEachRun(patches_.allTiles(), [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        tiles.add(banks_.tilesOver(patches_.cellsOf({first, y, end, y + 1})));
    });
}

const TileSet& BoardSleep::occupied() {
    if (!occupied_) {
        TileSet withCells = patches_.live();
        patches_.addTilesWithCells(withCells);
        occupied_ = awake_;
        addTilesOf(withCells, *occupied_);
    }
    return *occupied_;
}

}  // namespace vida
