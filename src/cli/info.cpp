#include <cmath>

#include "cli/arguments.h"
#include "cli/console.h"
#include "core/errors.h"
#include "core/numbers.h"

namespace vida {
namespace {

/// Two bits a cell, with a little to spare for margins.
std::string largestBoard(std::uint64_t memory) {
    const auto side = static_cast<std::int64_t>(std::sqrt(3.9 * static_cast<double>(memory))) / 256 * 256;
    return fmt::format("{0}x{0}", side);
}

std::string describeDevice(MachineOptions options, int number) {
    options.device = number;
    Machine machine(options);
    try {
        const gl::Device& device = machine.device();
        const std::string head = fmt::format(
            "Device {}: {}{}\n  OpenGL           {}\n  largest texture  {}\n", number, device.name,
            device.hardware ? "" : ", which runs on the CPU", device.version, device.maxTextureSide);
        if (!device.canCompute) return head + "  It can draw, but the GPU engine needs OpenGL 4.3.\n";
        const std::uint64_t memory = machine.memoryFor(EngineKind::Gpu);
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
    std::string text =
        fmt::format("CPU: {}\n  memory           {}\n  largest board    {}\n",
                    machine.make(EngineKind::Cpu, {})->device(),
                    formatBytes(static_cast<double>(machine.memory())), largestBoard(machine.memory()));
    const int devices = gl::HeadlessContext::deviceCount();
    if (options.device) text += describeDevice(options, *options.device);
    for (int number = 0; number < devices && !options.device; ++number)
        text += describeDevice(options, number);
    if (devices == 0)
        text += "No OpenGL device was found through EGL, so export and --engine gpu will not work.\n";
    printResult(text);
}

}  // namespace vida
