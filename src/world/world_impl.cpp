#include "world/world_impl.h"

#include "core/errors.h"
#include "world/flags.h"

namespace vida {
namespace {

/// It holds neither mutex if it fails, so a hook that is asked next may use the world.
std::unique_lock<std::timed_mutex> tryToTakeTurn(std::timed_mutex& queue, std::timed_mutex& turn) {
    constexpr std::chrono::milliseconds kPatience{20};
    // Clang 16's ThreadSanitizer does not see a lock that is timed by the steady clock.
    const auto deadline = std::chrono::system_clock::now() + kPatience;
    const std::unique_lock isNext(queue, deadline);
    if (!isNext) return {};
    return {turn, deadline};
}

}  // namespace

World::Impl::Impl(const MachineOptions& machine, Hooks hooks)
    : machine_(machine),
      hooks_(std::move(hooks)),
      lease_(machine.device),
      factory_(makeEngineFactory(
          machine, [this]() -> gl::Context& { return context(); }, heardLimits())) {}

std::unique_ptr<World::Impl> World::Impl::start(const std::optional<std::string>& pattern,
                                                const Options& options, const Load& load) {
    std::unique_ptr<Impl> world;
    Caller caller(options.hooks);
    caller.serve([&] {
        const Arguments arguments = Flags().add("PATTERN", pattern).add(options).arguments();
        const Setup setup = readSetup(arguments);
        world = std::make_unique<Impl>(readMachine(arguments), options.hooks);
        const Turn turn(*world, caller);
        LoadedSimulation loaded = load(world->factory_, setup);
        world->simulation_ = std::move(loaded.simulation);
        caller.notify(loaded.notices);
    });
    return world;
}

std::unique_ptr<World::Impl> World::Impl::copy(const MachineOptions& machine, Workload workload) {
    auto second = std::make_unique<Impl>(machine, hooks_);
    const Turn turn(*second, *caller_);
    second->simulation_ = simulation_->copy(second->factory_, simulation_->ruleAndGrid(), workload);
    return second;
}

Limits World::Impl::heardLimits() {
    Limits heard = machine_.limits();
    heard.watcher = [this](Progress /*done*/) {
        if (polls_ == Turn::Polls::Within) caller_->poll();
    };
    heard.listener = [this](const std::string& notice) { caller_->notify(notice); };
    return heard;
}

Limits World::Impl::limitsBeside() const {
    const auto used = static_cast<double>(simulation_->engine().memoryUsed());
    return limits().withMemory(static_cast<std::uint64_t>(limits().roomBeside(used)));
}

MachineOptions World::Impl::machineBeside() const {
    MachineOptions beside = machine_;
    if (beside.memory) beside.memory = limitsBeside().memory;
    return beside;
}

bool World::Impl::isOnGpu() const {
    return simulation_ && isGpuEngine(simulation_->engine().name());
}

void World::Impl::serve(const std::function<void(Caller&)>& work) {
    Caller caller(hooks_);
    caller.serve([&] { work(caller); });
}

void World::Impl::use(const std::function<void(Caller&)>& work) {
    serve([&](Caller& caller) {
        const Turn turn(*this, caller);
        work(caller);
    });
}

World::Impl::Turn::Turn(Impl& world, Caller& caller, Polls polls) : world_(world) {
    if (world.threadWithTurn_ == std::this_thread::get_id())
        throw Failure("the world is in the middle of a call on this thread, and cannot take another");
    while (true) {
        lock_ = tryToTakeTurn(world.queue_, world.turn_);
        if (lock_) break;
        caller.poll();
    }
    world.threadWithTurn_ = std::this_thread::get_id();
    world.caller_ = &caller;
    world.polls_ = polls;
}

World::Impl::Turn::~Turn() {
    if (!world_.isOnGpu()) world_.lease_.giveBack();
    world_.caller_ = nullptr;
    world_.threadWithTurn_ = std::thread::id();
}

}  // namespace vida
