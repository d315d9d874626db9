#include "engine/cpu/panels.h"

#include <bit>

namespace vida {
namespace {

constexpr std::int64_t kMostWordsAcrossPanel = 32;
constexpr std::int64_t kWordsInWidestVector = 8;

std::int64_t wordsAcrossPanel(std::int64_t width) {
    const std::int64_t words = ceilDiv<std::int64_t>(width, Panels::kTileSize.width);
    return std::min<std::int64_t>(std::bit_ceil<std::uint64_t>(words), kMostWordsAcrossPanel);
}

std::int64_t panelsAcross(std::int64_t width) {
    return ceilDiv(width, Panels::kTileSize.width * wordsAcrossPanel(width));
}

}  // namespace

Panels::Panels(std::int64_t width, std::int64_t height)
    : width_(width),
      height_(height),
      strideShift_(std::countr_zero<std::uint64_t>(wordsAcrossPanel(width))),
      rowsPerPanel_(height),
      words_(panelsAcross(width) * rowsPerPanel_ * stride() + kWordsInWidestVector) {
    words_.preferHugePages(false);
}

double Panels::bytesFor(std::int64_t width, std::int64_t height) {
    const std::int64_t rowBytes = panelsAcross(width) * wordsAcrossPanel(width) * sizeof(std::uint64_t);
    return static_cast<double>(rowBytes) * static_cast<double>(height);
}

}  // namespace vida
