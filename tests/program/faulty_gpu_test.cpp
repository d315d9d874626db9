// Drivers that go wrong. Mesa can stand in for them: it will do nothing when told to, or compile another
// source in place of a shader's own.
#include <csignal>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "support/process.h"

namespace vida {
namespace {

using testing::HasSubstr;

/// llvmpipe, as hardware.
constexpr std::string_view kAsHardware = "force_gl_renderer=Card force_gl_vendor=Intel MESA_DEBUG=silent";
/// Long enough for a deep kernel.
constexpr std::string_view kSoupJob = "run --random 0.4 -n 520 --json";

/// A driver or a sanitizer may print lines of its own.
std::ptrdiff_t messagesIn(const std::string& errors) {
    const auto isVidas = [](std::string_view line) { return line.starts_with("vida: "); };
    return std::ranges::count_if(split(errors, '\n'), isVidas);
}

class FaultyGpu : public testing::Test {
protected:
    /// Shaders that contain `marker` get `replacement` for the first `original` in them.
    void sabotage(const std::string& options, std::string_view marker, std::string_view original,
                  std::string_view replacement) {
        const Folder dumped;
        // Faults bring other shaders into use, so this takes in those before it.
        const Ended ended = start("MESA_SHADER_DUMP_PATH=" + dumped.path().string(), options);
        int changed = 0;
        for (const std::string& name : dumped.names()) {
            std::string source = dumped.read(name);
            if (!contains(source, marker) || !contains(source, original)) continue;
            replacements_.write(name, source.replace(source.find(original), original.size(), replacement));
            ++changed;
        }
        ASSERT_GT(changed, 0) << "status " << ended.status << ": " << ended.errors;
    }

    Ended start(const std::string& setting, const std::string& options) {
        return launch(setting, fmt::format("{} {}", kSoupJob, options));
    }

    Ended launch(const std::string& setting, const std::string& arguments) {
        const std::string_view driver = setting == "GALLIUM_NOOP=1" ? kOnZink : "";
        Words words = wordsOf(fmt::format("{} {} vida {}", kAsHardware, driver, arguments));
        words.insert(words.begin(), {setting, "MESA_SHADER_READ_PATH=" + replacements_.path().string(),
                                     "XDG_CACHE_HOME=" + cache_.path().string()});
        return Process(folder_, words).wait();
    }

    /// It must give the CPU's cells, on that engine, with one notice.
    void expectFallback(const std::string& setting, const std::string& board, const std::string& choice,
                        const char* engine, const char* notice) {
        const Ended ended = start(setting, board + " -o out.rle " + choice);
        ASSERT_EQ(ended.status, 0) << ended.errors;
        EXPECT_THAT(ended.errors, HasSubstr(notice));
        EXPECT_EQ(messagesIn(ended.errors), 1) << ended.errors;
        // From the CPU's tiles `auto` may go on to HashLife, as the clock decides.
        const std::string endedOn = nlohmann::json::parse(ended.output)["engine"];
        EXPECT_EQ(endedOn == "hashlife" ? "cpu" : endedOn, engine);
        outputOf(folder_, fmt::format("vida {} {} --engine cpu -o right.rle", kSoupJob, board));
        EXPECT_TRUE(folder_.read("out.rle") == folder_.read("right.rle"));
    }

    Folder folder_;
    Folder replacements_;
    Folder cache_;
};

TEST_F(FaultyGpu, OneThatComputesNothingIsLeftForTheCpuOrRefused) {
    // Under B/S everything dies, which is also what such a GPU would report.
    for (const char* board : {"--board 300", "--soup 300", "--board 300 --rule B/S"}) {
        SCOPED_TRACE(board);
        expectFallback("GALLIUM_NOOP=1", board, "--device 0", "cpu", "going on with the CPU");
        const Ended named = start("GALLIUM_NOOP=1", board + std::string(" --engine gpu"));
        EXPECT_EQ(named.status, 1);
        EXPECT_EQ(named.output, "");
        EXPECT_EQ(messagesIn(named.errors), 1) << named.errors;
    }
    EXPECT_EQ(start("GALLIUM_NOOP=1", "--board 300 --engine fragment").status, 1);
}

TEST_F(FaultyGpu, OneThatComputesNothingExportsNothingAndInfoSaysSo) {
    const Ended exported = launch("GALLIUM_NOOP=1", "export glider -o glider.png");
    EXPECT_EQ(exported.status, 1);
    EXPECT_THAT(exported.errors, HasSubstr("drew a wrong picture"));
    EXPECT_THAT(folder_.names(), testing::IsEmpty());

    EXPECT_THAT(launch("GALLIUM_NOOP=1", "info").output, testing::ContainsRegex("check +failed"));
    EXPECT_THAT(launch("A=", "info").output, testing::ContainsRegex("check +passed:"));
}

TEST_F(FaultyGpu, OneWithNoComputeShadersLeavesThePlaneToTheCpu) {
    expectFallback("MESA_GL_VERSION_OVERRIDE=3.3", "--soup 100", "--device 0", "cpu", "without 4.3");
    EXPECT_EQ(start("MESA_GL_VERSION_OVERRIDE=3.3", "--soup 100 --engine gpu").status, 1);
}

TEST_F(FaultyGpu, AWrongDeepKernelGivesWayToAnother) {
    sabotage("--board 2048 --engine gpu", "#define STACKS", "before >> 31", "before >> 30");
    expectFallback("A=", "--board 2048", "--engine gpu", "gpu",
                   "wrong cells in a check against the CPU; going on with a plainer kernel");
}

TEST_F(FaultyGpu, AKernelThatDoesNotCompileGivesWayToAnother) {
    sabotage("--soup 200 --engine gpu", "#define COUNTS", "void main", "void void main");
    expectFallback("A=", "--soup 200", "--engine gpu", "gpu", "cannot compile the shader 'step_once'");
}

TEST_F(FaultyGpu, WrongComputeShadersGiveWayToTheFragmentEngine) {
    sabotage("--board 200 --engine gpu", "#define SPHERE", "imageStore(target, place, texel);", "");
    expectFallback("A=", "--board 200", "--engine gpu", "gpu", "going on with the fragment engine");
    EXPECT_THAT(launch("A=", "info").output, testing::ContainsRegex("check +passed in part"));
    // That has no Klein bottle.
    expectFallback("A=", "--rule B3/S23:K200*,200", "--device 0", "cpu", "going on with the CPU");
}

TEST_F(FaultyGpu, TheCheckReachesAcrossBanks) {
    sabotage("--soup 200 --engine gpu", "firstCopy", "imageStore(", "if (false) imageStore(");
    expectFallback("A=", "--soup 200", "--device 0", "cpu", "going on with the CPU");
}

TEST_F(FaultyGpu, AWrongCountOnTheWayIsNotUsed) {
    const std::string options = "--board 200 --engine gpu --stats ";
    sabotage(options + "wrong.csv", "#define COUNTS 1", "tallyRow(y, cells);\n            above", "above");
    const Ended ended = start("A=", options + "out.csv");
    EXPECT_THAT(ended.errors, HasSubstr("plainer kernel"));
    outputOf(folder_, fmt::format("vida {} --board 200 --engine cpu --stats right.csv", kSoupJob));
    EXPECT_EQ(folder_.read("out.csv"), folder_.read("right.csv"));
}

TEST_F(FaultyGpu, ALongRunTriesShapesOnItsWayAndRemembersTheWinner) {
    const std::filesystem::path records = cache_ / "vida";
    // Under this rule a soup never settles, and there are two small shapes, which are quick to compile.
    const std::string job = "vida run --board 1024 --random 0.4 --rule B34/S2-i34q";
    Words words = wordsOf(fmt::format("{} {} -n 1e12 --engine gpu --checkpoint state", kAsHardware, job));
    words.insert(words.begin(), "XDG_CACHE_HOME=" + cache_.path().string());
    Process running(folder_, words);
    EXPECT_TRUE(eventually([&] { return exists(records) && !is_empty(records); }));
    running.signal(SIGTERM);
    EXPECT_EQ(running.wait().status, 130);

    const Document reached = documentOf(folder_.read("state"));
    outputOf(folder_, fmt::format("{} -n {} --engine cpu -o right.rle", job, reached.description.generation));
    EXPECT_EQ(cellsOf(reached), cellsOf(folder_.read("right.rle")));
}

}  // namespace
}  // namespace vida
