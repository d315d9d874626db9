#include "export/film_text.h"

#include "core/text.h"
#include "export/storyboard.h"

namespace vida {
namespace {

std::string filledIn(std::string text, const FilmText::Figures& figures) {
    const auto fillIn = [&](std::string_view field, const BigInt& value) {
        for (std::size_t at = 0; (at = text.find(field)) != std::string::npos;)
            text.replace(at, field.size(), withCommas(value));
    };
    fillIn("{generation}", figures.generation);
    fillIn("{population}", figures.population);
    return text;
}

}  // namespace

std::vector<LabelRoom> roomOfLabels(const Lettering& /*lettering*/, Extent /*size*/) {
    return {};
}

PlacedAnnotations FilmText::annotationsOf(std::int64_t frame, const Figures& figures) const {
    return placeAnnotations(lettering_.scripted, board_.viewOf(frame), theme_,
                            board_.timeOf(frame) - board_.start, figures);
}

FilmText::FilmText(const ExportRequest& request, const Storyboard& board, Engine& engine,
                   const Limits& limits)
    : board_(board),
      theme_(request.view.look.theme),
      lettering_(request.lettering),
      showsPopulation_(contains(lettering_.caption, "{population}")),
      caption_(board.size, request.view.look.theme) {
    constexpr int kGrowth = 10;
    constexpr int kOfSmallSeed = 10'000;
    Figures likely{board.generationOf(board.frames - 1), figuresOf(engine).population};
    if (board.frames > 1) likely.population = kGrowth * likely.population + kOfSmallSeed;
    caption_.makeRoomFor(filledIn(lettering_.caption, likely));
    for (const std::string& notice : caption_.notices()) limits.notify(notice);
}

FilmText::Figures FilmText::figuresOf(Engine& engine) const {
    return {engine.generation(), showsPopulation_ ? engine.statistics().population : 0};
}

void FilmText::pass(std::int64_t /*frame*/, const Figures& figures) {
    caption_.makeRoomFor(filledIn(lettering_.caption, figures));
}

void FilmText::draw(Picture& picture, std::int64_t /*frame*/, const Figures& figures) {
    caption_.draw(picture, filledIn(lettering_.caption, figures));
}

}  // namespace vida
