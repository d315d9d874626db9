#include <csignal>

#include "core/text.h"
#include "support/census.h"

namespace vida {
namespace {

using testing::HasSubstr;

/// mpirun would wait a second or two to kill ranks that have already ended with a status other than 0.
const std::string kNoWaitToKill = "OMPI_MCA_odls_base_sigkill_timeout=0 ";

class Mpi : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(builtProgram("vida-mpi")))
            GTEST_SKIP() << "MPI was not found when building";
    }

    static std::string on(int ranks, std::string_view options, std::string_view program = "vida-mpi") {
        return fmt::format("{} {} run {}", launcherOf(ranks), program, options);
    }

    static std::string launcherOf(int ranks) {
        // Open MPI does not free what it holds at exit. Version 5 refuses the loopback setting as a flag.
        constexpr std::string_view kEnvironment =
            "ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_oob_tcp_if_include=lo";
        constexpr std::string_view kFlags =
            "--allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader "
            "--mca mpi_yield_when_idle 1";
        return fmt::format("{} mpirun {} -n {}", kEnvironment, kFlags, ranks);
    }

    Folder folder_;
};

TEST_F(Mpi, AnyNumberOfRanksEqualsOneProcess) {
    for (const char* board : {"150x403 --edges wrap", "150x403 --edges dead", "70x13 --edges wrap",
                              "70x13 --edges dead --rule B03/S23"}) {
        const std::string job = fmt::format("--board {} --random 0.4 --seed 3 -n 131", board);
        outputOf(folder_, "vida run -o one.pbm " + job);
        for (const int ranks : {1, 2, 3, 5}) {
            for (const char* engine : {"cpu", "gpu"}) {
                outputOf(folder_, on(ranks, job + " -o many.pbm --engine " + engine));
                EXPECT_TRUE(folder_.read("many.pbm") == folder_.read("one.pbm"))
                    << job << " on " << ranks << " of " << engine;
            }
        }
    }
}

TEST_F(Mpi, RanksWhoseGpuComputesNothingGoOnWithTheCpu) {
    const std::string job = "--board 100 --random 0.4 -n 40 -o -";
    const Ended ended = run(folder_, std::string(kOnZink) + " GALLIUM_NOOP=1 " + on(2, job + " --device 0"));
    EXPECT_THAT(ended.errors, testing::ContainsRegex("rank 1: .*going on with the CPU"));
    EXPECT_EQ(ended.output, outputOf(folder_, "vida run " + job));
}

TEST_F(Mpi, SnapshotsOfARegionEqualThoseOfOneProcess) {
    const std::string job = "--board 70 --random 0.4 -n 5 --step 3 --region -9,-30,20,60 -o ";
    outputOf(folder_, "vida run " + job + "one/%d.npy");
    outputOf(folder_, on(2, job + "many/%d.npy --engine cpu"));
    for (const std::string name : {"0.npy", "1.npy", "2.npy"})
        EXPECT_TRUE(folder_.read("many/" + name) == folder_.read("one/" + name)) << name;
}

TEST_F(Mpi, RefusesToRunUntilSettled) {
    const Ended ended = run(folder_, on(1, "glider --board 20 --until settled"));
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(ended.errors, testing::HasSubstr("--until"));
}

TEST_F(Mpi, ReadsAndWritesWhatVidaDoes) {
    outputOf(folder_, "vida run --board 131x77 --random 0.4 -n 3 -o start.pbm");
    for (const std::string job :
         {"start.pbm -n 50 -o -", "gosper-gun --board 50x31 -n 99 -o -", "corner-glider -n 5 --print",
          "start.pbm --board fit --edges dead -n 9 -o -",
          "--board 70x61 --random 0.4 --symmetry C4_1 -n 9 -o -"}) {
        EXPECT_EQ(outputOf(folder_, on(3, job)), outputOf(folder_, "vida run " + job)) << job;
    }
    outputOf(folder_, on(3, "start.pbm -o x.png"));
    EXPECT_EQ(decode(folder_, "x.png").lit(), cellsOf(folder_.read("start.pbm")).moved({65, 38}));
    for (const int ranks : {1, 3})
        outputOf(folder_, on(ranks, fmt::format("--board 9000x100 --random 0.3 -o {}.png", ranks)));
    EXPECT_TRUE(folder_.read("1.png") == folder_.read("3.png"));
}

TEST_F(Mpi, ACheckpointResumesOnOtherRanksOrInVida) {
    const std::string job = fmt::format("--board 500x300 --random 0.4 -n {} -o - --checkpoint c",
                                        kIsSanitized ? 20'000 : 100'000);
    {
        Process process(folder_, wordsOf(on(2, job + " --checkpoint-every 1ms")));
        ASSERT_TRUE(eventually([&] { return folder_.has("c"); }));
    }
    const std::string saved = folder_.read("c");
    const std::string expected = outputOf(folder_, "vida run " + job + "2");
    for (const std::string& command : {on(3, job), "vida run " + job}) {
        folder_.write("c", saved);
        const Ended ended = run(folder_, command);
        EXPECT_THAT(ended.errors, HasSubstr("resuming"));
        EXPECT_TRUE(ended.output == expected) << command;
    }
}

TEST_F(Mpi, ACensusEqualsOneProcessAndResumesAfterASignal) {
    const std::string job = " census --soup 4 --max-generations 200 --seed 9 --json --soups ";
    // mpirun leaves too little time after a signal, so rank 0 gets its own.
    folder_.write("start.sh", R"(
        echo $$ >"process$OMPI_COMM_WORLD_RANK"
        exec "$@"
    )");
    Process process(folder_, wordsOf(kNoWaitToKill + launcherOf(2) + " sh start.sh vida-mpi" + job +
                                     "1e12 --checkpoint c --checkpoint-every 1ms"));
    ASSERT_TRUE(eventually([&] { return folder_.has("c"); }));
    kill(std::stoi(folder_.read("process0")), SIGINT);
    const Ended ended = process.wait();
    EXPECT_EQ(ended.status, 130);
    constexpr std::string_view kStartOfReport = R"({"soups": )";
    ASSERT_THAT(ended.output, testing::StartsWith(std::string(kStartOfReport)));

    const int done = std::stoi(ended.output.substr(kStartOfReport.size()));
    const std::string longer = job + std::to_string(done + (kIsSanitized ? 20 : 200));
    const Ended resumed = run(folder_, launcherOf(3) + " vida-mpi" + longer + " --threads 2 --checkpoint c");
    EXPECT_THAT(resumed.errors, HasSubstr("resuming"));
    EXPECT_EQ(withoutSeconds(resumed.output), withoutSeconds(outputOf(folder_, "vida" + longer)));
}

TEST_F(Mpi, ACensusTakesARuleFileAndReportsFailuresOnce) {
    folder_.write("East.rule", eastRuleFile() + "1,a,0,0\n");
    const std::string job = " census --soups 9 --soup 6x1 --rule East --rules . --max-generations 99 --json";
    EXPECT_EQ(withoutSeconds(outputOf(folder_, launcherOf(2) + " vida-mpi" + job)),
              withoutSeconds(outputOf(folder_, "vida" + job)));

    const Ended ended =
        run(folder_, kNoWaitToKill + launcherOf(2) + " vida-mpi census --soups 9 --soup 1e6 --memory 1M");
    EXPECT_EQ(ended.status, 2);
    EXPECT_THAT(split(ended.errors, '\n'), testing::Contains(testing::StartsWith("vida: rank ")).Times(1));
}

TEST_F(Mpi, WritesVeryLongRowsAndStreams) {
    const std::string job = "--board 2100001x2 --random 0.0001 -o ";
    outputOf(folder_, "vida run " + job + "one.pbm");
    outputOf(folder_, on(2, job + "many.pbm"));
    EXPECT_TRUE(folder_.read("many.pbm") == folder_.read("one.pbm"));

    std::filesystem::create_symlink("/dev/stdout", folder_ / "link.pbm");
    // Open MPI 5 passes on only whole lines, so these cells end in the bits of a newline.
    folder_.write("cells.rle", "#CXRLE Pos=-4,-2\nx = 8, y = 4, rule = B3/S23:T8,4\no3$4bobo!");
    const std::string piped = "cells.rle -o link.pbm";
    EXPECT_EQ(outputOf(folder_, on(2, piped)), outputOf(folder_, "vida run " + piped));
}

TEST_F(Mpi, RanksThatAreBoundToTheSameCoresDivideThem) {
    const CoreSet allowed = allowedCores();
    std::vector<std::size_t> cores;
    for (std::size_t core = 0; core < allowed.size(); ++core) {
        if (allowed[core]) cores.push_back(core);
    }
    if (availableThreads() < 2) GTEST_SKIP() << "it takes two cores";
    const std::string bound =
        fmt::format("taskset -c {},{} {}", cores[0], cores[1], builtProgram("vida-mpi"));
    const std::string job = "glider --board 64 --engine cpu";
    EXPECT_THAT(outputOf(folder_, on(1, job, bound)), HasSubstr("2 CPU threads"));
    EXPECT_THAT(outputOf(folder_, on(2, job, bound)), HasSubstr("1 CPU thread,"));
}

TEST_F(Mpi, BadInputAndFailuresAreReportedOnce) {
    for (const auto& [options, status, cause] : std::vector<std::tuple<const char*, int, const char*>>{
             {"glider", 2, "bounded board"},
             {"glider --board 9 --rule /2/3", 2, "two states and range 1"},
             {"glider --board 9 -n x", 2, "-n"},
             {"--board 9x2 --random 1", 2, "3 ranks"},
             {"--board 9000 --random 1 --memory 1M", 2, "would fit"}}) {
        const Ended ended = run(folder_, kNoWaitToKill + on(3, options));
        EXPECT_EQ(ended.status, status) << options;
        // The other lines are mpirun's own.
        EXPECT_THAT(split(ended.errors, '\n'), testing::Contains(testing::StartsWith("vida: ")).Times(1));
        EXPECT_THAT(ended.errors, HasSubstr(cause));
    }
    // Only the second rank has no OpenGL. A script sees to that, as mpirun 5.0.7 crashes if given two
    // commands.
    folder_.write("start.sh", R"(
        if [ "$OMPI_COMM_WORLD_RANK" = 1 ]; then export __EGL_VENDOR_LIBRARY_FILENAMES=/none; fi
        exec "$@"
    )");
    const Ended ended =
        run(folder_, kNoWaitToKill + on(2, "glider --board 9 --engine gpu", "sh start.sh vida-mpi"));
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.errors, HasSubstr("rank 1: cannot start OpenGL"));
}

}  // namespace
}  // namespace vida
