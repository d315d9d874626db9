#include "search/census_checkpoint.h"

#include "support/cells.h"

namespace vida {
namespace {

class CensusFile : public testing::Test {
protected:
    CensusFile() {
        state_.tally.add({.census = {{"block", "xs4_33", 2}}, .roughLifespan = 12});
        state_.tally.add({.kind = Fate::Kind::Grows, .period = 30, .rise = 5});
        checkpoint_.save(state_);
        saved_ = folder_.read("c");
    }

    [[nodiscard]] SoupTally tallyIn(std::string_view text) const {
        folder_.write("c", text);
        return checkpoint_.load(0, 9, {}).value().tally;
    }

    [[nodiscard]] std::string refusalOf(std::string_view text) const {
        return refusal([&] { static_cast<void>(tallyIn(text)); });
    }

    Folder folder_;
    CensusCheckpoint checkpoint_{folder_ / "c", {.region = Rect::centred(16, 16)}};
    CensusState state_;
    std::string saved_;
};

TEST_F(CensusFile, SurvivesAnEditor) {
    std::string withReturns;
    std::string wide = "\xFF\xFE";
    for (const char letter : saved_) {
        withReturns += letter == '\n' ? "\r\n" : std::string(1, letter);
        wide += {letter, '\0'};
    }
    const std::string unended = saved_.substr(0, saved_.size() - 1);
    for (const std::string& text :
         {saved_, withReturns, wide, "\xEF\xBB\xBF" + saved_, saved_ + "\n", unended})
        EXPECT_TRUE(tallyIn(text) == state_.tally) << text;
}

TEST_F(CensusFile, IsRefusedIfCutOrChangedAnywhere) {
    for (std::size_t place = 0; place + 1 < saved_.size(); ++place) {
        std::string changed = saved_;
        changed[place] ^= 1;
        EXPECT_THAT(refusalOf(changed), testing::HasSubstr("damaged")) << changed;
        EXPECT_THAT(refusalOf(saved_.substr(0, place)), testing::HasSubstr("damaged")) << place;
    }
}

TEST_F(CensusFile, OfALaterVersionIsRefused) {
    EXPECT_THAT(refusalOf("vida census checkpoint 2\ncrc-32 ad990a1e\n"),
                testing::HasSubstr("needs a later vida"));
}

}  // namespace
}  // namespace vida
