#include "analysis/object_classifier.h"

#include <algorithm>

#include "analysis/copies.h"
#include "analysis/life_names.h"
#include "analysis/separator.h"
#include "analysis/trajectory.h"
#include "formats/apgcode.h"

namespace vida {
namespace {

std::vector<Point> pointsOf(const Pattern& cells) {
    std::vector<Point> points;
    cells.forEachCell([&](Point cell) { points.push_back(cell); });
    return points;
}

std::string apgcodePrefixOf(const Pattern& object, const Repeat& repeat) {
    if (repeat.shift != Point{}) return fmt::format("xq{}_", repeat.period);
    return repeat.period == 1 ? fmt::format("xs{}_", object.population())
                              : fmt::format("xp{}_", repeat.period);
}

bool isBetterCode(std::string_view body, std::string_view best) {
    return best.empty() || std::pair(body.size(), body) < std::pair(best.size(), best);
}

}  // namespace

ObjectClassifier::ObjectClassifier(const Rule& rule, Limits limits)
    : plane_{rule, {}},
      geometry_(rule),
      limits_(std::move(limits)),
      isLife_(rule.actsLike(Rule())),
      engine_(makeSideEngine(plane_, {}, false, limits_)) {}

std::optional<std::string> ObjectClassifier::nameOf(std::string_view apgcode) const {
    const std::span<const NamedObject> names = lifeNames();
    const auto named = std::ranges::find(names, apgcode, &NamedObject::apgcode);
    if (!isLife_ || named == names.end()) return std::nullopt;
    return std::string(named->name);
}

Classification ObjectClassifier::classify(const Pattern& cells, bool oddGeneration,
                                          std::int64_t longestPeriod) {
    constexpr std::size_t kMostBytesRemembered = 4 << 20;
    constexpr std::size_t kBytesPerObject = 300;

    oddGeneration = oddGeneration && plane_.rule.alternates();
    std::string shape = apgcodeBody(pointsOf(cells)) + (oddGeneration ? "'" : "");
    if (const auto known = objectsByShape_.find(shape); known != objectsByShape_.end())
        return {.objects = known->second};

    const Orbit orbit = orbitOf(cells, oddGeneration, longestPeriod);
    if (orbit.kind != Classification::Kind::Repeats) return {orbit.kind};
    Classification classification = separate(orbit, oddGeneration);
    if (classification.kind != Classification::Kind::Repeats) return classification;

    if (bytesRemembered_ > kMostBytesRemembered) {
        objectsByShape_.clear();
        bytesRemembered_ = 0;
    }
    bytesRemembered_ += 2 * shape.size() + kBytesPerObject * classification.objects.size();
    objectsByShape_.emplace(std::move(shape), classification.objects);
    return classification;
}

ObjectClassifier::Orbit ObjectClassifier::orbitOf(const Pattern& cells, bool oddGeneration,
                                                  std::int64_t longestPeriod) {
    using enum Classification::Kind;
    engine_->restore(cells, oddGeneration ? 1 : 0, limits_.memory);
    Orbit orbit{.phases = {cells}};
    std::uint64_t cellsHeld = cells.population();
    std::uint64_t bytesHeld = cells.bytes();
    for (std::int64_t period = 1; period <= longestPeriod; ++period) {
        limits_.poll();
        engine_->advance(1, kNoDeadline);
        const Pattern& phase = orbit.phases.emplace_back(engine_->read(kEverywhere));
        if (phase.empty()) break;
        cellsHeld += phase.population();
        bytesHeld += phase.bytes();
        if (cellsHeld > kMostCellsInAllPhases) return {TooManyCells};
        if (bytesHeld + cellsHeld * Separator::bytesPerCell(period + 1) > limits_.memory)
            return {LacksMemory};

        if (plane_.rule.alternates() && period % 2 == 1) continue;
        if (const auto shift = shiftBetween(cells, phase, plane_)) {
            orbit.repeat = {period, *shift};
            return orbit;
        }
    }
    return {DoesNotRepeat};
}

Classification ObjectClassifier::separate(const Orbit& orbit, bool oddGeneration) {
    std::vector<std::vector<Point>> pieces;
    {
        Separator separator(plane_, geometry_, orbit.phases, oddGeneration, limits_);
        separator.closeCycle(orbit.repeat.shift);
        pieces = separator.objectsAt(0);
    }
    if (pieces.size() == 1) return {.objects = {objectOf(orbit, oddGeneration)}};

    Classification whole;
    for (const std::vector<Point>& piece : pieces) {
        limits_.poll();
        Pattern cells;
        for (const Point cell : piece) cells.add(cell + plane_.topology.anchor());
        Classification alone = classify(cells.normalised(), oddGeneration, orbit.repeat.period);
        if (alone.kind != Classification::Kind::Repeats) return alone;
        for (ClassifiedObject& object : alone.objects) {
            object.box = object.box.moved(cells.bounds().corner());
            whole.objects.push_back(std::move(object));
        }
    }
    return whole;
}

ClassifiedObject ObjectClassifier::objectOf(const Orbit& orbit, bool oddGeneration) const {
    std::string best;
    Rect box;
    for (std::int64_t t = 0; t < orbit.repeat.period; ++t) {
        const Pattern& phase = orbit.phases[t];
        box = box | phase.bounds().moved(-distanceAfter(orbit.repeat, t));

        // A code is opened at generation 0, so under a rule that alternates it must be of an even one.
        const bool isOdd = oddGeneration != (t % 2 == 1);
        if (isOdd && plane_.rule.alternates()) continue;
        const std::vector<Point> cells = pointsOf(phase);
        for (const GridIsometry& orientation : geometry_.symmetries) {
            limits_.poll();
            std::vector<Point> turned = cells;
            for (Point& cell : turned) cell = orientation.imageOf(cell);
            std::string body = apgcodeBody(turned);
            if (isBetterCode(body, best)) best = std::move(body);
        }
    }
    return {apgcodePrefixOf(orbit.phases[0], orbit.repeat) + best, orbit.repeat, box};
}

}  // namespace vida
