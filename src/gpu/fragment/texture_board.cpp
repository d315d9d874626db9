#include "gpu/fragment/texture_board.h"

#include "core/errors.h"
#include "gpu/gpu_pacer.h"
#include "gpu/proof.h"

namespace vida {
namespace {

/// `texels` are those of `area`, row by row.
void setTexels(std::span<State> texels, const Rect& area, const Pattern& cells, Ink ink) {
    cells.forEachRun([&](const Run& run) {
        const Point start = run.start - area.corner();
        const auto index = static_cast<std::size_t>(start.y * area.width() + start.x);
        std::ranges::fill(texels.subspan(index, run.length), ink == Ink::Live ? run.state : 0);
    });
}

}  // namespace

TextureBoard::TextureBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name)
    : PassEngine(ruleAndGrid, std::make_unique<GpuPacer>(context)),
      context_(context),
      board_(local(kEverywhere)),
      current_(board_.size(), gl::kOneByte),
      next_(board_.size(), gl::kOneByte),
      name_(name),
      countShader_(context.programs().fragment("count")) {}

PassEngine::Pass TextureBoard::passOfRows() const {
    return {.depth = 1,
            .oddGeneration = isOdd(generation_),
            .parts = static_cast<std::size_t>(board_.height()),
            .cellsPerPart = kCostOfTexel * static_cast<double>(board_.width())};
}

void TextureBoard::paint(const Pattern& cells, Ink ink) {
    abandonPass();
    const Pattern inTexels = cells.moved(-topology().anchor());
    forEachStrip(inTexels.bounds(), 1, [&](const Rect& strip) {
        const Pattern part = inTexels.clipped(strip);
        if (part.empty()) return;
        const Rect area = part.bounds();
        std::vector<State> texels = download(area);
        setTexels(texels, area, part, ink);
        current_.upload(area, texels.data());
    });
}

void TextureBoard::fill(const Rect& region, const Soup& soup) {
    abandonPass();
    const Point anchor = topology().anchor();
    forEachStrip(local(region), 1, [&](const Rect& strip) {
        const Rect area = strip.moved(anchor);
        std::vector<State> texels(area.size().area());
        if (!soup.isEmpty()) setTexels(texels, area, soup.cellsIn(area), Ink::Live);
        current_.upload(strip, texels.data());
    });
}

Pattern TextureBoard::read(const Rect& region) {
    Pattern cells;
    forEachStrip(local(region), 1, [&](const Rect& strip) {
        const std::vector<State> texels = download(strip);
        const auto [width, height] = strip.size();
        const Point corner = strip.corner() + topology().anchor();
        for (int y = 0; y < height; ++y)
            cells.addRow(corner + Point{0, y}, std::span(texels).subspan(std::size_t{1} * y * width, width));
    });
    return cells;
}

std::vector<State> TextureBoard::download(const Rect& area) {
    std::vector<State> texels(area.size().area());
    context_.finish();
    current_.download(area, texels.data());
    return texels;
}

void TextureBoard::countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) {
    // Larger bins are added up from smaller ones.
    const int level = std::min(grid.level, kDeepestLevel);
    const int coarser = grid.level - level;
    const Rect bins = (grid.cells() & board_).coarsened(level);
    std::ranges::fill(counts, 0);
    forEachBin(bins, {1 << level, 1 << level}, kEveryBit, [&](Point bin, std::uint32_t count) {
        counts[grid.indexOf({bin.x >> coarser, bin.y >> coarser})] += count;
    });
    for (std::uint32_t& count : counts) count = grid.inUnits(count);
}

Statistics TextureBoard::statistics() {
    const Survey all = survey(kEveryBit);
    if (!ruleAndGrid().rule.hasMarks()) return Statistics::of(all.population, all.bounds);
    const Survey live = survey(1);
    return Statistics::of(live.population, live.bounds, all.bounds);
}

/// Bins that are one cell high show which rows are in use, and bins one cell wide which columns.
TextureBoard::Survey TextureBoard::survey(State liveBits) {
    constexpr Coord kLength = 256;
    std::uint64_t population = 0;
    Rect rows;
    const Rect flatBins{0, 0, ceilDiv(board_.width(), kLength), board_.height()};
    forEachBin(flatBins, {kLength, 1}, liveBits, [&](Point bin, std::uint32_t count) {
        population += count;
        rows = rows | Rect::at(bin, 1, 1);
    });
    Rect columns;
    const Rect tallBins{0, 0, board_.width(), ceilDiv(board_.height(), kLength)};
    forEachBin(tallBins, {1, kLength}, liveBits,
               [&](Point bin, std::uint32_t /*count*/) { columns = columns | Rect::at(bin, 1, 1); });
    return {population, Rect{columns.left, rows.top, columns.right, rows.bottom}.moved(topology().anchor())};
}

void TextureBoard::forEachBin(const Rect& bins, Extent binSize, State liveBits,
                              const std::function<void(Point, std::uint32_t)>& visit) {
    if (bins.empty()) return;
    const std::vector<std::uint32_t> counts = downloadBins(*drawCounts(bins, binSize, liveBits), bins);
    auto count = counts.begin();
    for (Coord y = bins.top; y < bins.bottom; ++y) {
        for (Coord x = bins.left; x < bins.right; ++x, ++count) {
            if (*count != 0) visit({x, y}, *count);
        }
    }
}

std::shared_ptr<const gl::Texture> TextureBoard::drawCounts(const Rect& bins, Extent binSize,
                                                            State liveBits) {
    return drawBins(countShader_, bins, binSize, [&] { countShader_.set("liveBits", unsigned{liveBits}); });
}

std::shared_ptr<const gl::Texture> TextureBoard::drawBins(const gl::Program& shader, const Rect& bins,
                                                          Extent binSize,
                                                          const std::function<void()>& prepare) {
    auto drawn = context_.lendCountTexture(bins.size());
    forEachStrip(Rect::of(bins.size()), binSize.area(), [&](const Rect& strip) {
        prepare();
        shader.set("binSize", glm::ivec2(binSize.width, binSize.height));
        shader.set("firstBin", glm::ivec2(bins.left, bins.top));
        current_.bind(0);
        drawn->drawInto();
        shader.draw(strip);
    });
    return drawn;
}

std::vector<std::uint32_t> TextureBoard::downloadBins(const gl::Texture& drawn, const Rect& bins) {
    std::vector<std::uint32_t> words(bins.size().area());
    context_.finish();
    drawn.download(Rect::of(bins.size()), words.data());
    return words;
}

void TextureBoard::forEachStrip(const Rect& area, std::size_t cellsEach,
                                const std::function<void(const Rect&)>& work) {
    if (area.empty()) return;
    Pieces pieces(context_);
    const double cellsPerRow = static_cast<double>(area.width() * cellsEach);
    const auto rows = static_cast<Coord>(std::max(pieces.mostCells() / kCostOfTexel / cellsPerRow, 1.0));
    for (Coord top = area.top; top < area.bottom; top += rows) {
        pieces.next();
        work({area.left, top, area.right, std::min(top + rows, area.bottom)});
    }
}

std::unique_ptr<Engine> makeTextureBoard(
    const RuleAndGrid& ruleAndGrid, gl::Context& context, std::uint64_t memory, double extraBytes,
    const std::function<std::unique_ptr<Engine>(const RuleAndGrid&)>& make) {
    const Topology& board = ruleAndGrid.topology;
    const gl::Device& device = context.device();
    if (std::max(board.x.size, board.y.size) > device.maxTextureSide) {
        throw InputError(
            "a {0}x{1} board does not fit the GPU, where it needs a texel for each cell; at most {2}x{2} would fit, or try --engine cpu",
            board.x.size, board.y.size, device.maxTextureSide);
    }
    checkBoardFits(board, 2 * board.extent().area() + extraBytes, memory,
                   device.hardware ? "GPU memory" : "memory");

    constexpr std::int64_t kLeastProofSide = 100;
    const std::int64_t side = std::max<std::int64_t>(kLeastProofSide, 2 * ruleAndGrid.rule.reach().width);
    const RuleAndGrid small = withSides(ruleAndGrid, side);
    const auto fault = context.faultOf("fragment " + small.name(), [&] {
        prove(*make(small), {.side = side, .generations = 2});  // an even one and an odd one
    });
    if (fault) throw DeviceFault("{}", *fault);
    return make(ruleAndGrid);
}

}  // namespace vida
