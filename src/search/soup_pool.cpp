#include "search/soup_pool.h"

#include "core/errors.h"

namespace vida {
namespace {

// Each runner may pass its budget by kWorkingRoom, but the pool may do so only once.

int threadsThatFit(const Limits& limits) {
    constexpr std::uint64_t kLeastForThread = 2 * kWorkingRoom;
    const std::uint64_t most = (limits.memory + kWorkingRoom) / kLeastForThread;
    return static_cast<int>(std::clamp<std::uint64_t>(most, 1, limits.threads));
}

std::uint64_t memoryOfThread(const Limits& limits, int threads) {
    return (limits.memory + kWorkingRoom) / threads - kWorkingRoom;
}

}  // namespace

SoupPool::SoupPool(SoupFamily family, const Limits& limits)
    : family_(std::move(family)),
      threadCount_(threadsThatFit(limits)),
      limitsOfThread_{.memory = memoryOfThread(limits, threadCount_)} {
    limitsOfThread_.watcher = [this](Progress /*done*/) {
        if (stopping_) throw Interrupted();
    };
}

SoupPool::~SoupPool() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
}

template <typename Work>
auto SoupPool::submit(Work work) {
    using Result = std::invoke_result_t<Work, SoupRunner&>;
    std::packaged_task<Result(std::optional<SoupRunner>&)> task(
        [this, work](std::optional<SoupRunner>& runner) {
            if (!runner) runner.emplace(family_, limitsOfThread_);
            return work(*runner);
        });
    std::future<Result> result = task.get_future();
    if (std::ssize(threads_) < threadCount_) threads_.emplace_back([this] { serve(); });

    const std::lock_guard lock(mutex_);
    jobs_.emplace_back(std::move(task));
    changed_.notify_one();
    return result;
}

std::future<SoupTally> SoupPool::tallyOf(SeedRange seeds) {
    return submit([this, seeds](SoupRunner& runner) {
        SoupTally tally{.seeds = {.first = seeds.first}};
        for (std::uint64_t index = 0; index < seeds.count; ++index) {
            limitsOfThread_.poll();
            tally.add(runner.fateOf(seeds.first + index));
        }
        return tally;
    });
}

std::future<std::int64_t> SoupPool::lifespanOf(Lifespan rough) {
    return submit([rough](SoupRunner& runner) { return runner.lifespanOf(rough.seed, rough.generations); });
}

std::optional<SoupPool::Job> SoupPool::awaitJob() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return std::nullopt;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
}

void SoupPool::serve() {
    std::optional<SoupRunner> runner;
    while (std::optional<Job> job = awaitJob()) (*job)(runner);
}

}  // namespace vida
