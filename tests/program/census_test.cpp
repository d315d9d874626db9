#include <csignal>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "support/census.h"

namespace vida {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string kBriefCensus = "vida census --soup 4 --max-generations 200 --json";

void expectCensusRefused(const Folder& folder, const std::string& line, const std::string& cause) {
    const Ended ended = run(folder, line);
    EXPECT_EQ(ended.status, 2) << line;
    EXPECT_EQ(ended.output, "") << line;
    EXPECT_THAT(ended.errors, HasSubstr(cause)) << line;
    EXPECT_EQ(std::ranges::count(ended.errors, '\n'), 1) << ended.errors;
}

TEST(CensusCommand, IsTheSumOfWhatIdentifySays) {
    constexpr int kFirstSeed = 5;
    constexpr int kSoups = kIsSanitized ? 3 : 8;
    for (const std::string soups :
         {"--soup 9x7 --random 0.4 --symmetry C2_1 --rule B36/S23 --max-generations 250",
          "--soup 20 --random 0.5 --rule Bosco --max-generations 300"}) {
        const json report = json::parse(outputOf(
            {}, fmt::format("vida census --json --soups {} --seed {} {}", kSoups, kFirstSeed, soups)));
        const auto keyOf = [](const json& kind) { return kind["apgcode"].dump() + kind["name"].dump(); };
        std::map<std::string, int> counts;
        std::map<int, int> lifespans;
        json unsettled = json::array();
        for (int seed = kFirstSeed; seed < kFirstSeed + kSoups; ++seed) {
            const json verdict =
                json::parse(outputOf({}, fmt::format("vida identify --json --seed {} {}", seed, soups)));
            for (const json& kind : verdict["census"]) counts[keyOf(kind)] += kind["count"].get<int>();
            if (verdict["proved"]) {
                lifespans[seed] = verdict["generation"];
            } else {
                unsettled.push_back(seed);
            }
        }
        std::map<std::string, int> reportedCounts;
        std::map<int, int> reportedLifespans;
        for (const json& kind : report["census"]) reportedCounts[keyOf(kind)] = kind["count"];
        for (const json& soup : report["longest"]) reportedLifespans[soup["seed"]] = soup["generation"];
        EXPECT_EQ(reportedCounts, counts) << soups;
        EXPECT_EQ(reportedLifespans, lifespans) << soups;
        EXPECT_EQ(report["unsettled"], unsettled) << soups;
        EXPECT_EQ(report["unsettled_count"], unsettled.size()) << soups;
    }
}

TEST(CensusCommand, TheTableFitsAndItsCommandShowsASoup) {
    for (const std::string options :
         {"--soups 30 --soup 20 --symmetry D8_1", "--soups 9 --soup 20 --symmetry D8_1 --seed 1e19",
          "--soups 3 --soup 20x21 --rule Bosco", "--soups 3 --soup 5 --rule B3/S23 --random 0"}) {
        const std::string text = outputOf({}, "vida census --max-generations 300 " + options);
        const std::vector<std::string_view> lines = words(text, "\n");
        for (const std::string_view line : std::span(lines).first(lines.size() - 1))
            EXPECT_LE(line.size(), 100) << text;

        const std::string command(lines.back().substr(lines.back().find("vida identify")));
        const json verdict = json::parse(outputOf({}, command + " --json"));
        const std::string firstRow =
            fmt::format("Settles at\n +{} +{}\n", verdict["seed"].dump(), verdict["generation"].dump());
        EXPECT_THAT(text, testing::ContainsRegex(firstRow));
    }
    EXPECT_THAT(outputOf({}, "vida census --soups 1e3 --soup 2 --random 1"),
                testing::StartsWith("  Count    Share  Name   Apgcode  Seeds\n"
                                    "  1,000  100.00%  block  xs4_33   0, 1, 2\n"));
}

TEST(CensusCommand, ASignalGivesAReportAndACheckpointThatResumes) {
    for (const int signal : {SIGINT, SIGTERM}) {
        const Folder folder;
        Process process(folder,
                        wordsOf(kBriefCensus + " --soups 1e12 --checkpoint c --checkpoint-every 1ms"));
        ASSERT_TRUE(eventually([&] { return folder.has("c"); }));
        expectCensusRefused(folder, kBriefCensus + " --soups 1e12 --checkpoint c", "in use by another run");
        process.signal(signal);
        const Ended ended = process.wait();
        EXPECT_EQ(ended.status, 130);
        EXPECT_THAT(ended.errors, HasSubstr("the same command resumes"));
        EXPECT_THAT(folder.names(), testing::ElementsAre("c"));

        const int done = json::parse(ended.output)["soups"];
        EXPECT_THAT(folder.read("c"), HasSubstr(fmt::format("\nsoups {}\n", done)));
        const std::string longer = fmt::format("{} --soups {}", kBriefCensus, done + 20);
        EXPECT_EQ(withoutSeconds(outputOf(folder, longer + " --threads 3 --checkpoint c")),
                  withoutSeconds(outputOf(folder, longer + " --threads 1")));
    }
}

TEST(CensusCommand, ASignalEndsASoupThatWouldRunForEver) {
    const Folder folder;
    Process process(folder, wordsOf("vida census --soups 9 --rule B2/S --max-generations 1e15 --json"));
    ASSERT_TRUE(
        eventually([&] { return process.hasTakenOverSignals() && process.cpuTime() >= Seconds(0.2); }));
    process.signal(SIGINT);
    const Ended ended = process.wait();
    EXPECT_EQ(ended.status, 130);
    EXPECT_EQ(json::parse(ended.output)["soups"], 0);
}

TEST(CensusCommand, ARandomSeedResumes) {
    const Folder folder;
    const std::string job = kBriefCensus + " --seed random --checkpoint c --soups ";
    const json first = json::parse(outputOf(folder, job + "2"));
    const std::string same = fmt::format("{} --soups 4 --seed {}", kBriefCensus, first["seed"].dump());
    EXPECT_EQ(withoutSeconds(outputOf(folder, job + "4")), withoutSeconds(outputOf(folder, same)));
}

TEST(CensusCommand, AnotherCensusCheckpointIsRefusedAndLeftAlone) {
    const Folder folder;
    folder.write("East.rule", eastRuleFile());
    outputOf(folder, "vida census --soups 3 --soup 2 --checkpoint c");
    outputOf(folder, "vida census --soups 1 --random 0 --rule East --rules . --checkpoint east");
    outputOf(folder, "vida run glider -n 4 --checkpoint run");
    folder.write("East.rule", eastRuleFile() + "1,1,1,0\n");
    folder.write("cut", folder.read("c").substr(0, 150));
    folder.write("empty", "");
    for (const auto& [file, options, cause] : std::vector<std::tuple<std::string, const char*, const char*>>{
             {"c", "--soups 2 --soup 2", "already has 3 soups"},
             {"c", "--soups 3 --soup 2x3", "'soup 2x2' and not 'soup 2x3'"},
             {"c", "--soups 3 --soup 2 --rule B36/S23", "'rule B3/S23'"},
             {"c", "--soups 3 --soup 2 --random 0.4", "'density 0.5'"},
             {"c", "--soups 3 --soup 2 --symmetry C2_4", "'symmetry C1'"},
             {"c", "--soups 3 --soup 2 --seed 1", "'seed 0'"},
             {"c", "--soups 3 --soup 2 --max-generations 9", "'max-generations default'"},
             {"east", "--soups 1 --random 0 --rule East --rules .", "its rule changed"},
             {"cut", "--soups 3 --soup 2", "damaged"},
             {"empty", "--soups 3", "not that of a census"},
             {"run", "--soups 3", "not that of a census"}}) {
        const std::string before = folder.read(file);
        expectCensusRefused(folder, fmt::format("vida census {} --checkpoint {}", options, file), cause);
        EXPECT_EQ(folder.read(file), before) << options;
    }
}

TEST(CensusCommand, RefusesBadOptions) {
    const Folder folder;
    for (const auto& [options, cause] : std::vector<std::pair<const char*, const char*>>{
             {"", "add --soups N"},
             {"--soups 0", "bad --soups"},
             {"--soups 1e16", "bad --soups"},
             {"--soups 2 --seed 18446744073709551615", "pass the last seed"},
             {"--soups 2 --rule /2/3", "two states"},
             {"--soups 2 --rule LifeHistory", "two states"},
             {"--soups 2 --rule B3/S23:T64,64", "grid suffix"},
             {"--soups 2 --random 2", "bad --random"},
             {"--soups 2 --board 9", "no option '--board'"},
             {"--soups 2 glider", "unexpected argument"},
             {"--soups 2 --soup 1e6 --memory 1M --checkpoint c", "--soup"},
             {"--soups 2 --checkpoint-every 1s", "needs --checkpoint"},
             {"--soups 2 --checkpoint c --checkpoint-every 0s", "bad --checkpoint-every"},
             {"--soups 2 --checkpoint -", "read again"},
             {"--soups 2 --checkpoint .", "cannot write"}}) {
        expectCensusRefused(folder, fmt::format("vida census {}", options), cause);
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(CensusCommand, SaysSoAndStopsWhereSoupsDoNotSettle) {
    if (kIsSanitized) GTEST_SKIP() << "each soup is run to the limit";
    const Folder folder;
    folder.write("East.rule", eastRuleFile());
    for (const auto& [options, soups, cause] : std::vector<std::tuple<std::string, int, const char*>>{
             {"--rule B2/S --soup 1000 --memory 1M", 8, "seems to explode"},
             {"--rule East --rules . --soup 1 --random 1", 32, "keep growing"}}) {
        const std::string job = "vida census --json --soups 99 " + options;
        for (const char* turn : {"first", "resumed"}) {
            const Ended ended = run(folder, fmt::format("{} --checkpoint c{}", job, soups));
            EXPECT_EQ(ended.status, 1) << turn;
            EXPECT_THAT(ended.errors, testing::AllOf(HasSubstr(cause), HasSubstr("--max-generations")))
                << turn;
            EXPECT_EQ(json::parse(ended.output)["soups"], soups) << turn;
            EXPECT_EQ(json::parse(ended.output)["unsettled_count"], soups) << turn;
        }
        EXPECT_EQ(json::parse(outputOf(folder, job + " --max-generations 0"))["unsettled_count"], 99);
    }
}

}  // namespace
}  // namespace vida
