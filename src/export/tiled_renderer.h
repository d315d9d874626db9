#pragma once

#include "gl/context.h"
#include "render/renderer.h"

namespace vida {

/// Draws pictures of any size, in pieces that a driver can hold.
class TiledRenderer {
public:
    static constexpr int kPieceSide = 4096;

    /// To remember earlier frames it needs a renderer for each piece. For a lone frame, one draws them all.
    TiledRenderer(gl::Context& context, const Look& look, bool gridLines, Extent size, bool remembers);
    TiledRenderer(const TiledRenderer&) = delete;
    TiledRenderer& operator=(const TiledRenderer&) = delete;
    ~TiledRenderer();

    /// Before the steps that lead to a frame. Only a picture of one piece can be counted on their way.
    void expect(Engine& engine, const View& view) const;

    /// After those steps, and for the same view. It lets the next frame be counted while the last is drawn.
    void countAhead(Engine& engine, const View& view);

    /// Sees a frame for the sake of its ages and trails, and makes no picture.
    void warmUp(Engine& engine, const View& view, bool timePassed);
    /// Leaves the last piece to be drawn while the caller goes on.
    void draw(Engine& engine, const View& view, bool timePassed);
    [[nodiscard]] Picture takePicture();

private:
    [[nodiscard]] Renderer& rendererFor(std::size_t piece) { return renderers_[piece % renderers_.size()]; }
    void exposePieces(Engine& engine, const View& whole);
    void update(std::size_t piece, Engine& engine, const View& whole, bool timePassed);
    [[nodiscard]] Picture takePiece(std::size_t piece);
    void collect(std::size_t piece);

    gl::Context& context_;
    bool gridLines_;
    Extent size_;
    std::vector<glm::ivec2> corners_;
    std::vector<Renderer> renderers_;
    std::optional<AutoExposure> sharedExposure_;
    std::shared_ptr<const Counts> countedAhead_;
    Picture picture_;
};

}  // namespace vida
