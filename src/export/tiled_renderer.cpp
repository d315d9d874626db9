#include "export/tiled_renderer.h"

#include "render/state_colours.h"

namespace vida {
namespace {

BinGrid gridFor(const View& view, const Engine& engine) {
    return Renderer::requestFor(view).gridOn(engine.ruleAndGrid().topology);
}

}  // namespace

TiledRenderer::TiledRenderer(gl::Context& context, const Look& look, bool gridLines, Extent size, Span span)
    : context_(context), gridLines_(gridLines), size_(size), span_(span) {
    for (int y = 0; y < size.height; y += kPieceSide) {
        for (int x = 0; x < size.width; x += kPieceSide) corners_.emplace_back(x, y);
    }
    if (corners_.size() > 1 && !look.exposure) sharedExposure_.emplace();
    context_.call([&] {
        std::vector<Renderer> made;
        while (made.size() < (span == Span::OneGeneration ? 1 : corners_.size())) made.emplace_back(look);
        renderers_ = std::move(made);
    });
}

TiledRenderer::~TiledRenderer() {
    context_.call([&] { renderers_.clear(); });
}

void TiledRenderer::expect(Engine& engine, const View& view) const {
    if (corners_.size() == 1) engine.expectPicture(gridFor(view.piece({0, 0}, size_), engine));
}

void TiledRenderer::countAhead(Engine& engine, const View& view) {
    if (corners_.size() == 1) countedAhead_ = countsFor(view.piece({0, 0}, size_), engine);
}

std::shared_ptr<const Counts> TiledRenderer::countsFor(const View& view, Engine& engine) const {
    const BinGrid grid = gridFor(view, engine);
    if (look().states.empty()) return std::make_shared<Counts>(engine.countForPicture(grid));
    return std::make_shared<Counts>(engine.countWithTints(grid, lightsOf(look().states)));
}

View TiledRenderer::viewOf(std::size_t piece) const {
    const glm::ivec2 corner = corners_[piece];
    const Extent size{std::min(kPieceSide, size_.width - corner.x),
                      std::min(kPieceSide, size_.height - corner.y)};
    return view_.piece(corner, size);
}

void TiledRenderer::exposePieces(Engine& engine) {
    if (!sharedExposure_) return;
    if (view_.zoom >= 1) return sharedExposure_->forget();
    const Point anchor = engine.ruleAndGrid().topology.anchor();
    sharedExposure_->read(Spots::of(engine, gridFor(view_, engine)), anchor, view_);
    for (Renderer& renderer : renderers_) renderer.fixExposure(sharedExposure_->exposureFor(look().theme));
}

void TiledRenderer::see(Engine& engine, const View& view, bool timePassed) {
    view_ = view;
    exposePieces(engine);
    for (std::size_t piece = 0; piece < corners_.size(); ++piece) {
        const auto counts =
            countedAhead_ ? std::exchange(countedAhead_, nullptr) : countsFor(viewOf(piece), engine);
        if (span_ == Span::OneGeneration && piece > 0) collect(piece - 1);
        context_.call([&] {
            Renderer& renderer = rendererFor(piece);
            if (span_ == Span::OneGeneration) renderer.forget();
            renderer.update(counts, viewOf(piece), timePassed);
            if (span_ != Span::PastAndLater) renderer.dropCounts();
        });
        if (span_ == Span::OneGeneration) drawPiece(piece, {});
    }
}

void TiledRenderer::seeLater(Engine& engine, double weight) {
    for (std::size_t piece = 0; piece < corners_.size(); ++piece) {
        const auto counts = countsFor(viewOf(piece), engine);
        context_.call([&] { rendererFor(piece).addLater(counts, weight); });
    }
}

void TiledRenderer::forgetLater() {
    for (Renderer& renderer : renderers_) renderer.forgetLater();
}

void TiledRenderer::draw(Mix mix) {
    if (span_ == Span::OneGeneration) return;
    for (std::size_t piece = 0; piece < corners_.size(); ++piece) {
        if (piece > 0) collect(piece - 1);
        drawPiece(piece, mix);
    }
}

void TiledRenderer::drawPiece(std::size_t piece, Mix mix) {
    context_.call([&] { rendererFor(piece).drawPicture(gridLines_, mix); });
}

Picture TiledRenderer::takePicture() {
    if (corners_.size() == 1) return takePiece(0);
    collect(corners_.size() - 1);
    return std::exchange(picture_, {});
}

Picture TiledRenderer::takePiece(std::size_t piece) {
    Picture picture;
    context_.call([&] {
        context_.finish();
        picture = rendererFor(piece).takePicture();
    });
    return picture;
}

void TiledRenderer::collect(std::size_t piece) {
    const Picture part = takePiece(piece);
    const glm::ivec2 corner = corners_[piece];
    if (picture_.pixels.empty()) picture_ = {size_, std::vector<Colour>(size_.area())};
    for (std::ptrdiff_t y = 0; y < part.size.height; ++y) {
        std::copy_n(part.pixels.begin() + y * part.size.width, part.size.width,
                    picture_.pixels.begin() + (corner.y + y) * size_.width + corner.x);
    }
}

}  // namespace vida
