#include "simulation/engine_source.h"

#include "core/checksum.h"
#include "core/errors.h"
#include "formats/macrocell.h"
#include "formats/pbm.h"

namespace vida {

Rect EngineSource::bounds() const {
    const Rect rect = engine_.statistics().rect();
    if (!kEverywhere.contains(rect))
        throw InputError(
            "the pattern has cells past the 64-bit range, which only a macrocell (.mc) file can hold");
    return rect;
}

Progress EngineSource::progressAt(Coord row) const {
    const Topology& topology = engine_.ruleAndGrid().topology;
    if (!topology.isBounded()) return std::nullopt;
    return static_cast<double>(row - topology.extent().top) / static_cast<double>(topology.y.size);
}

Pattern EngineSource::read(const Rect& region) const {
    limits_.poll(progressAt(region.top));
    return engine_.read(region);
}

void EngineSource::forEachRun(const std::function<void(const Run&)>& visit) const {
    constexpr std::uint64_t kRunsPerPoll = 1 << 16;
    std::uint64_t runs = 0;
    const std::function<void(const Run&)> visitAndPoll = [&](const Run& run) {
        if (++runs % kRunsPerPoll == 0) limits_.poll(progressAt(run.start.y));
        visit(run);
    };
    const auto& eachRun = limits_.watcher ? visitAndPoll : visit;
    if (!engine_.ruleAndGrid().topology.isBounded())
        return toPattern(engine_.snapshot(), limits_.memory).forEachRun(eachRun);
    forEachBand(bounds(), [&](const Rect& band) { read(band).forEachRun(eachRun); });
}

void saveCompactly(const std::filesystem::path& path, const Description& description,
                   const CellSource& cells) {
    const auto write = description.ruleAndGrid.topology.isBounded() ? writePbm : writeMacrocell;
    AtomicFile file(path);
    write(file.output(), description, cells);
    file.commit(true);
}

std::uint64_t checksumInBands(const Rect& region, const std::function<Pattern(const Rect&)>& read) {
    std::uint64_t sum = 0;
    forEachBand(region, [&](const Rect& band) { sum = addChecksums(sum, checksumOf(read(band))); });
    return sum;
}

}  // namespace vida
