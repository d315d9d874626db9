#include "gpu/states/state_board.h"

#include "core/errors.h"
#include "core/text.h"
#include "gpu/states/neighbour_board.h"
#include "gpu/states/range_board.h"

namespace vida {
namespace {

constexpr int kListFold = 12;

StateLight lightOfTint(Tint tint) {
    StateLight light{};
    for (std::size_t channel = 0; channel < light.size(); ++channel) {
        const float root = static_cast<float>(tint >> kTintBits * channel & kFullTint) / kFullTint;
        light[channel] = root * root;
    }
    return light;
}

}  // namespace

std::optional<std::string> obstacleToStateBoard(const RuleAndGrid& ruleAndGrid) {
    const auto& [rule, topology] = ruleAndGrid;
    if (!topology.isBounded()) {
        const bool suitsHashLife = topology.isInfinitePlane() && rule.ranged() == nullptr;
        return fmt::format("the GPU runs {} only on a bounded board; give --board WxH, or try --engine cpu{}",
                           inQuotes(rule.name()), suitsHashLife ? " or hashlife" : "");
    }
    return rule.ranged() != nullptr ? obstacleToRangeBoard(rule) : std::nullopt;
}

std::unique_ptr<Engine> makeStateBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                       std::uint64_t memory, std::string_view name) {
    if (ruleAndGrid.rule.ranged() != nullptr) return makeRangeBoard(ruleAndGrid, context, memory, name);
    return makeNeighbourBoard(ruleAndGrid, context, memory, name);
}

StateBoard::StateBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name)
    : TextureBoard(ruleAndGrid, context, name), lights_({kMostStates, 1}, gl::kFourFloats) {}

gl::Texture StateBoard::makeList(std::vector<std::uint32_t> words, int wordsEach) const {
    constexpr int kWidth = 1 << kListFold;
    const std::size_t wordsInRow = std::size_t{kWidth} * wordsEach;
    const std::size_t rows = std::max<std::size_t>(ceilDiv(words.size(), wordsInRow), 1);
    if (std::cmp_greater(rows, context_.device().maxTextureSide))
        throw InputError("the rule is too large for a texture of {}; try --engine cpu", device());
    words.resize(rows * wordsInRow);
    gl::Texture list({kWidth, static_cast<int>(rows)}, wordsEach == 1 ? gl::kOneWord : gl::kFourWords);
    list.upload(Rect::of(list.size()), words.data());
    return list;
}

const gl::Program& StateBoard::compile(std::string_view file, std::vector<gl::Define> defines) const {
    defines.emplace_back("EDGES", static_cast<int>(topology().kind));
    defines.emplace_back("LIST_FOLD", kListFold);
    return context_.programs().fragment(file, defines);
}

void StateBoard::bindBoard(const gl::Program& shader, const gl::Texture& list) const {
    shader.set("shift", glm::ivec2(topology().x.shift, topology().y.shift));
    shader.set("flipped", glm::ivec2(topology().x.flipped, topology().y.flipped));
    shader.set("list", 1);
    list.bind(1);
    current_.bind(0);
}

/// The shaders count in 32 bits, so the grid must be near the board.
bool StateBoard::canDraw(const BinGrid& grid) const {
    const auto [width, height] = grid.size();
    const bool fitsTexture = 2 * std::max(width, height) <= context_.device().maxTextureSide;
    return grid.level <= kDeepestLevel && fitsTexture && grid.cells().overlaps(board_);
}

Counts StateBoard::countForPicture(const BinGrid& grid) {
    if (!canDraw(grid)) return Engine::countForPicture(grid);
    return {topology(), grid, drawCounts(grid.bins, {1 << grid.level, 1 << grid.level}, kEveryBit)};
}

Counts StateBoard::countWithTints(const BinGrid& grid, const StateLights& lights) {
    if (canDraw(grid)) {
        Counts counts = countForPicture(grid);
        counts.tintsOnGpu = drawTints(grid, lights);
        return counts;
    }

    // Larger bins are added up from smaller ones.
    Counts counts = Engine::countForPicture(grid);
    const int level = std::min(grid.level, kDeepestLevel);
    const int coarser = grid.level - level;
    const BinGrid fine{level, (grid.cells() & board_).coarsened(level)};
    std::vector<LightSum> sums(counts.onHost.size());
    if (!fine.bins.empty()) {
        const auto cells =
            downloadBins(*drawCounts(fine.bins, {1 << level, 1 << level}, kEveryBit), fine.bins);
        const auto tints = downloadBins(*drawTints(fine, lights), fine.bins);
        for (Point bin = fine.bins.corner(); bin.y < fine.bins.bottom; ++bin.y) {
            for (bin.x = fine.bins.left; bin.x < fine.bins.right; ++bin.x) {
                const std::size_t index = fine.indexOf(bin);
                sums[grid.indexOf({bin.x >> coarser, bin.y >> coarser})].add(
                    lightOfTint(tints[index]), static_cast<float>(cells[index]));
            }
        }
    }
    for (const LightSum& sum : sums) counts.tintsOnHost.push_back(sum.tint());
    return counts;
}

std::shared_ptr<const gl::Texture> StateBoard::drawTints(const BinGrid& grid, const StateLights& lights) {
    std::array<glm::vec4, kMostStates> texels{};
    for (std::size_t state = 1; state < texels.size(); ++state)
        texels[state] = {lights[state][0], lights[state][1], lights[state][2], 1};
    lights_.upload(Rect::of(lights_.size()), texels.data());

    const gl::Program& shader = context_.programs().fragment("tint", {{"TINT_BITS", kTintBits}});
    return drawBins(shader, grid.bins, {1 << grid.level, 1 << grid.level}, [&] {
        shader.set("lights", 1);
        lights_.bind(1);
    });
}

}  // namespace vida
