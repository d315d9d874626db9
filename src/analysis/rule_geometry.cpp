#include "analysis/rule_geometry.h"

#include <algorithm>

namespace vida {
namespace {

constexpr unsigned kMirroredHexagonal = 0356;

std::vector<NeighbourCell> neighboursIn(unsigned cells) {
    std::vector<NeighbourCell> neighbours;
    unsigned bit = 1U << kNorthWest;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x, bit >>= 1) {
            if ((cells & bit) != 0) neighbours.push_back({{x, y}, bit});
        }
    }
    return neighbours;
}

/// The smallest of the usual neighbourhoods that has every cell on which the table depends.
unsigned neighbourhoodOf(const RuleTable& table) {
    unsigned felt = 0;
    for (const NeighbourCell& neighbour : neighboursIn(kMoore)) {
        for (unsigned cells = 0; cells < table.size(); ++cells)
            felt |= table[cells] != table[cells ^ neighbour.bit] ? neighbour.bit : 0;
    }
    for (const unsigned usual : {kVonNeumann, kHexagonal, kMirroredHexagonal}) {
        if (felt != 0 && (felt & ~usual) == 0) return usual;
    }
    return kMoore;
}

/// Every turn, with and without the flip.
std::vector<GridIsometry> groupOf(const GridIsometry& turn, const GridIsometry& flip) {
    std::vector<GridIsometry> group;
    GridIsometry turned;
    do {
        group.push_back(turned);
        group.push_back({flip.imageOf(turned.ofX), flip.imageOf(turned.ofY)});
        turned = {turn.imageOf(turned.ofX), turn.imageOf(turned.ofY)};
    } while (turned != GridIsometry{});
    return group;
}

std::vector<GridIsometry> orientationsOf(unsigned neighbours) {
    constexpr GridIsometry kTranspose{{0, 1}, {1, 0}};
    constexpr GridIsometry kQuarterTurn{{0, 1}, {-1, 0}};
    constexpr GridIsometry kSixthTurn{{1, 1}, {-1, 0}};
    constexpr GridIsometry kMirroredSixthTurn{{0, 1}, {-1, 1}};
    if (neighbours == kHexagonal) return groupOf(kSixthTurn, kTranspose);
    if (neighbours == kMirroredHexagonal) return groupOf(kMirroredSixthTurn, kTranspose);
    return groupOf(kQuarterTurn, kTranspose);
}

/// The orientation must map the neighbourhood onto itself.
bool leavesAlone(const GridIsometry& orientation, const RuleTable& table,
                 const std::vector<NeighbourCell>& neighbourhood) {
    std::vector<unsigned> images;
    for (const NeighbourCell& neighbour : neighbourhood) {
        const Point image = orientation.imageOf(neighbour.offset);
        images.push_back(std::ranges::find(neighbourhood, image, &NeighbourCell::offset)->bit);
    }
    for (unsigned cells = 0; cells < table.size(); ++cells) {
        unsigned turned = 0;
        for (std::size_t i = 0; i < images.size(); ++i)
            turned |= (cells & neighbourhood[i].bit) != 0 ? images[i] : 0;
        if (table[turned] != table[cells]) return false;
    }
    return true;
}

}  // namespace

RuleGeometry::RuleGeometry(const Rule& rule) {
    const unsigned neighbours = neighbourhoodOf(rule.table());
    neighbourhood = neighboursIn(neighbours | kCentreBit);
    for (const GridIsometry& orientation : orientationsOf(neighbours)) {
        if (leavesAlone(orientation, rule.table(), neighbourhood)) symmetries.push_back(orientation);
    }
}

}  // namespace vida
