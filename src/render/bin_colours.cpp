#include "render/bin_colours.h"

#include <cmath>
#include <glm/common.hpp>

namespace vida {
namespace {

constexpr int kRampColours = 256;

/// The frames that a cell takes to grow old.
constexpr int kOldestAge = 15;

enum TextureUnit : int { kCountsUnit, kSpotsUnit, kMemoryUnit, kRampUnit };

glm::vec2 toVector(Point point) {
    return {point.x, point.y};
}

}  // namespace

BinColours::BinColours(const Look& look) : look_(look), ramp_({kRampColours, 1}, gl::kFourHalves) {
    setTheme(look.theme);
}

void BinColours::setTheme(const Theme& theme) {
    if (look_.theme.ages() != theme.ages()) forget();
    look_.theme = theme;
    std::array<glm::vec4, kRampColours> ramp{};
    for (int i = 0; i < kRampColours; ++i) ramp.at(i) = {toLight(theme.at(i / (kRampColours - 1.0))), 1};
    ramp_.upload(Rect::of(ramp_.size()), ramp.data());
}

void BinColours::update(const CountTextures& counts, const Job& job) {
    const bool ages = look_.theme.ages();
    if (!remembers_) grid_ = {job.grid.level};
    const int levelChange = std::clamp(job.grid.level - grid_.level, -1, 1);
    const gl::Program& shader = programs_.fragment("colour", {{"AGES", ages ? 1 : 0},
                                                              {"BOOSTS", job.grid.level > 0 ? 1 : 0},
                                                              {"LEVEL_CHANGE", ages ? levelChange : 0},
                                                              {"SPOT_SIDE", Spots::kSide},
                                                              {"OLDEST_AGE", kOldestAge}});
    if (levelChange != 0) seenTwice_ = {};
    setCounts(shader, counts.counts().grid, job);
    if (ages) setMemory(shader, job);
    if (ages) setTrails(shader, job);

    const Extent size = job.grid.size();
    std::swap(memory_, lastMemory_);
    std::vector<const gl::Texture*> targets{&light_};
    light_.reserve(size, gl::kFourHalves);
    if (ages) {
        targets.push_back(&memory_);
        memory_.reserve(light_.size(), gl::kOneWord);
        lastMemory_.reserve({1, 1}, gl::kOneWord);
    }
    if (job.parts != std::vector{Rect::of(size)}) std::ranges::for_each(targets, &gl::Texture::clear);

    target_.drawInto(targets);
    counts.bind(kCountsUnit, kSpotsUnit);
    lastMemory_.bind(kMemoryUnit);
    ramp_.bind(kRampUnit);
    for (const Rect& part : job.parts) shader.draw(part);

    // A first frame is taken to follow one just like it, so that the next shows its births.
    if (job.timePassed && levelChange == 0) seenTwice_ = grid_.bins;
    seenTwice_ = remembers_ ? seenTwice_ & job.grid.bins : job.grid.bins;
    grid_ = job.grid;
    remembers_ = true;
}

void BinColours::setCounts(const gl::Program& shader, const BinGrid& counted, const Job& job) const {
    // However few they are, the cells of a spot seem to cover this much of a pixel.
    constexpr double kLeastShown = 0.6;
    const double spotPixels = std::ldexp(job.zoom, job.grid.level + Spots::kLevel);
    const Point firstSpot = BinGrid{Spots::kLevel, Spots::gridOver(counted).bins}.cells().corner();

    shader.set("counts", kCountsUnit);
    shader.set("toCounts", toVector(job.grid.bins.corner() - counted.bins.corner()));
    shader.set("sharePerCount", counted.sharePerCount());
    shader.set("gain", static_cast<float>(job.tone.gain));
    shader.set("spots", kSpotsUnit);
    shader.set("toSpots", toVector(job.grid.bins.corner() - firstSpot));
    shader.set("leastSpotDensity", static_cast<float>(job.tone.shareFor(kLeastShown) / (spotPixels * spotPixels)));
    shader.set("flatColour", toLight(look_.theme.stops.back()));
}

void BinColours::setMemory(const gl::Program& shader, const Job& job) const {
    // A first picture is of cells in middle age. Those that come into view later must not stand out.
    constexpr int kFirstYouth = 10;
    const Point corner = job.grid.bins.corner();
    const Point offset = job.grid.cells().corner() - grid_.cells().corner();
    const glm::dvec2 scale(std::ldexp(1, job.grid.level - grid_.level));
    const Rect seenTwice = (seenTwice_ & job.grid.bins).moved(-corner);

    shader.set("lastMemory", kMemoryUnit);
    shader.set("toLast", glm::vec4(scale, glm::dvec2(offset.x, offset.y) * std::ldexp(1, -grid_.level)));
    shader.set("lastSize", glm::vec2(grid_.size().width, grid_.size().height));
    shader.set("seenTwice", glm::vec4(seenTwice.left, seenTwice.top, seenTwice.right, seenTwice.bottom));
    shader.set("elapsed", job.timePassed && remembers_ ? 1 : 0);
    shader.set("unknownYouth", remembers_ ? 0 : kFirstYouth);
}

void BinColours::setTrails(const gl::Program& shader, const Job& job) const {
    // From afar a blinker's two phases look the same. Close up its live tips must be told from its dead.
    constexpr glm::dvec2 kFarBlink{0.5, 0.5};
    constexpr glm::dvec2 kCloseBlink{0.5, 0.1};
    constexpr double kDoublingsToClose = 2;
    glm::dvec2 blink = glm::mix(kFarBlink, kCloseBlink, std::clamp(std::log2(job.zoom) / kDoublingsToClose, 0.0, 1.0));
    if (look_.trail == 0 && job.zoom >= 1) blink.y = 0;

    // A trail in a bin that has emptied is taken for a glider's, as long as it can be.
    constexpr double kTrackWidth = 4;
    const double side = std::ldexp(1, job.grid.level);
    const double trackCells = std::min<double>(kTrackWidth * side, look_.trail);

    // A trail that is handed down from a larger bin fades as its square grows.
    const double inheritedStrength = std::clamp(0.5 - std::log2(side * job.zoom), 0.0, 1.0);

    const bool fades = look_.trail != Look::kForever;
    shader.set("ramp", kRampUnit);
    shader.set("farness", static_cast<float>(farnessAt(job.zoom)));
    shader.set("blinkShares", glm::vec2(blink));
    shader.set("trailFrames", fades ? look_.trail : 1);
    shader.set("trailFading", fades ? 1 : 0);
    shader.set("leastTrailShare", static_cast<float>(trackCells / (side * side)));
    shader.set("inheritedTrailStrength", static_cast<float>(inheritedStrength));
}

}  // namespace vida
