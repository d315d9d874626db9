#include <cmath>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "core/numbers.h"

namespace vida {
namespace {

std::string largestBoard(std::uint64_t memory) {
    constexpr double kShareForCells = 0.975;  // the rest is for margins
    constexpr std::int64_t kRoundness = 256;
    const double cells = kShareForCells * static_cast<double>(memory) / kBytesPerCell;
    const std::int64_t side = static_cast<std::int64_t>(std::sqrt(cells)) / kRoundness * kRoundness;
    return fmt::format("{0}x{0}", side);
}

std::string describeDevice(MachineOptions options, int number) {
    options.device = number;
    Machine machine(options);
    try {
        const gl::Device& device = machine.context.device();
        const std::string head = fmt::format(
            "Device {}: {}{}\n  OpenGL           {}\n  largest texture  {}\n", number, device.name,
            device.hardware ? "" : ", which runs on the CPU", device.version, device.maxTextureSide);
        if (!device.canCompute)
            return head + "  With no compute shaders (OpenGL 4.3), --engine gpu is the fragment engine.\n";
        const std::uint64_t memory = gpuMemoryFor(machine.context, machine.engines.limits());
        return head + fmt::format("  memory           {}\n  largest board    {}\n",
                                  formatBytes(static_cast<double>(memory)), largestBoard(memory));
    } catch (const Failure& failure) {
        return fmt::format("Device {}: {}\n", number, failure.what());
    }
}

}  // namespace

Syntax infoSyntax() {
    return {"vida info",
            "Show the devices, their limits, and the largest board that fits.",
            false,
            {{"Machine", machineOptions().subspan(1)}}};
}

void infoCommand(const Arguments& arguments) {
    const MachineOptions options = readMachine(arguments);
    Machine machine(options);
    std::string text = fmt::format("CPU: {}\n  memory           {}\n  largest board    {}\n",
                                   machine.engines.make(machine.engines.backend("cpu"), {})->device(),
                                   formatBytes(static_cast<double>(machine.engines.limits().memory)),
                                   largestBoard(machine.engines.limits().memory));
    const int devices = gl::HeadlessContext::deviceCount();
    if (options.device) text += describeDevice(options, *options.device);
    for (int number = 0; number < devices && !options.device; ++number)
        text += describeDevice(options, number);
    if (devices == 0)
        text += "No OpenGL device was found through EGL, so export and --engine gpu will not work.\n";
    printResult(text);
}

}  // namespace vida
