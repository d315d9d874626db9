#include "gpu/compute/board_banks.h"

#include "core/errors.h"
#include "engine/engine.h"

namespace vida {
namespace {

/// The kernel reads this many texels past the last row.
constexpr std::int64_t kSpareTexels = 2;

}  // namespace

BoardBanks::BoardBanks(const Topology& board, const ComputeSettings& settings, std::int64_t mostTexels)
    : cells_{0, 0, board.x.size, board.y.size},
      pitch_(1 + ceilDiv<std::int64_t>(board.x.size + kDeepestGpuPass, PingPong::kCellsPerTexel)) {
    layOut(board, mostTexels);
    const std::int64_t height = board.y.size;
    const std::int64_t texels = pitch_ * (height + 2 * margin_ * ceilDiv(height, bankRows_));
    checkBoardFits(board, 2.0 * PingPong::kBytesPerTexel * static_cast<double>(texels),
                   settings.limits.memory, settings.device.hardware ? "GPU memory" : "memory");
    const int width = PingPong::widthFor(texelsFor(std::min(bankRows_, height)));
    for (std::int64_t top = 0; top < height; top += bankRows_) {
        const std::int64_t rows = std::min(bankRows_, height - top);
        banks_.push_back({PingPong(texelsFor(rows), width), Rect::at({0, top}, board.x.size, rows)});
    }
}

std::int64_t BoardBanks::texelsFor(std::int64_t rows) const {
    return pitch_ * (rows + 2 * margin_) + kSpareTexels;
}

/// Margins may add a fourteenth to the memory, or any amount that is small.
std::int64_t BoardBanks::marginFor(const Topology& board, std::int64_t rowsThatFit) const {
    constexpr std::int64_t kRowsPerMarginRow = 32;
    constexpr std::int64_t kSmallTexels = 1 << 18;
    if (board.hasMirroredEdges()) return 1;
    const std::int64_t inProportion = std::min(board.y.size, rowsThatFit) / kRowsPerMarginRow;
    const std::int64_t affordable = std::max(inProportion, kSmallTexels / pitch_);
    const std::int64_t leavesHalfForCells = rowsThatFit / 4;
    return std::clamp<std::int64_t>(std::min(affordable, leavesHalfForCells), 1, kDeepestGpuPass);
}

void BoardBanks::layOut(const Topology& board, std::int64_t mostTexels) {
    constexpr std::int64_t kLeastRows = 3;  // one of cells, between two margins
    const std::int64_t rowsThatFit = (mostTexels - kSpareTexels) / pitch_;
    if (rowsThatFit < kLeastRows)
        throw InputError("a board {} cells wide is too wide for this GPU's textures; try --engine cpu",
                         board.x.size);
    margin_ = marginFor(board, rowsThatFit);
    bankRows_ = rowsThatFit - 2 * margin_;
    if (bankRows_ >= board.y.size) return;

    // Each bank starts at a round row, so that it shares no tile with another, and seldom a bin.
    const auto roundness = static_cast<unsigned>(std::min<std::int64_t>(bankRows_, kGpuTileSide));
    tileHeight_ = static_cast<int>(std::bit_floor(roundness));
    bankRows_ -= bankRows_ % tileHeight_;
    margin_ = std::min(margin_, bankRows_);
}

std::uint64_t BoardBanks::bytes() const {
    std::uint64_t sum = 0;
    for (const Bank& bank : banks_) sum += bank.textures.bytes();
    return sum;
}

Rect BoardBanks::tilesOver(const Rect& cells) const {
    const Rect onBoard = cells & cells_;
    if (onBoard.empty()) return {};
    const Rect across = onBoard.coarsened(kGpuTileLevel);
    const Rect down = onBoard.coarsened(std::countr_zero<unsigned>(tileHeight_));
    return {across.left, down.top, across.right, down.bottom};
}

Rect BoardBanks::cellsOf(const Rect& tiles) const {
    return cells_ & Rect{tiles.left * kGpuTileSide, tiles.top * tileHeight_, tiles.right * kGpuTileSide,
                         tiles.bottom * tileHeight_};
}

TileSet BoardBanks::noTiles() const {
    const Rect all = allTiles();
    return {static_cast<std::int64_t>(all.width()), static_cast<std::int64_t>(all.height())};
}

std::vector<GpuRegion> BoardBanks::regionsOf(const Rect& cells) const {
    std::vector<GpuRegion> found;
    for (const Bank& bank : banks_) {
        const GpuRegion whole{&bank.textures, start(), pitch_, bank.cells};
        if (bank.cells.overlaps(cells)) found.push_back(whole.clipped(cells));
    }
    return found;
}

void BoardBanks::swap() {
    for (Bank& bank : banks_) bank.textures.swap();
}

}  // namespace vida
