#include "animation/film.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "core/errors.h"
#include "core/interrupt.h"

namespace vida {
namespace {

using Kind = Destination::Kind;

constexpr auto kExportOptions = std::to_array<Option>({
    {"-o", "FILE", "x.png, frames/%05d.png, x.gif, x.mp4 or x.webm"},
    {"-n", "N", "Generations before the first frame"},
    {"--frames", "N", "How many (default: 120)"},
    {"--step", "K", "Generations a frame (default: 1)"},
    {"--fps", "N", "Frames a second (default: 30)"},
    {"--loop", "", "Write exactly one period of what is in view"},
    {"--follow", "", "Move the camera with the pattern"},
    {"--zoom-to", "PIXELS", "The cell size of the last frame"},
    {"--camera", "FILE", "Keyframes, a line each: frame x y zoom [generation]"},
    {"--caption", "TEXT", "Such as 'Generation {generation}, {population} cells'"},
});

Shoot readShoot(const Arguments& arguments) {
    arguments.exclude("--loop", {"--frames", "--zoom-to", "--camera"});
    arguments.exclude("--camera", {"--follow", "--zoom-to", "--region", "--cell-size"});
    const auto output = arguments.text("-o");
    if (!output)
        throw InputError("export needs -o FILE, such as x.png, frames/%05d.png, x.gif, x.mp4 or x.webm");

    Shoot shoot{Destination::parse(*output), readLook(arguments),
                arguments.integer("--frames", 1, 10'000'000), arguments.count("--step").value_or(1)};
    // Browsers show a GIF that claims to be faster than 50 frames a second at 10.
    shoot.fps =
        arguments.real("--fps", 0.01, shoot.destination.kind == Kind::Gif ? 50 : 1000).value_or(shoot.fps);
    shoot.loop = arguments.has("--loop");
    shoot.follow = arguments.has("--follow");
    shoot.zoomTo = arguments.zoom("--zoom-to");
    shoot.caption = arguments.text("--caption").value_or("");
    if (const auto file = arguments.text("--camera")) shoot.keyframes = readKeyframes(Input::fromFile(*file));
    if (!shoot.keyframes.empty() && shoot.keyframes[0].generation && arguments.has("--step")) {
        throw InputError("--step does not go with a camera file that gives generations; leave one out");
    }
    if (shoot.loop && shoot.step == 0) arguments.refuse("--step", "at least 1 with --loop");
    if (shoot.destination.kind == Kind::Png && (shoot.frames > 1 || shoot.loop || shoot.zoomTo)) {
        throw InputError(
            "{} holds one picture; for several, number the name as in frames/%05d.png, or use .gif or .mp4",
            *output);
    }
    return shoot;
}

}  // namespace

Syntax exportSyntax() {
    return {"vida export",
            "Make pictures and animations, without a window.",
            true,
            {{"Export", kExportOptions},
             {"Look", lookOptions()},
             {"Board", boardOptions()},
             {"Machine", machineOptions()}},
            "Examples:\n"
            "  vida export gosper-gun --loop --cell-size 12 --grid -o gun.gif\n"
            "  vida export acorn --frames 600 --step 8 --cell-size 16 --zoom-to 0.5 -o zoom.mp4\n"
            "  vida export lwss --follow --frames 120 -o ship.webm"};
}

void exportCommand(const Arguments& arguments) {
    const Setup setup = readSetup(arguments);
    const Shoot shoot = readShoot(arguments);
    const BigInt before = arguments.count("-n").value_or(0);
    requireCells(setup);
    Machine machine(readMachine(arguments));
    static_cast<void>(machine.device());  // fails now, if it must, and not after the first long run

    deferInterrupts();
    auto [simulation, notices] =
        start(machine, setup, BigInt(before + shoot.step * shoot.frameCount()).get_d());
    printNotices(notices);
    if (setup.soup && arguments.text("--seed") == "random")
        printNotice(fmt::format("the seed is {}", setup.soup->seed));
    const auto label = [&running = simulation] { return "generation " + withCommas(running.generation()); };
    {
        Progress progress;
        const BigInt first = simulation.generation();
        simulation.runTo(first + before, [&, &running = simulation] {
            progress.show(BigInt(running.generation() - first).get_d() / before.get_d(), label);
        });
    }
    Progress progress;
    const Filmed filmed = film(simulation, shoot, [&](double done) { progress.show(done, label); });
    progress.clear();
    printNotices(filmed.notices);
    printResult(fmt::format("{}: {} frame{} of {}x{} ({} engine)\n", shoot.destination.name, filmed.frames,
                            filmed.frames == 1 ? "" : "s", filmed.size.width, filmed.size.height,
                            nameOf(simulation.engine().kind())));
}

}  // namespace vida
