// `run` as a source of data: arrays, regions and numbered snapshots.
#include "core/text.h"
#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// It must say nothing else, and change no name in the folder.
void expectRunRefused(const Folder& folder, const std::string& options, int status,
                      const std::string& cause) {
    const Words before = folder.names();
    const Ended ended = run(folder, "vida run " + options);
    EXPECT_EQ(ended.status, status) << options;
    EXPECT_THAT(ended.errors, HasSubstr(cause)) << options;
    EXPECT_EQ(std::ranges::count(ended.errors, '\n'), 1) << ended.errors;
    EXPECT_EQ(ended.output, "");
    EXPECT_EQ(folder.names(), before) << options;
}

TEST(Arrays, ABoardGoesOnFromItsArray) {
    const Folder folder;
    for (const std::string rule : {"B3/S23", "345/2/40", "LifeHistory"}) {
        const std::string soup = "vida run --board 71x30 --random 0.3 --engine cpu --rule " + rule;
        outputOf(folder, soup + " -n 9 -o half.npy.gz");
        outputOf(folder, soup + " -n 18 -o whole.npy");
        const Words rest = wordsOf("vida run - --board fit --engine cpu -n 9 -o rest.npy --rule " + rule);
        EXPECT_EQ(Process(folder, rest, folder.read("half.npy.gz")).wait().status, 0);
        EXPECT_TRUE(folder.read("rest.npy") == folder.read("whole.npy")) << rule;
    }
}

TEST(Regions, AGliderIsSeenToTravel) {
    const std::string boards = outputOf({}, "vida run glider -n 4 --print --region 0,-1,3,5");
    EXPECT_THAT(boards, testing::StartsWith("Generation 0\n...\n.O.\n..O\nOOO\n...\n\n"));
    EXPECT_THAT(boards, testing::EndsWith("Generation 4\n...\n...\n..O\n...\n.OO\n\n"));
}

TEST(Regions, APartOfAVastPatternIsSavedAlone) {
    const Folder folder;
    outputOf(folder, "vida run gosper-gun -n 3e21 --engine hashlife --region -5,-5,90,80 -o late.npy");
    outputOf(folder, "vida run gosper-gun -n 900 --engine cpu --region -5,-5,90,80 -o early.npy");
    EXPECT_TRUE(folder.read("late.npy") == folder.read("early.npy"));
    EXPECT_FALSE(cellsOf(folder.read("late.npy")).empty());
}

TEST(Regions, CellsOffTheBoardAreDead) {
    const Ended ended = run({}, "vida run --board 4 --random 1 --print --region 0,1,3,2");
    EXPECT_EQ(ended.output, "Generation 0\nOO.\n...\n\n");
    EXPECT_THAT(ended.errors, HasSubstr("off the board, which is -2,-2,4,4"));
}

TEST(Regions, AreRefusedBeforeAnyStep) {
    const Folder folder;
    for (const std::string output : {"--print", "-o x.npy", "-o x.npy.gz", "-o snap/%d.npy"}) {
        const std::string job = "glider -n 1e30 --engine cpu " + output;
        expectRunRefused(folder, job + " --region 0,0,9000,9000 --memory 32M", 2, "smaller --region");
        expectRunRefused(folder, job + " --region 0,0,9000000000000000000,9000000000000000000", 2, "memory");
        expectRunRefused(folder, job + " --region 9223372036854775807,0,2,2", 2, "64-bit");
    }
    for (const std::string output : {"", "-o x.rle", "-o -", "--stats s"})
        expectRunRefused(folder, "glider --region 0,0,4,4 " + output, 2, "--region needs");
    folder.write("far.lif", "#Life 1.06\n0 0\n900000 900000\n");
    expectRunRefused(folder, "far.lif --memory 1G -o x.npy", 2, "--region");
}

TEST(Snapshots, AreTheFilesOfShorterRunsAtTheRowsOfTheStatistics) {
    const Folder folder;
    outputOf(folder, "vida run r-pentomino -n 3 -o start.rle");
    for (const std::string extension : {".rle", ".mc.gz", ".pbm", ".cells", ".npy"}) {
        outputOf(folder, "vida run start.rle -n 10 --step 4 --stats s -o a/b/%03d" + extension);
        for (const auto& [name, generations] : {std::pair{"000", 0}, {"002", 8}, {"003", 10}}) {
            outputOf(folder, fmt::format("vida run start.rle -n {} -o one{}", generations, extension));
            EXPECT_TRUE(folder.read(fmt::format("a/b/{}{}", name, extension)) ==
                        folder.read("one" + extension));
        }
        EXPECT_FALSE(folder.has("a/b/004" + extension));
    }
    EXPECT_EQ(std::ranges::count(folder.read("s"), '\n'), 1 + 4);
}

TEST(Snapshots, EndWhereThePatternSettlesAndTellOfStaleOnes) {
    const Folder folder;
    outputOf(folder, "vida run diehard --until settled --step 100 -o %d/x.rle");
    EXPECT_THAT(folder.names(), UnorderedElementsAre("0", "1", "2"));
    EXPECT_EQ(documentOf(folder.read("2/x.rle")).description.generation, 130);
    EXPECT_THAT(run(folder, "vida run diehard -o %d/x.rle").errors, HasSubstr("2 stale snapshots"));
}

TEST(Snapshots, GiveEachNoticeOnce) {
    const Folder folder;
    const auto noticesOf = [&](const std::string& options) {
        return run(folder, "vida run -n 5 " + options).errors;
    };
    EXPECT_THAT(noticesOf("glider -o %d.npy"), testing::MatchesRegex("[^\n]*--region[^\n]*\n"));
    EXPECT_EQ(noticesOf("glider -o %d.npy --region 0,0,9,9"), "");
    EXPECT_THAT(noticesOf("glider -o %d.lif"), testing::MatchesRegex("[^\n]*the generation[^\n]*\n"));
}

TEST(Snapshots, AFailureStopsTheRunAndTheCheckpointResumesItsNumbers) {
    const Folder folder;
    const std::string job = "vida run acorn -n 10 --step 3 --checkpoint c -o %d/x.rle";
    std::filesystem::create_symlink("nowhere", folder / "2");
    EXPECT_THAT(run(folder, job).errors, HasSubstr("generation 6 is saved in c"));
    EXPECT_FALSE(folder.has("3"));
    std::filesystem::remove(folder / "2");
    EXPECT_THAT(run(folder, job).errors, testing::Not(HasSubstr("gap")));
    for (const auto& [number, generation] : {std::pair{0, 0}, {1, 3}, {2, 6}, {3, 9}, {4, 10}}) {
        EXPECT_EQ(folder.read(fmt::format("{}/x.rle", number)),
                  outputOf(folder, fmt::format("vida run acorn -n {} -o -", generation)));
    }
    EXPECT_THAT(run(folder, job + ".gz").errors, HasSubstr("gap"));
}

TEST(Snapshots, ReplaceNoOtherFileOfTheRun) {
    const Folder folder;
    const std::string glider = "x = 3, y = 3\nbo$2bo$3o!\n";
    folder.write("g2.rle", glider);
    std::filesystem::create_hard_link(folder / "g2.rle", folder / "link1.rle");
    expectRunRefused(folder, "g2.rle -n 2 -o g%d.rle", 2, "the pattern and -o");
    expectRunRefused(folder, "g2.rle -n 2 -o ./link%d.rle", 2, "the pattern and -o");
    expectRunRefused(folder, "glider -n 2 -o s%02d.txt --stats ./s01.txt", 2, "--stats and -o");
    expectRunRefused(folder, "glider -n 2 -o ./c%d.mc --checkpoint c2.mc", 2, "--checkpoint and -o");
    expectRunRefused(folder, "glider -o g2.rle/%d.rle", 2, "in the way");
    outputOf(folder, "vida run g2.rle -n 1 -o g%d.rle");
    EXPECT_EQ(folder.read("g2.rle"), glider);
}

TEST(Snapshots, TooManyAreRefusedAtOnce) {
    const Folder folder;
    expectRunRefused(folder, "glider -n 1e30 -o snap/%d.rle", 2, "--step");
    expectRunRefused(folder, "glider -n 9e8 --region 0,0,4000,4000 -o snap/%d.npy", 1, "its disk has");
}

TEST(Snapshots, OtherPercentSignsArePlainText) {
    for (const std::string name : {"a%20b.rle", "a%20d.rle", "50%done.rle", "%d0%b6.rle", "100%.rle"}) {
        const Folder folder;
        outputOf(folder, "vida run glider -n 2 -o " + name);
        EXPECT_THAT(folder.names(), UnorderedElementsAre(name));
        expectRunRefused(folder, "glider --step 2 -o " + name, 2, "--step needs");
    }
}

}  // namespace
}  // namespace vida
