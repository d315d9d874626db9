#include "engine/cpu/panels.h"

namespace vida {
namespace {

constexpr std::int64_t kMostWordsAcrossPanel = 32;
constexpr std::int64_t kWordsInWidestVector = 8;

std::int64_t panelsAcross(std::int64_t width) {
    return ceilDiv(width, Panels::kTileSize.width * kMostWordsAcrossPanel);
}

/// Panels share the width evenly, so that little of the last is padding.
std::int64_t wordsAcrossPanel(std::int64_t width) {
    return ceilDiv(width, Panels::kTileSize.width * panelsAcross(width));
}

}  // namespace

Panels::Panels(std::int64_t width, std::int64_t height)
    : width_(width),
      height_(height),
      stride_(wordsAcrossPanel(width)),
      words_(panelsAcross(width) * height * stride_ + kWordsInWidestVector) {
    words_.preferHugePages(false);
}

double Panels::bytesFor(std::int64_t width, std::int64_t height) {
    const std::int64_t rowBytes = panelsAcross(width) * wordsAcrossPanel(width) * sizeof(std::uint64_t);
    return static_cast<double>(rowBytes) * static_cast<double>(height);
}

}  // namespace vida
