// What the programs do to files and streams: when those fail, belong to others, or are cut short by a signal.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "core/text.h"
#include "platform/descriptor.h"
#include "support/process.h"

namespace vida {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kGliderFile = "x = 3, y = 3\nbo$2bo$3o!\n";
constexpr const char* kGliderCsv = "generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n";

bool isWaiting(const Process& process) {
    return process.hasTakenOverSignals() && process.status("State").starts_with('S');
}

class Outputs : public testing::Test {
protected:
    /// Cells that are rescued from a folder that has failed go to `state_`.
    [[nodiscard]] Words shell(const std::string& line) const {
        return inShell(fmt::format("export XDG_STATE_HOME='{}'; {}", state_.path().string(), line));
    }
    Ended runShell(const std::string& line) const { return Process(folder_, shell(line)).wait(); }

    void expectRefused(const std::string& line, const std::string& cause, int status = 2) const {
        const Ended ended = runShell(line);
        EXPECT_EQ(ended.status, status) << line;
        EXPECT_THAT(ended.errors, HasSubstr(cause)) << line;
    }

    /// Expects the job to have failed after some steps, and to name a file that holds those cells. Returns
    /// it.
    std::string expectKept(const Ended& ended, const std::string& start) const {
        EXPECT_EQ(ended.status, 1);
        EXPECT_THAT(ended.output + ended.errors, HasSubstr("population  "));
        const std::string lead = " is saved in ";
        const std::size_t at = ended.errors.find(lead);
        if (at == std::string::npos) {
            ADD_FAILURE() << "no file is named: " << ended.errors;
            return {};
        }
        std::string name(words(std::string_view(ended.errors).substr(at + lead.size()), ",\n").at(0));
        const Document kept = documentOf(folder_.read(name));
        const std::string generation = kept.description.generation.toString();
        EXPECT_NE(generation, "0");
        EXPECT_EQ(cellsOf(folder_.read(name)),
                  cellsOf(outputOf(folder_, "vida run " + start + " -o - -n " + generation)));
        return name;
    }

    void makeFifo(const std::string& name) const { ASSERT_EQ(mkfifo((folder_ / name).c_str(), 0600), 0); }

    Folder folder_;
    Folder state_;
};

TEST_F(Outputs, ASignalStopsAWriterAndLeavesNothing) {
    for (const auto& [name, signal] : {std::pair{"x.cells.gz", SIGINT}, {"x.pbm.gz", SIGHUP}}) {
        Process process(folder_, wordsOf("vida run gosper-gun -n 1e6 -o", {name}));
        ASSERT_TRUE(eventually([&] { return !folder_.read(fmt::format(".{}.0.part", name)).empty(); }));
        process.signal(signal);
        EXPECT_EQ(process.wait().status, 130);
        EXPECT_THAT(folder_.names(), testing::IsEmpty());
    }
}

TEST_F(Outputs, ASignalEndsAWaitForAPipe) {
    makeFifo("unopened.rle");
    makeFifo("full");
    const Descriptor reader(open((folder_ / "full").c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
    const std::string page(4096, 'x');
    while (write(reader.number(), page.data(), page.size()) > 0) {
    }
    for (const std::string command :
         {"run glider -o unopened.rle", "run glider --stats unopened.rle", "run unopened.rle",
          "run - <>unopened.rle", "export glider -o x.gif --camera unopened.rle", "run glider --print >full",
          "run glider -o - >full 2>&1", "run glider --stats - >full", "patterns >full", "info >full"}) {
        Process process(folder_, shell("exec vida " + command));
        ASSERT_TRUE(eventually([&] { return isWaiting(process); })) << command;
        process.signal(SIGTERM);
        EXPECT_EQ(process.wait().status, 130) << command;
    }
    EXPECT_THAT(folder_.names(), ElementsAre("full", "unopened.rle"));
}

TEST_F(Outputs, AHangUpIsIgnoredUnderNohup) {
    makeFifo("in");
    Process process(folder_, wordsOf("nohup vida run in"));
    ASSERT_TRUE(eventually([&] { return isWaiting(process); }));
    process.signal(SIGHUP);
    folder_.write("in", kGliderFile);
    EXPECT_EQ(process.wait().status, 0);
}

TEST_F(Outputs, RepeatedSignalsEndAStuckExportAndLeaveNothing) {
    Process process(folder_, wordsOf("vida export glider --size 64 --frames 1e6 -o x.mp4"));
    std::string ffmpeg;
    ASSERT_TRUE(eventually([&] { return !folder_.read(".x.mp4.0.part").empty(); }));
    std::ifstream(fmt::format("/proc/{0}/task/{0}/children", process.id())) >> ffmpeg;
    ASSERT_FALSE(ffmpeg.empty());
    kill(std::stoi(ffmpeg), SIGSTOP);  // so the first signal cannot be answered
    ASSERT_TRUE(eventually([&] {
        process.signal(SIGINT);
        return process.status("State").starts_with('Z');
    }));
    EXPECT_EQ(process.wait().status, 130);
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
    EXPECT_TRUE(eventually([&] { return !fs::exists("/proc/" + ffmpeg + "/cwd"); }));
}

TEST_F(Outputs, RowsThatAreReadInPartsJoinUp) {
    folder_.write("long.rle", "x = 2100000, y = 1\n2100000o!\n");
    for (const std::string options : {"--engine hashlife", "--board 2100001x1"})
        EXPECT_THAT(outputOf(folder_, "vida run long.rle -o - " + options),
                    testing::EndsWith("\n2100000o!\n"));
}

TEST_F(Outputs, PiecesAreFoundHoweverFarApart) {
    const std::string cells = "-9223372036854775000 -5000\n0 0\n9223372036854775000 9223372036854775000\n";
    folder_.write("far.lif", "#Life 1.06\n" + cells);
    for (const std::string engine : {"cpu", "gpu"}) {
        outputOf(folder_, "vida run far.lif -o x.mc --engine " + engine);
        outputOf(folder_, "vida run x.mc -o x.lif --engine hashlife");
        const std::string tree = folder_.read("x.mc");
        folder_.write("cut.mc", tree.substr(0, tree.rfind('\n', tree.size() - 2) + 1));
        expectRefused("vida run cut.mc", "cut short");
        EXPECT_EQ(folder_.read("x.lif"), folder_.read("far.lif")) << engine;
    }
}

TEST_F(Outputs, CellsThatTheFormatCannotHoldGoToOneThatCan) {
    folder_.write("g-rescued.mc", "kept");
    const Ended ended = runShell("vida run gosper-gun -n 1e18 -o g.rle");
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.errors, HasSubstr("saved in g-rescued-2.mc"));
    EXPECT_THAT(ended.output, HasSubstr("population  166,666,666,666,666,713"));
    EXPECT_THAT(outputOf(folder_, "vida run g-rescued-2.mc"),
                HasSubstr("population  166,666,666,666,666,713"));
    EXPECT_EQ(folder_.read("g-rescued.mc"), "kept");

    // With no steps there is no work to keep.
    expectRefused("vida run g-rescued-2.mc -o g.lif", "macrocell");
    outputOf(state_, "vida run gosper-gun -n 1e6 -o g.mc");
    for (const std::string name : {"g.cells", "g.pbm"})
        expectRefused("prlimit --fsize=9999 vida run \"$XDG_STATE_HOME/g.mc\" --memory 1M -o " + name,
                      "macrocell");
    EXPECT_THAT(folder_.names(), ElementsAre("g-rescued-2.mc", "g-rescued.mc"));
}

TEST_F(Outputs, TheOutputIsWrittenThoughTheLastCheckpointFails) {
    const Ended ended =
        runShell("prlimit --fsize=2000 vida run glider --board 300 -n 8 --checkpoint c -o x.rle");
    EXPECT_EQ(expectKept(ended, "glider --board 300"), "x.rle");
    EXPECT_THAT(folder_.names(), ElementsAre("x.rle"));
}

TEST_F(Outputs, AnOutputThatFailsOnTheWayStopsTheRunAndKeepsTheCells) {
    const std::string job = "prlimit --fsize=2000 vida run glider -n 1e15 --engine cpu ";
    folder_.write("x.rle", "kept");
    EXPECT_EQ(expectKept(runShell(job + "--stats s.csv -o x.rle"), "glider"), "x-rescued.mc");
    EXPECT_EQ(folder_.read("x.rle"), "kept");
    EXPECT_EQ(expectKept(runShell(job + "--stats s.csv --checkpoint c"), "glider"), "c");
    EXPECT_THAT(expectKept(runShell(job + "--print >boards"), "glider"), StartsWith(state_.path()));
    EXPECT_THAT(expectKept(runShell("vida run glider -n 4 >/dev/full"), "glider"), StartsWith(state_.path()));
    EXPECT_THAT(expectKept(runShell("vida run glider -n 4 -o - >/dev/full"), "glider"),
                StartsWith(state_.path()));
}

TEST_F(Outputs, ACheckpointWhoseFolderHasGoneIsSavedElsewhereAndResumes) {
    fs::create_directory(folder_ / "disk");
    const std::string job = "vida run glider -n 1e15 --checkpoint ";
    Process process(folder_, shell("exec " + job + "disk/c --checkpoint-every 10ms --engine cpu"));
    ASSERT_TRUE(eventually([&] { return folder_.has("disk/c"); }));
    fs::rename(folder_ / "disk", folder_ / "gone");
    const std::string name = expectKept(process.wait(), "glider");
    EXPECT_THAT(name, StartsWith(state_.path()));
    EXPECT_THAT(run(folder_, job, {name}).errors, HasSubstr("resuming"));
}

TEST_F(Outputs, AReaderThatHasSeenEnoughLeavesNoFile) {
    expectRefused("vida run glider -n 1e15 --print | head -n 99", "Broken pipe", 1);
    expectRefused("vida run gosper-gun -n 1e6 -o - | head -n 1", "Broken pipe", 1);
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
    EXPECT_THAT(state_.names(), testing::IsEmpty());
}

TEST_F(Outputs, DescriptorsAreAppendedTo) {
    fs::create_symlink("/dev/stdout", folder_ / "link.rle");
    const std::string rle = outputOf(folder_, "vida run glider -n 4 -o -");
    for (const auto& [options, added] :
         std::vector<std::pair<std::string, std::string>>{{"--step 4 --stats /dev/stdout >>log", kGliderCsv},
                                                          {"--step 4 --stats /dev/stderr 2>>log", kGliderCsv},
                                                          {"--step 4 --stats /dev/fd/7 7>>log", kGliderCsv},
                                                          {"-o /dev/stdout >>log", rle},
                                                          {"-o link.rle >>log", rle}}) {
        folder_.write("log", "kept\n");
        EXPECT_EQ(runShell("vida run glider -n 4 " + options).status, 0) << options;
        EXPECT_THAT(folder_.read("log"), StartsWith("kept\n" + added)) << options;
    }
}

TEST_F(Outputs, AVideoGoesDownAPipe) {
    fs::create_symlink("/dev/stdout", folder_ / "link.mp4");
    EXPECT_EQ(runShell("vida export glider --size 64 --frames 3 -o link.mp4 | cat >x.mp4").status, 0);
    EXPECT_EQ(decode(folder_, "x.mp4").frames.size(), 3U);
}

TEST_F(Outputs, StatisticsOnStandardOutputMoveTheReportToStandardError) {
    const Ended ended = run(folder_, "vida run glider -n 4 --step 4 --stats - --json");
    EXPECT_EQ(ended.output, kGliderCsv);
    EXPECT_THAT(ended.errors, StartsWith("{\"generation\": 4"));
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
}

TEST_F(Outputs, NoFileTakesThePlaceOfAClosedDescriptor) {
    expectRefused("vida run glider -n 4 --print --stats s.csv >&-", "standard output", 1);
    expectRefused("vida run glider -n 4 --checkpoint c --stats /dev/fd/3 3>&-", "/dev/fd/3", 1);
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
    EXPECT_EQ(runShell("vida run glider -n 4 --step 4 --stats s.csv -o x.cells 2>&- <&-").status, 0);
    EXPECT_EQ(folder_.read("s.csv"), kGliderCsv);
}

TEST_F(Outputs, AReadOnlyFileIsRefused) {
    for (const char* name : {"x.rle", "x.gif", "f2.png"}) {
        folder_.write(name, "kept");
        fs::permissions(folder_ / name, fs::perms::owner_read);
    }
    for (const std::string options :
         {"run glider -o x.rle", "run glider --stats x.rle", "run glider --checkpoint x.rle",
          "export glider -o x.gif", "export glider -o f%d.png"})
        expectRefused("vida " + options + " -n 1e15 --engine cpu", "read-only");
    EXPECT_THAT(folder_.names(), ElementsAre("f2.png", "x.gif", "x.rle"));
    for (const std::string& name : folder_.names()) EXPECT_EQ(folder_.read(name), "kept");
}

TEST_F(Outputs, ADanglingLinkHasItsTargetMade) {
    fs::create_directory(folder_ / "to");
    for (const std::string name : {"x.rle", "s.csv", "c"}) fs::create_symlink("to/" + name, folder_ / name);
    outputOf(folder_, "vida run glider -n 4 -o x.rle --stats s.csv --checkpoint c");
    for (const std::string name : {"x.rle", "s.csv", "c"}) {
        EXPECT_TRUE(fs::is_symlink(folder_ / name));
        EXPECT_THAT(folder_.read("to/" + name), testing::Not(testing::IsEmpty()));
    }
}

TEST_F(Outputs, AnInputIsNeverWrittenOverUnderAnotherName) {
    folder_.write("a.rle", kGliderFile);
    folder_.write("camera.gif", "0 0 0 8\n");
    for (const char* name : {"b.rle", "b.png", "f1.png"})
        fs::create_hard_link(folder_ / "a.rle", folder_ / name);
    for (const std::string options :
         {"run a.rle -o b.rle", "run a.rle --stats b.rle", "run a.rle --checkpoint b.rle",
          "run glider -o a.rle --stats b.rle", "run a.rle -o a.rle --stats a.rle", "run - -o a.rle <a.rle",
          "run - --stats a.rle <a.rle", "run /dev/stdin -o a.rle <a.rle",
          "run a.rle --stats /dev/stdout >>a.rle", "export b.png -o b.png", "export a.rle -o b.png",
          "export a.rle -o f%d.png", "export - -o b.png <a.rle",
          "export glider --camera camera.gif -o camera.gif"})
        expectRefused("vida " + options, "same file");
    EXPECT_EQ(folder_.read("a.rle"), kGliderFile);

    expectRefused("vida run glider --stats s.csv >s.csv", "same file");
    outputOf(folder_, "vida run a.rle -n 10 -o a.rle");
    EXPECT_THAT(folder_.read("a.rle"), HasSubstr("Gen=10"));
    EXPECT_EQ(folder_.read("b.rle"), kGliderFile);
}

TEST_F(Outputs, StatisticsReplaceNothingForAJobThatIsRefusedOrResumed) {
    const std::string job = "vida run glider -n 4 --step 4 --checkpoint c --stats s.csv";
    outputOf(folder_, job);
    const std::string csv = kGliderCsv;
    const std::string ofAnotherJob = outputOf(folder_, "vida run acorn -n 9 --stats -");
    for (const std::string& contents :
         {std::string("notes\n"), csv + "notes\n", csv + "notes", ofAnotherJob}) {
        folder_.write("s.csv", contents);
        expectRefused(job, "not the --stats file");
        expectRefused(job + " --rule B36/S23", "another job");
        EXPECT_EQ(folder_.read("s.csv"), contents);
    }
    folder_.write("s.csv", csv + "8,5");
    outputOf(folder_, job);
    EXPECT_EQ(folder_.read("s.csv"), csv);
}

TEST_F(Outputs, RowsPastACheckpointAreReplacedOnlyByTheirOwnJob) {
    // Its printing fills the file between generations 0 and 100, so it stops there.
    runShell("ulimit -f 1; vida run glider -n 300 --checkpoint early --print >log");
    const std::string job = "vida run glider -n 300 --checkpoint c --stats s.csv --step 100";
    for (const std::string other : {"-n 300 --step 100", "-n 900 --step 450", "-n 300 --step 60"}) {
        const std::string rows = outputOf(folder_, "vida run acorn --stats - " + other);
        folder_.write("s.csv", rows);
        expectRefused("cp early c; " + job, "not the --stats file", 1);
        EXPECT_EQ(folder_.read("s.csv"), rows) << other;
    }
    const std::string whole = outputOf(folder_, "vida run glider -n 300 --stats - --step 100");
    folder_.write("s.csv", whole);
    EXPECT_THAT(runShell("cp early c; " + job).errors, testing::Not(HasSubstr("s.csv")));
    EXPECT_EQ(folder_.read("s.csv"), whole);

    folder_.write("s.csv", kGliderCsv);
    EXPECT_THAT(runShell(job).errors, HasSubstr("no rows between generations 4 and 300"));
    EXPECT_THAT(folder_.read("s.csv"), StartsWith(kGliderCsv));
}

TEST_F(Outputs, AReplacedFileKeepsItsOwnerAndMode) {
    constexpr uid_t kOwner = 1234;
    constexpr mode_t kMode = 0640;
    const fs::path path = folder_ / "x.rle";
    folder_.write("x.rle", kGliderFile);
    if (chown(path.c_str(), kOwner, kOwner) != 0) GTEST_SKIP() << "only root can give a file away";
    fs::permissions(path, fs::perms{kMode});
    outputOf(folder_, "vida run acorn -o x.rle");
    struct stat status {};
    ASSERT_EQ(stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_uid, kOwner);
    EXPECT_EQ(status.st_gid, kOwner);
    EXPECT_EQ(status.st_mode & ALLPERMS, kMode);
}

TEST_F(Outputs, ASemicolonInANameHidesNoCause) {
    for (const std::string name : {"a;1.rle", "a; b.rle"}) {
        fs::create_symlink("/dev/full", folder_ / name);
        expectRefused("vida run glider -n 4 -o '" + name + "'", name + ": No space", 1);
    }
}

TEST_F(Outputs, AFilmThatOutgrowsTheMemorySaysWhatItKept) {
    const Ended ended = runShell(
        "vida export --rule B2/S --random .5 --soup 8 --memory 1M --engine hashlife --step 100 --frames 100 "
        "--size 64 --region -32,-32,64,64 -o x.gif");
    EXPECT_EQ(ended.status, 1);
    const std::size_t frames = decode(folder_, "x.gif").frames.size();
    EXPECT_THAT(ended.errors, HasSubstr(fmt::format("; x.gif has {} of the 100 frames", frames)));
}

TEST_F(Outputs, FilesThatHaveOurTemporaryNamesStayWhole) {
    folder_.write(".x.rle.0.part", "kept");
    folder_.write(".c.0.lock", "kept");
    fs::create_symlink(".c.0.lock", folder_ / ".x.rle.1.part");
    makeFifo(".x.rle.2.part");
    outputOf(folder_, "vida run glider -o x.rle --checkpoint c");
    EXPECT_EQ(folder_.read(".x.rle.0.part"), "kept");
    EXPECT_EQ(folder_.read(".c.0.lock"), "kept");
    EXPECT_EQ(folder_.names().size(), 6U);
    EXPECT_EQ(fs::status(folder_ / "x.rle").permissions(), fs::status(folder_ / ".c.0.lock").permissions());
}

TEST_F(Outputs, AnExportThatMustFailIsRefusedAndMakesNoFolder) {
    expectRefused("vida export glider --size 2000 --memory 100M -o films/x.mp4", "memory to encode");
    expectRefused("vida export --board 8192 --rule B34/S34 --random 0.4 -n 1e9 --cell-size 20 -o x.png",
                  "too large");
    const Ended ended = run(folder_, "PATH=/none vida export glider -n 1e15 --engine cpu -o films/x.mp4");
    EXPECT_THAT(ended.errors, HasSubstr("ffmpeg"));
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
}

}  // namespace
}  // namespace vida
