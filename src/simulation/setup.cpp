#include "simulation/setup.h"

#include "core/errors.h"
#include "formats/library.h"
#include "platform/memory.h"

namespace vida {

void checkOnBoard(const Rect& bounds, const Topology& topology, std::string_view name) {
    const Rect board = topology.extent();
    if (topology.isInfinitePlane() || board.contains(bounds)) return;
    if (bounds.width() > board.width() || bounds.height() > board.height()) {
        throw InputError("{} is {}x{} and does not fit the board {}; use a larger --board", name,
                         bounds.width(), bounds.height(), topology.suffix());
    }
    throw InputError("{} has cells outside the board {}; --board WxH centres a pattern", name,
                     topology.suffix());
}

Rect regionOf(const SoupSetup& soup, const Topology& topology) {
    if (!soup.region && !topology.isBounded())
        throw InputError("a soup cannot fill an infinite grid; add --soup WxH or --board WxH");
    const Rect region = soup.region.value_or(topology.extent());
    checkOnBoard(region, topology, "the soup");
    return region;
}

LoadedSimulation load(const EngineFactory& factory, Input input, const Setup& setup, Workload workload) {
    const std::string name = input.name();
    std::optional<Simulation> simulation;
    const Limits& limits = factory.limits();
    ReadOptions options{setup.rule, setup.topology, limits.withMemory(limits.memory / 2)};
    const auto create = [&](const RuleAndGrid& ruleAndGrid, std::size_t bytes) {
        if (!simulation) simulation.emplace(factory, ruleAndGrid, workload, cellsInTiles(bytes));
    };
    // Centring needs all the cells. Otherwise those of a large file go to the engine as they are read.
    if (!setup.centred) {
        options.onPiece = [&](const Description& description, const Pattern& piece) {
            limits.poll();
            checkOnBoard(piece.bounds(), description.ruleAndGrid.topology, name);
            create(description.ruleAndGrid, piece.bytes());
            simulation->paint(piece);
        };
    }
    try {
        Document document = readDocument(std::move(input), options);
        const auto& [ruleAndGrid, generation, credits] = document.description;
        Point offset;
        if (!ruleAndGrid.topology.isInfinitePlane()) {
            const auto exactBounds = boundsOf(document.cells);
            const Rect bounds = exactBounds ? exactBounds->clamped() : Rect{};
            if (setup.centred)
                offset = Rect::centred(bounds.width(), bounds.height()).corner() - bounds.corner();
            if (kEverywhere.contains(bounds)) checkOnBoard(bounds.moved(offset), ruleAndGrid.topology, name);
            document.cells = toPattern(std::move(document.cells), options.limits.memory);
        }
        create(ruleAndGrid, bytesOf(document.cells));
        if (const auto* pattern = std::get_if<Pattern>(&document.cells)) {
            pattern->forEachPiece(offset, [&](const Pattern& piece) {
                limits.poll();
                simulation->paint(piece);
            });
            simulation->engine().setGeneration(generation);
        } else {
            simulation->restore(document.cells, generation);
        }
        document.cells = {};
        returnFreedMemory();  // before a step touches the engine's second copy
        simulation->credits = credits;
        simulation->placement = document.placement.moved(offset);
        return {std::move(*simulation), std::move(document.notices)};
    } catch (const LimitReached& limit) {
        throw TooLarge("{}: {}", name, limit.what());
    }
}

LoadedSimulation load(const EngineFactory& factory, const Setup& setup, Workload workload) {
    if (setup.pattern) return load(factory, openPattern(*setup.pattern), setup, workload);
    const RuleAndGrid ruleAndGrid{setup.rule.value_or(Rule()), setup.topology.value_or(Topology())};
    const Rect region = setup.soup ? regionOf(*setup.soup, ruleAndGrid.topology) : Rect{};
    Simulation simulation(factory, ruleAndGrid, workload, region.area());
    try {
        if (setup.soup) simulation.engine().fill(region, Soup(setup.soup->density, setup.soup->seed));
    } catch (const LimitReached& limit) {
        throw InputError("{}; try a smaller --soup", limit.what());
    }
    if (setup.cells) simulation.paint(*setup.cells);
    return {std::move(simulation), {}};
}

}  // namespace vida
