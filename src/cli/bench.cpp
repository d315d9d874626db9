#include <cstring>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/json.h"
#include "core/errors.h"
#include "gpu/compute/ping_pong.h"
#include "gpu/compute/tuner.h"
#include "platform/memory.h"
#include "platform/signals.h"
#include "render/renderer.h"
#include "window/window.h"

namespace vida {
namespace {

constexpr auto kBenchOptions = std::to_array<Option>({
    {"--board", "SIDE", "Measure this size alone (default: 4096, 16384, and larger on a GPU)"},
    {"--rule", "RULE", "Measure another rule"},
    {"--size", "WxH", "Of the frames (default: 1280x720)"},
    {"--json", "", "Report as JSON"},
});

constexpr int kRepeats = 3;
const Soup kSoup(0.5, 0);

Seconds fastestOf(const std::function<void()>& prepare, const std::function<void()>& work) {
    Seconds best = Seconds::max();
    for (int i = 0; i < kRepeats; ++i) {
        checkInterrupt();
        prepare();
        const auto start = Clock::now();
        work();
        best = std::min(best, since(start));
    }
    return best;
}

class Bench {
public:
    explicit Bench(const Arguments& arguments)
        : machine_(readMachine(arguments)),
          rule_(Rule::parse(arguments.text("--rule").value_or("B3/S23"))),
          side_(arguments.integer("--board", 64, 1 << 22)),
          json_(arguments.has("--json")) {
        if (const auto size = arguments.size("--size", 4096))
            frame_ = {static_cast<int>(size->width()), static_cast<int>(size->height())};
        const auto named = machine_.options().engine;
        if (named && named != EngineKind::Cpu && named != EngineKind::Gpu)
            arguments.refuse("--engine", "cpu or gpu, the engines for dense boards");
        try {
            canCompute_ = machine_.device().canCompute;
            canDraw_ = true;
        } catch (const Failure& failure) {
            if (named == EngineKind::Gpu) throw;
            printNotice(failure.what());
        }
        if (named != EngineKind::Gpu) kinds_.push_back(EngineKind::Cpu);
        if (named == EngineKind::Gpu || (!named && canCompute_)) kinds_.push_back(EngineKind::Gpu);
    }

    void run() {
        for (const EngineKind kind : kinds_) measureEngine(kind);
        if (kinds_.back() == EngineKind::Gpu) measureShapes();
        if (canDraw_) measureFrames();
        if (json_) {
            printResult(Json::object({{"rule", rule_.name()},
                                      {"steps", Json::array(steps_)},
                                      {"kernels", Json::array(kernels_)},
                                      {"frames", Json::array(frames_)}})
                            .line());
        }
    }

private:
    void say(const std::string& text) const {
        if (!json_) printResult(text);
    }

    [[nodiscard]] bool isHardware(EngineKind kind) {
        return kind == EngineKind::Gpu && machine_.device().hardware;
    }

    [[nodiscard]] std::vector<std::int64_t> sides(EngineKind kind, std::vector<std::int64_t> usual,
                                                  std::int64_t onHardware) {
        if (side_) return {*side_};
        if (isHardware(kind)) usual.push_back(onHardware);
        std::erase_if(usual, [&](std::int64_t side) {
            return static_cast<std::uint64_t>(side * side / 3) > machine_.memoryFor(kind);
        });
        return usual;
    }

    /// In bytes read and written a second.
    [[nodiscard]] double copyBandwidth(EngineKind kind) const {
        constexpr std::size_t kBytes = 128 << 20;
        constexpr std::size_t kPieces = 64;
        if (kind == EngineKind::Gpu) {
            const PingPong textures(kBytes / PingPong::kBytesPerTexel, 4096);
            const Extent size = textures.current.size();
            return 2 * kBytes / fastestOf(glFinish, [&] {
                                    glCopyImageSubData(textures.current.name(), GL_TEXTURE_2D, 0, 0, 0, 0,
                                                       textures.next.name(), GL_TEXTURE_2D, 0, 0, 0, 0,
                                                       size.width, size.height, 1);
                                    glFinish();
                                }).count();
        }
        const PagedArray<char> bytes(2 * kBytes);
        const auto copy = [&](std::size_t i) {
            std::memcpy(&bytes[kBytes + i * (kBytes / kPieces)], &bytes[i * (kBytes / kPieces)],
                        kBytes / kPieces);
        };
        return 2 * kBytes /
               fastestOf([&] { std::memset(bytes.data(), 1, bytes.size()); },
                         [&] { parallelFor(kPieces, machine_.options().threads, copy); })
                   .count();
    }

    /// A soup depends only on position, so the middle of the board can be checked on a small one.
    void checkAnswer(Engine& engine, int generations) {
        constexpr int kChecked = 64;
        const std::int64_t side =
            std::min<std::int64_t>(engine.ruleAndGrid().topology.x.size, kChecked + 2 * generations);
        const auto judge = machine_.make(EngineKind::Reference, {rule_, Topology::board(side, side)});
        judge->fill(kEverywhere, kSoup);
        auto [known, isNew] = answers_.try_emplace({side, generations});
        if (isNew) {
            judge->advance(generations, kNoDeadline);
            known->second = judge->read(Rect::centred(kChecked, kChecked));
        }
        if (engine.read(Rect::centred(kChecked, kChecked)) != known->second)
            throw Failure("the {} engine gave wrong cells", nameOf(engine.kind()));
    }

    void measureEngine(EngineKind kind) {
        constexpr int kGenerations = 96;
        const double bandwidth = copyBandwidth(kind);
        say(fmt::format("{}: {}; copies {:.1f} GB/s\n", nameOf(kind), machine_.make(kind, {})->device(),
                        bandwidth / 1e9));
        say(fmt::format("{:>10}  {:<20}{:>14}{:>14}\n", "board", "generations a pass", "G cells/s",
                        "of a copy"));
        for (const std::int64_t side : sides(kind, {4096, 16384}, 65536)) {
            const auto engine = machine_.make(kind, {rule_, Topology::board(side, side)});
            const auto prepare = [&] {
                engine->restore(Pattern(), 0), engine->fill(kEverywhere, kSoup),
                    static_cast<void>(engine->statistics());
            };
            for (const bool single : {true, false}) {
                const int generations = single && !isHardware(kind) ? 16 : kGenerations;
                const Seconds took = fastestOf(prepare, [&] {
                    for (int done = 0; done < generations; done += single ? 1 : generations)
                        engine->advance(single ? 1 : generations, kNoDeadline);
                });
                checkAnswer(*engine, generations);
                const double rate =
                    engine->ruleAndGrid().topology.extent().area() * generations / took.count();
                say(fmt::format("{:>10}  {:<20}{:>14.1f}{:>14}\n", side, single ? "one" : "many", rate / 1e9,
                                single ? fmt::format("{:.0f}%", 100 * rate / 4 / bandwidth) : ""));
                steps_.push_back(Json::object({{"engine", nameOf(kind)},
                                               {"device", engine->device()},
                                               {"board", side},
                                               {"pass", single ? "one" : "many"},
                                               {"cells_per_second", rate},
                                               {"copy_bytes_per_second", bandwidth}}));
            }
        }
        say("\n");
    }

    void measureShapes() {
        say(fmt::format("{:<46}{:>14}\n", "GPU kernel", "G cells/s"));
        for (const auto& [shape, rate] : tryShapes({rule_, Topology::board(1, 1)}, {machine_.device()})) {
            say(fmt::format("  {:<44}{:>14}\n", shape.name(),
                            rate > 0 ? fmt::format("{:.1f}", rate / 1e9) : "failed"));
            kernels_.push_back(Json::object({{"shape", shape.name()}, {"cells_per_second", rate}}));
        }
        say("\n");
    }

    /// One generation stepped and the whole board drawn, with no window.
    [[nodiscard]] Seconds offscreenFrame(EngineKind kind, const RuleAndGrid& ruleAndGrid) {
        constexpr int kFrames = 16;
        const auto engine = machine_.make(kind, ruleAndGrid);
        Renderer renderer(themes()[0]);
        const View view = View::of(Camera::fitting(ruleAndGrid.topology.extent(), frame_), frame_);
        const Seconds took =
            fastestOf([&] { engine->restore(Pattern(), 0), engine->fill(kEverywhere, kSoup), glFinish(); },
                      [&] {
                          for (int frame = 0; frame < kFrames; ++frame) {
                              engine->advance(1, kNoDeadline);
                              renderer.update(*engine, view, true);
                              renderer.drawPicture(false);
                              glFinish();
                          }
                      });
        checkAnswer(*engine, kFrames);
        return took / kFrames;
    }

    void measureFrames() {
        struct Row {
            EngineKind kind;
            std::int64_t side;
            Seconds offscreen;
        };
        std::vector<Row> rows;
        for (const EngineKind kind : kinds_) {
            for (const std::int64_t side : sides(kind, {8192, 16384}, 262144))
                rows.push_back({kind, side, offscreenFrame(kind, {rule_, Topology::board(side, side)})});
        }
        say(fmt::format("Milliseconds for a generation and a {}x{} frame, drawn by {}\n", frame_.width,
                        frame_.height, machine_.device().name));
        say(fmt::format("{:>10}  {:<6}{:>14}{:>14}{:>14}\n", "board", "engine", "offscreen", "in a window",
                        "with panels"));
        machine_.closeDevice();  // a window brings its own context
        for (const auto& [kind, side, offscreen] : rows) {
            WindowOptions options{
                {.soup = SoupSetup{}, .rule = rule_, .topology = Topology::board(side, side)},
                machine_.options(),
                {.size = frame_}};
            options.machine.engine = kind;
            const auto times = timeWindow(options);
            const auto bare = times ? std::optional(times->bare.count()) : std::nullopt;
            const auto panels = times ? std::optional(times->withPanels.count()) : std::nullopt;
            const auto spell = [](std::optional<double> seconds) {
                return seconds ? fmt::format("{:.1f}", 1000 * *seconds) : "no display";
            };
            say(fmt::format("{:>10}  {:<6}{:>14}{:>14}{:>14}\n", side, nameOf(kind), spell(offscreen.count()),
                            spell(bare), spell(panels)));
            frames_.push_back(Json::object({{"engine", nameOf(kind)},
                                            {"board", side},
                                            {"offscreen_seconds", offscreen.count()},
                                            {"window_seconds", bare},
                                            {"panels_seconds", panels}}));
        }
    }

    Machine machine_;
    Rule rule_;
    std::optional<std::int64_t> side_;
    bool json_;
    Extent frame_{1280, 720};
    bool canCompute_ = false;
    bool canDraw_ = false;
    std::vector<EngineKind> kinds_;
    std::map<std::pair<std::int64_t, int>, Pattern> answers_;
    std::vector<Json> steps_, kernels_, frames_;
};

}  // namespace

Syntax benchSyntax() {
    return {"vida bench",
            "Measure the engines on this machine, on soups on a torus. Each result is checked.",
            false,
            {{"Bench", kBenchOptions}, {"Machine", machineOptions()}}};
}

void benchCommand(const Arguments& arguments) {
    deferInterrupts();
    Bench(arguments).run();
}

}  // namespace vida
