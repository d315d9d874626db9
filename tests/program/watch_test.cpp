// `vida watch`, on a pseudo-terminal.
#include <csignal>
#include <regex>

#include "core/text.h"
#include "render/state_colours.h"
#include "support/emulator.h"

namespace vida {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kFrameStart = "\033[?2026h";

testing::AssertionResult comesToShow(Emulator& terminal, const Pattern& pixels) {
    return terminal.await([&] { return terminal.lit() == pixels; });
}

std::size_t framesIn(const std::string& bytes) {
    std::size_t frames = 0;
    for (std::size_t at = 0; (at = bytes.find(kFrameStart, at)) != std::string::npos; ++at) ++frames;
    return frames;
}

Pattern cellsOfRun(const std::string& options) {
    return cellsOf(outputOf({}, "vida run --engine reference -o - " + options));
}

TEST(Watch, ShowsTheReferencesCellsInEachKindOfColour) {
    const Pattern cells = cellsOfRun("--board 80x46 --random 0.3 --seed 5 -n 12");
    for (const std::string environment : {"COLORTERM=truecolor", "COLORTERM=", "NO_COLOR=1"}) {
        SCOPED_TRACE(environment);
        Emulator terminal(environment + " vida watch --seed 5");
        ASSERT_TRUE(terminal.pauseAt(12));
        EXPECT_EQ(terminal.lit(), cells.moved({40, 23}));
        EXPECT_THAT(terminal.text(),
                    HasSubstr(fmt::format("Pop {} 15 a second 1× B3/S23", cells.population())));
        EXPECT_EQ(contains(terminal.received(), "8;2;"), environment == "COLORTERM=truecolor");
        EXPECT_EQ(contains(terminal.received(), "8;5;"), environment == "COLORTERM=");
        const std::regex colour("\033\\[(?!m|7m|27m)[0-9;]*m");
        EXPECT_EQ(std::regex_search(terminal.received(), colour), environment != "NO_COLOR=1");
    }
}

TEST(Watch, ShowsStatesInTheirColoursOnEachEngine) {
    const std::string soup = "--rule 345/2/6 --board 80x46 --random 0.4 --seed 3";
    const Pattern cells = cellsOfRun(soup + " -n 7");
    const std::vector<Colour> colours =
        stateColours(Rule::parse("345/2/6"), {.theme = Theme::named("ember")});
    for (const std::string engine : {"cpu", "gpu"}) {
        Emulator terminal(fmt::format("vida watch {} --theme ember --engine {}", soup, engine));
        ASSERT_TRUE(terminal.pauseAt(7));
        for (int y = 0; y < 46; ++y) {
            for (int x = 0; x < 80; ++x) {
                const Colour wanted = colours[cells.at({x - 40, y - 23})];
                const Colour shown = terminal.pixel(x, y);
                const int error =
                    std::max({std::abs(shown.red - wanted.red), std::abs(shown.green - wanted.green),
                              std::abs(shown.blue - wanted.blue)});
                ASSERT_LE(error, 1) << engine << " at " << x << "," << y;
            }
        }
    }
}

TEST(Watch, StepsAsTheWindowDoes) {
    Emulator terminal("vida watch r-pentomino --step 8 --region -40,-23,80,46");
    ASSERT_TRUE(terminal.pauseAt(1));
    const std::vector<std::pair<const char*, const char*>> presses{
        {"\t", "Gen 9 .* 8 a frame"}, {"+\t", "Gen 25 .* 16 a frame"},
        {"b", "Paused Gen 24 "},      {"-----", "30 a second"},
        {"=", "1 a frame"},           {"h", "Run or pause"},
        {"c", "theme ember"},         {"ccccc", "theme aurora"}};
    for (const auto& [keys, text] : presses) {
        terminal.type(keys);
        ASSERT_TRUE(terminal.awaitText(text));
    }
    terminal.type("\033");
    ASSERT_TRUE(comesToShow(terminal, cellsOfRun("r-pentomino -n 24").moved({40, 23})));
    terminal.type("\r");
    EXPECT_TRUE(terminal.awaitText("Running Gen (2[5-9]|[3-9][0-9]|[0-9,]{3})"));
}

TEST(Watch, PansZoomsAndFollowsResizes) {
    const Pattern boat = cellsOf("2o$obo$bo!");
    Emulator terminal(R"(sh -c 'echo "2o\$obo\$bo!" | vida watch - --region -40,-23,80,46')");
    ASSERT_TRUE(comesToShow(terminal, boat.moved({40, 23})));

    const auto expectAfter = [&](const char* keys, int zoom, Point corner) {
        terminal.type(keys);
        ASSERT_TRUE(comesToShow(terminal, enlarged(boat, zoom).moved(corner)))
            << testing::PrintToString(keys);
    };
    expectAfter("\033[C\033OB", 1, {30, 17});
    expectAfter("\033[D\033[A]", 2, {40, 23});
    expectAfter(
        "\033[1;5C\033]\033[15~\xC3\xA9"
        "4",
        4, {40, 23});  // other keys do nothing
    expectAfter("[", 2, {40, 23});
    terminal.resize({100, 31});
    expectAfter("", 2, {50, 30});
    expectAfter("f", 6, {41, 21});
    terminal.resize({30, 10});
    expectAfter("", 2, {12, 6});
}

TEST(Watch, SurvivesTinyTerminalsAndFarZooms) {
    Emulator terminal("vida watch --seed 1", {1, 1});
    for (const Extent size : {Extent{2, 1}, {1, 3}, {9, 2}, {3, 3}}) {
        const std::size_t frames = framesIn(terminal.received());
        terminal.type("hcft\033[A" + std::string(70, '[') + "\033[C" +
                      std::string(size.width % 2 == 0 ? 70 : 0, ']'));
        terminal.resize(size);
        ASSERT_TRUE(terminal.await([&] { return framesIn(terminal.received()) > frames; }));
    }
    terminal.resize({24, 5});
    terminal.type("\r");
    ASSERT_TRUE(terminal.awaitText("Paused Gen"));
    terminal.type("q");
    EXPECT_EQ(terminal.awaitEnd().status, 0);
}

TEST(Watch, FromAfarShowsLoneCellsDensityAndTheBoard) {
    const Folder folder;
    folder.write("far.rle", "x = 4000, y = 2\n2o3996b2o$2o3996b2o!");
    const Theme& theme = themes()[0];
    for (const std::string engine : {"cpu", "hashlife"}) {
        Emulator terminal(fmt::format("vida watch {} --region 0,-2300,8000,4600 --engine {}",
                                      asShellWord(folder / "far.rle"), engine));
        ASSERT_TRUE(terminal.awaitText("1/128×"));
        Pattern seen;
        for (int y = 0; y < 46; ++y) {
            for (int x = 0; x < 80; ++x) {
                if (contrastOf(terminal.pixel(x, y), theme.background()) > 1.3) seen.add({x, 0});
            }
        }
        EXPECT_EQ(seen, (Pattern{{9, 0}, {40, 0}})) << engine;
    }

    const auto middleOfSoup = [&](const char* density) {
        Emulator terminal(fmt::format(
            "vida watch --rule B/S012345678 --board 460 --exposure 1 --seed 1 --random {}", density));
        EXPECT_TRUE(terminal.pauseAt(0));
        EXPECT_NE(terminal.pixel(16, 23), theme.background());
        EXPECT_EQ(terminal.pixel(16, 23), terminal.pixel(63, 23));
        EXPECT_NE(terminal.pixel(16, 23), terminal.pixel(17, 23));
        return luminance(toLight(terminal.pixel(40, 23)));
    };
    EXPECT_LT(middleOfSoup("0.1"), middleOfSoup("0.6"));
}

TEST(Watch, KeepsFittingAPatternAtHugeSteps) {
    Emulator terminal("vida watch gosper-gun --engine hashlife --step 3e12");
    ASSERT_TRUE(terminal.pauseAt(0));
    terminal.type("t\t");
    EXPECT_TRUE(terminal.awaitText("Gen 3,000,000,000,000 Pop 500,000,000,036 "));
    terminal.resize({120, 24});
    EXPECT_TRUE(terminal.awaitText("1/2\\^3[45]× Fitting"));
}

TEST(Watch, SendsOnlyWhatChanges) {
    Emulator terminal("vida watch blinker --theme mono");
    ASSERT_TRUE(terminal.pauseAt(2));
    terminal.type("x");
    terminal.listenFor(Seconds(0.1));
    const std::size_t whenPaused = terminal.received().size();
    terminal.listenFor(Seconds(0.2));
    EXPECT_EQ(terminal.received().size(), whenPaused);
    terminal.type(" ");
    ASSERT_TRUE(terminal.awaitText("Gen 3 "));
    EXPECT_LT(terminal.received().size() - whenPaused, 300U);
}

TEST(Watch, SkipsFramesWhileTheTerminalIsBehind) {
    Emulator terminal("vida watch glider --step 1");
    ASSERT_TRUE(terminal.pauseAt(0));
    terminal.setAnswering(false);
    const std::size_t before = framesIn(terminal.received());
    terminal.type("\r");
    terminal.listenFor(Seconds(0.3));
    EXPECT_LE(framesIn(terminal.received()), before + 3);
    terminal.type(Emulator::kCtrlR + std::string(9, ' '));
    terminal.setAnswering(true);
    EXPECT_TRUE(terminal.awaitText("Paused Gen 9 "));
}

TEST(Watch, RunsOnATerminalThatNeverAnswers) {
    Emulator terminal("vida watch glider --step 1");
    terminal.setAnswering(false);
    EXPECT_TRUE(terminal.await([&] { return framesIn(terminal.received()) > 12; }));
}

TEST(Watch, TakesKeysInTheMiddleOfAStep) {
    Emulator terminal("vida watch --soup 64 --seed 1 --engine reference --step 2^40");
    ASSERT_TRUE(terminal.awaitText("Running"));
    terminal.type("\r\t");
    ASSERT_TRUE(terminal.awaitText("Stepping"));
    terminal.type("\033");
    EXPECT_TRUE(terminal.awaitText("Paused"));
}

TEST(Watch, PausesAtALimit) {
    Emulator terminal("vida watch --rule B1/S --soup 4 --seed 1 --engine cpu --memory 1M --step 1e6");
    ASSERT_TRUE(terminal.awaitText("out of memory.*\n Paused"));
    terminal.type("q");
    EXPECT_EQ(terminal.awaitEnd().status, 0);
}

TEST(Watch, ShowsNamesButObeysNone) {
    const Folder folder;
    folder.write("a.rle",
                 "#N Gö\033]0;x\a\xC2\x9B"
                 "2J\xFF\xE6\x97\xA5z\nx = 2, y = 2\n2o$2o!");
    Emulator terminal("vida watch " + asShellWord(folder / "a.rle"), {120, 9});
    ASSERT_TRUE(terminal.awaitText("Gö.*0;x.*2J.*z Help h"));
    for (const char* bytes : {"\033]", "\a", "\x9B", "\xFF", "\xE6"})
        EXPECT_THAT(terminal.received(), Not(HasSubstr(bytes)));
}

TEST(Watch, RestoresTheTerminalHoweverItEnds) {
    struct Ending {
        const char* keys;
        int signal;
        int status;
    };
    std::vector<Ending> endings{{"q", 0, 0},
                                {"\021", 0, 0},
                                {"\003", 0, 130},
                                {"\034", 0, 128 + SIGQUIT},
                                {"", SIGTERM, 130},
                                {"", SIGHUP, 130},
                                {"", SIGABRT, 128 + SIGABRT},
                                {"", SIGALRM, 128 + SIGALRM}};
    if (!kIsSanitized) endings.push_back({"", SIGSEGV, 128 + SIGSEGV});  // a sanitizer keeps it
    for (const auto& [keys, signal, status] : endings) {
        SCOPED_TRACE(testing::PrintToString(keys) + " " + std::to_string(signal));
        Emulator terminal("vida watch glider --step 1");
        ASSERT_TRUE(terminal.awaitText("Running"));
        ASSERT_FALSE(terminal.isAsItWas());
        terminal.type(keys);
        if (signal != 0) terminal.process().signal(signal);
        EXPECT_EQ(terminal.awaitEnd().status, status);
        EXPECT_TRUE(terminal.isAsItWas());
    }
}

// Its wait for the answers outlasts the time that an interrupt allows.
TEST(Watch, RestoresTheTerminalWhenItIsEndedByForce) {
    Emulator terminal("vida watch glider --step 1");
    ASSERT_TRUE(terminal.pauseAt(0));
    terminal.setAnswering(false);
    const std::size_t before = framesIn(terminal.received());
    terminal.type("\r");
    ASSERT_TRUE(terminal.await([&] { return framesIn(terminal.received()) > before; }));
    terminal.process().signal(SIGTERM);
    terminal.listenFor(Seconds(0.4));
    terminal.setAnswering(true);
    EXPECT_EQ(terminal.awaitEnd().status, 130);
    EXPECT_TRUE(terminal.isAsItWas());
}

TEST(Watch, GivesTheTerminalBackWhileSuspended) {
    Emulator terminal("sh -c 'exec 2>&1; set -m; vida watch block; echo back; read line; fg'");
    ASSERT_TRUE(terminal.pauseAt(3));
    const Pattern shown = terminal.lit();
    terminal.type("\032");
    ASSERT_TRUE(terminal.awaitText("back"));
    EXPECT_TRUE(terminal.isAsItWas());
    terminal.type("\r");
    ASSERT_TRUE(terminal.awaitText("Paused Gen 3 "));
    EXPECT_EQ(terminal.lit(), shown);
    terminal.type("q");
    EXPECT_EQ(terminal.awaitEnd().status, 0);
    EXPECT_TRUE(terminal.isAsItWas());
}

TEST(Watch, EndsWhenItsTerminalClosesEvenIfThatSendsNoSignal) {
    Emulator terminal("env --ignore-signal=HUP vida watch block");
    ASSERT_TRUE(terminal.pauseAt(1));
    terminal.hangUp();
    const Ended ended = terminal.awaitEnd();
    EXPECT_EQ(ended.status, 1);
    EXPECT_EQ(ended.errors, "vida: the terminal has closed\n");
}

TEST(Watch, RefusesBeforeItTouchesTheScreen) {
    const Ended piped = run({}, "vida watch glider");
    EXPECT_EQ(piped.status, 2);
    EXPECT_THAT(piped.errors, HasSubstr("not a terminal"));
    EXPECT_EQ(piped.output, "");
    for (const auto& [line, cause] : {std::pair{"TERM=dumb vida watch", "TERM is dumb"},
                                      {"vida watch no-such-pattern", "no-such-pattern"},
                                      {"vida watch --random 7", "--random"}}) {
        Emulator terminal(line);
        const Ended ended = terminal.awaitEnd();
        EXPECT_EQ(ended.status, 2);
        EXPECT_THAT(ended.errors, HasSubstr(cause));
        EXPECT_EQ(terminal.received(), "");
    }
}

TEST(Watch, ItsOwnSoupSuitsEveryEngine) {
    for (const std::string_view engine : backendNames()) {
        Emulator terminal(fmt::format("vida watch --engine {}", engine));
        EXPECT_TRUE(terminal.awaitText("Gen [1-9]")) << engine;
    }
}

TEST(Watch, StartsNoDriver) {
    Emulator terminal("vida watch");
    ASSERT_TRUE(terminal.awaitText("Gen [1-9]"));
    const std::string libraries = outputOf({}, fmt::format("cat /proc/{}/maps", terminal.process().id()));
    EXPECT_THAT(libraries, HasSubstr("libc.so"));
    EXPECT_THAT(libraries, Not(HasSubstr("libEGL_")));
}

}  // namespace
}  // namespace vida
