#pragma once

#include <unordered_map>
#include <vector>

#include "core/geometry.h"

namespace vida {

/// Cells, each with its number in some Groups.
using NumberedCells = std::unordered_map<Point, std::size_t, PointHash>;

/// Numbered things, joined into groups.
class Groups {
public:
    /// A new thing, in a group of its own.
    std::size_t add() { return leaders_.emplace_back(leaders_.size()); }

    [[nodiscard]] std::size_t leaderOf(std::size_t member) {
        while (leaders_[member] != member) {
            leaders_[member] = leaders_[leaders_[member]];  // halves the path, for the next search
            member = leaders_[member];
        }
        return member;
    }

    void join(std::size_t first, std::size_t second) { leaders_[leaderOf(first)] = leaderOf(second); }

private:
    std::vector<std::size_t> leaders_;
};

}  // namespace vida
