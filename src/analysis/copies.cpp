#include "analysis/copies.h"

#include "core/errors.h"
#include "core/numbers.h"
#include "engine/cpu/cpu_engine.h"

namespace vida {

double bytesOfCopy(Engine& engine, const Statistics& statistics) {
    constexpr double kTooSmallToMatter = 1 << 20;  // HashLife's own estimate takes a walk through its tree
    const Rule& rule = engine.ruleAndGrid().rule;
    // The population leaves out marks.
    const double mostCells = rule.hasMarks() ? statistics.rect().area() : statistics.population.toDouble();
    const double ifScattered = mostCells * static_cast<double>(Pattern::bytesPerBlock(rule.states()));
    if (ifScattered < kTooSmallToMatter) return ifScattered;
    return std::min(ifScattered, engine.bytesToRead(statistics.rect()));
}

std::optional<std::string> shortfallOf(double bytes, std::uint64_t used, const Limits& limits) {
    if (bytes <= limits.roomBeside(static_cast<double>(used))) return std::nullopt;
    return fmt::format("needs {} of memory besides the cells, and the whole budget is {}", formatBytes(bytes),
                       formatBytes(static_cast<double>(limits.memory)));
}

void requireRoomToIdentify(double bytes, const Engine& engine, const Limits& limits) {
    if (const auto shortfall = shortfallOf(bytes, engine, limits))
        throw InputError("identifying this pattern {}; try a higher --memory", *shortfall);
}

std::unique_ptr<Engine> makeSideEngine(const RuleAndGrid& ruleAndGrid, const Pattern& cells,
                                       bool oddGeneration, const Limits& limits) {
    // A board takes memory only where it has cells, so it is not refused for its size.
    auto engine = makeCpuEngine(ruleAndGrid, {.threads = 1, .memory = UINT64_MAX});
    engine->restore(cells, oddGeneration ? 1 : 0, limits.memory);
    return engine;
}

std::vector<Pattern> phasesOf(const RuleAndGrid& ruleAndGrid, const Pattern& cells, bool oddGeneration,
                              std::int64_t count, const Limits& limits, std::uint64_t bytesPerCell) {
    constexpr double kEngineBytesPerByteOfBits = 3;  // two copies, and the tiles around them
    const auto engineBytesPerByte = static_cast<std::uint64_t>(
        kEngineBytesPerByteOfBits * vida::bytesPerCell(ruleAndGrid.rule) / kBytesPerCell);
    std::uint64_t held = 0;
    const auto hasRoomFor = [&](const Pattern& phase) {
        held += phase.bytes() + phase.population() * bytesPerCell;
        return held + engineBytesPerByte * phase.bytes() <= limits.memory;
    };
    if (!hasRoomFor(cells)) return {};

    const auto engine = makeSideEngine(ruleAndGrid, cells, oddGeneration, limits);
    std::vector<Pattern> phases{cells};
    while (std::ssize(phases) < count) {
        limits.poll();
        engine->advance(1, kNoDeadline);
        Pattern phase = engine->read(kEverywhere);
        if (!hasRoomFor(phase)) break;
        phases.push_back(std::move(phase));
    }
    return phases;
}

}  // namespace vida
