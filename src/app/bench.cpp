
#include "app/bench_timing.h"
#include "app/bench_volume.h"
#include "app/window_timing.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "gpu/compute/blind_spells.h"
#include "gpu/compute/compute_engine.h"
#include "options/json.h"
#include "platform/memory.h"
#include "render/drawing_proof.h"
#include "render/renderer.h"

namespace vida {
namespace {

constexpr auto kBenchOptions = std::to_array<Option>({
    {"--board", "SIDE|WxHxD",
     "Measure this size alone (default: 4096, 16384, 512x512x512, and larger on a GPU)"},
    {"--rule", "RULE", "Measure another rule; with more states or range, only its steps"},
    {"--size", "WxH", "Of the frames (default: 1280x720)"},
    {"--json", "", "Report as JSON"},
});

const Soup kSoup(0.5, 0);
constexpr Rect kChecked = Rect::centred(64, 64);

void refill(Engine& engine) {
    engine.restore(Pattern(), 0, 0);
    engine.fill(kEverywhere, kSoup);
    static_cast<void>(engine.statistics());  // waits for a GPU
}

struct BenchedEngines {
    std::vector<std::string> names;
    bool canCompute = false;
    bool canDraw = false;
};

BenchedEngines enginesToBench(const Arguments& arguments, gl::Context& context) {
    const std::optional<std::string> named = readMachine(arguments).engine;
    if (named && named != "cpu" && named != "gpu" && named != "fragment")
        arguments.refuse("--engine", "cpu, gpu or fragment, the engines for dense boards");
    BenchedEngines benched{{named.value_or("cpu")}};
    try {
        proveDrawing(context);
        benched.canCompute = context.device().canCompute;
        benched.canDraw = true;
    } catch (const Failure& failure) {
        if (named && named != "cpu") throw;
        printNotice(failure.what());
    }
    if (!named && benched.canCompute) benched.names.emplace_back("gpu");
    return benched;
}

class Bench {
public:
    explicit Bench(const Arguments& arguments)
        : arguments_(arguments),
          options_(readMachine(arguments)),
          machine_(std::in_place, options_),
          limits_(machine_->engines.limits()),
          rule_(Rule::parse(arguments.text("--rule").value_or("B3/S23"))),
          side_(arguments.integer("--board", 64, 1 << 22)),
          json_(arguments.has("--json")) {
        if (const auto size = arguments.size("--size", 4096))
            frame_ = {static_cast<int>(size->width()), static_cast<int>(size->height())};
        const BenchedEngines benched = enginesToBench(arguments, machine_->context);
        engines_ = benched.names;
        canCompute_ = benched.canCompute;
        canDraw_ = benched.canDraw;
    }

    void run() {
        for (const std::string& name : engines_) measureEngine(name);
        if (engines_.back() == "gpu" && canCompute_ && rule_.isLifeLike()) measureShapes();
        if (canDraw_ && rule_.isLifeLike()) measureFrames();
        Json::Fields fields{{"rule", rule_.name()},
                            {"steps", Json::array(steps_)},
                            {"kernels", Json::array(kernels_)},
                            {"frames", Json::array(frames_)}};
        if (!side_ && !arguments_.has("--rule")) {
            machine_.reset();
            say("\n");
            std::ranges::copy(benchVolumes(arguments_, engines_), std::back_inserter(fields));
        }
        if (json_) printResult(Json::object(fields).line());
    }

private:
    void say(const std::string& text) const {
        if (!json_) printResult(text);
    }

    [[nodiscard]] const gl::Device& device() { return machine_->context.device(); }
    [[nodiscard]] bool isHardware(const std::string& name) { return name != "cpu" && device().hardware; }

    [[nodiscard]] std::unique_ptr<Engine> make(std::string_view name, const Topology& topology) const {
        return machine_->engines.make(machine_->engines.backend(name), {rule_, topology});
    }

    [[nodiscard]] std::vector<std::int64_t> sides(const std::string& name, std::vector<std::int64_t> usual,
                                                  std::int64_t onHardware) {
        constexpr double kRoomToSpare = 4.0 / 3;
        if (side_) return {*side_};
        if (name == "fragment" || (name == "gpu" && !canCompute_) || !rule_.isLifeLike())
            return {usual.front()};
        if (isHardware(name)) usual.push_back(onHardware);
        const std::uint64_t memory =
            name == "cpu" ? limits_.memory : gpuMemoryFor(machine_->context, limits_);
        std::erase_if(usual, [&](std::int64_t side) {
            return kRoomToSpare * kBytesPerCell * static_cast<double>(side * side) >
                   static_cast<double>(memory);
        });
        return usual;
    }

    /// In bytes read and written a second.
    [[nodiscard]] double copyBandwidth(const std::string& name) {
        constexpr std::uint64_t kMostBytes = 128 << 20;
        const std::size_t length = std::min(kMostBytes, limits_.memory / 2);
        if (name == "cpu") return hostCopyBandwidth(length, limits_.threads);
        if (isHardware(name) && canCompute_) return shaderCopyBandwidth(machine_->context, length);
        return textureCopyBandwidth(machine_->context, length);
    }

    /// Of the board that the checked cells depend on.
    [[nodiscard]] std::int64_t sideToCheck(std::int64_t side, const BigInt& generations) const {
        const BigInt seen = BigInt(kChecked.width()) + 2 * rule_.reach().width * generations;
        return static_cast<std::int64_t>(atMost(seen, static_cast<std::uint64_t>(side)));
    }

    /// A soup depends only on position, so the middle of the board can be checked on a small one.
    [[nodiscard]] Pattern answerOf(std::string_view judgeName, std::int64_t side,
                                   const BigInt& generations) const {
        const std::int64_t needed = sideToCheck(side, generations);
        const auto judge = make(judgeName, Topology::board(needed, needed));
        judge->fill(kEverywhere, kSoup);
        judge->advance(generations, kNoDeadline);
        return judge->read(kChecked);
    }

    void checkAnswer(Engine& engine, int generations) {
        constexpr int kWidestReachOfReference = 16;  // beyond which it would take minutes
        const std::string_view judge = rule_.reach().width <= kWidestReachOfReference ? "reference" : "cpu";
        const std::int64_t side = sideToCheck(engine.ruleAndGrid().topology.x.size, generations);
        auto [known, isNew] = answers_.try_emplace({side, generations});
        if (isNew) known->second = answerOf(judge, side, generations);
        if (engine.read(kChecked) != known->second)
            throw Failure("the {} engine gave wrong cells", engine.name());
    }

    void measureEngine(const std::string& name) {
        constexpr int kGenerations = 96;
        static_assert(kGenerations <= BlindSpells::kPassesAfterSoup, "no tile may sleep, under any rule");
        const double bandwidth = copyBandwidth(name);
        const std::int64_t leastSide = 2 * std::int64_t{rule_.reach().width};
        say(fmt::format("{}: {}; copies {:.1f} GB/s\n", name,
                        make(name, Topology::board(leastSide, leastSide))->device(), bandwidth / 1e9));
        say(fmt::format("{:>10}  {:<20}{:>14}{:>14}\n", "board", "generations a pass", "G cells/s",
                        "of a copy"));
        for (const std::int64_t side : sides(name, {4096, 16384}, 65536)) {
            const auto engine = make(name, Topology::board(side, side));
            const auto prepare = [&] { refill(*engine); };
            for (const bool single : {true, false}) {
                const bool isSlow = (single && !isHardware(name)) || !rule_.isLifeLike();
                const int generations = isSlow ? 16 : kGenerations;
                const Seconds took = fastestOf(prepare, [&] {
                    for (int done = 0; done < generations; done += single ? 1 : generations)
                        engine->advance(single ? 1 : generations, kNoDeadline);
                });
                checkAnswer(*engine, generations);
                const double rate =
                    engine->ruleAndGrid().topology.extent().area() * generations / took.count();
                say(fmt::format(
                    "{:>10}  {:<20}{:>14.1f}{:>14}\n", side, single ? "one" : "many", rate / 1e9,
                    single ? fmt::format("{:.0f}%", 100 * rate * bytesPerCell(rule_) / bandwidth) : ""));
                steps_.push_back(Json::object({{"engine", name},
                                               {"device", engine->device()},
                                               {"board", side},
                                               {"pass", single ? "one" : "many"},
                                               {"cells_per_second", rate},
                                               {"copy_bytes_per_second", bandwidth}}));
            }
        }
        say("\n");
    }

    /// In cell updates a second, or 0 if it does not compile or gives wrong cells.
    [[nodiscard]] double rateOf(const KernelShape& shape, const Topology& board) {
        constexpr int kGenerations = 48;  // a multiple of every depth
        try {
            const Limits limits = limits_.withMemory(gpuMemoryFor(machine_->context, limits_));
            const auto engine = makeComputeEngine(
                {rule_, board}, {.context = &machine_->context, .limits = limits, .shape = shape});
            const Seconds took =
                fastestOf([&] { refill(*engine); }, [&] { engine->advance(kGenerations, kNoDeadline); });
            checkAnswer(*engine, kGenerations);
            return board.extent().area() * kGenerations / took.count();
        } catch (const DeviceLost&) {
            throw;
        } catch (const Failure&) {
            return 0;
        }
    }

    void measureShapes() {
        const std::vector<std::int64_t> fitting = sides("gpu", {4096}, 16384);
        if (fitting.empty()) return;
        const std::int64_t side = fitting.back();
        const Topology board = Topology::board(side, side);
        say(fmt::format("{:<46}{:>14}\n", fmt::format("GPU kernel, on a board of {}", side), "G cells/s"));
        for (const KernelShape& shape : deepShapes(device(), CompiledRule(rule_), board)) {
            const double rate = rateOf(shape, board);
            say(fmt::format("  {:<44}{:>14}\n", shape.name(),
                            rate > 0 ? fmt::format("{:.1f}", rate / 1e9) : "failed"));
            kernels_.push_back(Json::object({{"shape", shape.name()}, {"cells_per_second", rate}}));
        }
        say("\n");
    }

    /// One generation stepped and the whole board drawn, with no window.
    [[nodiscard]] Seconds offscreenFrame(const std::string& name, const Topology& board) {
        constexpr int kFrames = 16;
        const auto engine = make(name, board);
        Renderer renderer(Look{});
        const View view = View::of(Camera::fitting(board.extent(), frame_), frame_);
        const BinGrid grid = Renderer::requestFor(view).gridOn(board);
        const auto drawFrames = [&] {
            for (int frame = 0; frame < kFrames; ++frame) {
                engine->expectPicture(grid);
                engine->advance(1, kNoDeadline);
                renderer.update(std::make_shared<Counts>(engine->countForPicture(grid)), view, true);
                renderer.dropCounts();
                renderer.drawPicture(false);
                glFinish();
            }
        };
        const Seconds took = fastestOf([&] { refill(*engine); }, drawFrames);
        checkAnswer(*engine, kFrames);
        return took / kFrames;
    }

    [[nodiscard]] std::optional<WindowTiming> windowFrames(const std::string& name, std::int64_t side) const {
        WindowOptions options{{.soup = SoupSetup{}, .rule = rule_, .topology = Topology::board(side, side)},
                              options_,
                              {.size = frame_}};
        options.machine.engine = name;
        auto timing = timeWindow(options, limits_, kChecked);
        if (timing && timing->cells != answerOf("cpu", side, timing->generation))
            throw Failure("the {} engine gave wrong cells in a window", name);
        return timing;
    }

    void measureFrames() {
        struct Row {
            std::string name;
            std::int64_t side;
            Seconds offscreen;
        };
        std::vector<Row> rows;
        for (const std::string& name : engines_) {
            for (const std::int64_t side : sides(name, {8192, 16384}, 262144))
                rows.push_back({name, side, offscreenFrame(name, Topology::board(side, side))});
        }
        constexpr std::string_view kColumns = "{:>10}  {:<9}{:>10}{:>11}{:>11}{:>13}{:>12}{:>12}\n";
        say(fmt::format("Frames of {}x{}, drawn by {}\n", frame_.width, frame_.height, device().name));
        say(fmt::format("{:>53}{:>37}\n", "ms for a generation and a frame", "while the window pans"));
        say(fmt::format(kColumns, "board", "engine", "offscreen", "window", "+ panels", "frames/s", "gen/s",
                        "longest ms"));
        machine_.emplace(options_);  // ends the context, since a window brings its own
        for (const auto& [name, side, offscreen] : rows) {
            const auto timing = windowFrames(name, side);
            const WindowTiming figures = timing.value_or(WindowTiming{});
            const auto spell = [&](double value) {
                return timing ? fmt::format("{:.1f}", value) : "no display";
            };
            const auto field = [&](double value) { return timing ? Json(value) : Json(); };
            say(fmt::format(kColumns, side, name, fmt::format("{:.1f}", 1000 * offscreen.count()),
                            spell(1000 * figures.bare.count()), spell(1000 * figures.withPanels.count()),
                            spell(figures.framesPerSecond), spell(figures.generationsPerSecond),
                            spell(1000 * figures.longestFrame.count())));
            frames_.push_back(Json::object({{"engine", name},
                                            {"board", side},
                                            {"offscreen_seconds", offscreen.count()},
                                            {"window_seconds", field(figures.bare.count())},
                                            {"panels_seconds", field(figures.withPanels.count())},
                                            {"frames_per_second", field(figures.framesPerSecond)},
                                            {"generations_per_second", field(figures.generationsPerSecond)},
                                            {"longest_frame_seconds", field(figures.longestFrame.count())}}));
        }
    }

    const Arguments& arguments_;
    MachineOptions options_;
    std::optional<Machine> machine_;
    Limits limits_;
    Rule rule_;
    std::optional<std::int64_t> side_;
    bool json_;
    Extent frame_{1280, 720};
    bool canCompute_ = false;
    bool canDraw_ = false;
    std::vector<std::string> engines_;
    std::map<std::pair<std::int64_t, int>, Pattern> answers_;
    std::vector<Json> steps_, kernels_, frames_;
};

}  // namespace

Syntax benchSyntax() {
    return {
        .name = "vida bench",
        .summary =
            "Measure the engines on this machine, on random cells on a board that wraps. Each result is checked.",
        .groups = {{"Bench", kBenchOptions}, {"Machine", machineOptions()}},
        .examples =
            "  vida bench\n"
            "  vida bench --board 16384 --engine gpu\n",
        .common = "--board --engine --json"};
}

void benchCommand(const Arguments& arguments) {
    keepLargeBuffersMapped();
    Bench(arguments).run();
}

void benchVolumeCommand(const Arguments& arguments) {
    const BenchedEngines engines = [&] {
        gl::HeadlessContext context(readMachine(arguments).device);
        return enginesToBench(arguments, context);
    }();
    const Json::Fields fields = benchVolumes(arguments, engines.names);
    if (arguments.has("--json")) printResult(Json::object(fields).line());
}

}  // namespace vida
