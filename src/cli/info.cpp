#include <cmath>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine.h"
#include "core/errors.h"
#include "core/numbers.h"
#include "gl/device_ranking.h"

namespace vida {
namespace {

std::string largestBoard(std::uint64_t memory) {
    constexpr double kShareForCells = 0.975;  // the rest is for margins
    constexpr std::int64_t kRoundness = 256;
    const double cells = kShareForCells * static_cast<double>(memory) / kBytesPerCell;
    const std::int64_t side = static_cast<std::int64_t>(std::sqrt(cells)) / kRoundness * kRoundness;
    return fmt::format("{0}x{0}", side);
}

std::string describeMemory(Machine& machine) {
    const gl::Device& device = machine.context.device();
    const Limits& limits = machine.engines.limits();
    const std::uint64_t memory = gpuMemoryFor(machine.context, limits);
    const std::string size = formatBytes(static_cast<double>(memory));
    if (device.ownMemory)
        return fmt::format("{} of its own {}", size, formatBytes(static_cast<double>(*device.ownMemory)));

    constexpr double kGainWorthTelling = 1.05;  // free memory wavers between two looks
    const MachineOptions askingForAll{.memory = UINT64_MAX};
    const auto most = static_cast<double>(gpuMemoryFor(machine.context, askingForAll.limits()));
    const bool canBeRaised = most > kGainWorthTelling * static_cast<double>(memory);
    if (!canBeRaised) return fmt::format("{}, shared with the host", size);
    return fmt::format("{}, shared with the host; --memory raises the limit, up to {}", size,
                       formatBytes(most));
}

/// A GPU engine proves itself as it is made.
std::string describeCheck(const EngineFactory& engines) {
    std::optional<std::string> fallback;
    Limits limits = engines.limits();
    limits.listener = [&](const std::string& notice) { fallback = notice; };
    try {
        const EngineFactory listening = engines.with({}, limits);
        static_cast<void>(listening.make(listening.backend("gpu"), {.topology = Topology::board(1, 1)}));
        return fallback ? "passed in part\n    " + *fallback : "passed: its cells agree with the CPU's";
    } catch (const DeviceFault& fault) {
        return fmt::format("failed, so auto will use the CPU\n    {}", fault.what());
    }
}

/// Throws Failure if it does not start.
std::string describeDevice(Machine& machine) {
    const gl::Device& device = machine.context.device();
    std::string text = fmt::format("{}{}\n", device.name, device.hardware ? "" : ", which runs on the CPU");
    text += fmt::format("  OpenGL           {}\n", device.version);
    checkInterrupt();
    text += fmt::format("  check            {}\n", describeCheck(machine.engines));
    text += fmt::format("  largest texture  {}\n", device.maxTextureSide);
    text += fmt::format("  memory           {}\n", describeMemory(machine));
    if (!device.canCompute)
        return text + "  With no compute shaders (OpenGL 4.3), --engine gpu is the fragment engine.\n";
    const std::uint64_t memory = gpuMemoryFor(machine.context, machine.engines.limits());
    return text + fmt::format("  largest board    {}\n", largestBoard(memory));
}

/// All the devices, or the one that --device names; and which of them a command would take.
std::string describeDevices(const MachineOptions& options) {
    const int first = options.device.value_or(0);
    const int end = options.device ? first + 1 : gl::HeadlessContext::deviceCount();
    std::string text;
    std::vector<gl::Device> started;
    std::vector<int> numbers;
    for (int number = first; number < end; ++number) {
        checkInterrupt();
        MachineOptions onDevice = options;
        onDevice.device = number;
        Machine machine(onDevice);
        try {
            text += fmt::format("Device {}: {}", number, describeDevice(machine));
            started.push_back(machine.context.device());
            numbers.push_back(number);
        } catch (const Failure& failure) {
            text += fmt::format("Device {}: {}\n", number, failure.what());
        }
    }
    if (started.empty()) return text;
    const int chosen = numbers[gl::rankDevices(started).front()];
    const std::string_view reason = options.device ? "--device names it" : gl::whyStrongest(started);
    return text +
           fmt::format("Chosen: device {}, because {}. The window uses its display's GPU.\n", chosen, reason);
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
    text += describeDevices(options);
    if (gl::HeadlessContext::deviceCount() == 0)
        text += "No OpenGL device was found through EGL, so export and --engine gpu will not work.\n";
    printResult(text);
}

}  // namespace vida
