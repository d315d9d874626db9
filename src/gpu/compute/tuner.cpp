#include "gpu/compute/tuner.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "platform/cache.h"

namespace vida {
namespace {

/// A shorter run would not repay compiling another shape, and may find the GPU's clock still low.
constexpr Seconds kRunBeforeTrial{0.5};

/// A shape's turn has this many samples, and lasts this long unless they are very many.
constexpr int kLeastSamples = 4;
constexpr int kMostSamples = 64;
constexpr Seconds kTurn{0.04};

/// Less than this is noise, and does not unseat the first shape.
constexpr double kLeadToWin = 1.03;

}  // namespace

Tuner::Tuner(const std::vector<KernelShape>& shapes, const std::string& subject,
             const std::optional<std::filesystem::path>& cacheFolder)
    : isSettled_(shapes.size() < 2), heading_(subject + '\n') {
    for (const KernelShape& shape : shapes) {
        entrants_.push_back({shape});
        heading_ += fmt::format("tried: {}\n", shape.name());
    }
    if (!cacheFolder) return;
    file_ = *cacheFolder / fmt::format("kernel-{:016x}", std::hash<std::string>()(heading_));
    recall();
}

bool Tuner::Entrant::isDone() const {
    return samples >= kMostSamples || (samples >= kLeastSamples && time >= kTurn);
}

std::vector<KernelShape> Tuner::ranking() const {
    std::vector<KernelShape> shapes;
    shapes.reserve(entrants_.size());
    for (const Entrant& entrant : entrants_) shapes.push_back(entrant.shape);
    return shapes;
}

std::optional<KernelShape> Tuner::shapeOnTrial(Seconds runSoFar) const {
    if (isSettled_ || runSoFar < kRunBeforeTrial) return std::nullopt;
    return std::ranges::find_if_not(entrants_, &Entrant::isDone)->shape;
}

bool Tuner::wantsSample(const KernelShape& shape) const {
    const auto entrant = std::ranges::find(entrants_, shape, &Entrant::shape);
    return !isSettled_ && entrant != entrants_.end() && !entrant->isDone();
}

void Tuner::addSample(const KernelShape& shape, double cellUpdates, Seconds took) {
    if (!wantsSample(shape)) return;
    Entrant& entrant = *std::ranges::find(entrants_, shape, &Entrant::shape);
    ++entrant.samples;
    entrant.time += took;
    entrant.bestRate = std::max(entrant.bestRate, cellUpdates / took.count());
    settleIfDone();
}

void Tuner::drop(const KernelShape& shape) {
    std::erase_if(entrants_, [&](const Entrant& entrant) { return entrant.shape == shape; });
    isSettled_ = isSettled_ || entrants_.empty();
    settleIfDone();
}

std::string Tuner::recordOf(const KernelShape& winner) const {
    return fmt::format("{}fastest: {}\n", heading_, winner.name());
}

void Tuner::recall() {
    constexpr std::size_t kLongestRecord = 4096;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(*file_, ignored)) return;
    std::string record(kLongestRecord, '\0');
    std::ifstream file(*file_, std::ios::binary);
    record.resize(static_cast<std::size_t>(file.read(record.data(), kLongestRecord).gcount()));

    const auto isWinner = [&](const Entrant& entrant) { return record == recordOf(entrant.shape); };
    const auto winner = std::ranges::find_if(entrants_, isWinner);
    if (winner == entrants_.end()) return;
    std::rotate(entrants_.begin(), winner, winner + 1);
    isSettled_ = true;
}

void Tuner::settleIfDone() {
    if (isSettled_ || !std::ranges::all_of(entrants_, &Entrant::isDone)) return;
    isSettled_ = true;
    entrants_.front().bestRate *= kLeadToWin;
    std::ranges::stable_sort(entrants_, std::greater(), &Entrant::bestRate);
    if (file_) writeToCache(*file_, recordOf(entrants_.front().shape));
}

}  // namespace vida
