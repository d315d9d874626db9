#include "simulation/setup.h"

#include <algorithm>
#include <functional>

#include "core/errors.h"
#include "core/soup.h"
#include "formats/library.h"
#include "platform/memory.h"
#include "simulation/marks.h"

namespace vida {
namespace {

/// What --board fit makes the board: the document's frame, or else the bounds of its cells.
Rect frameOf(const Document& document, std::string_view name) {
    const Rect bounds = clampedBoundsOf(document.cells);
    const Rect frame = document.frame && !document.frame->empty() ? *document.frame : bounds;
    if (frame.empty())
        throw InputError("{} has no size and no cells for --board fit to go by; use --board WxH", name);
    if (std::max(frame.width(), frame.height()) > Topology::kMaxSide) {
        throw InputError("{} passes the limit of {} cells for a board's side; leave out --board fit", name,
                         withCommas(Topology::kMaxSide));
    }
    if (!frame.contains(bounds)) {
        throw InputError(
            "{} has cells outside the {}x{} of its header, which --board fit goes by; use --board WxH", name,
            frame.width(), frame.height());
    }
    return frame;
}

/// Puts a document's cells on an engine.
class Loader {
public:
    Loader(const EngineFactory& factory, std::string name, Workload workload)
        : factory_(factory), name_(std::move(name)), workload_(workload) {}

    [[nodiscard]] Limits readingLimits() const {
        return factory_.limits().withMemory(factory_.limits().memory / 2);
    }

    /// For cells that come ahead of the document.
    void addPiece(const Description& description, const Pattern& piece) {
        checkOnBoard(piece.bounds(), description.ruleAndGrid.topology, name_);
        create(description.ruleAndGrid, piece.bytes());
        paint(piece);
    }

    /// `centred` and `fitted` are as in a Setup.
    [[nodiscard]] LoadedSimulation load(const std::function<Document()>& read, bool centred,
                                        std::optional<Topology::Kind> fitted) {
        try {
            Document document = read();
            Rect middle;  // what moves to the middle of the board
            if (centred) middle = boundsToCentre(document);
            if (fitted) {
                middle = frameOf(document, name_);
                document.description.ruleAndGrid.topology = boardOf(middle, *fitted);
            }
            const Point offset = Rect::centred(middle.width(), middle.height()).corner() - middle.corner();
            return place(std::move(document), offset);
        } catch (const LimitReached& limit) {
            throw TooLarge("{}: {}", name_, limit.what());
        }
    }

private:
    void create(const RuleAndGrid& ruleAndGrid, std::size_t bytes) {
        if (simulation_) return;
        simulation_ = startSimulation(factory_, ruleAndGrid, workload_, cellsInTiles(bytes), notices_);
        const Rule& running = simulation_->ruleAndGrid().rule;
        if (running != ruleAndGrid.rule) states_ = ruleAndGrid.rule.statesUnder(running);
    }

    void paint(const Pattern& piece) {
        factory_.limits().poll();
        if (states_) return simulation_->paint(piece.mapped(*states_));
        simulation_->paint(piece);
    }

    [[nodiscard]] LoadedSimulation place(Document document, Point offset) {
        const auto& [ruleAndGrid, generation, credits] = document.description;
        if (!ruleAndGrid.topology.isInfinitePlane()) {
            dropMarksOffBoard(document, offset);
            const Rect bounds = clampedBoundsOf(document.cells);
            if (kEverywhere.contains(bounds)) checkOnBoard(bounds.moved(offset), ruleAndGrid.topology, name_);
            document.cells = toPattern(std::move(document.cells), readingLimits().memory);
        }
        create(ruleAndGrid, bytesOf(document.cells));
        if (const auto* pattern = std::get_if<Pattern>(&document.cells)) {
            pattern->forEachPiece(offset, [&](const Pattern& piece) { paint(piece); });
            simulation_->engine().setGeneration(generation);
        } else {
            if (states_) document.cells = mapped(std::move(document.cells), *states_);
            simulation_->restore(document.cells, generation);
        }
        document.cells = {};
        // Before a step touches the engine's second copy. It goes through all of the process's heap.
        if (simulation_->engine().memoryUsed() > kWorkingRoom) returnFreedMemory();
        simulation_->credits = credits;
        simulation_->placement = document.placement.moved(offset);
        notices_.insert(notices_.begin(), document.notices.begin(), document.notices.end());
        return {std::move(*simulation_), std::move(notices_)};
    }

    const EngineFactory& factory_;
    std::string name_;
    Workload workload_;
    std::optional<Simulation> simulation_;
    std::optional<StateMap> states_;  ///< what they become, if the simulation could not take the rule
    Notices notices_;
};

/// The cells of `shape` that are live in the soup too.
Pattern soupWithin(const Pattern& shape, const Soup& soup, const Limits& limits) {
    Pattern cells;
    for (const auto& [key, block] : shape.blocks()) {
        limits.poll();
        const Pattern random = soup.cellsIn(rectOfBlock(key.corner()));
        if (random.empty()) continue;
        Block both = random.blocks().begin()->second;
        std::ranges::transform(both, block, both.begin(), std::bit_and());
        cells.addBlock(key.corner(), both);
    }
    return cells;
}

void paintSymmetricSoup(Engine& engine, const Rect& region, const Soup& soup, Symmetry symmetry,
                        const Limits& limits) {
    // A piece is about Pattern::kBytesPerPiece.
    constexpr Coord kPieceWidth = 16384;
    constexpr Coord kPieceHeight = 512;
    const Rect whole = symmetry.largestIn(region);
    for (Coord y = whole.top; y < whole.bottom; y += kPieceHeight) {
        for (Coord x = whole.left; x < whole.right; x += kPieceWidth) {
            limits.poll(static_cast<double>(y - whole.top) / static_cast<double>(whole.height()));
            engine.paint(symmetry.soupIn(soup, region, Rect::at({x, y}, kPieceWidth, kPieceHeight)),
                         Ink::Live);
        }
    }
}

Document drawText(const Setup& setup, const Limits& limits) {
    const Topology topology = setup.topology.value_or(Topology());
    if (setup.text->box) checkOnBoard(*setup.text->box, topology, "the text's box");
    const std::uint64_t copies = setup.soup ? 2 : 1;
    Document document = setup.text->draw(*setup.text, limits.withMemory(limits.memory / copies));
    document.description.ruleAndGrid = {setup.rule.value_or(Rule()), topology};
    if (setup.soup) {
        const Soup soup(setup.soup->density, setup.soup->seed);
        document.cells = soupWithin(std::get<Pattern>(document.cells), soup, limits);
    }
    return document;
}

}  // namespace

ReadOptions Setup::readOptions(const Limits& limits) const {
    return {.rule = rule,
            .topology = fitted ? Topology() : topology,
            .limits = limits,
            .ruleFolders = ruleFolders,
            .ruleName = ruleName};
}

Topology boardOf(const Rect& frame, Topology::Kind edges) {
    return Topology::board(static_cast<std::int64_t>(frame.width()),
                           static_cast<std::int64_t>(frame.height()), edges);
}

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

void fillWithSoup(Engine& engine, const SoupSetup& soup, const Limits& limits) {
    const Topology& topology = engine.ruleAndGrid().topology;
    const Rect region = regionOf(soup, topology);
    const Soup cells(soup.density, soup.seed);
    if (soup.symmetry.isNone() || cells.isEmpty()) return engine.fill(region, cells);

    // The plain soup takes as much room, and an engine refuses a hopeless one at once.
    if (!topology.isBounded()) engine.fill(soup.symmetry.largestIn(region), cells);
    engine.erase(region);
    paintSymmetricSoup(engine, region, cells, soup.symmetry, limits);
}

LoadedSimulation load(const EngineFactory& factory, Input input, const Setup& setup, Workload workload) {
    Loader loader(factory, input.name(), workload);
    ReadOptions options = setup.readOptions(loader.readingLimits());
    // Moving needs all the cells. Otherwise those of a large file go to the engine as they are read.
    if (!setup.centred && !setup.fitted) options.onPiece = std::bind_front(&Loader::addPiece, &loader);
    return loader.load([&] { return readDocument(std::move(input), options); }, setup.centred, setup.fitted);
}

LoadedSimulation load(const EngineFactory& factory, Document array, std::optional<Topology::Kind> fitted,
                      Workload workload) {
    return Loader(factory, "the array", workload).load([&] { return std::move(array); }, false, fitted);
}

LoadedSimulation load(const EngineFactory& factory, const Setup& setup, Workload workload) {
    if (setup.pattern) return load(factory, openPattern(*setup.pattern), setup, workload);
    if (setup.text) {
        Loader loader(factory, "the text", workload);
        return loader.load([&] { return drawText(setup, loader.readingLimits()); }, false, setup.fitted);
    }
    const RuleAndGrid ruleAndGrid{setup.rule.value_or(Rule()), setup.topology.value_or(Topology())};
    const Rect region = setup.soup ? regionOf(*setup.soup, ruleAndGrid.topology) : Rect{};
    Notices notices;
    Simulation simulation = startSimulation(factory, ruleAndGrid, workload, region.area(), notices);
    try {
        if (setup.soup) fillWithSoup(simulation.engine(), *setup.soup, factory.limits());
    } catch (const LimitReached& limit) {
        throw InputError("{}; try a smaller --soup", limit.what());
    }
    const StateMap states = ruleAndGrid.rule.statesUnder(simulation.ruleAndGrid().rule);
    if (setup.cells) {
        setup.cells->forEachPiece({}, [&](const Pattern& piece) { simulation.paint(piece.mapped(states)); });
    }
    return {std::move(simulation), std::move(notices)};
}

}  // namespace vida
