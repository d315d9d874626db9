#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/text.h"
#include "support/process.h"

namespace vida {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Run, PrintsEveryGeneration) {
    const std::string text = outputOf({}, "vida run corner-glider -n 31 --print");
    EXPECT_EQ(std::ranges::count(text, 'G'), 32);
    EXPECT_THAT(text, testing::StartsWith("Generation 0\n.O........\n..O.......\nOOO.......\n"));
    EXPECT_THAT(text, testing::EndsWith("..........\n........OO\n........OO\n\n"));
}

TEST(Run, ChangesEngineWithoutAWord) {
    const Ended ended = run({}, "vida run gosper-gun -n 1e12");
    EXPECT_THAT(ended.output, testing::HasSubstr("hashlife"));
    EXPECT_EQ(ended.errors, "");
}

TEST(Run, ReadsStandardInputAndWritesStandardOutput) {
    EXPECT_EQ(Process({}, wordsOf("vida run - -n 4 -o -"), "bo$2bo$3o!").wait().output,
              "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

TEST(Run, EveryEngineMakesTheSameSoup) {
    const std::string expected =
        outputOf({}, "vida run --random 0.35 --soup 70x50 --seed 9 -n 50 -o - --engine reference");
    for (const char* engine : {"auto", "cpu", "gpu", "hashlife"})
        EXPECT_EQ(outputOf({}, "vida run --random 0.35 --soup 70x50 --seed 9 -n 50 -o - --engine", {engine}),
                  expected);
}

TEST(Run, EveryEngineMakesTheSameSymmetricSoup) {
    // The board is higher than one piece of the soup.
    for (const auto& [place, frame] :
         {std::pair{"--soup 70x50", Rect::centred(70, 50)}, {"--board 41x600", Rect::centred(41, 600)}}) {
        const Pattern expected = Symmetry::parse("D4_+2").soupIn(Soup(0.35, 9), frame, frame);
        const std::string line =
            fmt::format("vida run --random 0.35 --seed 9 --symmetry d4_+2 {} -o - --engine", place);
        for (const std::string engine :
             {"reference", "cpu", "gpu", frame.width() == 70 ? "hashlife" : "fragment"})
            EXPECT_EQ(cellsOf(outputOf({}, line, {engine})), expected) << place << " " << engine;
    }
}

TEST(Run, JsonIntegersAreExact) {
    EXPECT_THAT(outputOf({}, "vida run gosper-gun -n 3e30 --json"),
                HasSubstr("\"population\": 500000000000000000000000000036,"));
    EXPECT_TRUE(json::parse(outputOf({}, "vida run diehard -n 130 --json"))["bounds"].is_null());
}

TEST(Run, WritesStatistics) {
    const Folder folder;
    outputOf(folder, "vida run glider -n 9 --stats s.csv --step 4");
    EXPECT_EQ(folder.read("s.csv"),
              "generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n9,5,2,3,3,3\n");
}

TEST(Run, SavesTheLastWholeGenerationWhenMemoryRunsOut) {
    const Folder folder;
    const Ended ended =
        run(folder, "vida run spacefiller -n 1e6 --engine cpu --memory 1M -o last.rle --json");
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.errors, HasSubstr("out of memory"));
    EXPECT_EQ(folder.read("last.rle"), outputOf(folder, "vida run spacefiller -o - -n",
                                                {json::parse(ended.output)["generation"].dump()}));
}

TEST(Run, GollyOpensWhatWeWriteAndAgrees) {
    const Folder folder;
    const Pattern expected = cellsOf(outputOf(folder, "vida run acorn -n 300 -o -")).normalised();
    for (const std::string name : {"x.rle", "x.mc", "x.cells", "x.lif", "x.rle.gz", "x.mc.gz"}) {
        outputOf(folder, "vida run acorn -o", {name});
        outputOf(folder, "bgolly -q -q -h -m 300 -o", {name + ".out.rle", name});
        EXPECT_EQ(cellsOf(folder.read(name + ".out.rle")).normalised(), expected) << name;
    }
}

TEST(Run, NeedsNoOpenGlOnTheCpu) {
    const std::string noDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=/none HOME= DISPLAY= LC_ALL=de_DE.UTF-8 ";
    EXPECT_THAT(outputOf({}, noDriver + "vida run --board 4096 --random 0.5 -n 2 --json"),
                HasSubstr("\"engine\": \"cpu\""));
    const Ended ended = run({}, noDriver + "vida run glider --engine gpu");
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.errors, HasSubstr("EGL"));
}

TEST(Run, TheGpuEngineIsTheFragmentEngineWithoutComputeShaders) {
    const std::string job =
        "MESA_GL_VERSION_OVERRIDE=3.3 vida run --board 70x33 --random 0.4 -n 50 --engine ";
    for (const std::string engine : {"gpu", "fragment"}) {
        EXPECT_EQ(outputOf({}, job + engine + " -o -"), outputOf({}, job + "reference -o -"));
        EXPECT_EQ(json::parse(outputOf({}, job + engine + " --json"))["engine"], engine);
    }
    const Ended onPlane = run({}, "MESA_GL_VERSION_OVERRIDE=3.3 vida run glider --engine gpu");
    EXPECT_EQ(onPlane.status, 1);
    EXPECT_THAT(onPlane.errors, HasSubstr("4.3"));
}

TEST(Checkpoint, SurvivesTwentyKills) {
    const std::string longJob = fmt::format(
        "vida run --board 2000 --random 0.4 --seed 5 -n {} --threads 1 --stats s.csv --step 50 -o end.pbm",
        kIsSanitized ? 1500 : 60'000);
    const Folder unbroken;
    const Folder folder;
    const auto start = Clock::now();
    outputOf(unbroken, longJob);
    const Seconds whole = since(start);
    const Words job = wordsOf(longJob, wordsOf("--checkpoint c --checkpoint-every 1ms"));
    Dice dice(1);
    for (int kill = 0; kill < 20; ++kill) {
        Process process(folder, job);
        ASSERT_TRUE(eventually([&] { return folder.has("c"); }));
        std::this_thread::sleep_for(whole * dice.between(0, 1000) / 14'000);
        process.signal(SIGKILL);
        EXPECT_THAT(process.wait().status, testing::AnyOf(128 + SIGKILL, 0));
    }
    const Ended last = Process(folder, job).wait();
    EXPECT_THAT(last.errors, HasSubstr("resuming at generation"));
    EXPECT_TRUE(folder.read("end.pbm") == unbroken.read("end.pbm"));
    EXPECT_EQ(folder.read("s.csv"), unbroken.read("s.csv"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("c", "end.pbm", "s.csv"));
}

TEST(Checkpoint, IsSavedOnASignal) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const Folder folder;
        Process process(
            folder,
            wordsOf("vida run gosper-gun -n 1e15 --engine cpu --checkpoint c --stats s.csv --step 1000"));
        ASSERT_TRUE(eventually([&] { return contains(folder.read("s.csv"), "\n1000,"); }));
        process.signal(signal);
        EXPECT_EQ(process.wait().status, 130);
        EXPECT_THAT(folder.names(), testing::ElementsAre("c", "s.csv"));
        EXPECT_GE(documentOf(folder.read("c")).description.generation, 1000);
        EXPECT_EQ(
            json::parse(outputOf(folder, "vida run gosper-gun -n 1e15 --checkpoint c --json"))["population"],
            json::parse(outputOf(folder, "vida run gosper-gun -n 1e15 --json"))["population"]);
    }
}

TEST(Checkpoint, IsSavedWhenTheSignalComesTwice) {
    const Folder folder;
    Process process(
        folder,
        wordsOf("timeout 600 vida run --board 4000 --random 0.4 -n 1e12 --checkpoint c --stats s.csv"));
    ASSERT_TRUE(eventually([&] { return folder.has("s.csv"); }));
    process.signal(SIGALRM);  // its time is up: it signals the program, and then their whole group
    EXPECT_THAT(process.wait().errors, HasSubstr("saved generation"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("c", "s.csv"));
}

TEST(Checkpoint, IsSavedOnAHangUpWithNowhereToSaySo) {
    const Folder folder;
    Process process(folder,
                    inShell("exec vida run glider -n 1e15 --engine cpu --checkpoint c --stats s.csv 2>&-"));
    ASSERT_TRUE(eventually([&] { return folder.has("s.csv"); }));
    process.signal(SIGHUP);
    EXPECT_EQ(process.wait().status, 130);
    EXPECT_EQ(cellsOf(folder.read("c")).population(), 5U);
}

TEST(Checkpoint, ResumesInTheMemoryThatItWasSavedIn) {
    const Folder folder;
    std::string scattered = "#Life 1.06\n";
    Dice dice(1);
    for (int i = 0; i < 3000; ++i) {
        const Point corner{dice.between(0, 100'000), dice.between(0, 100'000)};
        for (const Point cell : {corner, corner + Point{1, 0}, corner + Point{0, 1}, corner + Point{1, 1}})
            scattered += fmt::format("{} {}\n", cell.x, cell.y);
    }
    folder.write("scattered.lif", scattered);
    outputOf(folder, "vida run scattered.lif -o scattered.rle");
    const std::string chaos = "--rule B2/S --random 0.5 --soup 8 -n 1e5 --memory 1M ";
    for (const std::string& job : {chaos, chaos + "--engine cpu", chaos + "--engine hashlife",
                                   std::string("scattered.rle -n 1e9 --memory 2M"),
                                   std::string("--board 500000x8 --random 0.4 -n 2 --memory 4M")}) {
        if (kIsSanitized && job.starts_with(chaos)) continue;
        std::filesystem::remove(folder / "c");
        EXPECT_THAT(run(folder, "vida run --checkpoint c " + job).output, HasSubstr("population")) << job;
        EXPECT_THAT(run(folder, "vida run --checkpoint c " + job).errors, HasSubstr("resuming")) << job;
    }
    const Ended cramped =
        run(folder, "vida run --checkpoint c --board 500000x8 --random 0.4 -n 2 --memory 1M");
    EXPECT_THAT(cramped.errors,
                testing::AllOf(HasSubstr("higher --memory"), testing::Not(HasSubstr("damaged"))));
}

TEST(Checkpoint, HasOneRunAtATime) {
    const Folder folder;
    const std::string job = "vida run glider -n 1e15 --stats s.csv --step 1e14 --checkpoint ";
    Process first(folder, wordsOf(job + "c --engine cpu"));
    ASSERT_TRUE(eventually([&] { return folder.has("s.csv"); }));
    std::filesystem::create_symlink("c", folder / "link");
    for (const char* name : {"c", "link"}) {
        const Ended second = run(folder, job + name);
        EXPECT_EQ(second.status, 2);
        EXPECT_THAT(second.errors, HasSubstr("in use"));
    }
    first.signal(SIGKILL);
    first.wait();
    outputOf(folder, job + "c");
    EXPECT_THAT(folder.names(), testing::ElementsAre("c", "link", "s.csv"));
}

TEST(Checkpoint, KeepsCommentsThatLookLikeItsOwn) {
    const Folder folder;
    folder.write("a.rle",
                 "#C Checkpoint job: mine\n#C Checkpoint target: 1\n#C Checkpoint seed: 2\n"
                 "#C Checkpoint checksum: 3\nx = 3, y = 3\nbo$2bo$3o!");
    for (const std::string job : {"vida run a.rle -n 4 -o -", "vida run a.rle -n 4 -o - --board 9"}) {
        const std::string expected = outputOf(folder, job);
        EXPECT_THAT(expected, HasSubstr("Checkpoint seed: 2"));
        EXPECT_EQ(outputOf(folder, job + " --checkpoint c"), expected);
        EXPECT_EQ(outputOf(folder, job + " --checkpoint c"), expected) << "resumed";
        std::filesystem::remove(folder / "c");
    }
}

TEST(Checkpoint, OfADensePlaneResumesInTheMemoryThatMadeIt) {
    const Folder folder;
    const std::string job =
        "vida run --soup 700 --random 0.5 -n 2 --engine cpu --memory 1M --checkpoint c -o -";
    const std::string expected = outputOf(folder, job);
    EXPECT_TRUE(outputOf(folder, job) == expected);
}

TEST(Checkpoint, ADamagedOneOrAnothersIsRefusedAndLeftAlone) {
    const Folder folder;
    const std::string job = "vida run --board 64 --random 0.5 --checkpoint c -n";
    outputOf(folder, job, {"10"});
    const std::string good = folder.read("c");
    std::string flipped = good;
    flipped.back() ^= 1;
    std::string later = good;
    later[later.find("generation 10") + 12] = '1';
    for (const auto& [contents, generations, cause] :
         std::vector<std::tuple<std::string, const char*, const char*>>{
             {good, "11", "another job"},
             {flipped, "10", "checksum"},
             {later, "10", "checksum"},
             {good.substr(0, 400), "10", "damaged"},
             {"bo$2bo$3o!", "10", "not a checkpoint"}}) {
        folder.write("c", contents);
        const Ended ended = run(folder, job, {generations});
        EXPECT_EQ(ended.status, 2);
        EXPECT_THAT(ended.errors, HasSubstr(cause));
        EXPECT_EQ(folder.read("c"), contents);
    }
}

TEST(Checkpoint, KnowsItsSoupsSymmetry) {
    const Folder folder;
    const std::string job = "vida run --board 64 --random 0.5 -n 10 --engine cpu --checkpoint c";
    outputOf(folder, job + " --symmetry C2_4");
    EXPECT_THAT(run(folder, job + " --symmetry c2_4").errors, HasSubstr("resuming"));
    for (const char* other : {"", " --symmetry C4_4"})
        EXPECT_THAT(run(folder, job + other).errors, HasSubstr("another job"));
}

void expectOneLine(const Ended& ended, int status, std::string_view cause) {
    EXPECT_EQ(ended.status, status) << ended.errors;
    EXPECT_EQ(std::ranges::count(ended.errors, '\n'), 1) << ended.errors;
    EXPECT_THAT(ended.errors, HasSubstr(std::string(cause)));
}

TEST(BadInput, EveryNumberIsChecked) {
    const Folder folder;
    const std::vector<std::pair<const char*, const char*>> options{
        {"run glider", "-n --board --threads --device --memory --engine"},
        {"run --board 9", "--random"},
        {"run --random 0.5", "--seed --soup"},
        {"run glider --board 9", "--edges"},
        {"run glider --stats s", "--step"},
        {"run glider --print", "--region"},
        {"run glider --checkpoint c", "--checkpoint-every"},
        {"export glider -o x.gif", "-n --frames --step --fps --zoom-to --size --region --cell-size"},
        {"identify glider", "--max-generations"},
        {"glider", "--step --size --cell-size"},
        {"bench", "--board --size"},
        {"info", "--device --memory"}};
    for (const auto& [command, names] : options) {
        for (const std::string& name : wordsOf(names)) {
            for (const char* value : {"-1", "nan", "1e9999", "0,5", ""}) {
                SCOPED_TRACE(fmt::format("{} {} '{}'", command, name, value));
                expectOneLine(run(folder, "vida " + std::string(command), {name, value}), 2, name);
            }
        }
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(BadInput, GetsOneLineAndLeavesFilesWhole) {
    const Folder folder;
    folder.write("bad.rle", "x = 3, y = 3\nbo$2b?!");
    folder.write("old.rle", "kept");
    std::filesystem::create_directory(folder / "folder.rle");
    const std::vector<std::pair<const char*, const char*>> cases{
        {"run", "no pattern"},
        {"run nothing -o old.rle", "no such file"},
        {"run bad.rle -o old.rle", "bad.rle:2"},
        {"run folder.rle", "folder"},
        {"run glider -o folder.rle", "folder.rle"},
        {"run glider -o x.doc", ".rle"},
        {"run glider -o none/x.rle", "folder"},
        {"run glider --rule B9/S", "B9"},
        {"run glider --board 0", "--board"},
        {"run glider --board 2", "does not fit"},
        {"run glider --board 2e9", "would fit"},
        {"run glider --random 0.5", "--random"},
        {"run --random 0.5", "--soup"},
        {"run --random 0.5 --soup 2e9", "--soup"},
        {"run --random 0.5 --soup 2e9 --symmetry D8_1", "--soup"},
        {"run --random 0.5 --soup 9 --symmetry D8_2", "D8_1, D8_4"},
        {"run --board 9 --symmetry C2_1", "needs --random"},
        {"run glider --symmetry C2_1", "PATTERN"},
        {"run --text a --random 0.5 --symmetry C2_1", "--text"},
        {"run --random 0.5 --soup 9 --board 8", "does not fit"},
        {"run glider --board 9 --rule B3/S23:T9", "suffix"},
        {"run glider --print --json", "--json"},
        {"run glider -o - --json", "--json"},
        {"run glider --stats - --print", "--print"},
        {"run glider --stats - -o -", "-o -"},
        {"run glider --checkpoint /dev/null", "--checkpoint"},
        {"run glider --edges dead", "--board"},
        {"run glider --frob", "--frob"},
        {"run glider glider", "unexpected"},
        {"run glider -n 1 -n 2", "-n"},
        {"run glider -n", "-n"},
        {"run old.rle --stats old.rle", "same file"},
        {"run glider --device 99", "device 99"},
        {"export glider", "-o"},
        {"export glider -o x.jpg", ".png"},
        {"export glider -o x.png --frames 2", "%05d"},
        {"export glider -o x.gif --fps 60", "--fps"},
        {"export glider -o x.png --theme pink", "aurora"},
        {"export glider -o x.png --colours 12,34", "colour"},
        {"export glider -o x.png --grid --no-grid", "--grid"},
        {"export glider -o x.png --size 60000x60000", "pixels"},
        {"export glider -o x.gif --camera bad.rle", "bad.rle:1"},
        {"export glider -o old.rle/x.png", "folder"},
        {"export diehard --loop -o x.gif", "repeats"},
        {"patterns glider", "unexpected"}};
    for (const auto& [line, cause] : cases) {
        SCOPED_TRACE(line);
        expectOneLine(run(folder, "vida " + std::string(line)), 2, cause);
    }
    EXPECT_EQ(folder.read("old.rle"), "kept");
    EXPECT_THAT(folder.names(), testing::ElementsAre("bad.rle", "folder.rle", "old.rle"));
}

TEST(Failures, GetOneLineAndLeaveFilesWhole) {
    const Folder folder;
    for (const std::string name : {"x.rle", "x.png", "x.gif", "x.mp4"}) {
        folder.write(name, "kept");
        const std::string command = name == "x.rle"   ? "run"
                                    : name == "x.png" ? "export"
                                                      : "export --frames 9 --size 300";
        expectOneLine(run(folder,
                          "MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=2000 vida " + command +
                              " --board 300 --random 0.5 -o",
                          {name}),
                      1, name);
        EXPECT_EQ(folder.read(name), "kept");
    }
    EXPECT_EQ(folder.names().size(), 4U);
    expectOneLine(run(folder, "vida run glider -n 5 --stats /dev/full"), 1, "No space");
    expectOneLine(run(folder, "DISPLAY= WAYLAND_DISPLAY= vida"), 1, "'vida run' and 'vida export'");
    expectOneLine(run(folder, "PATH=/none vida export glider -o y.mp4"), 1, "ffmpeg");
    expectOneLine(
        run(folder,
            "MESA_GL_VERSION_OVERRIDE=3.3 __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json vida run glider --engine gpu"),
        1, "4.3");
}

}  // namespace
}  // namespace vida
