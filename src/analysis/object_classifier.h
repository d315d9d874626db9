#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/repeat.h"
#include "analysis/rule_geometry.h"
#include "core/limits.h"

namespace vida {

/// A census looks at no more, summed over the generations.
inline constexpr std::uint64_t kMostCellsInAllPhases = 4'000'000;

struct ClassifiedObject {
    std::string apgcode;
    Repeat repeat;
    Rect box;  ///< as in a Trajectory
};

/// What some cells are, alone on the plane.
struct Classification {
    enum class Kind { Repeats, DoesNotRepeat, TooManyCells, LacksMemory };

    Kind kind = Kind::Repeats;
    std::vector<ClassifiedObject> objects;  ///< if they repeat
};

/// Separates cells that repeat into objects, and finds their apgcodes. The rule must be Life-like. It
/// remembers the shapes that it has seen, up to a few megabytes of them.
class ObjectClassifier {
public:
    ObjectClassifier(const Rule& rule, Limits limits);

    /// The cells' bounds must start at the origin. They are given up to `longestPeriod` to repeat.
    [[nodiscard]] Classification classify(const Pattern& cells, bool oddGeneration,
                                          std::int64_t longestPeriod);

    /// Catagolue's usual name, under Conway's rule.
    [[nodiscard]] std::optional<std::string> nameOf(std::string_view apgcode) const;

    [[nodiscard]] const RuleGeometry& geometry() const { return geometry_; }

private:
    /// Some cells, run alone.
    struct Orbit {
        Classification::Kind kind = Classification::Kind::Repeats;
        Repeat repeat;
        std::vector<Pattern> phases;  ///< one period, and the first of the next
    };

    [[nodiscard]] Orbit orbitOf(const Pattern& cells, bool oddGeneration, std::int64_t longestPeriod);
    [[nodiscard]] Classification separate(const Orbit& orbit, bool oddGeneration);
    [[nodiscard]] ClassifiedObject objectOf(const Orbit& orbit, bool oddGeneration) const;

    RuleAndGrid plane_;
    RuleGeometry geometry_;
    Limits limits_;
    bool isLife_;
    std::unique_ptr<Engine> engine_;
    std::unordered_map<std::string, std::vector<ClassifiedObject>> objectsByShape_;
    std::size_t bytesRemembered_ = 0;
};

}  // namespace vida
