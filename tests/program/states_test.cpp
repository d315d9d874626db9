// `vida run` under rules with more states, and under rule files.
#include "support/process.h"
#include "support/rule_files.h"

namespace vida {
namespace {

using testing::HasSubstr;

class RunWithStates : public testing::Test {
protected:
    RunWithStates() {
        std::filesystem::create_directory(folder_ / "rules");
        folder_.write("rules/Comet.rule", cometRuleFile());
    }

    /// The second run has only the checkpoint to go by.
    void expectResumes(const std::string& job) {
        SCOPED_TRACE(job);
        std::filesystem::remove(folder_ / "c");
        const std::string line = "vida run -n 9 -o - --checkpoint c " + job;
        const std::string first = outputOf(folder_, line);
        const Ended second = run(folder_, line);
        EXPECT_THAT(second.errors, HasSubstr("resuming at generation 9"));
        EXPECT_EQ(second.output, first);
    }

    Folder folder_;
};

TEST_F(RunWithStates, ARuleIsFoundInsideOrBesideThePatternOrUnderRules) {
    folder_.write("inside.rle", "x = 1, y = 1\nA!\n" + cometRuleFile());
    folder_.write("rules/beside.rle", "x = 1, y = 1\nA!\n");
    folder_.write("alone.rle", "x = 1, y = 1\nA!\n");
    for (const std::string start : {"inside.rle", "rules/beside.rle", "alone.rle --rules . --rules rules"}) {
        EXPECT_THAT(outputOf(folder_, "vida run -n 1 -o - --rule Comet:T9,9 " + start),
                    HasSubstr("rule = Comet:T9,9\nBA!"));
    }
    for (const auto& [words, cause] : {std::pair{"alone.rle --rule Comet", "unknown rule 'Comet'"},
                                       {"glider --rule Comet", "unknown rule 'Comet'"},
                                       {"alone.rle --rule B9/S", "count of 9"},
                                       {"glider --rules rules/Comet.rule", "expected a folder"}}) {
        const Ended ended = run(folder_, fmt::format("vida run {}", words));
        EXPECT_EQ(ended.status, 2) << words;
        EXPECT_THAT(ended.errors, HasSubstr(cause));
    }
}

TEST_F(RunWithStates, ReportsCountLiveCellsAndFilesKeepTheMarks) {
    folder_.write("h.rle", "x = 5, y = 1, rule = LifeHistory\nBCAC.F!");
    EXPECT_THAT(outputOf(folder_, "vida run h.rle --stats -"), HasSubstr("\n0,3,1,0,3,1\n"));
    EXPECT_THAT(outputOf(folder_, "vida run h.rle -o -"),
                HasSubstr("x = 6, y = 1, rule = LifeHistory\nBCAC.F!"));
    const Ended printed = run(folder_, "vida run h.rle -n 1 --print");
    EXPECT_EQ(printed.output, "Generation 0\nOOO\n\nGeneration 1\nO\nO\nO\n\n");
    EXPECT_EQ(printed.errors, "vida: --print shows only which cells are live; -o - prints their states\n");
}

TEST_F(RunWithStates, CheckpointsKeepEveryState) {
    folder_.write("inside.rle", "x = 1, y = 1, rule = Comet\nA!\n" + cometRuleFile());
    expectResumes("inside.rle");
    expectResumes("--random 0.4 --board 24 --rule 345/2/40");
    expectResumes("--random 0.4 --soup 24 --rule LifeHistory");
    expectResumes("--random 0.4 --soup 24 --rule R2,C4,S2-5,B4-6,N#");
    expectResumes("--random 0.5 --board 24 --rule Bosco");
    expectResumes("--random 0.2 --board 24 --rule Comet --rules rules");
}

TEST_F(RunWithStates, ACheckpointNoticesAChangedRuleFile) {
    folder_.write("rules/in.rle", "x = 1, y = 1, rule = Comet\nA!\n");
    const std::string line = "vida run rules/in.rle -n 9 --checkpoint c";
    outputOf(folder_, line);
    const std::string checkpoint = folder_.read("c");

    folder_.write("rules/Comet.rule", cometRuleFile(2));
    const Ended changed = run(folder_, line);
    EXPECT_EQ(changed.status, 2);
    EXPECT_THAT(changed.errors, HasSubstr("the file of rule 'Comet' changed"));
    EXPECT_EQ(folder_.read("c"), checkpoint);

    folder_.write("rules/Comet.rule", cometRuleFile() + "2 0 0 255\n");
    EXPECT_THAT(run(folder_, line).errors, HasSubstr("resuming"));
}

TEST_F(RunWithStates, ACheckpointNoticesAChangedFileOfTwoStates) {
    const std::string table =
        "@RULE Two\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n";
    const std::string line = "vida run glider --rule Two --rules rules -n 9 --checkpoint c -o -";
    folder_.write("rules/Two.rule", table);
    const std::string first = outputOf(folder_, line);
    EXPECT_EQ(run(folder_, line).output, first);
    folder_.write("rules/Two.rule", table + "001001\n");
    EXPECT_THAT(run(folder_, line).errors, HasSubstr("the file of rule 'Two' changed"));
}

TEST_F(RunWithStates, AFileThatHidesAKnownRuleIsSavedWithThePattern) {
    folder_.write("rules/Bosco.rule", cometRuleFile());
    outputOf(folder_, "vida run glider --rule Bosco --rules rules -o own.rle");
    EXPECT_THAT(folder_.read("own.rle"), HasSubstr("@RULE Bosco"));
}

TEST_F(RunWithStates, MarksNeverStopWhatTheLiveCellsCouldDo) {
    folder_.write("marked.rle", "x = 12, y = 3, rule = LifeHistory\n.A9.D$2.A$3A!\n");
    for (const std::string job : {"--engine gpu -n 8", "--board 8 -n 8", "--board 30 -n 8",
                                  "--board 3000 --memory 8M", "--engine hashlife -n 1e12"}) {
        SCOPED_TRACE(job);
        const std::string line = "vida run marked.rle " + job;
        EXPECT_EQ(run(folder_, line + " -o marked.lif").status, 0);
        EXPECT_EQ(run(folder_, line + " -o plain.lif --rule B3/S23").status, 0);
        EXPECT_EQ(cellsOf(folder_.read("marked.lif")), cellsOf(folder_.read("plain.lif")));
    }
    EXPECT_THAT(run(folder_, "vida run marked.rle --engine gpu").errors, HasSubstr("without marks"));
    EXPECT_EQ(run(folder_, "vida export marked.rle --follow --loop --size 64 -o loop.gif").status, 0);
}

// These rules were once other names for B3/S23.
TEST_F(RunWithStates, CheckpointsOfTwoStatesResumeUnderTheSameCommand) {
    const std::string line = "vida run r-pentomino -n 9 -o - --checkpoint c --rule ";
    const std::string expected = outputOf(folder_, line + "B3/S23");
    for (const char* rule : {"23/3/2", "R1,C0,M0,S2..3,B3..3,NM", "LifeHistory"})
        EXPECT_EQ(outputOf(folder_, line + rule), expected) << rule;
    EXPECT_THAT(run(folder_, line + "LifeHistory").errors, HasSubstr("goes on under B3/S23"));
    EXPECT_THAT(run(folder_, line + "23/3/3").errors, HasSubstr("another job"));
}

}  // namespace
}  // namespace vida
