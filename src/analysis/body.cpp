#include "analysis/body.h"

#include <algorithm>
#include <cmath>

#include "analysis/live_cells.h"
#include "core/errors.h"
#include "engine/cpu/cpu_engine.h"

namespace vida {
namespace {

constexpr std::size_t kMostCellsInShip = 100;  // at range 1
constexpr int kGenerationsToFindShip = 64;
constexpr std::size_t kMostShapesKept = 4096;

/// The first look may take longer, so that it can pass all the ships that have left by then.
constexpr double kMostCellsToCluster = 30'000;
constexpr double kMostCellsAtFirst = 500'000;
constexpr double kBytesToClusterCell = 512;

struct Cluster {
    Runs cells;
    Rect bounds;
};

std::vector<Cluster> clustersOf(const Pattern& pattern, const Rule& rule, const Limits& limits) {
    Poller poller(limits);
    std::vector<Cluster> clusters;
    for (Part& part : splitApart({&pattern, 1}, {rule, {}}, poller)) {
        Rect bounds;
        for (const Run& run : part[0]) bounds = bounds | Rect::at(run.start, run.length, 1);
        clusters.push_back({std::move(part[0]), bounds});
    }
    return clusters;
}

/// Whether it has passed a side of the body, and is not on its way back.
bool isLeaving(const Rect& ship, Point heading, const Rect& body) {
    return (ship.left < body.left && heading.x <= 0) || (ship.right > body.right && heading.x >= 0) ||
           (ship.top < body.top && heading.y <= 0) || (ship.bottom > body.bottom && heading.y >= 0);
}

/// The cells of each row and column of bins over a region.
struct Marginals {
    BinGrid grid;
    std::vector<double> columns, rows;
    double cells = 0;

    static Marginals of(Engine& engine, const Rect& region) {
        constexpr Coord kBinsAcross = 256;
        const Rect local = region.moved(-engine.ruleAndGrid().topology.anchor());
        int level = 0;
        while (kBinsAcross << level < std::max(local.width(), local.height())) ++level;
        const BinGrid grid{level, local.coarsened(level)};
        std::vector<std::uint32_t> counts(grid.size().area());
        engine.countInBins(grid, counts);

        Marginals marginals{grid, std::vector<double>(grid.size().width),
                            std::vector<double>(grid.size().height)};
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            const double count = std::ldexp(counts[bin], grid.unitShift());
            marginals.columns[bin % marginals.columns.size()] += count;
            marginals.rows[bin / marginals.columns.size()] += count;
            marginals.cells += count;
        }
        return marginals;
    }

    /// Measured from the anchor.
    [[nodiscard]] Rect trimmed() const {
        constexpr double kPartTrimmed = 0.005;
        const auto cut = [&](auto line) {
            Coord lines = 0;
            for (double passed = *line; passed <= kPartTrimmed * cells; passed += *++line) ++lines;
            return lines;
        };
        const Rect& bins = grid.bins;
        const Rect kept{bins.left + cut(columns.begin()), bins.top + cut(rows.begin()),
                        bins.right - cut(columns.rbegin()), bins.bottom - cut(rows.rbegin())};
        return BinGrid{grid.level, kept}.cells();
    }
};

}  // namespace

Rect BodyFinder::find(Engine& engine) {
    const Rect bounds = engine.statistics().rect() & kEverywhere;
    const bool knowsWhere = !body_.empty() && engine.ruleAndGrid().topology.isInfinitePlane();
    const double mostCells = hasLooked_ ? kMostCellsToCluster : kMostCellsAtFirst;
    hasLooked_ = true;
    body_ = knowsWhere ? findNearLast(engine, bounds) : findIn(engine, kEverywhere, bounds, mostCells);
    return body_.empty() ? bounds : body_;
}

/// It looks further only while the body may go on, so the ships that left long ago cost nothing.
Rect BodyFinder::findNearLast(Engine& engine, const Rect& bounds) {
    constexpr Coord kLeastReach = 32;
    constexpr Coord kWidening = 4;
    for (Coord reach = kLeastReach + std::max(body_.width(), body_.height());; reach *= kWidening) {
        const bool seesAll = body_.grown(reach).contains(bounds);
        const Rect region = seesAll ? kEverywhere : body_.grown(reach) & kEverywhere;
        const Rect body = findIn(engine, region, bounds, kMostCellsToCluster);
        if (seesAll || (!body.empty() && body_.grown(reach / 2).contains(body))) return body;
    }
}

Rect BodyFinder::findIn(Engine& engine, const Rect& region, const Rect& bounds, double mostCells) {
    limits_.poll();
    if (!region.overlaps(bounds)) return {};
    const Marginals marginals = Marginals::of(engine, region & bounds);
    const double room = limits_.roomBeside(static_cast<double>(engine.memoryUsed()));
    if (marginals.cells <= std::clamp(room / kBytesToClusterCell, kMostCellsToCluster, mostCells))
        return withoutShips(engine, region);
    return marginals.trimmed().moved(engine.ruleAndGrid().topology.anchor()) & bounds;
}

Rect BodyFinder::withoutShips(Engine& engine, const Rect& region) {
    const Rule& rule = engine.ruleAndGrid().rule;
    const Pattern cells =
        rule.hasMarks() ? engine.read(region).mapped(liveCellsAndWalls()) : engine.read(region);
    std::vector<Cluster> clusters = clustersOf(cells, rule, limits_);
    // From the outside in, few need a test before the body covers the rest.
    const Point middle = cells.bounds().centre();
    std::ranges::stable_sort(clusters, std::greater(), [&](const Cluster& cluster) {
        const Point way = cluster.bounds.centre() - middle;
        return std::max({way.x, -way.x, way.y, -way.y});
    });

    const Rect uncut = region == kEverywhere ? region : region.grown(-distanceOfContact(rule).x);
    Rect body;
    std::vector<std::pair<Rect, Point>> ships;
    for (const Cluster& cluster : clusters) {
        limits_.poll();
        if (body.contains(cluster.bounds) || !uncut.contains(cluster.bounds)) continue;
        if (const auto heading = headingOf(cluster.cells, engine)) {
            ships.emplace_back(cluster.bounds, *heading);
        } else {
            body = body | cluster.bounds;
        }
    }
    Rect withComing = body;
    for (const auto& [bounds, heading] : ships) {
        if (!body.empty() && !isLeaving(bounds, heading, body)) withComing = withComing | bounds;
    }
    return withComing;
}

std::optional<Point> BodyFinder::headingOf(const Runs& cells, const Engine& engine) {
    const RuleAndGrid& ruleAndGrid = engine.ruleAndGrid();
    const Rule& rule = ruleAndGrid.rule;
    if (populationOf(cells) > kMostCellsInShip * rule.reach().area()) return std::nullopt;
    const bool isOddGeneration = isOdd(engine.generation());
    const Point first = cells.front().start;
    const Point step{1, 0};
    const bool pointsOtherWay =
        !keepsOrientation(step, {rule, {}}) && ruleAndGrid.isOddCell(first - ruleAndGrid.topology.anchor());
    const Point origin = pointsOtherWay ? first - step : first;
    Shape shape;
    for (const Run& run : cells) shape.emplace_back(run.start - origin, run.length, run.state);
    if (headings_.size() > kMostShapesKept) headings_.clear();
    const auto [known, isNew] = headings_.try_emplace({isOddGeneration, std::move(shape)});
    if (isNew) known->second = tryOut(patternOf(cells).moved(-origin), rule, isOddGeneration);
    return known->second;
}

std::optional<Point> BodyFinder::tryOut(const Pattern& cells, const Rule& rule, bool oddGeneration) {
    if (!testBed_) {
        const Rule plain = rule.hasMarks() ? ruleWithWalls(rule) : rule;
        testBed_ = makeCpuEngine({plain, {}}, {.threads = 1, .memory = kWorkingRoom});
    }
    try {
        testBed_->restore(cells, oddGeneration ? 1 : 0, kWorkingRoom);
        RepeatFinder finder;
        for (int generation = 0; generation < kGenerationsToFindShip; ++generation) {
            if (const auto repeat = finder.observe(*testBed_, testBed_->statistics()))
                return repeat->shift != Point{} ? std::optional(repeat->shift) : std::nullopt;
            limits_.poll();
            testBed_->advance(1, kNoDeadline);
        }
    } catch (const LimitReached&) {
        testBed_.reset();  // at a wide range it may soon outgrow any small ship
    }
    return std::nullopt;
}

}  // namespace vida
