// What users' programs and files rely on. Add to these lists, but never take from them.
#include <map>
#include <nlohmann/json.hpp>
#include <regex>

#include "support/census.h"
#include "support/emulator.h"
#include "support/rule_files.h"

namespace vida {
namespace {

using nlohmann::json;

constexpr const char* kBoard =
    "--rule --rules --board --edges --random --seed --soup --symmetry --engine --threads --device --memory ";
constexpr const char* kLook = "--size --region --cell-size --theme --colours --colors --grid --no-grid ";

void expectFields(const json& object, const char* names) {
    for (const std::string& name : wordsOf(names))
        EXPECT_TRUE(object.contains(name)) << name << " in " << object;
}

TEST(Promises, FlagsAreInTheHelp) {
    const std::vector<std::pair<const char*, std::string>> commands{
        {"", std::string(kBoard) + kLook + "--play --step -o --version"},
        {"watch", std::string(kBoard) +
                      "--text --step --region --cell-size --theme --colours --colors --trail --exposure"},
        {"run",
         std::string(kBoard) +
             "-n -o --print --json --stats --step --checkpoint --checkpoint-every --until --max-generations --region"},
        {"export",
         std::string(kBoard) + kLook +
             "-o -n --frames --step --fps --loop --follow --zoom-to --camera --caption --step-to --shutter --only --fit --smooth --reverse --plays --transparent --crf --lossless --label --script --text"},
        {"identify", std::string(kBoard) + "--max-generations --json"},
        {"census",
         "--soups --rule --rules --soup --random --symmetry --seed --max-generations --json --checkpoint --checkpoint-every --threads --memory"},
        {"bench", "--board --rule --size --json --engine --threads --device --memory"},
        {"info", "--threads --device --memory"},
        {"patterns", "--help"}};
    for (const auto& [command, flags] : commands) {
        const std::string help = outputOf({}, fmt::format("vida {} --help", command));
        for (const std::string& flag : wordsOf(flags))
            EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + flag + "[ ,]")) << command;
    }
}

/// Words that must change the result of a command to which they are added.
struct FlagUse {
    std::string command;
    std::string flag;
};

/// All that a successful command prints and writes, but for what depends on the clock: the time that it
/// took, and the engine that `auto` ended on.
std::string resultOf(const std::string& line) {
    const Folder folder;
    folder.write("keys", "0 0 0 4\n2 9 9 8\n");
    std::string result = outputOf(folder, "DISPLAY= vida " + line);
    const std::regex time(R"([0-9.]+ s\n|"seconds": ?[-+.e0-9]+)");
    const std::regex engine("cpu|hashlife");
    result = std::regex_replace(result, time, "");
    result = std::regex_replace(result, engine, "");
    for (const std::string& name : folder.names()) result += name + folder.read(name);
    return result;
}

void expectEachIsUsed(const std::vector<FlagUse>& uses) {
    std::map<std::string, std::string> plainResults;
    for (const auto& [command, flag] : uses) {
        if (!plainResults.contains(command)) {
            plainResults[command] = resultOf(command);
            ASSERT_TRUE(resultOf(command) == plainResults[command]) << command << " varies by itself";
        }
        const bool changed = resultOf(fmt::format("{} {}", command, flag)) != plainResults[command];
        EXPECT_TRUE(changed) << command << " ignores " << flag;
    }
}

TEST(Promises, BoardFlagsAreUsed) {
    for (const std::string command : {"run -n 9 -o -", "identify --json", "export -n 9 --size 64 -o x.png"}) {
        const std::string soup = command + " --random 0.4 --board 12";
        expectEachIsUsed({{soup, "--rule B36/S125"},
                          {soup, "--edges dead"},
                          {soup, "--seed 1"},
                          {soup, "--soup 6"},
                          {soup, "--symmetry C2_4"},
                          {command + " r-pentomino", "--board 6"}});
        EXPECT_TRUE(resultOf(soup) != resultOf(command + " --random 0.3 --board 12")) << command;
    }
}

TEST(Promises, RunFlagsAreUsed) {
    const std::string glider = "run glider -n 8 --engine cpu";
    expectEachIsUsed({{"run glider --engine cpu", "-n 8"},
                      {glider, "-o x.rle"},
                      {glider, "--print"},
                      {glider, "--json"},
                      {glider, "--stats x.csv"},
                      {glider + " --stats x.csv", "--step 4"},
                      {glider + " -o %d.rle", "--step 4"},
                      {glider + " --print", "--region 0,0,9,9"},
                      {glider + " -o x.npy", "--region 0,0,9,9"},
                      {glider, "--checkpoint x"}});
    EXPECT_THAT(resultOf("run glider --engine reference"), testing::HasSubstr("reference"));
    EXPECT_THAT(resultOf(glider + " --threads 1"), testing::HasSubstr("1 CPU thread"));
}

TEST(Promises, WatchFlagsAreUsed) {
    const auto screenOf = [](const std::string& flags) {
        Emulator terminal("vida watch --seed 1 " + flags, {40, 9});
        EXPECT_TRUE(terminal.pauseAt(3)) << flags;
        std::vector<Colour> pixels;
        for (int y = 0; y < 16; ++y) {
            for (int x = 0; x < 40; ++x) pixels.push_back(terminal.pixel(x, y));
        }
        return pixels;
    };
    const std::vector<Colour> plain = screenOf("");
    ASSERT_TRUE(screenOf("") == plain);
    for (const char* flag :
         {"--region 0,0,9,9", "--cell-size 2", "--theme paper", "--colours 000,f00", "--trail 0",
          "--rule B36/S125", "--board 12", "--edges dead", "--soup 9", "--random 0.5", "--symmetry C2_4"})
        EXPECT_FALSE(screenOf(flag) == plain) << flag;
    EXPECT_FALSE(screenOf("--board 128") == screenOf("--board 128 --exposure 1000"));
}

TEST(Promises, IdentifyAndInfoFlagsAreUsed) {
    expectEachIsUsed({{"identify diehard", "--max-generations 9"}, {"identify diehard", "--json"}});
    const std::string info = resultOf("info --threads 1 --memory 3M");
    EXPECT_THAT(info, testing::HasSubstr("1 CPU thread"));
    EXPECT_THAT(info, testing::ContainsRegex(" 3(\\.0*)? MiB"));
    EXPECT_THAT(run({}, "vida info --device 99").errors, testing::HasSubstr("no device 99"));
}

TEST(Promises, ExportFlagsAreUsed) {
    const std::string picture = "export glider --size 96 -o x.png";
    const std::string animation = "export glider --size 96 -o x.gif";
    const std::string threeFrames = animation + " --frames 3";
    expectEachIsUsed({{"export glider -o x.png", "--size 96"},
                      {picture, "-n 1"},
                      {picture, "--region 0,0,2,2"},
                      {picture, "--cell-size 3"},
                      {picture, "--theme paper"},
                      {picture, "--colours 000,f00"},
                      {picture, "--colors 000,f00"},
                      {picture, "--caption hello"},
                      {animation, "--frames 3"},
                      {"export blinker --size 96 -o x.gif", "--loop"},
                      {threeFrames, "--step 2"},
                      {threeFrames, "--fps 5"},
                      {threeFrames + " --step 8", "--follow"},
                      {threeFrames, "--zoom-to 2"},
                      {threeFrames, "--camera keys"}});
    // One of these is the default, so they are held to each other.
    EXPECT_TRUE(resultOf(picture + " --grid") != resultOf(picture + " --no-grid"));
}

TEST(Promises, BenchFlagsAreUsed) {
    const std::string report =
        outputOf({}, "DISPLAY= vida bench --board 64 --size 48x32 --rule B36/S23 --engine cpu --json");
    const json bench = json::parse(report);
    EXPECT_EQ(bench["rule"], "B36/S23");
    for (const json& step : bench["steps"]) {
        EXPECT_EQ(step["board"], 64);
        EXPECT_EQ(step["engine"], "cpu");
    }
    EXPECT_THAT(outputOf({}, "DISPLAY= vida bench --board 64 --size 48x32 --engine cpu"),
                testing::HasSubstr("48x32"));
}

// These flags change nothing that a short run shows, or need a window, so a bad value must be refused by
// name.
TEST(Promises, OtherFlagsAreRead) {
    const std::vector<FlagUse> uses{{"run glider --checkpoint x", "--checkpoint-every"},
                                    {"glider", "--step"},
                                    {"glider", "--size"},
                                    {"glider", "--region"},
                                    {"glider", "--cell-size"},
                                    {"watch", "--step"},
                                    {"watch", "--region"},
                                    {"watch", "--cell-size"},
                                    {"watch", "--trail"},
                                    {"watch", "--exposure"},
                                    {"glider", "--board"},
                                    {"glider --board 9", "--edges"},
                                    {"--board 9", "--random"},
                                    {"--board 9 --random 0.5", "--seed"},
                                    {"--board 9 --random 0.5", "--soup"},
                                    {"--board 9 --random 0.5", "--symmetry"}};
    const auto expectRefused = [](const std::string& command, const std::string& flag) {
        const Ended ended =
            run({}, fmt::format("DISPLAY= WAYLAND_DISPLAY= vida {} {} nonsense", command, flag));
        EXPECT_EQ(ended.status, 2) << command << " " << flag;
        EXPECT_THAT(ended.errors, testing::ContainsRegex(flag + " .*'nonsense'")) << command;
    };
    for (const auto& [command, flag] : uses) expectRefused(command, flag);
    for (const char* command :
         {"glider", "watch", "run glider", "identify glider", "export glider -o x.png", "bench"}) {
        for (const char* flag : {"--engine", "--threads", "--device", "--memory"})
            expectRefused(command, flag);
    }
}

TEST(Promises, JsonFields) {
    const json report = json::parse(outputOf({}, "vida run --random 0.5 --board 9 --json"));
    expectFields(report, "generation population bounds rule engine device seconds seed");
    expectFields(report["bounds"], "x y width height");
    const json verdict = json::parse(outputOf({}, "vida identify glider --json"));
    expectFields(verdict, "outcome generation population period dx dy census proved rise periods_observed");
    expectFields(verdict, "rule bounds heat volatility census_generation census_notice");
    expectFields(verdict["census"][0], "name apgcode count");
    const json census = json::parse(outputOf({}, "vida census --soups 1 --soup 2 --random 1 --json"));
    expectFields(census,
                 "soups objects rule soup density symmetry seed max_generations seconds census longest");
    expectFields(census, "unsettled unsettled_count growing growing_count");
    expectFields(census["soup"], "width height");
    expectFields(census["census"][0], "name apgcode count seeds");
    expectFields(census["longest"][0], "seed generation");
    const json bench = json::parse(outputOf({}, "DISPLAY= vida bench --board 256 --size 64 --json"));
    expectFields(bench, "rule steps kernels frames");
    expectFields(bench["steps"][0], "engine device board pass cells_per_second copy_bytes_per_second");
    expectFields(bench["kernels"][0], "shape cells_per_second");
    expectFields(
        bench["frames"][0],
        "engine board offscreen_seconds window_seconds panels_seconds frames_per_second generations_per_second longest_frame_seconds");
}

TEST(Promises, SavedFilesOpen) {
    const Pattern glider = cellsOf("bo$2bo$3o!");
    for (const std::string name : {"rle", "mc", "pbm", "lif", "cells", "rle.gz"}) {
        const Document document =
            documentOf(outputOf({}, "vida run -o -", {VIDA_FIXTURES "/glider." + name}));
        EXPECT_EQ(cellsOf(document), name == "cells" ? glider : glider.moved({10, 10})) << name;
        EXPECT_EQ(document.description.credits.name, "Glider");
        if (name == "lif" || name == "cells") continue;
        EXPECT_EQ(document.description.generation, 40);
        EXPECT_EQ(document.description.ruleAndGrid.name(), "B36/S23");
    }
}

TEST(Promises, SavedStatesOpenWithTheirRuleFile) {
    const std::string expected = Folder().read(VIDA_FIXTURES "/comet.rle");
    for (const std::string name : {"rle", "mc", "mcl"})
        EXPECT_EQ(outputOf({}, "vida run -o -", {VIDA_FIXTURES "/comet." + name}), expected) << name;
}

// NumPy wrote the fixture.
TEST(Promises, ArraysAreSavedAsNumPySavesThem) {
    const Folder folder;
    const std::string fixture = VIDA_FIXTURES "/arrays/states.npy";
    outputOf(folder, "vida run --rule 2/2/256 --board fit -o x.npy", {fixture});
    EXPECT_EQ(folder.read("x.npy"), folder.read(fixture));
}

TEST(Promises, SnapshotsAreNumberedFromZero) {
    const Folder folder;
    outputOf(folder, "vida run glider -n 5 --step 4 -o g%02d.rle");
    EXPECT_THAT(folder.names(), testing::UnorderedElementsAre("g00.rle", "g01.rle", "g02.rle"));
}

TEST(Promises, QuotedTextOpens) {
    for (const std::string name : {"rle", "mc", "pbm", "lif", "cells"}) {
        const Document document = documentOf(Folder().read(VIDA_FIXTURES "/quoted." + name));
        EXPECT_EQ(cellsOf(document), kGlider) << name;
        EXPECT_EQ(document.description.ruleAndGrid, RuleAndGrid()) << name;
        const Credits credits{"Two\nlines", "", {"Rule: B2/S", "Author: nobody", "vida rule B2/S"}};
        EXPECT_EQ(document.description.credits, credits) << name;
    }
}

TEST(Promises, SeedsKeepTheirSymmetricSoups) {
    const Folder folder;
    const std::string fixture = folder.read(VIDA_FIXTURES "/symmetric-soups.txt");
    std::string soups;
    for (const Symmetry symmetry : Symmetry::all()) {
        const std::string name(symmetry.name());
        soups += name + "\n";
        soups += outputOf(folder, "vida run --random 0.35 --soup 12x11 --seed 7 --engine cpu -o - --symmetry",
                          {name});
    }
    EXPECT_EQ(soups, fixture);
}

TEST(Promises, CensusCheckpointsResume) {
    for (const auto& [fixture, job] : {std::pair{"life.census", "--soup 6 --max-generations 100"},
                                       {"bosco.census", "--soup 20 --rule Bosco"}}) {
        const Folder folder;
        std::filesystem::copy_file(VIDA_FIXTURES "/" + std::string(fixture), folder / "c");
        const std::string line = fmt::format("vida census {} --soups 12 --json", job);
        const Ended resumed = run(folder, line + " --checkpoint c");
        EXPECT_THAT(resumed.errors, testing::HasSubstr("resuming after 10 soups"));
        EXPECT_EQ(withoutSeconds(resumed.output), withoutSeconds(outputOf(folder, line)));
    }
    const Folder folder;
    folder.write("East.rule", eastRuleFile());
    std::filesystem::copy_file(VIDA_FIXTURES "/growing.census", folder / "c");
    const std::string line = "vida census --soups 3 --soup 2x1 --rule East --rules . --checkpoint c --json";
    EXPECT_EQ(json::parse(outputOf(folder, line))["growing"][1],
              json::parse(R"({"seed": 2, "period": 1, "rise": 1})"));
}

TEST(Promises, CheckpointsResumeAndSeedsKeepTheirSoups) {
    for (const auto& [fixture, job] : {std::pair{"board.checkpoint", "--board 24"},
                                       {"plane.checkpoint", "--soup 24"},
                                       {"plane-as-rle.checkpoint", "--soup 24"},
                                       {"states-board.checkpoint", "--board 24 --rule 345/2/40"},
                                       {"states-plane.checkpoint", "--soup 24 --rule LifeHistory"},
                                       {"rule-file.checkpoint", "--board 24 --rule Comet --rules ."}}) {
        const Folder folder;
        folder.write("Comet.rule", cometRuleFile());
        std::filesystem::copy_file(VIDA_FIXTURES "/" + std::string(fixture), folder / "c");
        const std::string line = fmt::format("vida run {} --random 0.35 --seed 7 -n 20 -o -", job);
        const Ended resumed = run(folder, line + " --checkpoint c");
        EXPECT_THAT(resumed.errors, testing::HasSubstr("resuming at generation 20"));
        EXPECT_EQ(resumed.output, outputOf(folder, line));
    }
}

}  // namespace
}  // namespace vida
