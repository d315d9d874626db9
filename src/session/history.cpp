// Changing the cells, and recording it. history_log.cpp goes back and forth in the record.
#include "session/history.h"

#include "core/isometry.h"
#include "session/cell_changes.h"
#include "session/pick_up.h"

namespace vida {
namespace {

/// What the engine has in those cells, and perhaps in others.
Pattern readAround(const Pattern& cells, Engine& engine) {
    // One read of their bounds is quickest, unless they are scattered thinly.
    constexpr double kSmallArea = 1 << 22;
    constexpr double kDenseAreaPerByte = 64;
    if (cells.bounds().area() <= kSmallArea + kDenseAreaPerByte * static_cast<double>(cells.bytes()))
        return engine.read(cells.bounds());
    Pattern live;
    for (const auto& [key, block] : cells.blocks()) live.add(engine.read(rectOfBlock(key.corner())));
    return live;
}

/// Whether any cell is in a state that `rule` lacks.
bool hasStatesBeyond(Simulation& simulation, const Rule& rule) {
    return rule.states() < simulation.ruleAndGrid().rule.states() &&
           highestStateOf(simulation) >= rule.states();
}

}  // namespace

History::Settings History::Settings::within(const Limits& limits) {
    constexpr std::uint64_t kPartsForHistory = 4;
    constexpr std::uint64_t kLargestHistory = 1 << 30;
    return {.budget = std::min(kLargestHistory, limits.memory / kPartsForHistory)};
}

History::History(Simulation simulation, const std::optional<SoupSetup>& soup, const Settings& settings)
    : simulation_(std::move(simulation)), settings_(settings) {
    log_.push_back({{startHere(soup)}});
}

void History::paint(const Pattern& killed, const Pattern& born,
                    const std::optional<Reselection>& reselection) {
    Paint change = changeMadeBy(killed, born);
    change.reselection = reselection;
    const bool changesCells = !change.killed.empty() || !change.born.empty();
    if (changesCells) changeCells([&] { apply(change); });

    Paint* openStep = stepOpen_ && position_ == log_.size() ? std::get_if<Paint>(&log_.back()) : nullptr;
    if (openStep != nullptr) {
        openStep->append(change);
        if (changesCells) log_.back().revision = nextEdit();
        return;
    }
    if (!changesCells) return;
    record(std::move(change), nextEdit());
    stepOpen_ = true;
}

void History::replace(const Pattern& killed, const Pattern& born,
                      const std::optional<Reselection>& reselection) {
    endStep();
    paint(killed, born, reselection);
    endStep();
}

History::Paint History::changeMadeBy(const Pattern& killed, const Pattern& born) {
    Pattern touched = killed;
    touched.add(born);
    const Pattern old = readAround(touched, present().engine()).within(touched.occupied());
    return {differingFrom(old, born), differingFrom(born, old)};
}

void History::Paint::append(const Paint& later) {
    killed.add(without(later.killed, born));
    born.remove(later.killed);
    // A cell that is back in its first state has not changed.
    const Pattern newlyBorn = differingFrom(later.born, killed);
    killed.remove(without(later.born, newlyBorn));
    born.add(newlyBorn);
    if (later.reselection)
        reselection = {reselection.value_or(*later.reselection).before, later.reselection->after};
}

void History::apply(const Paint& paint) {
    ++version_;
    if (!paint.born.empty()) engine().paint(paint.born, Ink::Live);
    if (paint.killed.empty()) return;
    const bool mayOverlap = paint.killed.hasStates() || paint.born.hasStates();
    if (!mayOverlap) return engine().paint(paint.killed, Ink::Dead);
    engine().paint(without(paint.killed, paint.born), Ink::Dead);
}

BigInt History::advance(const BigInt& limit, Deadline deadline) {
    const BigInt before = present().generation();
    const BigInt target = before + limit;
    while (reachRunAhead()) {
        retrace(target, deadline);
        if (simulation_.generation() == target || Clock::now() >= deadline)
            return simulation_.generation() - before;
    }
    const BigInt now = simulation_.generation();
    const bool goesOn = stepOpen_ && position_ == log_.size() && std::holds_alternative<Steps>(log_.back());
    if (!goesOn) record(Steps{now, now});
    stepOpen_ = true;
    run(std::get<Steps>(log_.back()), target, deadline);
    keepToBudget();
    return simulation_.generation() - before;
}

void History::run(Steps& steps, const BigInt& target, Deadline deadline) {
    const auto start = Clock::now();
    const BigInt before = simulation_.generation();
    const auto noteGenerations = [&] {
        steps.to = std::max(steps.to, simulation_.generation());
        if (simulation_.generation() != before) ++version_;
    };
    try {
        simulation_.advance(target - before, deadline);
    } catch (...) {
        noteGenerations();
        throw;
    }
    noteGenerations();
    sinceSnapshot_ += since(start);
    snapshotIfDue(steps);
}

void History::fill(const Rect& region, const Soup& soup) {
    static_cast<void>(present());
    const Fill entry{region, soup};
    changeCells([&] { apply(entry, limits()); });
    record(entry, nextEdit());
}

void History::changeCredits(const Credits& changed) {
    if (changed == credits()) return;
    present().credits = changed;
    record(Recredit{changed}, nextEdit());
}

void History::apply(const Fill& fill, const Limits& limits) {
    const Topology& topology = simulation_.ruleAndGrid().topology;
    ++version_;
    // On the plane a fill comes whole, so that a hopeless one is refused at once.
    if (!topology.isBounded()) return engine().fill(fill.region, fill.soup);
    const Rect region = fill.region & topology.extent();
    forEachBand(region, [&](const Rect& band) {
        if (band.top > region.top) limits.poll(shareOf(band.top - region.top, region.height()));
        engine().fill(band, fill.soup);
        ++version_;
    });
}

void History::open(Simulation simulation) {
    simulation_ = std::move(simulation);
    ++version_;
    record(startHere({}), nextDocument());
}

void History::startAfresh(const RuleAndGrid& ruleAndGrid, const std::optional<SoupSetup>& soup) {
    Start start{{ruleAndGrid}, std::make_shared<Cells>(Pattern()), soup};
    changeCells([&] { apply(start, limits()); }, &History::nextDocument);
    record(std::move(start), nextDocument());
}

bool History::changeRuleAndGrid(const RuleAndGrid& ruleAndGrid) {
    checkOnBoard(present().engine().statistics().rect(), ruleAndGrid.topology, "the pattern");
    const bool foldsStates = hasStatesBeyond(simulation_, ruleAndGrid.rule);
    simulation_ = simulation_.copy(simulation_.factory(), ruleAndGrid);
    ++version_;
    record(startHere({}), foldsStates ? std::optional(nextEdit()) : std::nullopt);
    return foldsStates;
}

void History::apply(const Start& start, const Limits& limits) {
    if (!start.soup) return restore(start.description, *start.cells);
    const RuleAndGrid& ruleAndGrid = start.description.ruleAndGrid;
    const SoupSetup& soup = *start.soup;
    const Rect region = regionOf(soup, ruleAndGrid.topology);
    if (ruleAndGrid.topology.isBounded()) {
        restore(start.description, Pattern());
        if (!soup.symmetry.isNone()) return fillWithSoup(engine(), soup, limits);
        return apply(Fill{region, Soup(soup.density, soup.seed)}, limits);
    }
    // The plane may have no room for the soup, and then the old cells must stay.
    Simulation next(simulation_.factory(), ruleAndGrid, Workload::interactive(), region.area());
    fillWithSoup(next.engine(), soup, limits);
    simulation_ = std::move(next);
    ++version_;
}

void History::restore(const Description& description, const Cells& cells) {
    if (description.ruleAndGrid == simulation_.ruleAndGrid()) {
        ++version_;
        simulation_.restore(cells, description.generation);
    } else {
        Simulation next(simulation_.factory(), description.ruleAndGrid, Workload::interactive(),
                        cellsInTiles(bytesOf(cells)));
        next.restore(cells, description.generation);
        simulation_ = std::move(next);
        ++version_;
    }
    simulation_.credits = description.credits;
    sinceSnapshot_ = {};
}

void History::changeCells(const std::function<void()>& change, Revision (History::*next)()) {
    const std::uint64_t before = version_;
    try {
        change();
    } catch (...) {
        if (version_ != before) record(startHere({}), (this->*next)());
        throw;
    }
}

History::Start History::startHere(const std::optional<SoupSetup>& soup) {
    const auto isEmpty = [](const Statistics& cells) { return !cells.bounds && !cells.boundsWithMarks; };
    if (soup || isEmpty(engine().statistics()))
        return {simulation_.description(), std::make_shared<Cells>(Pattern()), soup};
    if (!canSnapshot()) return {simulation_.description(), nullptr};
    return {simulation_.description(), snapshot()};
}

void History::record(Change change, std::optional<Revision> revision) {
    if (std::holds_alternative<Start>(change)) sinceSnapshot_ = {};
    dropOrLeaveFuture();
    log_.push_back({std::move(change), revision.value_or(log_.back().revision)});
    position_ = log_.size();
    applied_ = position_;
    tip_ = position_;
    resetFrom_.reset();
    stepOpen_ = false;
    keepToBudget();
}

}  // namespace vida
