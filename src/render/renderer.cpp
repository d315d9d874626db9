#include "render/renderer.h"

#include <cmath>
#include <glm/common.hpp>

#include "gl/device.h"

namespace vida {
namespace {

/// Grid lines fade in between these zooms.
constexpr double kFirstGridZoom = 3;
constexpr double kFullGridZoom = 8;

constexpr float kFullByte = 255;

glm::vec4 toFloats(Colour colour) {
    return glm::vec4(colour.red, colour.green, colour.blue, colour.alpha) / kFullByte;
}

/// Whether each cell has an age of its own. Further out, each pixel has.
bool showsEachCell(const View& view) {
    constexpr double kLeastZoom = 1.5;
    return view.zoom >= kLeastZoom || view.zoom == 1;
}

/// A view with a pixel for each bin.
View viewOf(const BinGrid& grid, const Topology& topology) {
    return {{grid.cells().corner() + topology.anchor()}, std::ldexp(1, -grid.level), grid.size()};
}

/// Those in view, and the ring with which their edges blend.
BinGrid cellsWithHeat(const View& view, const Topology& topology) {
    const BinGrid counted = Renderer::requestFor(view).gridOn(topology);
    const Rect blended = counted.bins & view.cells().moved(-topology.anchor()).grown(1);
    return blended.empty() ? counted : BinGrid{0, blended};
}

/// The scale and the offset that take the pixels of one view to those of another.
glm::vec4 mapping(const View& from, const View& to) {
    return {glm::dvec2(to.zoom / from.zoom), (from.corner - to.corner) * to.zoom};
}

/// The pixels of a view that show any of those cells.
Rect pixelsOf(const Rect& cells, const View& view) {
    constexpr double kRoundingError = 0.01;
    const glm::dvec2 size(view.size.width, view.size.height);
    const glm::dvec2 first =
        glm::clamp(glm::floor(view.pixelOf(cells.corner()) + kRoundingError), {0, 0}, size);
    const glm::dvec2 last =
        glm::clamp(glm::ceil(view.pixelOf({cells.right, cells.bottom}) - kRoundingError), {0, 0}, size);
    return {static_cast<Coord>(first.x), static_cast<Coord>(first.y), static_cast<Coord>(last.x),
            static_cast<Coord>(last.y)};
}

std::vector<Rect> clipped(std::vector<Rect> parts, const Rect& area) {
    for (Rect& part : parts) part = part & area;
    return parts;
}

/// Clears the picture, and then draws only within some parts of it.
void drawWithin(const gl::Program& program, Extent size, std::span<const Rect> parts, glm::vec4 elsewhere) {
    const bool drawsAll = parts.size() == 1 && parts[0].size() == size;
    if (!drawsAll) glClearBufferfv(GL_COLOR, 0, &elsewhere.x);
    for (const Rect& part : parts) program.draw(part);
}

}  // namespace

CountRequest Renderer::requestFor(const View& view) {
    const auto nearestLevel = static_cast<int>(std::lround(-std::log2(view.zoom)));
    return {showsEachCell(view) ? 0 : std::max(0, nearestLevel), view.cells()};
}

Renderer::Renderer(const Theme& theme) : ramp_({std::tuple_size_v<Palette>, 1}, gl::kColour) {
    setTheme(theme);
}

void Renderer::setTheme(const Theme& theme) {
    if (ages_ != theme.ages()) forget();
    ages_ = theme.ages();
    palette_ = theme.palette();
    ramp_.upload(Rect::of(ramp_.size()), palette_.data());
}

void Renderer::update(const std::shared_ptr<const Counts>& counts, const View& view, bool timePassed) {
    view_ = view;
    takeCounts(counts);
    noteLitAreas(timePassed);

    // Close up there is a value of heat for each cell, and further out for each pixel.
    Field field{view, showsEachCell(view) && counts->grid.level == 0};
    if (field.perCell) field.view = viewOf(cellsWithHeat(view, counts->topology), counts->topology);
    // Ages and trails come from the last heat, but a pixel's cannot tell the ages of its cells.
    remembers_ = remembers_ && (field_.perCell || !field.perCell);
    const gl::Program& shader = prepareHeatShader(field, timePassed);

    std::swap(heat_, earlierHeat_);
    heat_.reserve(field.view.size, gl::kGrey);
    if (remembers_) earlierHeat_.setFilter(GL_NEAREST);
    heat_.drawInto();
    (counts->onGpu ? *counts->onGpu : uploadedCounts_).bind(0);
    (remembers_ ? earlierHeat_ : ramp_).bind(1);
    drawWithin(shader, field.view.size, countedParts(field), {});
    field_ = field;
    remembers_ = true;
}

void Renderer::takeCounts(const std::shared_ptr<const Counts>& counts) {
    if (counts == counts_) return;
    counts_ = counts;
    if (counts->onGpu) return;
    uploadedCounts_.reserve(counts->grid.size(), gl::kOneWord);
    uploadedCounts_.upload(Rect::of(counts->grid.size()), counts->onHost.data());
}

/// Only a short cut: on the plane, the background between the cells is cleared and not shaded.
void Renderer::noteLitAreas(bool timePassed) {
    const Topology& topology = counts_->topology;
    boardPixels_ = {pixelsOf(topology.extent(), view_)};
    litPixels_ = boardPixels_;
    if (counts_->onGpu || !topology.isInfinitePlane() || !topology.extent().contains(view_.cells()))
        return lit_.reset();
    if (!lit_ || !remembers_) lit_.emplace();
    lit_->age(view_, timePassed);
    lit_->add(counts_->grid, counts_->onHost, topology.anchor(), ages_ ? kFramesRemembered : 0);
    litPixels_ = clipped(lit_->pixelsIn(view_), boardPixels_[0]);
}

const gl::Program& Renderer::prepareHeatShader(const Field& field, bool timePassed) {
    // Bins of this level have averaged fine structure away, and at this width a plainer filter does.
    constexpr int kSmoothLevel = 3;
    constexpr double kPixelsInLargeBin = 1.3;
    constexpr double kHalvingsToFar = 3;

    const BinGrid& grid = counts_->grid;
    const double zoom = view_.zoom;
    const bool hasLargeBins = grid.level >= kSmoothLevel && std::ldexp(zoom, grid.level) > kPixelsInLargeBin;
    const gl::Program& shader = programs_.fragment("heat", {{"PER_CELL", field.perCell ? 1 : 0},
                                                            {"LARGE_BINS", hasLargeBins ? 1 : 0},
                                                            {"AGES", ages_ ? 1 : 0},
                                                            {"HOTTEST", kHottest},
                                                            {"FRAMES_REMEMBERED", kFramesRemembered}});
    const Extent earlierSize = remembers_ ? field_.view.size : Extent{};
    shader.set("earlier", 1);
    shader.set("earlierSize", glm::vec2(earlierSize.width, earlierSize.height));
    shader.set("toEarlier", remembers_ ? mapping(field.view, field_.view) : glm::vec4(0));
    shader.set("elapsed", timePassed ? 1.0F : 0.0F);
    shader.set("toBins", mapping(field.view, viewOf(grid, counts_->topology)));
    shader.set("densityPerCount", std::ldexp(1.0F, grid.unitShift() - 2 * grid.level));
    shader.set("cellsPerPixel", static_cast<float>(1 / (zoom * zoom)));
    shader.set("farness", static_cast<float>(std::clamp(-std::log2(zoom) / kHalvingsToFar, 0.0, 1.0)));
    return shader;
}

std::vector<Rect> Renderer::countedParts(const Field& field) const {
    BinGrid usable = counts_->grid;
    if (!field.perCell) usable.bins = usable.bins.grown(-CountRequest::kFilterReach);
    const Rect counted = pixelsOf(usable.cells().moved(counts_->topology.anchor()), field.view);
    return clipped(field.perCell ? std::vector{counted} : litPixels_, counted);
}

void Renderer::paint(bool gridLines, bool indexed) {
    const double fadedIn = (view_.zoom - kFirstGridZoom) / (kFullGridZoom - kFirstGridZoom);
    const double strength = gridLines ? std::clamp(fadedIn, 0.0, 1.0) : 0;
    const bool blendsEdges = field_.perCell && !view_.hasWholeZoom();
    heat_.setFilter(blendsEdges ? GL_LINEAR : GL_NEAREST);
    const gl::Program& shader = programs_.fragment(
        "paint",
        {{"BLEND_EDGES", blendsEdges ? 1 : 0}, {"GRID", strength > 0 ? 1 : 0}, {"INDEXED", indexed ? 1 : 0}});

    glm::vec4 toHeat = mapping(view_, field_.view);
    const bool onlyLit = lit_ && strength == 0;
    std::vector<Rect> parts = onlyLit ? litPixels_ : boardPixels_;
    const std::uint8_t plain = onlyLit ? 0 : kOffBoard;
    glm::vec4 elsewhere(static_cast<float>(plain) / kFullByte);
    if (!indexed) {  // a window's rows count from the bottom
        const int height = view_.size.height;
        toHeat = {toHeat.x, -toHeat.y, toHeat.z, toHeat.w + toHeat.y * static_cast<float>(height)};
        for (Rect& part : parts) part = {part.left, height - part.bottom, part.right, height - part.top};
        elsewhere = toFloats(palette_[plain]);
    }
    shader.set("toHeat", toHeat);
    shader.set("zoom", static_cast<float>(view_.zoom));
    shader.set("gridStrength", static_cast<float>(strength));
    shader.set("ramp", 1);
    heat_.bind(0);
    ramp_.bind(1);
    drawWithin(shader, view_.size, parts, elsewhere);
}

void Renderer::drawToWindow(bool gridLines) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    paint(gridLines, false);
}

void Renderer::clearWindow() const {
    const glm::vec4 background = toFloats(palette_[0]);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, &background.x);
}

void Renderer::drawPicture(bool gridLines) {
    picture_.reserve(view_.size, gl::kGrey);
    picture_.drawInto();
    paint(gridLines, true);
    glFlush();
}

Picture Renderer::takePicture() const {
    Picture picture{view_.size};
    std::vector<std::uint8_t> heat(view_.size.area());
    picture_.download(Rect::of(picture.size), heat.data());
    for (const std::uint8_t value : heat) picture.pixels.push_back(palette_[value]);
    gl::checkErrors();
    return picture;
}

}  // namespace vida
