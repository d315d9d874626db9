// A World's life: how it starts, steps, tells of itself and is saved.
#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/library.h"
#include "formats/third_dimension.h"
#include "simulation/engine_source.h"
#include "volume/formats/files.h"
#include "volume/formats/rle3.h"
#include "world/flags.h"
#include "world/world_impl.h"

namespace vida {
namespace {

/// No file has such a name by accident: more than one line, or the end of an RLE.
bool isPatternText(const std::string& pattern) {
    std::error_code ignored;
    if (contains(pattern, "\n")) return true;
    return pattern.ends_with('!') && !std::filesystem::exists(pattern, ignored);
}

/// Whether its runs take less room than a bit a cell.
bool isSparseBoard(Simulation& simulation) {
    constexpr double kBitsForEachRun = 32;
    const Topology& topology = simulation.ruleAndGrid().topology;
    return topology.isBounded() &&
           kBitsForEachRun * simulation.statistics().population.toDouble() < topology.extent().area();
}

BigInt generationsToStep(const Integer& generations) {
    if (generations.digits().starts_with('-'))
        throw InputError("cannot step {} generations: a world only goes forward",
                         inQuotes(generations.digits()));
    if (generations.digits().size() > kMostCountDigits)
        throw InputError("a step has at most {} digits", kMostCountDigits);
    return BigInt(generations.digits());
}

bool isTextOfVolume(const std::string& name, const std::string& text) {
    constexpr std::size_t kBytesOfStart = 1 << 16;
    Input start = Input::fromText(name, text.substr(0, kBytesOfStart));
    return holdsVolume(start);
}

void serializeFlat(Output& output, Simulation& simulation, const Limits& limits) {
    const EngineSource cells(simulation.engine(), limits);
    const std::string_view format =
        isSparseBoard(simulation) ? ".rle" : compactExtension(simulation.ruleAndGrid(), cells);
    writeWithRuleFile(output, format, simulation.description(), cells);
}

}  // namespace

World::World(const Options& options) {
    const auto loadEither = [](const auto& factory, const auto& setup) {
        return load(factory, setup, Workload::interactive());
    };
    impl_ = Impl::start({.loadFlat = loadEither, .loadVolume = loadEither}, options);
}

World::World(std::string_view pattern, const Options& options) {
    const std::string given(pattern == "-" ? "./-" : pattern);  // standard input is the program's own
    const bool isText = isPatternText(given);
    const std::string name = isText ? "the pattern's text" : given;
    const auto open = [&] { return isText ? Input::fromText(name, given) : openPattern(name); };
    Impl::Source source{.pattern = name};
    if (isText) source.isVolume = [&] { return isTextOfVolume(name, given); };
    source.loadFlat = [&](const EngineFactory& factory, const Setup& setup) {
        return load(factory, open(), setup, Workload::interactive());
    };
    source.loadVolume = [&](const VolumeFactory& factory, VolumeSetup setup) {
        if (!setup.opened) setup.opened = std::make_shared<Input>(open());
        return load(factory, setup, Workload::interactive());
    };
    impl_ = Impl::start(source, options);
}

World::World(const World& other) {
    other.impl_->use([&](Caller& /*caller*/) {
        impl_ = other.impl_->copy(other.impl_->machine(), Workload::interactive());
    });
}

World::World(World&& other) noexcept = default;

World& World::operator=(World other) noexcept {
    std::swap(impl_, other.impl_);
    return *this;
}

World::~World() {
    if (impl_ && impl_->isOrphaned()) std::ignore = impl_.release();  // no thread is there to free it
}

World& World::step(const Integer& generations) {
    impl_->serve([&](Caller& caller) {
        BigInt left = generationsToStep(generations);
        while (left > 0) {
            caller.poll();
            const Impl::Turn turn(*impl_, caller, Impl::Turn::Polls::Between);
            const Deadline deadline = deadlineIn(kBatchSlice);
            left -= impl_->isVolume() ? impl_->volume().advance(left, deadline)
                                      : impl_->simulation().advance(left, deadline);
        }
    });
    return *this;
}

int World::dimensions() const {
    return impl_->isVolume() ? 3 : 2;
}

Integer World::generation() const {
    return impl_->answer([](Simulation& simulation) { return toInteger(simulation.generation()); },
                         [](VolumeEngine& volume) { return toInteger(volume.generation()); });
}

Integer World::population() const {
    return impl_->answer([](Simulation& simulation) { return toInteger(simulation.statistics().population); },
                         [](VolumeEngine& volume) { return Integer(volume.statistics().population); });
}

std::optional<Bounds> World::bounds() const {
    return impl_->answerIfFlat("bounds", [](Simulation& simulation) -> std::optional<Bounds> {
        const std::optional<BigRect> box = simulation.statistics().bounds;
        if (!box) return std::nullopt;
        return Bounds{toInteger(box->x), toInteger(box->y), toInteger(box->width), toInteger(box->height)};
    });
}

std::string World::rule() const {
    return impl_->answer([](Simulation& simulation) { return simulation.ruleAndGrid().name(); },
                         [](VolumeEngine& volume) { return volume.rule().name(); });
}

int World::states() const {
    return impl_->answer([](Simulation& simulation) { return simulation.ruleAndGrid().rule.states(); },
                         [](VolumeEngine& volume) { return volume.rule().states; });
}

std::string World::engine() const {
    return impl_->answer([](Simulation& simulation) { return std::string(simulation.engine().name()); },
                         [](VolumeEngine& volume) { return std::string(volume.name()); });
}

std::string World::device() const {
    return impl_->answer([](Simulation& simulation) { return simulation.engine().device(); },
                         [](VolumeEngine& volume) { return volume.device(); });
}

void World::save(const std::filesystem::path& path) const {
    impl_->use([&](Caller& caller) {
        checkNoNul(path.string());
        if (impl_->isVolume())
            return caller.notify(
                saveVolume(path, impl_->volume(), impl_->creditsOfVolume(), impl_->limits()));
        checkPatternExtension(path);
        caller.notify(impl_->simulation().save(path, impl_->limits()));
    });
}

std::string World::serialize() const {
    std::string bytes;
    impl_->use([&](Caller& /*caller*/) {
        const Limits limits = impl_->limitsBeside();
        Output output([&](std::string_view more) {
            limits.poll();
            if (bytes.size() + more.size() > limits.memory) failOutOfMemory(impl_->limits().memory);
            bytes += more;
        });
        if (impl_->isVolume()) {
            writeRle3(output, impl_->volume(), impl_->creditsOfVolume(), limits);
        } else {
            serializeFlat(output, impl_->simulation(), limits);
        }
        output.flush();
    });
    return bytes;
}

std::vector<std::string> World::patterns() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : builtInPatterns()) names.emplace_back(file.name);
    for (const EmbeddedFile& file : builtInVolumes()) names.emplace_back(file.name);
    return names;
}

}  // namespace vida
