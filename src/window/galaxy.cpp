#include "window/galaxy.h"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <numbers>
#include <optional>
#include <random>

#include "core/soup.h"

namespace vida {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;

/// The galaxy is round, but is seen at a slant that gives it the shape of a screen.
constexpr glm::dvec2 kSlant{1, 0.58};
constexpr double kClearingRadius = 720;

// A star is a disc of soup that fits a Block.
constexpr int kLargestStarRadius = 31;
constexpr double kStarDensity = 0.375;

glm::dvec2 toward(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

Point cellAt(glm::dvec2 place) {
    return {std::llround(place.x), std::llround(place.y)};
}

/// Gliders fly along the diagonals, so those are kept empty for further than the rest of the clearing.
bool isKeptClear(glm::dvec2 place) {
    constexpr double kLaneHalfWidth = 140;
    constexpr double kLaneLength = 800;
    const double fromDiagonal = std::abs(std::abs(place.x) - std::abs(place.y));
    const bool isInLane = fromDiagonal < kLaneHalfWidth && std::abs(place.y) < kLaneLength;
    return isInLane || glm::length(place / kSlant) < kClearingRadius;
}

Block discOf(int radius) {
    Block disc{};
    for (int y = -radius; y <= radius; ++y) {
        const auto reach = static_cast<int>(std::sqrt(radius * radius - y * y));
        disc[radius + y] = bitRange(radius - reach, radius + reach + 1);
    }
    return disc;
}

/// The cells of the soup that lie within `shape`.
Pattern cutFrom(const Soup& soup, const Pattern& shape) {
    constexpr Coord kCellsInSoupWord = 32;
    Pattern cells;
    for (auto [key, block] : shape.blocks()) {
        const Point corner = key.corner();
        for (std::size_t y = 0; y < block.size(); ++y) {
            if (block[y] == 0) continue;
            std::array<std::uint32_t, 2> halves{};
            soup.generate(corner.x / kCellsInSoupWord, corner.y + y, halves);
            block[y] &= std::bit_cast<std::uint64_t>(halves);
        }
        cells.addBlock(corner, block);
    }
    return cells;
}

/// Places the parts of a galaxy at random.
class GalaxyBuilder {
public:
    GalaxyBuilder(const Rect& board, std::uint64_t seed) : board_(board), random_(seed) {
        for (int starRadius = 0; starRadius <= kLargestStarRadius; ++starRadius)
            discs_.push_back(discOf(starRadius));
    }

    /// Solid discs.
    [[nodiscard]] const Pattern& stars() const { return stars_; }

    /// Around the clearing, thinning outward.
    void addRing() {
        constexpr int kClusters = 500;
        constexpr double kWidth = 0.6 * kClearingRadius;
        constexpr double kLargestCluster = 55;
        for (int i = 0; i < kClusters; ++i) {
            const double outward = std::pow(between(0, 1), 3);
            const glm::dvec2 place = (kClearingRadius + outward * kWidth) * toward(between(0, kFullTurn));
            addCluster(kSlant * place, kLargestCluster * (1 - outward));
        }
    }

    /// Two logarithmic spirals, whose clusters grow with their distance, so that they look alike at every
    /// zoom. They are made from the core outward, so a larger board only adds to them.
    void addArms() {
        constexpr int kClustersPerHalfTurn = 800;  // in which the distance doubles
        constexpr double kFirstAngle = -1.4;
        for (int i = 0;; ++i) {
            const double halfTurns = static_cast<double>(i) / kClustersPerHalfTurn;
            const double distance = kClearingRadius * std::exp2(halfTurns);
            if (distance >= radius()) return;
            const glm::dvec2 spine = distance * toward(kFirstAngle + halfTurns * kFullTurn / 2);
            addClusterNear(spine);
            addClusterNear(-spine);
        }
    }

    /// Somewhere with no star near, if such a place is soon found.
    [[nodiscard]] std::optional<Point> findEmptyPlace() {
        constexpr int kTries = 10;
        constexpr Coord kRoom = 100;
        for (int i = 0; i < kTries; ++i) {
            const glm::dvec2 place = kSlant * withinDisc(radius());
            const Rect room = Rect::at(cellAt(place), 1, 1).grown(kRoom);
            const bool isFarFromCore = !isKeptClear(place / 2.0);
            if (isFarFromCore && board_.contains(room) && stars_.clipped(room).empty()) return room.centre();
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] double radius() const {
        constexpr double kShareOfWidth = 0.48;
        return kShareOfWidth * static_cast<double>(board_.width());
    }

    [[nodiscard]] double between(double least, double most) {
        return std::uniform_real_distribution(least, most)(random_);
    }

    [[nodiscard]] glm::dvec2 withinDisc(double discRadius) {
        const double distance = discRadius * std::sqrt(between(0, 1));
        return distance * toward(between(0, kFullTurn));
    }

    /// The further it strays from an arm's spine, and the nearer it is to the tip, the smaller it is.
    void addClusterNear(glm::dvec2 spine) {
        // As shares of the distance from the core.
        constexpr double kHalfWidth = 0.4;
        constexpr double kLargestCluster = 0.06;
        constexpr double kTaper = 0.5;

        const double distance = glm::length(spine);
        const double fullness = std::min(1.0, std::sqrt((radius() - distance) / (kTaper * distance)));
        const double straying = between(0, 1);
        const glm::dvec2 place = spine + withinDisc(kHalfWidth * distance * straying);
        addCluster(kSlant * place, kLargestCluster * distance * fullness * std::pow(1 - straying, 2));
    }

    /// A star, or smaller clusters.
    void addCluster(glm::dvec2 centre, double size) {
        constexpr int kParts = 6;
        constexpr double kLeastPart = 0.15;
        constexpr double kLargestPart = 0.5;
        if (size <= kLargestStarRadius) return addStar(centre, static_cast<int>(size));
        for (int part = 0; part < kParts; ++part) {
            const glm::dvec2 place = centre + withinDisc(size);
            addCluster(place, size * between(kLeastPart, kLargestPart));
        }
    }

    void addStar(glm::dvec2 centre, int size) {
        constexpr int kLeastStarRadius = 5;
        const int starRadius = std::max(size, kLeastStarRadius);
        const Rect square = Rect::at(cellAt(centre), 1, 1).grown(starRadius);
        if (board_.contains(square) && !isKeptClear(centre))
            stars_.addBlock(square.corner(), discs_[starRadius]);
    }

    Rect board_;
    std::mt19937_64 random_;
    std::vector<Block> discs_;  ///< by radius
    Pattern stars_;
};

}  // namespace

Pattern spiralGalaxy(const Rect& board, std::uint64_t seed, std::span<const Pattern> loners) {
    constexpr int kCopiesOfEachLoner = 6;
    GalaxyBuilder galaxy(board, seed);
    galaxy.addRing();
    galaxy.addArms();
    Pattern cells = cutFrom(Soup(kStarDensity, seed), galaxy.stars());
    for (const Pattern& loner : loners) {
        for (int copy = 0; copy < kCopiesOfEachLoner; ++copy) {
            if (const auto place = galaxy.findEmptyPlace()) cells.add(loner.moved(*place));
        }
    }
    return cells;
}

}  // namespace vida
