#pragma once

#include <memory>
#include <vector>

#include "engine/bytes/byte_region.h"
#include "rules/rule.h"

namespace vida {

/// One generation of a rectangle.
struct ByteJob {
    /// Rows go on for this many bytes to either side, whatever is in them, so kernels need no odd ends.
    static constexpr int kSlack = 128;

    Extent size;
    /// From the rectangle's corner. The cells within the rule's reach of it are there too.
    ByteRows current;
    ByteRows next;
    bool oddGeneration = false;
    bool cornerIsOdd = false;  ///< as RuleAndGrid::isOddCell() has it
};

/// What a kernel may use as it likes, and need not ask for again on the next job.
using KernelScratch = std::vector<std::byte>;

/// So many zeros in the scratch, from the start of a cache line.
template <typename Number>
[[nodiscard]] Number* zeroed(KernelScratch& scratch, std::size_t count) {
    constexpr std::size_t kLine = 64;
    scratch.assign(count * sizeof(Number) + kLine, std::byte());
    return reinterpret_cast<Number*>(scratch.data() +
                                     -reinterpret_cast<std::uintptr_t>(scratch.data()) % kLine);
}

/// Steps cells of a byte each. Several threads may use one at once.
class ByteKernel {
public:
    virtual ~ByteKernel() = default;

    virtual void step(const ByteJob& job, KernelScratch& scratch) const = 0;
    /// About how many times as long a cell takes as under Conway's rule in bits.
    [[nodiscard]] virtual double costOfCell() const = 0;
};

/// For a rule that is layered or a tree.
[[nodiscard]] std::unique_ptr<ByteKernel> makeNeighbourKernel(const Rule& rule);
[[nodiscard]] std::unique_ptr<ByteKernel> makeRangeKernel(const RangeRule& rule);

}  // namespace vida
