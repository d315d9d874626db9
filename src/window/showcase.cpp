#include "window/showcase.h"

#include "backends/backends.h"
#include "formats/library.h"
#include "window/galaxy.h"

namespace vida {
namespace {

/// With most seeds a stray glider wrecks the first gun within 5,000 generations. With this, none does in
/// 12,000.
constexpr std::uint64_t kGalaxySeed = 8;

/// A built-in pattern, and where its middle goes.
struct Exhibit {
    std::string_view name;
    Point middle;
    std::optional<Transform> turn;
};

constexpr Transform kUpToLeft = Transform::RotateAnticlockwise;
constexpr Transform kUpToDown = Transform::FlipTopBottom;
constexpr Transform kLeftToDown = Transform::RotateAnticlockwise;
constexpr Coord kParadeRow = -24;

constexpr auto kExhibits = std::to_array<Exhibit>({
    // The opening scene. The R-pentomino's six gliders miss all the rest.
    {"gosper-gun", {-41, -6}},
    {"pulsar", {-52, 14}},
    {"pentadecathlon", {-32, 25}},
    {"galaxy", {-11, -3}},
    {"glider", {-24, 8}},
    {"r-pentomino", {41, 7}},

    // A parade across it, in which no ship is faster than the one ahead.
    {"lwss", {-36, kParadeRow}},
    {"mwss", {-14, kParadeRow}},
    {"hwss", {8, kParadeRow}},
    {"schick-engine", {34, kParadeRow}},
    {"dart", {62, kParadeRow}, kUpToLeft},
    {"weekender", {160, kParadeRow}, kUpToLeft},
    {"weekender", {200, kParadeRow}, kUpToLeft},
    {"loafer", {220, kParadeRow}},
    {"copperhead", {240, kParadeRow}, kUpToLeft},

    // Oscillators, just out of sight.
    {"twin-bees-shuttle", {-100, 2}},
    {"queen-bee-shuttle", {-108, 30}},
    {"octagon", {-78, 26}},
    {"achims-p144", {-84, 52}},
    {"snacker", {-44, 50}},
    {"tumbler", {-14, 52}},
    {"figure-eight", {-108, -50}},
    {"pinwheel", {-76, -50}},
    {"pulsar", {-6, -54}},
    {"galaxy", {50, -54}},
    {"pinwheel", {112, -50}},
});

/// Copies of a pattern, in a line.
struct Rank {
    Exhibit first;
    Point spacing;
    int count;
};

/// The bottom right quarter of what surrounds the exhibits. All that moves heads away from them.
constexpr auto kRanks = std::to_array<Rank>({
    {{"gosper-gun", {170, 46}}, {50, 0}, 6},
    {{"pulsar", {150, 0}}, {25, 0}, 14},
    {{"glider", {100, 100}}, {10, -4}, 5},
    {{"glider", {100, 100}}, {-4, 10}, 5},
    {{"glider", {130, 130}}, {10, -4}, 7},
    {{"glider", {130, 130}}, {-4, 10}, 7},
    {{"copperhead", {8, 105}, kUpToDown}, {16, -6}, 3},
    {{"weekender", {14, 140}, kUpToDown}, {26, -8}, 3},
    {{"dart", {14, 180}, kUpToDown}, {26, -8}, 4},
    {{"hwss", {10, 230}, kLeftToDown}, {16, -5}, 8},
});

Pattern cellsOf(const Exhibit& exhibit) {
    const auto file = std::ranges::find(builtInPatterns(), exhibit.name, &EmbeddedFile::name);
    Input input = Input::fromText(std::string(file->name), std::string(file->contents));
    Pattern cells = std::get<Pattern>(readDocument(std::move(input)).cells);
    if (exhibit.turn) cells = cells.transformed(*exhibit.turn);
    return cells.moved(exhibit.middle - cells.bounds().centre());
}

Pattern clearing() {
    Pattern cells;
    for (const auto& [first, spacing, count] : kRanks) {
        const Pattern one = cellsOf(first);
        for (int i = 0; i < count; ++i) cells.add(one.moved({i * spacing.x, i * spacing.y}));
    }
    cells.add(cells.transformed(Transform::FlipLeftRight));
    cells.add(cells.transformed(Transform::FlipTopBottom));
    for (const Exhibit& exhibit : kExhibits) cells.add(cellsOf(exhibit));
    return cells;
}

/// Guns and rakes that face every way. Their gliders keep the arms stirred long after the soup would settle.
std::vector<Pattern> loners() {
    constexpr int kDirections = 4;
    std::vector<Pattern> patterns;
    for (const std::string_view name : {"gosper-gun", "gosper-gun", "space-rake"}) {
        patterns.push_back(cellsOf({name}));
        for (int turns = 1; turns < kDirections; ++turns)
            patterns.push_back(patterns.back().transformed(Transform::RotateClockwise));
    }
    return patterns;
}

}  // namespace

Setup showcaseFor(gl::Context& context, const Limits& limits) {
    constexpr std::int64_t kHeightOnCard = 18432;
    constexpr std::int64_t kHeightOnIntegratedGpu = 9216;
    constexpr std::int64_t kHeightOnCpu = 4608;
    constexpr double kPartsOfEnginesMemory = 2;
    constexpr double kPartsOfHostsMemory = 10;  // so that history has room for a copy

    const gl::Device& device = context.device();
    const bool onGpu = device.hardware && device.canCompute;
    std::int64_t height = kHeightOnCpu;
    if (onGpu) height = device.ownMemory ? kHeightOnCard : kHeightOnIntegratedGpu;
    const auto memory = static_cast<double>(onGpu ? gpuMemoryFor(context, limits) : limits.memory);
    const double budget =
        std::min(memory / kPartsOfEnginesMemory, static_cast<double>(limits.memory) / kPartsOfHostsMemory);
    const auto boardOf = [](std::int64_t rows) { return Topology::board(rows * 16 / 9, rows); };
    while (boardOf(height).extent().area() * kBytesPerCell > budget) height /= 2;

    const Topology board = boardOf(height);
    return {.topology = board, .cells = std::make_shared<Pattern>(showcaseOn(board.extent()))};
}

Pattern showcaseOn(const Rect& board) {
    Pattern cells = spiralGalaxy(board, kGalaxySeed, loners());
    cells.add(clearing().clipped(board));
    return cells;
}

}  // namespace vida
