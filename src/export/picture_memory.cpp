#include "export/picture_memory.h"

#include <cmath>

#include "core/errors.h"
#include "core/numbers.h"

namespace vida {
namespace {

/// For each pixel.
constexpr double kFewestBinsFromAfar = 1 / (kLargestBin * kLargestBin);
constexpr double kMostBinsPerPixel = 4 * kFewestBinsFromAfar;

/// The bins of a piece make a rectangle of cells, which among hexagons reaches beyond it.
double surplusOfBins(const Storyboard& board) {
    const glm::dvec2 piece(std::min(board.size.width, TiledRenderer::kPieceSide),
                           std::min(board.size.height, TiledRenderer::kPieceSide));
    const glm::dvec2 counted = inCells(piece, board.shape);
    return counted.x * counted.y / (piece.x * piece.y);
}

double mostBinsPerPixel(const Storyboard& board) {
    if (board.cameraMoves) return kMostBinsPerPixel;
    const View view = board.viewOf(0);
    return std::pow(std::ldexp(view.zoom, Renderer::requestFor(view).level), -2);
}

}  // namespace

PictureMemory::PictureMemory(const Simulation& simulation, Extent size, const Limits& limits)
    : size_(size), binsPerPixel_(kFewestBinsFromAfar), hasTints_(simulation.ruleAndGrid().rule.states() > 2) {
    // HashLife can give up most of what it holds.
    const std::uint64_t cells = simulation.isOnHashLife() ? 0 : simulation.engine().memoryUsed();
    const bool cellsAreElsewhere = cells > limits.memory;  // on a GPU
    left_ = static_cast<double>(cellsAreElsewhere ? limits.memory : limits.memory - cells);
}

PictureMemory::PictureMemory(const Simulation& simulation, const Storyboard& board, const Limits& limits)
    : PictureMemory(simulation, board.size, limits) {
    binsPerPixel_ = mostBinsPerPixel(board) * surplusOfBins(board);
}

std::uint64_t PictureMemory::bytes(Span span) const {
    if (fits(span)) return static_cast<std::uint64_t>(ofBudget(span));
    throw InputError("a {}x{} picture needs {} of memory, but {} is available; try a smaller --size",
                     size_.width, size_.height, formatBytes(ofBudget(span)), formatBytes(left_));
}

double PictureMemory::needed(Extent size, Span span) const {
    constexpr double kBytesForBin = 24;  // its count on the host and in the driver, its light and its memory
    constexpr double kBytesForLaterBin = 32;  // the same, and the first count is kept
    constexpr double kBytesForTint = 8;
    constexpr double kBytesToDrawPixel = 8;
    constexpr double kBytesToEncodePixel = 8;
    constexpr double kPiece = 1.0 * TiledRenderer::kPieceSide * TiledRenderer::kPieceSide;
    const auto pixels = static_cast<double>(size.area());
    const double drawnAtOnce = span == Span::OneGeneration ? std::min(pixels, kPiece) : pixels;
    const double forTint = hasTints_ ? kBytesForTint : 0;
    const double forBin =
        kBytesForBin + forTint + (span == Span::PastAndLater ? kBytesForLaterBin + forTint : 0);
    return (forBin * binsPerPixel_ + kBytesToDrawPixel) * drawnAtOnce + kBytesToEncodePixel * pixels;
}

double PictureMemory::ofBudget(Span span) const {
    return std::max(needed(size_, span) - needed(kFreeOfBudget, std::max(span, Span::Past)), 0.0);
}

}  // namespace vida
