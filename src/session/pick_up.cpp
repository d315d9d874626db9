#include "session/pick_up.h"

#include <array>
#include <span>

#include "analysis/copies.h"
#include "core/errors.h"

namespace vida {
namespace {

constexpr double kMostCellsPickedUp = 0x1p28;
constexpr double kAreaPerScatteredCell = 16;

void checkRoom(const Simulation& simulation, double cells, double bytes, std::string_view verb) {
    if (cells > kMostCellsPickedUp || shortfallOf(bytes, simulation.engine(), simulation.factory().limits()))
        throw InputError("that is too many cells to {}", verb);
}

/// The regions must not overlap.
Pattern pickUpAll(Simulation& simulation, const Statistics& statistics, std::span<const Rect> regions,
                  double copies, std::string_view verb) {
    Engine& engine = simulation.engine();
    double area = 0;
    double bytes = 0;
    for (const Rect& region : regions) {
        area += (region & statistics.rect()).area();
        bytes += engine.bytesToRead(region & statistics.rect());
    }
    if (simulation.ruleAndGrid().rule.hasMarks()) {
        // The population leaves them out, so it is no measure of the cells.
        constexpr double kCellsPerBlock = std::tuple_size_v<StateBlock>;
        const auto bytesPerBlock =
            static_cast<double>(Pattern::bytesPerBlock(simulation.ruleAndGrid().rule.states()));
        area = std::min(area, bytes / bytesPerBlock * kCellsPerBlock);
    } else {
        area = std::min(area, kAreaPerScatteredCell * statistics.population.toDouble());
        bytes = std::min(bytes, bytesOfCopy(engine, statistics));
    }
    checkRoom(simulation, area, copies * bytes, verb);

    Pattern cells = engine.read(regions.front() & statistics.rect());
    for (const Rect& region : regions.subspan(1)) cells.add(engine.read(region & statistics.rect()));
    return cells;
}

}  // namespace

Pattern pickUp(Simulation& simulation, const Rect& region, double copies, std::string_view verb) {
    return pickUpAll(simulation, simulation.engine().statistics(), {&region, 1}, copies, verb);
}

Pattern pickUpOutside(Simulation& simulation, const Rect& region, std::string_view verb) {
    const Statistics statistics = simulation.engine().statistics();
    const Rect all = statistics.rect();
    if (!kEverywhere.contains(all))
        throw InputError("the pattern reaches past the 64-bit range, where cells cannot be edited");
    const Rect above{all.left, all.top, all.right, region.top};
    const Rect below{all.left, region.bottom, all.right, all.bottom};
    const Rect left{all.left, region.top, region.left, region.bottom};
    const Rect right{region.right, region.top, all.right, region.bottom};
    return pickUpAll(simulation, statistics, std::array{above, left, right, below}, kCopiesForEdit, verb);
}

void checkRoomToFill(const Simulation& simulation, const Rect& region, std::string_view verb) {
    const std::size_t bytesPerBlock = Pattern::bytesPerBlock(simulation.ruleAndGrid().rule.states());
    const double bytes = region.coarsened(kBlockLevel).area() * static_cast<double>(bytesPerBlock);
    checkRoom(simulation, region.area(), kCopiesForEdit * bytes, verb);
}

State highestStateOf(Simulation& simulation) {
    Engine& engine = simulation.engine();
    if (simulation.isOnHashLife()) return highestStateOf(engine.snapshot());
    State highest = 0;
    const auto look = [&](const Pattern& piece) {
        simulation.factory().limits().poll();
        highest = std::max(highest, piece.highestState());
    };
    if (simulation.ruleAndGrid().topology.isBounded()) {
        forEachBand(engine.statistics().rect(), [&](const Rect& band) { look(engine.read(band)); });
    } else {
        engine.forEachPiece(look);
    }
    return highest;
}

}  // namespace vida
