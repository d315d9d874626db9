#include "render/renderer.h"

#include <cmath>
#include <glm/common.hpp>

#include "gpu/compute/compute_engine.h"

namespace vida {
namespace {

/// From this zoom on, each cell has an age of its own. So it has at a zoom of exactly 1.
constexpr double kLeastZoomPerCell = 1.5;

/// Grid lines fade in between these zooms.
constexpr double kFirstGridZoom = 3, kFullGridZoom = 8;

Extent sizeOf(const Rect& rect) {
    return {static_cast<int>(rect.width()), static_cast<int>(rect.height())};
}

/// The scale and the offset that take the pixels of one view to those of another.
glm::vec4 mapping(const View& from, const View& to) {
    return {glm::dvec2(to.zoom / from.zoom), (from.corner - to.corner) * to.zoom};
}

/// Clears the picture, and then draws only within some parts of it.
void drawWithin(const gl::Program& program, Extent size, std::span<const Rect> parts, glm::vec4 elsewhere) {
    if (parts.size() != 1 || sizeOf(parts[0]) != size) glClearBufferfv(GL_COLOR, 0, &elsewhere.x);
    for (const Rect& part : parts) {
        glViewport(static_cast<int>(part.left), static_cast<int>(part.top), sizeOf(part).width,
                   sizeOf(part).height);
        program.draw();
    }
}

}  // namespace

Renderer::Renderer(const Theme& theme) : ramp_({256, 1}, gl::kColour) {
    setTheme(theme);
}

void Renderer::setTheme(const Theme& theme) {
    if (std::exchange(ages_, theme.ages()) != theme.ages()) forget();
    palette_ = theme.palette();
    ramp_.upload(ramp_.size(), palette_.data());
}

Rect Renderer::boardPixels(const View& view) const {
    const glm::dvec2 size(view.size.width, view.size.height);
    const glm::dvec2 first = glm::clamp(glm::floor(view.pixelOf(board_.corner()) + 0.01), {0, 0}, size);
    const glm::dvec2 last =
        glm::clamp(glm::ceil(view.pixelOf({board_.right, board_.bottom}) - 0.01), {0, 0}, size);
    return {static_cast<Coord>(first.x), static_cast<Coord>(first.y), static_cast<Coord>(last.x),
            static_cast<Coord>(last.y)};
}

std::vector<Rect> Renderer::shadedPixels(bool onlyLit) const {
    const Rect board = boardPixels(view_);
    if (!onlyLit || !lit_) return {board};
    std::vector<Rect> parts = lit_->pixelsIn(view_);
    for (Rect& part : parts) part = part & board;
    return parts;
}

void Renderer::noteLitAreas(const Engine& engine, const BinGrid& grid, bool timePassed) {
    const Topology& topology = engine.ruleAndGrid().topology;
    if (engine.kind() == EngineKind::Gpu || !topology.isInfinitePlane() || !board_.contains(view_.cells()))
        return lit_.reset();
    if (!lit_ || !remembers_) lit_.emplace();
    lit_->age(view_, timePassed);
    lit_->add(grid, hostCounts_, topology.anchor(), ages_ ? kFramesRemembered : 0);
}

void Renderer::count(Engine& engine, const BinGrid& grid) {
    counts_.reserve(grid.size(), gl::kOneWord);
    if (auto* gpu = dynamic_cast<ComputeEngine*>(&engine)) return gpu->countInBins(grid, counts_);
    hostCounts_.resize(grid.size().area());
    engine.countInBins(grid, hostCounts_);
    counts_.upload(grid.size(), hostCounts_.data());
}

void Renderer::update(Engine& engine, const View& view, bool timePassed) {
    const Point anchor = engine.ruleAndGrid().topology.anchor();
    view_ = view;
    board_ = engine.ruleAndGrid().topology.extent();
    const bool perCell = view.zoom >= kLeastZoomPerCell || view.zoom == 1;
    const int level = perCell ? 0 : std::max(0, static_cast<int>(std::lround(-std::log2(view.zoom))));

    // The margins hold what filters reach beyond the view, or beyond the board.
    const Rect wanted = view.cells().moved(-anchor).coarsened(level).grown(perCell ? 1 : 2);
    const Rect bins = wanted & board_.moved(-anchor).coarsened(level).grown(4);
    const BinGrid grid{level, bins.empty() ? Rect::at(wanted.corner(), 1, 1) : bins};
    const View binView{{grid.cells().corner() + anchor}, std::ldexp(1, -level), grid.size()};
    count(engine, grid);
    noteLitAreas(engine, grid, timePassed);

    const Field field{perCell ? binView : view, perCell};
    const gl::Program& shader =
        programs_.fragment("heat", {{"PER_CELL", perCell ? 1 : 0},
                                    {"LARGE_BINS", level >= 3 && std::ldexp(view.zoom, level) > 1.3 ? 1 : 0},
                                    {"AGES", ages_ ? 1 : 0},
                                    {"FRAMES_REMEMBERED", kFramesRemembered}});
    const bool remembers = std::exchange(remembers_, true) && (field_.perCell || !perCell);
    shader.set("toEarlier", remembers ? mapping(field.view, field_.view) : glm::vec4(0));
    shader.set("earlierSize",
               remembers ? glm::vec2(field_.view.size.width, field_.view.size.height) : glm::vec2(0));
    shader.set("elapsed", timePassed ? 1.0F : 0.0F);
    shader.set("toBins", mapping(view, binView));
    shader.set("densityPerCount", std::ldexp(1.0F, grid.unitShift() - 2 * level));
    shader.set("cellsPerPixel", static_cast<float>(1 / (view.zoom * view.zoom)));
    shader.set("farness", static_cast<float>(std::clamp(-std::log2(view.zoom) / 3, 0.0, 1.0)));
    shader.set("earlier", 1);

    std::swap(heat_, earlierHeat_);
    heat_.reserve(field.view.size, gl::kGrey);
    if (remembers) earlierHeat_.setFilter(GL_NEAREST);
    heat_.drawInto();
    counts_.bind(0);
    (remembers ? earlierHeat_ : ramp_).bind(1);
    drawWithin(shader, field.view.size,
               perCell ? std::vector{grid.bins.moved(-grid.bins.corner())} : shadedPixels(true), {});
    field_ = field;
}

void Renderer::paint(bool grid, bool indexed) {
    const double strength =
        grid ? std::clamp((view_.zoom - kFirstGridZoom) / (kFullGridZoom - kFirstGridZoom), 0.0, 1.0) : 0;
    const bool blendsEdges = field_.perCell && !view_.hasWholeZoom();
    heat_.setFilter(blendsEdges ? GL_LINEAR : GL_NEAREST);
    const gl::Program& shader = programs_.fragment(
        "paint",
        {{"BLEND_EDGES", blendsEdges ? 1 : 0}, {"GRID", strength > 0 ? 1 : 0}, {"INDEXED", indexed ? 1 : 0}});
    glm::vec4 toHeat = mapping(view_, field_.view);
    const bool onlyLit = lit_ && strength == 0;
    std::vector<Rect> parts = shadedPixels(onlyLit);
    const std::uint8_t plain = onlyLit ? 0 : kOffBoard;
    const Colour outside = palette_[plain];
    glm::vec4 elsewhere(static_cast<float>(plain) / 255);
    if (!indexed) {  // a window's rows count from the bottom
        const int height = view_.size.height;
        toHeat = {toHeat.x, -toHeat.y, toHeat.z, toHeat.w + toHeat.y * static_cast<float>(height)};
        for (Rect& part : parts) part = {part.left, height - part.bottom, part.right, height - part.top};
        elsewhere = glm::vec4(outside.red, outside.green, outside.blue, outside.alpha) / 255.0F;
    }
    shader.set("toHeat", toHeat);
    shader.set("zoom", static_cast<float>(view_.zoom));
    shader.set("gridStrength", static_cast<float>(strength));
    shader.set("ramp", 1);
    heat_.bind(0);
    ramp_.bind(1);
    drawWithin(shader, view_.size, parts, elsewhere);
}

void Renderer::drawToWindow(bool grid) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    paint(grid, false);
}

void Renderer::drawPicture(bool grid) {
    picture_.reserve(view_.size, gl::kGrey);
    picture_.drawInto();
    paint(grid, true);
    glFlush();
}

Picture Renderer::takePicture() const {
    Picture picture{view_.size, palette_, std::vector<std::uint8_t>(view_.size.area())};
    picture_.download(picture.size, picture.pixels.data());
    gl::checkErrors();
    return picture;
}

}  // namespace vida
