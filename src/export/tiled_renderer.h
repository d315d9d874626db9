#pragma once

#include "gl/context.h"
#include "render/renderer.h"

namespace vida {

/// Draws pictures of any size, in pieces that a driver can hold.
class TiledRenderer {
public:
    static constexpr int kPieceSide = 4096;

    /// What its pictures depend on. Each takes more memory than the one before.
    enum class Span {
        OneGeneration,  ///< one renderer then serves all the pieces, and see() draws them
        Past,
        PastAndLater,
    };

    TiledRenderer(gl::Context& context, const Look& look, bool gridLines, Extent size, Span span);
    TiledRenderer(const TiledRenderer&) = delete;
    TiledRenderer& operator=(const TiledRenderer&) = delete;
    ~TiledRenderer();

    [[nodiscard]] const Look& look() const { return renderers_.front().look(); }

    /// Before the steps that lead to a frame. Only a picture of one piece can be counted on their way.
    void expect(Engine& engine, const View& view) const;

    /// After those steps, and for the same view. It lets the next frame be counted while the last is drawn.
    void countAhead(Engine& engine, const View& view);

    /// Takes in a frame, to be drawn or only for the sake of its ages and trails.
    void see(Engine& engine, const View& view, bool timePassed);

    /// As Renderer::addLater(), in the view that was last seen.
    void seeLater(Engine& engine, double weight);
    void forgetLater();

    /// Leaves the last piece to be drawn while the caller goes on.
    void draw(Mix mix);
    [[nodiscard]] Picture takePicture();

private:
    [[nodiscard]] Renderer& rendererFor(std::size_t piece) { return renderers_[piece % renderers_.size()]; }
    [[nodiscard]] std::shared_ptr<const Counts> countsFor(const View& view, Engine& engine) const;
    [[nodiscard]] View viewOf(std::size_t piece) const;
    void exposePieces(Engine& engine);
    void drawPiece(std::size_t piece, Mix mix);
    [[nodiscard]] Picture takePiece(std::size_t piece);
    void collect(std::size_t piece);

    gl::Context& context_;
    bool gridLines_;
    Extent size_;
    Span span_;
    View view_;
    std::vector<glm::ivec2> corners_;
    std::vector<Renderer> renderers_;
    std::optional<AutoExposure> sharedExposure_;
    std::shared_ptr<const Counts> countedAhead_;
    Picture picture_;
};

}  // namespace vida
