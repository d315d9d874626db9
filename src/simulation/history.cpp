#include "simulation/history.h"

#include <cmath>
#include <ranges>

namespace vida {
namespace {

/// The work between snapshots, which is about what a step back then has to replay.
constexpr Seconds kWorkBetweenSnapshots{0.3};

/// A snapshot of a larger engine would make a running window stutter, so it waits for a replay.
constexpr std::uint64_t kLargestQuickSnapshot = 20 << 20;

constexpr std::size_t kMostSnapshots = 64;

/// A window runs for as long as its user likes.
constexpr double kEndlessWork = 1e30;

}  // namespace

History::History(Simulation simulation, const std::optional<SoupSetup>& soup, std::uint64_t budget)
    : simulation_(std::move(simulation)), budget_(budget) {
    log_.emplace_back(startHere(soup));
}

History::Start History::startHere(const std::optional<SoupSetup>& soup) {
    if (soup || engine().statistics().population == 0) return {simulation_.description(), Pattern(), soup};
    return {simulation_.description(), canSnapshot() ? std::optional(engine().snapshot()) : std::nullopt};
}

void History::record(Entry entry) {
    log_.erase(log_.begin() + static_cast<std::ptrdiff_t>(position_), log_.end());
    log_.push_back(std::move(entry));
    applied_ = position_ = log_.size();
    stepOpen_ = false;
    keepToBudget();
}

void History::open(Simulation simulation) {
    simulation_ = std::move(simulation);
    record(startHere({}));
}

void History::startAfresh(const RuleAndGrid& ruleAndGrid, const std::optional<SoupSetup>& soup) {
    replay(kNoDeadline);
    Start start{{ruleAndGrid}, Pattern(), soup};
    apply(start);
    record(std::move(start));
}

void History::changeRuleAndGrid(const RuleAndGrid& ruleAndGrid) {
    replay(kNoDeadline);
    checkOnBoard(engine().statistics().rect(), ruleAndGrid.topology, "the pattern");
    restore({ruleAndGrid, simulation_.generation(), simulation_.credits}, engine().snapshot());
    record(startHere({}));
}

void History::fill(const Rect& region, const Soup& soup) {
    replay(kNoDeadline);
    engine().fill(region, soup);
    record(Fill{region, soup});
}

void History::paint(const Pattern& killed, const Pattern& born) {
    replay(kNoDeadline);
    // What is there now: in one read, unless the cells are scattered thinly.
    Pattern touched = killed;
    touched.add(born);
    Pattern before;
    if (touched.bounds().area() <= 0x1p22 + 64.0 * static_cast<double>(touched.bytes())) {
        before = engine().read(touched.bounds());
    } else {
        for (const auto& [key, block] : touched.blocks())
            before.add(engine().read(Rect::at(key.corner(), 64, 64)));
    }
    Paint change{killed, born};
    Pattern wereDead = killed;
    wereDead.remove(before);
    change.killed.remove(wereDead);
    change.killed.remove(born);
    change.born.remove(before);
    if (change.killed.empty() && change.born.empty()) return;
    engine().paint(change.born, Ink::Live);
    engine().paint(change.killed, Ink::Dead);

    auto* step = stepOpen_ ? std::get_if<Paint>(&log_.back()) : nullptr;
    if (step == nullptr) {
        record(std::move(change));
        stepOpen_ = true;
        return;
    }
    // A cell that changes twice has not changed.
    const Paint fresh = change;
    change.born.remove(step->killed);
    change.killed.remove(step->born);
    step->born.remove(fresh.killed);
    step->killed.remove(fresh.born);
    step->born.add(change.born);
    step->killed.add(change.killed);
}

BigInt History::advance(const BigInt& limit, Deadline deadline) {
    replay(kNoDeadline);
    const BigInt before = simulation_.generation();
    if (!stepOpen_ || !std::holds_alternative<Run>(log_.back())) record(Run{before, before});
    stepOpen_ = true;
    run(std::get<Run>(log_.back()), before + limit, deadline);
    keepToBudget();
    return simulation_.generation() - before;
}

void History::run(Run& entry, const BigInt& target, Deadline deadline) {
    const auto start = Clock::now();
    try {
        simulation_.advance(target - simulation_.generation(), deadline);
    } catch (...) {
        entry.to = std::max(entry.to, simulation_.generation());
        throw;
    }
    entry.to = std::max(entry.to, simulation_.generation());
    sinceSnapshot_ += since(start);
    const double size = static_cast<double>(engine().memoryUsed()) / kLargestQuickSnapshot;
    if (sinceSnapshot_ < kWorkBetweenSnapshots * (1 + size) || !canSnapshot() || (size > 1 && !isReplaying()))
        return;
    entry.snapshots[simulation_.generation()] = engine().snapshot();
    sinceSnapshot_ = {};
}

std::optional<std::size_t> History::baseOf(std::size_t position) const {
    while (position-- > 0) {
        if (const auto* start = std::get_if<Start>(&log_[position]))
            return start->cells ? std::optional(position) : std::nullopt;
        if (const auto* entry = std::get_if<Run>(&log_[position]);
            entry != nullptr && !entry->snapshots.empty())
            return position;
    }
    return std::nullopt;
}

const History::Start& History::startBefore(std::size_t position) const {
    while (!std::holds_alternative<Start>(log_[--position])) {
    }
    return std::get<Start>(log_[position]);
}

BigInt History::generation() const {
    for (std::size_t position = position_ - 1;; --position) {
        if (const auto* start = std::get_if<Start>(&log_[position])) return start->description.generation;
        if (const auto* entry = std::get_if<Run>(&log_[position])) return entry->to;
    }
}

void History::restore(const Description& description, const Cells& cells) {
    if (description.ruleAndGrid == simulation_.ruleAndGrid()) {
        simulation_.restore(cells, description.generation);
    } else {
        Simulation next(simulation_.machine(), description.ruleAndGrid,
                        description.ruleAndGrid.topology.isBounded() ? kEndlessWork : 0);
        next.restore(cells, description.generation);
        simulation_ = std::move(next);
    }
    simulation_.credits = description.credits;
    sinceSnapshot_ = {};
}

void History::apply(const Start& start) {
    const Rect region = start.soup ? regionOf(*start.soup, start.description.ruleAndGrid.topology) : Rect{};
    restore(start.description, start.cells.value());
    if (start.soup) engine().fill(region, Soup(start.soup->density, start.soup->seed));
}

bool History::moveTo(std::size_t position) {
    stepOpen_ = false;
    if (position == 0 || position > log_.size()) return false;
    const auto* last =
        !isReplaying() && position + 1 == position_ ? std::get_if<Paint>(&log_[position]) : nullptr;
    if (last != nullptr) {
        engine().paint(last->killed, Ink::Live);
        engine().paint(last->born, Ink::Dead);
        applied_ = position_ = position;
        return true;
    }
    const auto base = baseOf(position);
    const bool onward = position > applied_ && (!base || *base < applied_);
    if (onward && !std::holds_alternative<Start>(log_[position - 1])) {
        position_ = position;
        return true;
    }
    if (!base) return false;
    if (const auto* entry = std::get_if<Run>(&log_[*base])) {
        const auto& [generation, cells] = *entry->snapshots.rbegin();
        const Description& description = startBefore(*base).description;
        restore({description.ruleAndGrid, generation, description.credits}, cells);
        applied_ = *base;
    } else {
        apply(std::get<Start>(log_[*base]));
        applied_ = *base + 1;
    }
    position_ = position;
    return true;
}

void History::replay(Deadline deadline) {
    for (; isReplaying(); ++applied_) {
        if (const auto* change = std::get_if<Paint>(&log_[applied_])) {
            engine().paint(change->born, Ink::Live);
            engine().paint(change->killed, Ink::Dead);
        } else if (const auto* filled = std::get_if<Fill>(&log_[applied_])) {
            engine().fill(filled->region, filled->soup);
        } else if (auto* entry = std::get_if<Run>(&log_[applied_])) {
            run(*entry, entry->to, deadline);
            if (simulation_.generation() < entry->to) break;
        }
    }
    keepToBudget();
}

bool History::undo() {
    return moveTo(position_ - 1);
}

bool History::redo() {
    return moveTo(position_ + 1);
}

bool History::rewindTo(const BigInt& generation) {
    for (std::size_t index = position_ - 1; !std::holds_alternative<Start>(log_[index]); --index) {
        auto* entry = std::get_if<Run>(&log_[index]);
        if (entry == nullptr || generation < entry->from || generation >= entry->to) continue;
        if (generation == entry->from) return moveTo(index);

        // The run is cut in two, and the second part is undone.
        Run rest{generation, entry->to};
        while (!entry->snapshots.empty() && entry->snapshots.rbegin()->first > generation) {
            rest.snapshots.insert(entry->snapshots.extract(std::prev(entry->snapshots.end())));
        }
        entry->to = generation;
        log_.insert(log_.begin() + static_cast<std::ptrdiff_t>(index) + 1, std::move(rest));
        ++position_;
        if (applied_ >= index) ++applied_;
        return moveTo(index + 1);
    }
    return false;
}

bool History::reset() {
    std::size_t firstRun = 0;
    for (std::size_t index = position_ - 1; !std::holds_alternative<Start>(log_[index]); --index) {
        if (std::holds_alternative<Run>(log_[index])) firstRun = index;
    }
    return moveTo(firstRun);
}

std::uint64_t History::bytes() const {
    std::uint64_t total = log_.size() * sizeof(Entry);
    for (const Entry& entry : log_) {
        if (const auto* start = std::get_if<Start>(&entry); start != nullptr && start->cells)
            total += bytesOf(*start->cells);
        if (const auto* change = std::get_if<Paint>(&entry))
            total += change->born.bytes() + change->killed.bytes();
        if (const auto* steps = std::get_if<Run>(&entry)) {
            for (const auto& [generation, cells] : steps->snapshots) total += bytesOf(cells);
        }
    }
    return total;
}

void History::keepToBudget() {
    while (true) {
        std::vector<std::pair<Run*, BigInt>> snapshots;
        for (Entry& entry : log_) {
            if (auto* steps = std::get_if<Run>(&entry)) {
                for (const auto& [generation, cells] : steps->snapshots)
                    snapshots.emplace_back(steps, generation);
            }
        }
        if (snapshots.size() <= kMostSnapshots && bytes() <= budget_) return;
        // Every other snapshot of the older half goes, so that they lie thickest near the present.
        for (std::size_t i = 0; i <= snapshots.size() / 2 && i < snapshots.size(); i += 2)
            snapshots[i].first->snapshots.erase(snapshots[i].second);
        if (!snapshots.empty()) continue;

        if (!forgetOldest()) return;
    }
}

bool History::forgetOldest() {
    // Without its cells the first start cannot be replayed from, but later drawing can still be undone.
    auto& first = std::get<Start>(log_[0]);
    if (applied_ <= 2 || isReplaying()) return false;
    first.cells.reset();
    if (const auto* entry = std::get_if<Run>(&log_[1])) first.description.generation = entry->to;
    log_.erase(log_.begin() + (std::holds_alternative<Start>(log_[1]) ? 0 : 1));
    --applied_;
    --position_;
    return true;
}

}  // namespace vida
