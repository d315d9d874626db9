#include "gpu/compute/patch_reports.h"

#include "gpu/compute/kernel_shape.h"

namespace vida {
namespace {

// As in shaders/compute/board_tile.glsl.
constexpr int kPatchesAcrossTile = kGpuTileSide / PatchReports::kPatchSide;
constexpr int kLivePatchesShift = kPatchesAcrossTile * kPatchesAcrossTile;
constexpr std::uint32_t kRowOfPatches = (1U << kPatchesAcrossTile) - 1;
constexpr std::uint32_t kLivePatches = ~0U << kLivePatchesShift;

}  // namespace

PatchReports::PatchReports(gl::Context& context, int tileHeight)
    : context_(context), patchesDownTile_(ceilDiv(tileHeight, kPatchSide)) {
    last_.assignZeros(sizeof(Report));  // a driver may want some buffer, even for a pass that reports nothing
}

void PatchReports::beginPass(std::size_t tiles) {
    tiles_ = tiles;
    if (tiles == 0) {
        passesInARow_ = 0;
        return;
    }
    passesInARow_ = std::min(passesInARow_ + 1, kPassesKept);
    std::swap(last_, beforeLast_);
    last_.assignZeros(tiles * sizeof(Report));
}

void PatchReports::prepare(const gl::Program& kernel) const {
    kernel.set("isReporting", tiles_ > 0);
    last_.bind(1);
}

bool PatchReports::cover(int passes) const {
    return passesInARow_ >= std::min(passes, kPassesKept);
}

/// The changes of the last pass, and the live patches of both copies if the round wrote both.
std::vector<PatchReports::Report> PatchReports::download(int passes) const {
    const std::size_t bytes = tiles_ * sizeof(Report);
    const gl::Readback earlierCopy(beforeLast_, passes > 1 ? bytes : 0);
    std::vector<Report> reports = context_.await<Report>(gl::Readback(last_, bytes));
    const std::vector<Report> earlier = context_.await<Report>(earlierCopy);
    for (std::size_t i = 0; i < earlier.size(); ++i) reports[i] |= earlier[i] & kLivePatches;
    return reports;
}

void PatchReports::deliver(int passes, const TileSet& tiles, SleepMap& patches) const {
    const auto deliverTile = [&](std::int64_t x, std::int64_t y, Report report) {
        for (int row = 0; row < patchesDownTile_; ++row) {
            const Report fromRow = report >> (row * kPatchesAcrossTile);
            const Report changed = fromRow & kRowOfPatches;
            const Report live = (fromRow >> kLivePatchesShift) & kRowOfPatches;
            patches.report(x * kPatchesAcrossTile, y * patchesDownTile_ + row, changed, live);
        }
    };
    const std::vector<Report> reports = download(passes);
    auto report = reports.begin();
    const Rect all{0, 0, tiles.columns(), tiles.rows()};
    tiles.forEachRun(all, [&](std::int64_t y, std::int64_t first, std::int64_t end) {
        for (std::int64_t x = first; x < end; ++x, ++report) deliverTile(x, y, *report);
    });
}

}  // namespace vida
