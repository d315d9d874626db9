#include "export/film_caption.h"

namespace vida {
namespace {

/// Counting the cells takes time, so the population is asked for only if the text shows it.
std::string filledIn(std::string text, const BigInt& generation, const std::function<BigInt()>& population) {
    const auto fillIn = [&](std::string_view field, const auto& value) {
        for (std::size_t at = 0; (at = text.find(field)) != std::string::npos;)
            text.replace(at, field.size(), withCommas(value()));
    };
    fillIn("{generation}", [&] { return generation; });
    fillIn("{population}", population);
    return text;
}

}  // namespace

std::string captionFor(const std::string& text, Engine& engine) {
    return filledIn(text, engine.generation(), [&] { return engine.statistics().population; });
}

Caption planCaption(const ExportRequest& request, const Storyboard& board, Engine& engine,
                    const Limits& limits) {
    const auto likelyPopulation = [&]() -> BigInt {
        constexpr int kGrowth = 10;
        constexpr int kOfSmallSeed = 10'000;
        BigInt now = engine.statistics().population;
        if (board.frames == 1) return now;
        return kGrowth * now + kOfSmallSeed;
    };
    Caption caption(board.size, request.view.look.theme);
    caption.makeRoomFor(filledIn(request.caption, board.generationOf(board.frames - 1), likelyPopulation));
    for (const std::string& notice : caption.notices()) limits.notify(notice);
    return caption;
}

}  // namespace vida
