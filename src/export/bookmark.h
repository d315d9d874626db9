#pragma once

#include "simulation/simulation.h"

namespace vida {

/// A simulation's cells, to come back to. They come out of its budget for as long as this lasts.
class Bookmark {
public:
    /// Nothing if there is room for one. Otherwise the end of a sentence: "needs ...". `reserved` is what the
    /// simulation has set aside already.
    [[nodiscard]] static std::optional<std::string> shortfall(Simulation& simulation, const Limits& limits,
                                                              std::uint64_t reserved = 0);

    explicit Bookmark(Simulation& simulation, std::uint64_t reserved = 0);
    Bookmark(const Bookmark&) = delete;
    Bookmark& operator=(const Bookmark&) = delete;
    ~Bookmark() { simulation_.setAside(reserved_); }

    [[nodiscard]] const BigInt& generation() const { return generation_; }
    [[nodiscard]] std::size_t bytes() const { return bytesOf(cells_); }

    void goBack();

private:
    Simulation& simulation_;
    std::uint64_t reserved_;
    Cells cells_;
    BigInt generation_;
};

}  // namespace vida
