#include <nlohmann/json.hpp>

#include "support/process.h"

namespace vida {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Until, StopsWhereIdentifySays) {
    for (const std::string start : {"r-pentomino", "diehard", "glider", "corner-glider", "gosper-gun",
                                    "--random 0.4 --board 20 --rule B3/S23History"}) {
        const json verdict = json::parse(outputOf({}, "vida identify --json " + start));
        const json report = json::parse(outputOf({}, "vida run --until settled --json " + start));
        for (const char* field : {"generation", "population", "bounds", "rule", "outcome"})
            EXPECT_EQ(report.at(field), verdict.at(field)) << start << ": " << field;
        EXPECT_EQ(report.at("settled"), verdict.at("proved")) << start;
    }
}

TEST(Until, StopsAtTheLimitAndSaysWhy) {
    const std::vector<std::tuple<std::string, int, const char*>> runs{
        {"r-pentomino -n 1100", 1100, "settles only at generation 1,103"},
        {"gosper-gun -n 500", 500, "grows"},
        {"acorn -n 500 --max-generations 90", 500, "not known to settle by generation 90"},
        {"acorn --max-generations 90", 90, "--max-generations"}};
    for (const auto& [job, generation, notice] : runs) {
        const Ended ended = run({}, "vida run --until settled --json " + job);
        const json report = json::parse(ended.output);
        EXPECT_EQ(ended.status, 0) << job;
        EXPECT_EQ(report.at("generation"), generation) << job;
        EXPECT_EQ(report.at("settled"), false) << job;
        EXPECT_THAT(ended.errors, HasSubstr(notice));
    }
}

TEST(Until, WritesWhatARunOfThatLengthDoes) {
    const Folder folder;
    outputOf(folder, "vida run diehard -n 7 -o later.rle");
    const auto outputsOf = [&](const std::string& end) {
        const std::string boards =
            outputOf(folder, "vida run later.rle --print --stats s --step 9 -o x.rle " + end);
        return boards + folder.read("s") + folder.read("x.rle");
    };
    EXPECT_EQ(outputsOf("--until settled -n 1e30"), outputsOf("-n 123"));
    EXPECT_EQ(Process({}, wordsOf("vida run - --until settled -o -"), "2o$o!").wait().output,
              "#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n");
}

TEST(Until, RefusesWhatItCannotDo) {
    const Folder folder;
    for (const auto& [options, cause] : {std::pair{"--until dead", "'settled'"},
                                         {"--until settled --checkpoint c", "--checkpoint"},
                                         {"--max-generations 9", "needs --until"}}) {
        const Ended ended = run(folder, std::string("vida run glider ") + options);
        EXPECT_EQ(ended.status, 2);
        EXPECT_THAT(ended.errors, HasSubstr(cause));
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

}  // namespace
}  // namespace vida
