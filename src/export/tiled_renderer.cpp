#include "export/tiled_renderer.h"

namespace vida {
namespace {

BinGrid gridFor(const View& view, const Engine& engine) {
    return Renderer::requestFor(view).gridOn(engine.ruleAndGrid().topology);
}

std::shared_ptr<const Counts> countsFor(const View& view, Engine& engine) {
    return std::make_shared<Counts>(engine.countForPicture(gridFor(view, engine)));
}

}  // namespace

TiledRenderer::TiledRenderer(gl::Context& context, const Look& look, bool gridLines, Extent size,
                             bool remembers)
    : context_(context), gridLines_(gridLines), size_(size) {
    for (int y = 0; y < size.height; y += kPieceSide) {
        for (int x = 0; x < size.width; x += kPieceSide) corners_.emplace_back(x, y);
    }
    if (corners_.size() > 1 && !look.exposure) sharedExposure_.emplace();
    context_.call([&] {
        std::vector<Renderer> made;
        while (made.size() < (remembers ? corners_.size() : 1)) made.emplace_back(look);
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

void TiledRenderer::exposePieces(Engine& engine, const View& whole) {
    if (!sharedExposure_ || whole.zoom >= 1) return;
    const Point anchor = engine.ruleAndGrid().topology.anchor();
    sharedExposure_->read(Spots::of(engine, gridFor(whole, engine)), anchor, whole);
    for (Renderer& renderer : renderers_)
        renderer.fixExposure(sharedExposure_->exposureFor(renderer.look().theme));
}

void TiledRenderer::update(std::size_t piece, Engine& engine, const View& whole, bool timePassed) {
    const glm::ivec2 corner = corners_[piece];
    const Extent size{std::min(kPieceSide, size_.width - corner.x),
                      std::min(kPieceSide, size_.height - corner.y)};
    const View view = whole.piece(corner, size);
    const auto counts = countedAhead_ ? std::exchange(countedAhead_, nullptr) : countsFor(view, engine);
    context_.call([&] {
        Renderer& renderer = rendererFor(piece);
        if (renderers_.size() < corners_.size()) renderer.forget();
        renderer.update(counts, view, timePassed);
        renderer.dropCounts();
    });
}

void TiledRenderer::warmUp(Engine& engine, const View& view, bool timePassed) {
    exposePieces(engine, view);
    for (std::size_t piece = 0; piece < corners_.size(); ++piece) update(piece, engine, view, timePassed);
}

void TiledRenderer::draw(Engine& engine, const View& view, bool timePassed) {
    exposePieces(engine, view);
    for (std::size_t piece = 0; piece < corners_.size(); ++piece) {
        if (piece > 0) collect(piece - 1);
        update(piece, engine, view, timePassed);
        context_.call([&] { rendererFor(piece).drawPicture(gridLines_); });
    }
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
