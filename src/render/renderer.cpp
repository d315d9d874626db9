#include "render/renderer.h"

#include <cmath>
#include <glm/common.hpp>

#include "gl/device.h"

namespace vida {
namespace {

/// Grid lines fade in between these zooms.
constexpr double kFirstGridZoom = 3;
constexpr double kFullGridZoom = 6;

/// Of ink, from afar.
constexpr double kExtraCoats = 2;

enum PaintUnit : int { kLightUnit, kLaterLightUnit, kOwnCountsUnit, kLaterCountsUnit };

/// From 0, where cells are too small to do more than fade, to 1.
double growthAt(double zoom) {
    constexpr double kLastFadingZoom = 3;
    constexpr double kFirstGrowingZoom = 6;
    return std::clamp((zoom - kLastFadingZoom) / (kFirstGrowingZoom - kLastFadingZoom), 0.0, 1.0);
}

/// From 0, where hexagons are too small to be told from rhombi, to 1.
double roundnessOf(const View& view) {
    constexpr double kLastRhombusZoom = 2;
    constexpr double kFirstHexagonZoom = 3;
    if (view.shape == CellShape::Square) return 0;
    return std::clamp((view.zoom - kLastRhombusZoom) / (kFirstHexagonZoom - kLastRhombusZoom), 0.0, 1.0);
}

double gridStrength(bool gridLines, double zoom) {
    const double fadedIn = (zoom - kFirstGridZoom) / (kFullGridZoom - kFirstGridZoom);
    return gridLines ? std::clamp(fadedIn, 0.0, 1.0) : 0;
}

glm::vec4 toFloats(Colour colour) {
    constexpr float kFullByte = 255;
    return glm::vec4(colour.red, colour.green, colour.blue, colour.alpha) / kFullByte;
}

void clearWindowTo(glm::vec4 colour) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, &colour.x);
}

/// A view with a pixel for each bin.
View viewOf(const BinGrid& grid, const Topology& topology) {
    return {{grid.cells().corner() + topology.anchor()}, std::ldexp(1, -grid.level), grid.size()};
}

/// Those that the filter reaches. Where the counts end sooner, a ring of empty bins follows them.
BinGrid binsToColour(const View& view, const Counts& counts) {
    const Rect inView = view.cells().moved(-counts.topology.anchor()).coarsened(counts.grid.level);
    const Rect ringed = counts.grid.bins.grown(1);
    const Rect reached = inView.grown(CountRequest::kFilterReach) & ringed;
    return {counts.grid.level, reached.empty() ? Rect::at(ringed.corner(), 1, 1) : reached};
}

/// The scale and the offset that take the pixels of one view to those of another, which has squares.
glm::vec4 mapping(const View& from, const View& to, bool fromBottom) {
    const double scale = to.zoom / from.zoom;
    const glm::dvec2 down = inCells({0, scale}, from.shape);
    const glm::dvec2 offset = (from.corner - to.corner) * to.zoom;
    if (!fromBottom) return {scale, down.y, offset};
    return {scale, -down.y, offset + down * static_cast<double>(from.size.height)};
}

/// The pixels of a view that show any of those cells.
Rect pixelsOf(const Rect& cells, const View& view) {
    constexpr double kRoundingError = 0.01;
    const glm::dvec2 size(view.size.width, view.size.height);
    const PixelBox box = view.boxAround(cells);
    const glm::dvec2 first = glm::clamp(glm::floor(box.first + kRoundingError), {0, 0}, size);
    const glm::dvec2 last = glm::clamp(glm::ceil(box.end - kRoundingError), {0, 0}, size);
    return {static_cast<Coord>(first.x), static_cast<Coord>(first.y), static_cast<Coord>(last.x),
            static_cast<Coord>(last.y)};
}

/// The side of the square that a pixel averages, in bins. Over large bins it is the pixel. Over smaller ones
/// it grows, so that bin and square together always blur as much. So the grids of bins and pixels do not
/// beat.
double filterWidth(double pixelsPerBin) {
    constexpr double kWidestInBins = 2;
    const double spare = kLargestBin * kLargestBin - pixelsPerBin * pixelsPerBin;
    const double pixels = std::sqrt(1 + std::max(spare, 0.0));
    return std::min(pixels / pixelsPerBin, kWidestInBins);
}

/// From 0 to 1 as bins shrink to their smallest. Counting four as one spreads small things a little, which
/// would otherwise come as a step.
double nextLevelPart(double pixelsPerBin) {
    constexpr double kFirstBin = 0.94;
    const double part = std::clamp((kFirstBin - pixelsPerBin) / (kFirstBin - kLargestBin / 2), 0.0, 1.0);
    return part * part * part;  // the eye sees the first faint spread most
}

}  // namespace

CountRequest Renderer::requestFor(const View& view) {
    const auto level = static_cast<int>(std::floor(std::log2(kLargestBin / view.zoom)));
    return {std::max(0, level), view.cells()};
}

void Renderer::setLook(const Look& newLook) {
    // A theme's colours are compiled into dozens of shaders, and scripts bring themes without end.
    if (newLook.theme != look().theme) programs_.clear();
    colours_.setLook(newLook);
}

void Renderer::update(const std::shared_ptr<const Counts>& counts, const View& view, bool timePassed) {
    takeCountsAndExpose(counts, view);
    view_ = view;
    topology_ = counts->topology;
    const BinGrid grid = binsToColour(view, *counts);
    bins_ = viewOf(grid, topology_);
    noteLitAreas(grid, timePassed);
    colours_.update(counts_, jobFor(grid, *counts, timePassed));
}

void Renderer::addLater(const std::shared_ptr<const Counts>& counts, double weight) {
    laterCounts_.take(counts);
    addLitAreas(*counts);
    colours_.addLater(laterCounts_, jobFor(colours_.grid(), *counts, true), static_cast<float>(weight));
}

BinColours::Job Renderer::jobFor(const BinGrid& grid, const Counts& counts, bool timePassed) const {
    const Rect counted = counts.grid.bins.moved(-grid.bins.corner()) & Rect::of(grid.size());
    std::vector<Rect> parts = lit_ ? lit_->pixelsIn(bins_) : std::vector{counted};
    for (Rect& part : parts) part = part & counted;
    return {grid, parts, view_.zoom, tone_, timePassed};
}

/// The exposure reads the frame before, whose spots have had time to come back from a GPU.
void Renderer::takeCountsAndExpose(const std::shared_ptr<const Counts>& counts, const View& view) {
    const bool isFirst = !colours_.remembers();
    if (!isFirst && !fixedExposure_) autoExposure_.read(counts_.spots(), topology_.anchor(), view_);
    counts_.take(counts);
    if (isFirst && !fixedExposure_) {
        autoExposure_.forget();
        autoExposure_.read(counts_.spots(), counts->topology.anchor(), view);
    }
    tone_ = ToneCurve::at(fixedExposure_.value_or(autoExposure_.exposureFor(look().theme)), view.zoom);
}

/// Only a short cut: on the plane, the background between the cells is cleared and not shaded.
void Renderer::noteLitAreas(const BinGrid& grid, bool timePassed) {
    const bool canStart = lit_ || !colours_.remembers();  // or it would miss the trails so far
    if (!canStart || !topology_.isInfinitePlane() || !topology_.extent().contains(view_.cells()))
        return lit_.reset();
    if (!colours_.remembers()) lit_.emplace();
    lit_->age(grid.cells().moved(topology_.anchor()), timePassed);
    addLitAreas(counts_.counts());
}

void Renderer::addLitAreas(const Counts& counts) {
    if (counts.onGpu) lit_.reset();
    if (!lit_) return;
    lit_->add(counts.grid, counts.onHost, topology_.anchor(), look().ages() ? look().framesRemembered() : 0);
}

void Renderer::setGrid(const gl::Program& shader, double strength) const {
    // Bold lines grow from one pixel to two between these zooms.
    constexpr double kLastThinZoom = 11;
    constexpr double kFirstThickZoom = 12;
    const double extra = (view_.zoom - kLastThinZoom) / (kFirstThickZoom - kLastThinZoom);
    shader.set("gridStrength", static_cast<float>(strength));
    shader.set("boldExtra", static_cast<float>(std::clamp(extra, 0.0, 1.0)));
}

bool Renderer::showsSlantedEdge() const {
    return view_.shape == CellShape::Hexagon && !topology_.extent().contains(view_.cells());
}

void Renderer::setHexagons(const gl::Program& shader) const {
    // Far sides are brought near, where floats can hold them.
    const Rect near = colours_.grid().cells().moved(topology_.anchor()) | view_.cells();
    const Rect board = topology_.extent() & near.grown(std::max(near.width(), near.height()));
    const PixelBox inBins = bins_.boxAround(board);
    shader.set("board", glm::vec4(inBins.first, inBins.end));
    shader.set("cellPixels", static_cast<float>(view_.zoom));
    shader.set("roundness", static_cast<float>(roundnessOf(view_)));
}

Renderer::Coverage Renderer::coverage(bool gridLines) const {
    const bool paintsLitOnly = lit_ && gridStrength(gridLines, view_.zoom) == 0;
    const Theme& theme = look().theme;
    Colour elsewhere = paintsLitOnly || look().isTransparent ? theme.background() : theme.offBoard();
    if (look().isTransparent) elsewhere.alpha = 0;
    if (paintsLitOnly) return {lit_->pixelsIn(view_), toFloats(elsewhere)};
    return {{pixelsOf(topology_.extent(), view_)}, toFloats(elsewhere)};
}

void Renderer::setMix(const gl::Program& shader, Mix mix, double growth, GLint filter) const {
    shader.set("laterLight", kLaterLightUnit);
    shader.set("laterPart", static_cast<float>(mix.later));
    colours_.laterLight().setFilter(filter);
    colours_.laterLight().bind(kLaterLightUnit);
    if (growth == 0) return;

    const Point toCounts = colours_.grid().bins.corner() - counts_.counts().grid.bins.corner();
    shader.set("growth", static_cast<float>(growth));
    shader.set("toCounts", glm::vec2(toCounts.x, toCounts.y));
    shader.set("counts", kOwnCountsUnit);
    shader.set("laterCounts", kLaterCountsUnit);
    counts_.texture().bind(kOwnCountsUnit);
    laterCounts_.texture().bind(kLaterCountsUnit);
}

void Renderer::paint(const std::vector<Rect>& parts, bool gridLines, bool fromBottom, Mix mix) {
    const double strength = gridStrength(gridLines, view_.zoom);
    const double pixelsPerBin = view_.zoom / bins_.zoom;
    const double width = filterWidth(pixelsPerBin);
    // The bins may be those of a view from further away, until new counts come.
    const double roundness = colours_.grid().level == 0 ? roundnessOf(view_) : 0;
    const int taps = view_.isOnWholePixels || roundness == 1 ? 1 : 1 + static_cast<int>(std::ceil(width));
    const bool mixes = mix.later > 0;
    const double growth = mixes && mix.grows ? growthAt(view_.zoom) : 0;
    const Theme& theme = look().theme;
    const gl::Program& shader =
        programs_.fragment("paint", {{"TAPS", taps},
                                     {"NEARS_NEXT_LEVEL", nextLevelPart(pixelsPerBin) > 0 ? 1 : 0},
                                     {"SHEARS", view_.shape == CellShape::Hexagon ? 1 : 0},
                                     {"HEXAGONS", roundness > 0 ? 1 : 0},
                                     {"SLANTED_EDGE", showsSlantedEdge() ? 1 : 0},
                                     {"OFF_BOARD", toLight(theme.offBoard())},
                                     {"LIFTS", view_.zoom < 1 ? 1 : 0},
                                     {"LIGHT_GROUND", theme.isLight() ? 1 : 0},
                                     {"GRID", strength > 0 ? 1 : 0},
                                     {"MIXES", mixes ? 1 : 0},
                                     {"GROWS", growth > 0 ? 1 : 0},
                                     {"TRANSPARENT", look().isTransparent ? 1 : 0},
                                     {"LIGHT_SCALE", BinColours::kLightScale},
                                     {"BACKGROUND", toLight(theme.background())},
                                     {"LINE_COLOUR", toLight(theme.gridLine())},
                                     {"BOLD_COLOUR", toLight(theme.boldGridLine())}});

    const Point cell = view_.corner.cell;
    const Point boldCrossing = cell - Point{floorMod(cell.x, Theme::kCellsBetweenBoldLines),
                                            floorMod(cell.y, Theme::kCellsBetweenBoldLines)};
    shader.set("toBins", mapping(view_, bins_, fromBottom));
    shader.set("toCells", mapping(view_, {{boldCrossing}}, fromBottom));
    shader.set("width", static_cast<float>(width));
    const Point firstBin = colours_.grid().bins.corner();
    shader.set("toPairs", glm::vec2(firstBin.x & 1, firstBin.y & 1));
    shader.set("largerWidth", static_cast<float>(2 * filterWidth(std::max(2 * pixelsPerBin, kLargestBin))));
    shader.set("nextLevelPart", static_cast<float>(nextLevelPart(pixelsPerBin)));
    shader.set("tone", glm::vec2(tone_.range, 1 / std::log2(1 + tone_.range)));
    shader.set("coats", static_cast<float>(1 + kExtraCoats * std::sqrt(farnessAt(view_.zoom))));
    setGrid(shader, strength);
    if (view_.shape == CellShape::Hexagon) setHexagons(shader);
    const GLint filter = taps == 2 ? GL_LINEAR : GL_NEAREST;
    colours_.light().setFilter(filter);
    if (mixes) setMix(shader, mix, growth, filter);
    colours_.light().bind(kLightUnit);

    const int height = view_.size.height;
    for (Rect part : parts) {
        if (fromBottom) part = {part.left, height - part.bottom, part.right, height - part.top};
        shader.draw(part);
    }
}

void Renderer::drawToWindow(bool gridLines) {
    const auto [parts, elsewhere] = coverage(gridLines);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (parts != std::vector{Rect::of(view_.size)}) clearWindowTo(elsewhere);
    paint(parts, gridLines, true);
}

void Renderer::clearWindow() const {
    clearWindowTo(toFloats(look().theme.background()));
}

void Renderer::drawPicture(bool gridLines, Mix mix) {
    const auto [parts, elsewhere] = coverage(gridLines);
    picture_.prepare(view_.size, parts, elsewhere);
    picture().drawInto();
    paint(parts, gridLines, false, mix);
    glFlush();
}

Picture Renderer::takePicture() const {
    Picture picture{view_.size, std::vector<Colour>(view_.size.area())};
    picture_.texture().download(Rect::of(picture.size), picture.pixels.data());
    gl::checkErrors();
    return picture;
}

}  // namespace vida
