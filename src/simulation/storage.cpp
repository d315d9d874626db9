#include "simulation/storage.h"

#include "core/checksum.h"
#include "simulation/engine_source.h"

namespace vida {

// Nothing here is watched: a run that was told to stop still saves what it has done.

Notices Storage::save(Simulation& simulation, const std::filesystem::path& path) {
    return simulation.save(path, {.memory = simulation.factory().limits().memory});
}

void Storage::saveCompactly(Engine& engine, const Description& description,
                            const std::filesystem::path& path) {
    vida::saveCompactly(path, description, EngineSource(engine, {}));
}

std::uint64_t Storage::checksum(Engine& engine) {
    const Topology& topology = engine.ruleAndGrid().topology;
    if (!topology.isBounded()) return checksumOf(engine.snapshot());
    return checksumInBands(topology.extent(), [&](const Rect& band) { return engine.read(band); });
}

}  // namespace vida
