#include "simulation/storage.h"

#include "core/checksum.h"
#include "formats/macrocell.h"
#include "formats/pbm.h"

namespace vida {

void Storage::saveCompactly(Engine& engine, const Description& description,
                            const std::filesystem::path& path) {
    AtomicFile file(path);
    (description.ruleAndGrid.topology.isBounded() ? writePbm : writeMacrocell)(file.output(), description,
                                                                               EngineSource(engine, 0));
    file.commit(true);
}

std::uint64_t Storage::checksum(Engine& engine) {
    const Topology& topology = engine.ruleAndGrid().topology;
    if (!topology.isBounded()) return checksumOf(engine.snapshot());
    std::uint64_t sum = 0;
    forEachBand(topology.extent(),
                [&](const Rect& band) { sum = addChecksums(sum, checksumOf(engine.read(band))); });
    return sum;
}

}  // namespace vida
