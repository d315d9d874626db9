#include "render/spots.h"

#include <numeric>

namespace vida {
namespace {

float densityPerCount(const BinGrid& bins) {
    return bins.sharePerCount() / (Spots::kSide * Spots::kSide);
}

void uploadBins(gl::Texture& texture, const BinGrid& grid, const std::vector<std::uint32_t>& words) {
    texture.reserve(grid.size(), gl::kOneWord);
    texture.upload(Rect::of(grid.size()), words.data());
}

}  // namespace

BinGrid Spots::gridOver(const BinGrid& bins) {
    return {bins.level + kLevel, bins.bins.coarsened(kLevel)};
}

Spots Spots::of(const Counts& counts) {
    const Rect& bins = counts.grid.bins;
    Spots spots{gridOver(counts.grid)};
    const Rect covered = BinGrid{kLevel, spots.grid.bins}.cells();
    const auto width = static_cast<std::size_t>(bins.width());
    std::vector<float> columns(static_cast<std::size_t>(covered.width()));
    float* const counted = &columns[static_cast<std::size_t>(bins.left - covered.left)];
    const float scale = densityPerCount(counts.grid);

    for (Coord top = covered.top; top < covered.bottom; top += kSide) {
        std::ranges::fill(columns, 0);
        for (Coord y = std::max(top, bins.top); y < std::min(top + kSide, bins.bottom); ++y) {
            const std::uint32_t* row = &counts.onHost[counts.grid.indexOf({bins.left, y})];
            for (std::size_t x = 0; x < width; ++x)
                counted[x] += static_cast<float>(static_cast<int>(row[x]));
        }
        for (auto first = columns.begin(); first != columns.end(); first += kSide)
            spots.densities.push_back(scale * std::accumulate(first, first + kSide, 0.0F));
    }
    return spots;
}

Spots Spots::of(Engine& engine, const BinGrid& bins) {
    Spots spots{gridOver(bins)};
    std::vector<std::uint32_t> counts(spots.grid.size().area());
    engine.countInBins(spots.grid, counts);
    const float scale = spots.grid.sharePerCount();
    for (const std::uint32_t count : counts) spots.densities.push_back(scale * static_cast<float>(count));
    return spots;
}

void CountTextures::take(const std::shared_ptr<const Counts>& counts) {
    if (counts == counts_) return;
    counts_ = counts;
    spotsOnTheWay_.reset();
    spotTexture_.reserve(Spots::gridOver(counts->grid).size(), gl::kOneFloat);
    spotTexture_.clear();  // the filter reaches past the last spots
    spotTexture_.setFilter(GL_LINEAR);
    if (counts->onGpu) return sumOnGpu();

    uploadBins(uploaded_, counts->grid, counts->onHost);
    if (hasTints()) uploadBins(uploadedTints_, counts->grid, counts->tintsOnHost);
    spots_ = Spots::of(*counts);
    spotTexture_.upload(Rect::of(spots_.grid.size()), spots_.densities.data());
}

void CountTextures::sumOnGpu() {
    const BinGrid& grid = counts_->grid;
    spots_.grid = Spots::gridOver(grid);
    spots_.densities.resize(spots_.grid.size().area());
    const Point firstBin = BinGrid{Spots::kLevel, spots_.grid.bins}.cells().corner() - grid.bins.corner();
    const Rect area = Rect::of(spots_.grid.size());

    const gl::Program& shader = programs_.fragment("spots", {{"SPOT_SIDE", Spots::kSide}});
    shader.set("countsSize", glm::vec2(grid.size().width, grid.size().height));
    shader.set("firstBin", glm::vec2(firstBin.x, firstBin.y));
    shader.set("densityPerCount", densityPerCount(grid));
    spotTexture_.drawInto();
    counts_->onGpu->bind(0);
    shader.draw(area);
    spotsOnTheWay_ =
        std::make_unique<gl::Readback>(spotTexture_, area, std::span(spots_.densities).size_bytes());
}

void CountTextures::bind(GLuint countsUnit, GLuint spotsUnit, GLuint tintsUnit) const {
    texture().bind(countsUnit);
    spotTexture_.bind(spotsUnit);
    if (hasTints()) (counts_->tintsOnGpu ? *counts_->tintsOnGpu : uploadedTints_).bind(tintsUnit);
}

bool CountTextures::mayHaveSpotsBelow(float density) const {
    const auto isThin = [&](float spot) { return spot > 0 && spot < density; };
    return counts_->onGpu || std::ranges::any_of(spots_.densities, isThin);
}

const Spots& CountTextures::spots() {
    if (spotsOnTheWay_) spotsOnTheWay_->download(spots_.densities.data());
    spotsOnTheWay_.reset();
    return spots_;
}

}  // namespace vida
