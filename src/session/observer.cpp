#include "session/observer.h"

namespace vida {
namespace {

/// In a hurry, statistics get one part of the time in this many.
constexpr int kStatisticsShare = 40;

/// So does the overview.
constexpr int kOverviewShare = 40;
/// However cheap the overview is to count, the window has to draw it.
constexpr Seconds kLeastOverviewGap{0.1};

int liveNeighboursOf(Engine& engine, Point cell) {
    const Topology& topology = engine.ruleAndGrid().topology;
    const Rect near = Rect::at(cell, 1, 1).grown(1);
    const Pattern around = engine.read(near);
    const auto isLive = [&](Point at) {
        const auto seen = topology.cellSeenAt(at - topology.anchor());
        if (!seen) return false;
        const Point source = *seen + topology.anchor();
        return near.contains(source) ? around.contains(source) : !engine.read(Rect::at(source, 1, 1)).empty();
    };
    const bool isHexagonal = engine.ruleAndGrid().rule.style().lattice == Lattice::Hexagonal;
    int neighbours = 0;
    for (Coord y = -1; y <= 1; ++y) {
        for (Coord x = -1; x <= 1; ++x) {
            const bool isNeighbour = isHexagonal ? x + y != 0 : x != 0 || y != 0;
            if (isNeighbour && isLive(cell + Point{x, y})) ++neighbours;
        }
    }
    return neighbours;
}

CellNote noteOn(Engine& engine, Point cell) {
    CellNote note{.cell = cell, .state = engine.read(Rect::at(cell, 1, 1)).at(cell)};
    if (engine.ruleAndGrid().rule.isLifeLike()) note.neighbours = liveNeighboursOf(engine, cell);
    return note;
}

Counts countedAside(Engine& engine, const BinGrid& grid) {
    Counts counts{.topology = engine.ruleAndGrid().topology, .grid = grid};
    counts.onHost.resize(grid.size().area());
    engine.countAside(grid, counts.onHost);
    return counts;
}

}  // namespace

bool Observer::isFresh() const {
    return cells_ && cellsVersion_ == history_.version() && cells_->jumps == jumps_;
}

bool Observer::isTinted(const Engine& engine) const {
    return lights_ && engine.ruleAndGrid().rule.states() > 2;
}

Counts Observer::countTinted(Engine& engine, const BinGrid& grid) const {
    return engine.countWithTints(grid, (*lights_)(engine.ruleAndGrid().rule));
}

void Observer::count(const Viewport& viewport, bool onlyToReach) {
    Engine& engine = history_.engineOnTheWay();
    if (viewport.lights && viewport.lights != lights_) {
        lights_ = viewport.lights;
        if (isTinted(engine)) cellsVersion_ = overviewVersion_ = std::nullopt;
    }
    const Topology& topology = engine.ruleAndGrid().topology;
    const bool reaches = cells_ && cells_->counts.topology == topology &&
                         cells_->counts.grid.contains(viewport.needed.gridOn(topology));

    if (reaches && (isFresh() || onlyToReach)) return;

    // The last step has counted what was wanted a frame ago, and its margin allows for a pan since.
    const BinGrid wanted = viewport.wanted.gridOn(topology);
    const bool wasForeseen = !isFresh() && expected_.contains(viewport.needed.gridOn(topology));
    const std::uint64_t number = cells_ ? cells_->number + 1 : 1;
    const BinGrid grid = wasForeseen ? expected_ : wanted;
    Counts counts = isTinted(engine) ? countTinted(engine, grid) : engine.countForPicture(grid);
    cells_ =
        std::make_shared<CountedCells>(CountedCells{std::move(counts), engine.generation(), number, jumps_});
    engine.expectPicture(wanted);
    expected_ = wanted;
    cellsVersion_ = history_.version();
}

void Observer::takeStatistics(bool hurried) {
    const auto start = Clock::now();
    if (statisticsVersion_ == history_.version() || (hurried && start < nextStatistics_)) return;
    Engine& engine = history_.engineOnTheWay();
    statistics_ = hurried ? engine.recentStatistics() : engine.statistics();
    statisticsVersion_ = hurried ? std::nullopt : std::optional(history_.version());
    nextStatistics_ = start + kStatisticsShare * (Clock::now() - start);

    populations_.add(history_.timeline(), engine.generation(), statistics_.population);
}

void Observer::countOverview(const CountRequest& request, bool hurried) {
    const auto start = Clock::now();
    Engine& engine = history_.engineOnTheWay();
    const Topology& topology = engine.ruleAndGrid().topology;
    const BinGrid grid = request.gridOn(topology);
    const bool isOfThisBoard = overview_ && overview_->counts.topology == topology;
    const bool isCurrent =
        isOfThisBoard && overviewVersion_ == history_.version() && overview_->counts.grid.contains(grid);
    if (isCurrent || (isOfThisBoard && hurried && start < nextOverview_)) return;

    Counts counts = isTinted(engine) ? countTinted(engine, grid) : countedAside(engine, grid);
    const std::uint64_t number = overview_ ? overview_->number + 1 : 1;
    overview_ =
        std::make_shared<CountedCells>(CountedCells{std::move(counts), engine.generation(), number, jumps_});
    overviewVersion_ = history_.version();
    nextOverview_ = after(start, std::max(kLeastOverviewGap, kOverviewShare * since(start)));
}

void Observer::describeCell(std::optional<Point> cell) {
    Engine& engine = history_.engineOnTheWay();
    if (!cell || !engine.ruleAndGrid().topology.extent().contains(*cell)) return note_.reset();
    if (note_ && note_->cell == *cell && noteVersion_ == history_.version()) return;
    note_ = noteOn(engine, *cell);
    noteVersion_ = history_.version();
}

void Observer::fillIn(Frame& frame) const {
    frame.cells = cells_;
    frame.overview = overview_;
    frame.statistics = statistics_;
    frame.samples = populations_.samples();
    frame.underCursor = note_;
}

}  // namespace vida
