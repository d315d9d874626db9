#include "window/rule_choices.h"

#include "support/cells.h"

namespace vida {
namespace {

TEST(RuleChoices, ListNamedRulesAndThenFiles) {
    const Folder folder;
    for (const char* name : {"Brainy.rule", "Brainy-shared.rule", "WireWorld.rule", "brain.rle"})
        folder.write(name, "");
    const std::vector<RuleChoice> choices =
        ruleChoices(std::array{folder.path().string(), folder / "missing"});
    EXPECT_EQ(choices.back().rule, "Brainy");
    EXPECT_EQ(std::ranges::count(choices, "WireWorld", &RuleChoice::rule), 1);

    std::vector<std::string> found;
    for (const RuleChoice* choice : choicesFor("brain", choices)) found.push_back(choice->rule);
    EXPECT_THAT(found, testing::ElementsAre("Brainy", "/2/3"));
    EXPECT_EQ(choicesFor("B3/S2", choices).size(), choices.size());
}

TEST(RuleChoices, TypingChecksNotationsButLeavesNamesForLater) {
    for (const char* typed : {"B3/S23:T8,8", "345/2/4", "JvN29", "SomeFile"})
        EXPECT_EQ(faultInTyping(typed), "") << typed;
    for (const char* typed : {"B9/S23", "/2/300", "SomeFile:Q8"})
        EXPECT_NE(faultInTyping(typed), "") << typed;
}

}  // namespace
}  // namespace vida
