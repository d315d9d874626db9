// The public class, as C++ sees it. tests/python holds it to NumPy and to the commands.
#if VIDA_HAS_LINUX_FOLDERS
#define EGL_NO_X11
#include <EGL/egl.h>
#endif

#include <csignal>
#include <future>

#include "support/cells.h"
#include "vida/vida.h"
#include "world/context_lease.h"

namespace vida {
namespace {

Options soupOn(const std::string& engine, std::uint64_t seed = 1) {
    return {.board = {{70, 45}}, .random = 0.4, .seed = seed, .engine = engine};
}

std::vector<std::uint8_t> statesIn(const World& world) {
    return world.read().states;
}

std::optional<Error::Kind> kindThrownBy(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.kind();
    }
    return std::nullopt;
}

/// It never settles.
World restlessWorld(Hooks hooks) {
    return World({.rule = "B2/S", .board = {{1100, 1000}}, .random = 0.2, .hooks = std::move(hooks)});
}

TEST(Worlds, IntegersAreExact) {
    EXPECT_EQ(Integer("2^64").digits(), "18446744073709551616");
    EXPECT_EQ(Integer("-1.2e3"), -1200);
    EXPECT_LT(Integer(-10), -9);
    EXPECT_GT(Integer("1e30"), 9);
    EXPECT_EQ(Integer(INT64_MIN).toInt64(), INT64_MIN);
    EXPECT_EQ(kindThrownBy([] { std::ignore = Integer(UINT64_MAX).toInt64(); }), Error::Kind::BadInput);
    for (const char* text : {"", "-", "1.5", "--1", "0x10", "1 "})
        EXPECT_EQ(kindThrownBy([&] { std::ignore = Integer(text); }), Error::Kind::BadInput) << text;
}

TEST(Worlds, CellsGoInAndOut) {
    const std::vector<std::uint8_t> glider{0, 1, 0, 0, 0, 1, 1, 1, 1};
    World world(Array{{3, 3}, glider});
    EXPECT_EQ(world.step(4).bounds(), (Bounds{1, 1, 3, 3}));
    world.write({{3, 3}, glider}, -9, 5);
    EXPECT_EQ(world.read({-9, 5, 3, 3}), glider);
    EXPECT_EQ(world.population(), 10);

    std::vector<std::uint8_t> tooShort(8);
    EXPECT_EQ(kindThrownBy([&] { world.read({0, 0, 3, 3}, tooShort); }), Error::Kind::BadInput);
    EXPECT_EQ(kindThrownBy([&] { world.write({{3, 3}, tooShort}, 1, 1); }), Error::Kind::BadInput);
    EXPECT_EQ(kindThrownBy([&] { world.write({{-3, -3}, glider}, 1, 1); }), Error::Kind::BadInput);
    EXPECT_EQ(kindThrownBy([&] { world.write({{3, 3}, glider}, INT64_MAX, 0); }), Error::Kind::BadInput);
    EXPECT_EQ(kindThrownBy([&] {
                  std::ignore = world.read({0, 0, INT64_MAX, INT64_MAX});
              }),
              Error::Kind::TooLarge);
    EXPECT_EQ(kindThrownBy([] { World("no-such-pattern"); }), Error::Kind::File);
    EXPECT_EQ(world.population(), 10);
}

TEST(Worlds, CopiesAndMovesKeepTheCells) {
    World first(soupOn("gpu"));
    World second = first;
    first.step(9);
    World third = std::move(first);
    first = second;
    EXPECT_EQ(second.generation(), 0);
    EXPECT_EQ(statesIn(first.step(9)), statesIn(third));
}

TEST(Worlds, ThreadsMakeUseAndEndThemInAnyOrder) {
    constexpr int kThreads = 3;
    World shared(soupOn("gpu"));
    std::vector<std::future<World>> made;
    for (int seed = 0; seed < kThreads; ++seed) {
        made.push_back(std::async(std::launch::async, [&shared, seed] {
            World own(soupOn(seed == 0 ? "cpu" : "gpu", seed));
            for (int round = 0; round < 4; ++round) shared.step(own.step().states());
            EXPECT_EQ(own.image({.size = {{8, 4}}}).rgba.size(), 8 * 4 * 4);
            return own;
        }));
    }
    for (int seed = 0; seed < kThreads; ++seed)
        EXPECT_EQ(statesIn(made[seed].get()), statesIn(World(soupOn("reference", seed)).step(4)));
    EXPECT_EQ(statesIn(shared), statesIn(World(soupOn("reference")).step(kThreads * 4 * 2)));
}

TEST(Worlds, AHookStopsWorkFromTheCallersThread) {
    const Folder folder;
    World world = restlessWorld({.keepGoing = [caller = std::this_thread::get_id()] {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        return false;
    }});
    EXPECT_EQ(kindThrownBy([&] { world.step(INT64_MAX); }), Error::Kind::Stopped);
    const ExportOptions endless{.image = {.size = {{16, 16}}}, .frames = 1'000'000};
    EXPECT_EQ(kindThrownBy([&] { world.exportTo(folder / "x.gif", endless); }), Error::Kind::Stopped);
}

TEST(Worlds, AHookThatCallsBackInIsRefusedAndNotStuck) {
    const Folder folder;
    const World* self = nullptr;
    const Hooks hooks{.keepGoing = [&] { return self == nullptr || self->states() == 2; }};
    const World world({.board = {{12'000, 12'000}}, .random = 0.5, .engine = "cpu", .hooks = hooks});
    self = &world;
    EXPECT_EQ(kindThrownBy([&] { world.save(folder / "x.rle.gz"); }), Error::Kind::Machine);
    EXPECT_EQ(world.generation(), 0);
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

#if VIDA_HAS_LINUX_FOLDERS
TEST(Worlds, TheProcessIsLeftAsItWas) {
    const auto handlers = [] {
        std::vector<sighandler_t> all;
        for (int signal = 1; signal < SIGRTMIN; ++signal) {
            struct sigaction action {};
            sigaction(signal, nullptr, &action);
            all.push_back(action.sa_handler);
        }
        return all;
    };
    std::ignore = testContext().device();
    EGLContext own = eglGetCurrentContext();
    const std::vector<sighandler_t> before = handlers();
    const Folder folder;
    Notices notices;
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    {
        Options options = soupOn("gpu");
        options.rule = "LifeHistory";
        options.hooks.onNotice = [&](const std::string& notice) { notices.push_back(notice); };
        World world(options);
        world.step(3).save(folder / "x.cells");
        world.exportTo(folder / "x.gif", {.image = {.size = {{16, 16}}}, .frames = 2});
    }
    EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(notices.size(), 1);
    EXPECT_EQ(handlers(), before);
    EXPECT_EQ(eglGetCurrentContext(), own);
}
#endif

// The process may exit at any time after that, and would pull the driver from under its own threads.
TEST(Worlds, AContextThatIsGivenBackHasNoWorkLeft) {
    constexpr Extent kSlowToClear{4000, 4000};
    ContextLease lease(std::nullopt);
    ThreadedContext& context = lease.context();
    context.device();
    gl::Texture texture;
    std::optional<gl::Fence> cleared;
    context.call([&] {
        texture = gl::Texture(kSlowToClear, gl::kOneWord);
        texture.clear();
        cleared.emplace();
    });

    lease.giveBack();
    context.call([&] {
        EXPECT_TRUE(cleared->isReached(Seconds(0)));
        cleared.reset();
        texture = {};
    });
}

// Without them, a sparse plane is copied whole to be saved.
TEST(Worlds, AnEngineOnAnotherThreadTellsOfItsTiles) {
    ThreadedContext context(std::nullopt);
    const MachineOptions options;
    const EngineFactory engines = makeEngineFactory(options, context, options.limits());
    const auto engine = engines.make(engines.backend("gpu"), {});
    engine->paint(kGlider, Ink::Live);
    std::uint64_t cellsInTiles = 0;
    engine->forEachTile([&](const Rect& tile) { cellsInTiles += kGlider.clipped(tile).population(); });
    EXPECT_EQ(cellsInTiles, kGlider.population());
}

// Add to this, but never take from it. Designated fields must come in their order, so that is promised too.
TEST(Promises, TheLibrarysHeader) {
    const Options options{.rule = "Life",
                          .rules = {"."},
                          .board = Size{.width = 8, .height = 6},
                          .edges = "wrap",
                          .random = {},
                          .seed = {},
                          .soup = {},
                          .symmetry = {},
                          .text = {},
                          .engine = "cpu",
                          .threads = 1,
                          .device = {},
                          .memory = 1 << 24,
                          .hooks = {.keepGoing = {}, .onNotice = {}}};
    const ImageOptions look{.size = Size{16, 12},
                            .region = Region{.x = -4, .y = -3, .width = 8, .height = 6},
                            .cellSize = 2.0,
                            .theme = "mono",
                            .colors = {},
                            .cells = "square",
                            .exposure = 1.0,
                            .caption = {},
                            .labels = {},
                            .grid = false,
                            .transparent = false};
    const ExportOptions film{.image = look,
                             .skip = 1,
                             .frames = 2,
                             .step = Pace{.generations = 1, .frames = 2},
                             .stepTo = {},
                             .shutter = 1,
                             .trail = 4,
                             .zoomTo = {},
                             .camera = {},
                             .fps = 10.0,
                             .plays = 1,
                             .crf = {},
                             .loop = false,
                             .follow = false,
                             .fit = false,
                             .smooth = false,
                             .script = false,
                             .reverse = true,
                             .lossless = false};
    World world("glider", options);
    world.step().step(Integer("3"));
    EXPECT_EQ(world.generation().toInt64(), 4);
    EXPECT_EQ(world.population().digits(), "5");
    EXPECT_EQ(world.bounds(), (Bounds{0, 0, 3, 3}));
    EXPECT_EQ(world.board(), look.region);
    EXPECT_EQ(world.read().region, world.extent());
    EXPECT_EQ(world.rule() + world.engine(), "B3/S23:T8,6cpu");
    EXPECT_THAT(world.device(), testing::HasSubstr("1 CPU thread"));
    EXPECT_EQ(World(world.serialize()).bounds(), world.bounds());
    EXPECT_EQ(world.image(look).size, look.size);

    const Folder folder;
    world.exportTo(folder / "x.gif", film);
    EXPECT_TRUE(folder.read("x.gif").starts_with("GIF"));

    const Findings found = World("blinker").identify();
    EXPECT_EQ(found.outcome, "oscillator");
    EXPECT_EQ(found.generation, 0);
    EXPECT_EQ(found.period, 2);
    EXPECT_EQ(found.census.at(0).apgcode, "xp2_7");
    EXPECT_THAT(found.json, testing::HasSubstr(R"("period": 2)"));
    const SoupCensus blocks = World::census(3, {.random = 1.0, .soup = Size{2, 2}}, 100);
    EXPECT_EQ(blocks.census.at(0).name, "block");
    EXPECT_EQ(blocks.census.at(0).count, 3);
    EXPECT_THAT(blocks.json, testing::HasSubstr(R"("soups": 3)"));
    EXPECT_THAT(World::patterns(), testing::Contains("glider"));
    EXPECT_EQ(Error(Error::Kind::File, "").code(), std::error_code());
}

}  // namespace
}  // namespace vida
