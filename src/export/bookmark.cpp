#include "export/bookmark.h"

#include "analysis/copies.h"

namespace vida {

std::optional<std::string> Bookmark::shortfall(Simulation& simulation, const Limits& limits,
                                               std::uint64_t reserved) {
    Engine& engine = simulation.engine();
    const double bytes = simulation.isOnHashLife() ? 0 : bytesOfCopy(engine, engine.statistics());
    return shortfallOf(bytes + static_cast<double>(reserved), engine, limits);
}

Bookmark::Bookmark(Simulation& simulation, std::uint64_t reserved)
    : simulation_(simulation),
      reserved_(reserved),
      cells_(simulation.engine().snapshot()),
      generation_(simulation.generation()) {
    if (bytes() > kWorkingRoom) simulation_.setAside(reserved_ + bytes() - kWorkingRoom);
}

void Bookmark::goBack() {
    if (simulation_.generation() != generation_) simulation_.restore(cells_, generation_);
}

}  // namespace vida
