// What users' programs and files rely on. Add to these lists, but never take from them.
#include <nlohmann/json.hpp>

#include "support/process.h"

namespace vida {
namespace {

using nlohmann::json;

constexpr const char* kBoard =
    "--rule --board --edges --random --seed --soup --engine --threads --device --memory ";
constexpr const char* kLook = "--size --region --cell-size --theme --colours --colors --grid --no-grid ";

void expectFields(const json& object, const char* names) {
    for (const std::string& name : wordsOf(names))
        EXPECT_TRUE(object.contains(name)) << name << " in " << object;
}

TEST(Promises, Flags) {
    const std::vector<std::pair<const char*, std::string>> commands{
        {"", std::string(kBoard) + kLook + "--play --step -o --version"},
        {"run", std::string(kBoard) + "-n -o --print --json --stats --step --checkpoint --checkpoint-every"},
        {"export", std::string(kBoard) + kLook +
                       "-o -n --frames --step --fps --loop --follow --zoom-to --camera --caption"},
        {"identify", std::string(kBoard) + "--max-generations --json"},
        {"bench", "--board --rule --size --json --engine --threads --device --memory"},
        {"info", "--threads --device --memory"},
        {"patterns", "--help"}};
    for (const auto& [command, flags] : commands) {
        const std::string help = outputOf({}, fmt::format("vida {} --help", command));
        for (const std::string& flag : wordsOf(flags))
            EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + flag + "[ ,]")) << command;
    }
}

TEST(Promises, JsonFields) {
    const json report = json::parse(outputOf({}, "vida run --random 0.5 --board 9 --json"));
    expectFields(report, "generation population bounds rule engine device seconds seed");
    expectFields(report["bounds"], "x y width height");
    const json verdict = json::parse(outputOf({}, "vida identify glider --json"));
    expectFields(verdict, "outcome generation population period dx dy census proved rise periods_observed");
    expectFields(verdict["census"][0], "name apgcode count");
    const json bench = json::parse(outputOf({}, "DISPLAY= vida bench --board 256 --size 64 --json"));
    expectFields(bench, "rule steps kernels frames");
    expectFields(bench["steps"][0], "engine device board pass cells_per_second copy_bytes_per_second");
    expectFields(bench["kernels"][0], "shape cells_per_second");
    expectFields(bench["frames"][0], "engine board offscreen_seconds window_seconds panels_seconds");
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

TEST(Promises, CheckpointsResumeAndSeedsKeepTheirSoups) {
    for (const auto& [fixture, job] :
         {std::pair{"board.checkpoint", "--board 24"}, {"plane.checkpoint", "--soup 24"}}) {
        const Folder folder;
        std::filesystem::copy_file(VIDA_FIXTURES "/" + std::string(fixture), folder / "c");
        const std::string line = fmt::format("vida run {} --random 0.35 --seed 7 -n 20 -o -", job);
        const Ended resumed = run(folder, line + " --checkpoint c");
        EXPECT_THAT(resumed.errors, testing::HasSubstr("resuming at generation 20"));
        EXPECT_EQ(resumed.output, outputOf(folder, line));
    }
}

}  // namespace
}  // namespace vida
