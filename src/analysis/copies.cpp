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

std::optional<std::string> shortfallOf(double bytes, const Engine& engine, const Limits& limits) {
    const double room = limits.roomBeside(static_cast<double>(engine.memoryUsed()));
    if (bytes <= room) return std::nullopt;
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

}  // namespace vida
