#include "export/film_text.h"

#include <utility>

#include "core/text.h"
#include "export/storyboard.h"
#include "render/annotation_painter.h"
#include "render/label_layout.h"

namespace vida {
namespace {

using TextField = LabelText::Field;

/// All that its labels and messages say.
std::string wordingOf(const Lettering& lettering) {
    std::string wording;
    for (const Label& label : lettering.labels) wording += label.text.filledIn({}, 0) + '\n';
    for (const Label& label : lettering.scripted.labels) wording += label.text.filledIn({}, 0) + '\n';
    for (const std::string& message : lettering.messages) wording += message + '\n';
    return wording;
}

/// Wrapped or shrunk to suit the picture, and inside it.
PlacedLabel accommodated(PlacedLabel label, Extent size) {
    label.text = printableText(label.text);
    fitToPicture(label, size);
    keepInside(label, size);
    return label;
}

}  // namespace

std::vector<LabelRoom> roomOfLabels(const Lettering& lettering, Extent size) {
    const BigInt fewDigits = 1000;
    std::vector<LabelRoom> rooms;
    for (const Label& label : lettering.labels) {
        const PlacedLabel placed{.size = usualLabelSize(size),
                                 .text = label.text.filledIn({fewDigits, fewDigits}, fewDigits)};
        rooms.push_back({label.centre, roomOf(accommodated(placed, size))});
    }
    return rooms;
}

FilmText::FilmText(const ExportRequest& request, const Storyboard& board, Engine& engine,
                   const Limits& limits)
    : board_(board),
      theme_(request.view.look.theme),
      lettering_(request.lettering),
      limits_(limits),
      usersLabels_{lettering_.labels},
      captionText_(LabelText::withFields(lettering_.caption)),
      showsPopulation_(captionText_.shows(TextField::Population) || usersLabels_.showsPopulation() ||
                       lettering_.scripted.showsPopulation()),
      caption_(board.size, theme_) {
    constexpr int kGrowth = 10;
    constexpr int kOfSmallSeed = 10'000;
    Figures likely{board.generationOf(board.frames - 1), figuresOf(engine).population};
    if (board.frames > 1) likely.population = kGrowth * likely.population + kOfSmallSeed;
    caption_.makeRoomFor(captionText_.filledIn(likely, 0));
    // A generation only gets wider, and takes the plate with it, until it is written with an exponent.
    const bool narrows = contains(withCommas(likely.generation), "e");
    needsEveryFrame_ =
        captionText_.shows(TextField::Population) || (captionText_.shows(TextField::Generation) && narrows);

    for (const std::string& notice : caption_.notices()) limits.notify(notice);
    if (const auto notice = noticeForLabels(wordingOf(lettering_))) limits.notify(*notice);
}

Figures FilmText::figuresOf(Engine& engine) const {
    return {engine.generation(), showsPopulation_ ? engine.statistics().population : 0};
}

void FilmText::pass(const Figures& figures) {
    caption_.pass(captionText_.filledIn(figures, 0));
}

PlacedAnnotations FilmText::annotationsOf(std::int64_t frame, const Figures& figures) const {
    if (usersLabels_.empty() && lettering_.scripted.empty() && !lettering_.messageOf) return {};
    const View view = board_.viewOf(frame);
    const Generations elapsed = board_.timeOf(frame) - board_.start;
    PlacedAnnotations all = placeAnnotations(lettering_.scripted, view, theme_, elapsed, figures);
    for (PlacedLabel& label : all.labels) label.text = printableText(label.text);
    View ofLabels = view;
    if (board_.travelOfLabels) ofLabels.corner = view.corner + -board_.travelOfLabels(frame);
    for (const PlacedLabel& label : placeAnnotations(usersLabels_, ofLabels, theme_, elapsed, figures).labels)
        all.labels.push_back(accommodated(label, view.size));
    std::string message = lettering_.messageOf ? lettering_.messageOf(frame) : "";
    if (!message.empty())
        all.labels.push_back(accommodated(placeMessage(std::move(message), view.size, theme_), view.size));
    return all;
}

void FilmText::draw(Picture& picture, std::int64_t frame, const Figures& figures) {
    paintAnnotations(picture, annotationsOf(frame, figures),
                     limits_.atProgress(shareOf(frame, board_.frames)));
    caption_.draw(picture, captionText_.filledIn(figures, 0));
}

}  // namespace vida
