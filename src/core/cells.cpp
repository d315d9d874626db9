#include "core/cells.h"

#include "core/errors.h"
#include "core/numbers.h"

namespace vida {
namespace {

bool isInRange(const Quadtree& tree) {
    const auto bounds = tree.bounds();
    return !bounds || kEverywhere.contains(bounds->clamped());
}

}  // namespace

std::optional<BigRect> boundsOf(const Cells& cells) {
    if (const auto* tree = std::get_if<Quadtree>(&cells)) return tree->bounds();
    const auto& pattern = std::get<Pattern>(cells);
    return pattern.empty() ? std::nullopt : std::optional(BigRect::from(pattern.bounds()));
}

Rect clampedBoundsOf(const Cells& cells) {
    const auto bounds = boundsOf(cells);
    return bounds ? bounds->clamped() : Rect{};
}

State highestStateOf(const Cells& cells) {
    return std::visit([](const auto& form) { return form.highestState(); }, cells);
}

Cells mapped(Cells cells, const StateMap& map) {
    bool changes = false;
    for (int state = highestStateOf(cells); state > 0; --state) changes = changes || map[state] != state;
    if (!changes) return cells;
    return std::visit([&](const auto& form) { return Cells(form.mapped(map)); }, cells);
}

std::size_t bytesOf(const Cells& cells) {
    const auto* tree = std::get_if<Quadtree>(&cells);
    return tree != nullptr ? tree->nodes().size() * sizeof(Quadtree::Node) : std::get<Pattern>(cells).bytes();
}

bool canExpand(const Cells& cells, std::uint64_t memory) {
    const auto* tree = std::get_if<Quadtree>(&cells);
    return tree == nullptr || (tree->expandedBytes() <= static_cast<double>(memory) && isInRange(*tree));
}

Pattern toPattern(Cells cells, std::uint64_t memory) {
    if (auto* pattern = std::get_if<Pattern>(&cells)) return std::move(*pattern);
    const auto& tree = std::get<Quadtree>(cells);
    if (canExpand(cells, memory)) return tree.expand();
    const std::string cause = isInRange(tree) ? fmt::format("would need {} as tiles, but {} is free",
                                                            formatBytes(tree.expandedBytes()),
                                                            formatBytes(static_cast<double>(memory)))
                                              : "has cells past the 64-bit range";
    throw TooLarge("the pattern {}; only the hashlife engine and macrocell (.mc) files can hold it", cause);
}

Quadtree toQuadtree(Cells cells) {
    if (auto* tree = std::get_if<Quadtree>(&cells)) return std::move(*tree);
    return Quadtree(std::get<Pattern>(cells));
}

}  // namespace vida
