#include "render/bin_colours.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>

namespace vida {
namespace {

/// The values that a bin's youth can have.
constexpr int kYouths = 16;

/// Until time has passed, all cells are in middle age. From afar they show as older, so that they do not
/// glow.
constexpr int kFirstYouth = 11;
constexpr int kFirstYouthFromAfar = 7;

double firstYouthShown(double farness) {
    return glm::mix<double>(kFirstYouth, kFirstYouthFromAfar, std::sqrt(farness));
}

/// Of a fresh trail, on the theme's ramp.
constexpr double kTrailPlace = 0.25;

enum TextureUnit : int { kCountsUnit, kSpotsUnit, kMemoryUnit, kAgesUnit, kTintsUnit };

glm::vec2 toVector(Point point) {
    return {point.x, point.y};
}

/// However few they are, the cells of a spot must be seen. Yet a thin soup, all of whose spots are thin, must
/// stay darker than a thicker one.
float leastSpotDensity(const BinColours::Job& job) {
    constexpr double kPartOfPixel = 0.7;  // that they seem to cover
    constexpr double kMostTimesExposure = 40;
    const ToneCurve& tone = job.tone;
    const double share = std::min(tone.shareFor(kPartOfPixel), kMostTimesExposure / (tone.range * tone.gain));
    const double spotPixels = std::ldexp(job.zoom, job.grid.level + Spots::kLevel);
    return static_cast<float>(share / (spotPixels * spotPixels));
}

/// The factors on red, green and blue that make tints lean to Look::hueFromAfar. Blur greys them as distance
/// does. From afar, on a dark ground, what is taken from one channel is given to the others.
Light filterOnTints(const Look& look, double zoom) {
    constexpr float kLeastLight = 1e-3F;
    constexpr float kPartForInk = 0.4F;
    if (!look.hueFromAfar) return Light(1);
    const Light light = glm::max(toLight(*look.hueFromAfar), kLeastLight);
    const Light hue = light / std::max({light.r, light.g, light.b});
    const auto farness = static_cast<float>(std::sqrt(farnessAt(zoom)));
    const float strength = std::max(farness, static_cast<float>(look.blur));
    if (look.theme.isLight()) return glm::pow(hue, Light(kPartForInk * strength));
    return glm::pow(hue, Light(strength)) / std::pow(luminance(hue), farness);
}

}  // namespace

BinColours::BinColours(Look look) : look_(std::move(look)), ages_({kYouths, 1}, gl::kFourHalves) {}

void BinColours::setLook(const Look& look) {
    if (look_.ages() != look.ages()) forget();
    if (look_.theme != look.theme) programs_.clear();  // they have its colours compiled in
    look_ = look;
    agesMadeFor_.reset();
}

void BinColours::update(const CountTextures& counts, const Job& job) {
    if (!remembers_) {
        present_.grid = {job.grid.level};
        present_.hasAged = false;
        present_.words.prepare({1, 1}, {});
    }
    if (job.grid.level != present_.grid.level || !remembers_) present_.seenTwice = {};

    light_.prepare(job.grid.size(), job.parts);
    colour(counts, job, present_, spare_, light_.texture());
    std::swap(present_, spare_);
    // A first frame is taken to follow one just like it, so that the next shows its births.
    if (!remembers_) present_.seenTwice = job.grid.bins;
    remembers_ = true;
    hasLater_ = false;
}

void BinColours::addLater(const CountTextures& counts, Job job, float weight) {
    if (!hasLater_) {
        laterLight_.reserve(job.grid.size(), gl::kFourFloats);
        laterLight_.clear();
    }
    job.timePassed = true;
    glEnablei(GL_BLEND, 0);
    glBlendColor(weight, weight, weight, weight);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ONE);
    colour(counts, job, hasLater_ ? later_ : present_, spare_, laterLight_);
    glDisablei(GL_BLEND, 0);
    std::swap(later_, spare_);
    hasLater_ = true;
}

void BinColours::colour(const CountTextures& counts, const Job& job, const Memory& last, Memory& next,
                        const gl::Texture& light) {
    const bool seesAgain = job.timePassed && job.grid.level == last.grid.level;
    next.grid = job.grid;
    next.seenTwice = (seesAgain ? last.grid.bins : last.seenTwice) & job.grid.bins;
    next.hasAged = last.hasAged || (job.timePassed && remembers_);

    const gl::Program& shader = shaderFor(counts, job, last);
    setCounts(shader, counts.counts().grid, job);
    shader.set("tintFilter", filterOnTints(look_, job.zoom));
    std::vector<const gl::Texture*> targets{&light};
    if (look_.ages()) {
        setMemory(shader, job, last);
        setTrails(shader, job);
        colourAges(farnessAt(job.zoom), next.hasAged);
        next.words.prepare(job.grid.size(), job.parts);
        targets.push_back(&next.words.texture());
    }

    target_.drawInto(targets);
    counts.bind(kCountsUnit, kSpotsUnit, kTintsUnit);
    last.words.texture().bind(kMemoryUnit);
    ages_.bind(kAgesUnit);
    for (const Rect& part : job.parts) shader.draw(part);
}

const gl::Program& BinColours::shaderFor(const CountTextures& counts, const Job& job, const Memory& last) {
    std::string_view motion = job.grid == last.grid && last.seenTwice == last.grid.bins ? "AT_REST" : "MOVED";
    if (job.grid.level > last.grid.level) motion = "LARGER";
    if (job.grid.level < last.grid.level) motion = "SMALLER";
    const bool boosts = job.grid.level > 0 && counts.mayHaveSpotsBelow(leastSpotDensity(job));
    const bool fades = look_.trail != Look::kForever;
    const Theme& theme = look_.theme;
    return programs_.fragment("colour", {{"AGES", look_.ages() ? 1 : 0},
                                         {"TINTS", counts.hasTints() ? 1 : 0},
                                         {"TINT_BITS", kTintBits},
                                         {"BOOSTS", boosts ? 1 : 0},
                                         {"MOTION", look_.ages() ? motion : ""},
                                         {"TRAIL_FRAMES", fades ? look_.trail : 1},
                                         {"TRAIL_FADING", fades ? 1 : 0},
                                         {"TRAIL_COLOUR", toLight(theme.at(kTrailPlace))},
                                         {"FLAT_COLOUR", toLight(theme.stops.back())},
                                         {"SPOT_SIDE", Spots::kSide},
                                         {"LIGHT_SCALE", kLightScale}});
}

void BinColours::colourAges(double farness, bool hasAged) {
    // Places on the theme's ramp. Thinly spread, a pale colour averages to grey, so far views keep to deeper
    // ones. There a newborn cell also gives off more light, or on a light ground has more ink.
    constexpr glm::dvec2 kOldAndNewborn{0.58, 1};
    constexpr glm::dvec2 kOldAndNewbornFromAfar{0.45, 0.8};
    constexpr glm::dvec2 kOldAndNewbornOnLight{0.56, 0.84};
    constexpr double kBlurredNewborn = 0.74;  // for the same reason
    constexpr double kFramesHeld = 6;
    constexpr double kMostGlow = 2.5;
    // Powers of youth. From afar a ship is seen to change only as it enters a bin, so the glow must last.
    constexpr double kFading = 3;
    constexpr double kFadingFromAfar = 1.5;

    if (agesMadeFor_ == std::pair(farness, hasAged)) return;
    agesMadeFor_ = {farness, hasAged};
    const double youthShown = hasAged ? 1 : firstYouthShown(farness) / kFirstYouth;
    const bool isLight = look_.theme.isLight();
    const glm::dvec2 fromAfar = isLight ? kOldAndNewbornOnLight : kOldAndNewbornFromAfar;
    const glm::dvec2 closeUp{kOldAndNewborn[0], glm::mix(kOldAndNewborn[1], kBlurredNewborn, look_.blur)};
    const glm::dvec2 places = glm::mix(closeUp, fromAfar, std::sqrt(farness));
    const double fading = glm::mix(kFading, kFadingFromAfar, farness);
    const double brightestYouth = kYouths - 1 - (look_.holdsGlow ? kFramesHeld * farness : 0);
    std::array<glm::vec4, kYouths> texels{};
    for (int youth = 0; youth < kYouths; ++youth) {
        const double newness = std::pow(std::min(youthShown * youth / brightestYouth, 1.0), fading);
        const Colour colour = look_.theme.at(glm::mix(places[0], places[1], newness));
        const auto glow = static_cast<float>(1 + kMostGlow * std::sqrt(farness) * newness);
        texels.at(youth) =
            isLight ? glm::vec4(toLight(colour), glow * glow) : glm::vec4(glow * toLight(colour), 1);
    }
    ages_.upload(Rect::of(ages_.size()), texels.data());
}

void BinColours::setCounts(const gl::Program& shader, const BinGrid& counted, const Job& job) {
    const Point firstSpot = BinGrid{Spots::kLevel, Spots::gridOver(counted).bins}.cells().corner();
    shader.set("counts", kCountsUnit);
    shader.set("tints", kTintsUnit);
    shader.set("toCounts", toVector(job.grid.bins.corner() - counted.bins.corner()));
    shader.set("sharePerCount", static_cast<float>(job.tone.gain) * counted.sharePerCount());
    shader.set("spots", kSpotsUnit);
    shader.set("toSpots", toVector(job.grid.bins.corner() - firstSpot));
    shader.set("leastSpotDensity", leastSpotDensity(job));
}

void BinColours::setMemory(const gl::Program& shader, const Job& job, const Memory& last) const {
    const Point moved = job.grid.cells().corner() - last.grid.cells().corner();
    const glm::dvec2 offset = glm::dvec2(moved.x, moved.y) * std::ldexp(1, -last.grid.level);
    const Rect seenTwice = (last.seenTwice & job.grid.bins).moved(-job.grid.bins.corner());

    shader.set("lastMemory", kMemoryUnit);
    shader.set("toLast", glm::vec3(offset, std::ldexp(1, job.grid.level - last.grid.level)));
    shader.set("lastSize", glm::vec2(last.grid.size().width, last.grid.size().height));
    shader.set("seenTwice", glm::vec4(seenTwice.left, seenTwice.top, seenTwice.right, seenTwice.bottom));
    const int extraAtFirst =
        kFirstYouth - static_cast<int>(std::lround(firstYouthShown(farnessAt(job.zoom))));
    shader.set("ageing", job.timePassed && remembers_ ? 1 + (last.hasAged ? 0 : extraAtFirst) : 0);
    shader.set("unknownYouth", last.hasAged ? 0 : kFirstYouth);
    shader.set("ages", kAgesUnit);
}

void BinColours::setTrails(const gl::Program& shader, const Job& job) const {
    // From afar a blinker's two phases look the same. Close up its dead tips must be told from its live ones.
    constexpr double kFarAfterglow = 0.5;
    constexpr double kCloseAfterglow = 0.1;
    constexpr double kDoublingsToClose = 2;
    const double closeness =
        look_.isEnlarged ? 1 : std::clamp(std::log2(job.zoom) / kDoublingsToClose, 0.0, 1.0);
    const double afterglow = glm::mix(kFarAfterglow, look_.trail > 0 ? kCloseAfterglow : 0, closeness);

    // A trail in a bin that has emptied is taken for a glider's.
    constexpr double kTrackWidth = 4;
    const double side = std::ldexp(1, job.grid.level);
    const double trackCells = std::min<double>(kTrackWidth * side, look_.trail);

    // A trail that is handed down from a larger bin fades as its square grows.
    const double inheritedStrength = std::clamp(std::log2(kLargestBin / (side * job.zoom)), 0.0, 1.0);

    shader.set("afterglow", static_cast<float>(afterglow));
    shader.set("leastTrailShare", static_cast<float>(job.tone.gain * trackCells / (side * side)));
    shader.set("inheritedTrailStrength", static_cast<float>(inheritedStrength));
}

}  // namespace vida
