#include "engine/engine.h"

#include <array>
#include <cmath>

#include "core/errors.h"
#include "core/numbers.h"
#include "platform/memory.h"

namespace vida {

std::string_view nameOf(EngineKind kind) {
    return std::array{"gpu", "cpu", "hashlife", "reference"}[static_cast<std::size_t>(kind)];
}

void Engine::restore(const Cells& cells, const BigInt& generation) {
    const auto* pattern = std::get_if<Pattern>(&cells);
    const Pattern expanded = pattern != nullptr ? Pattern() : toPattern(cells, availableMemory() / 4);
    erase(kEverywhere);
    paint(pattern != nullptr ? *pattern : expanded, Ink::Live);
    setGeneration(generation);
}

void checkBoardFits(const Topology& board, double bytes, std::uint64_t budget, std::string_view memoryName) {
    const auto available = static_cast<double>(budget);
    if (bytes <= available) return;
    const double side = std::sqrt(0.97 * board.extent().area() * available / bytes);
    const double round = std::pow(10, std::max(0.0, std::floor(std::log10(side + 1)) - 2));
    throw InputError("a {}x{} board needs {} of {}, but {} is available; about {:.0f}x{:.0f} would fit",
                     board.x.size, board.y.size, formatBytes(bytes), memoryName, formatBytes(available),
                     std::floor(side / round) * round, std::floor(side / round) * round);
}

void failAtEdgeOfRange() {
    throw LimitReached("the pattern has reached the end of the 64-bit range of coordinates");
}

void failOutOfMemory(std::uint64_t budget) {
    throw LimitReached("out of memory: the pattern needs more than {}",
                       formatBytes(static_cast<double>(budget)));
}

}  // namespace vida
