#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "search/soup_tally.h"

namespace vida {

/// Threads that each keep a SoupRunner, and take jobs in the order in which they were given. What a job
/// throws comes out of its future. The destructor abandons the jobs that are not done.
class SoupPool {
public:
    /// The threads divide the limits' memory, and are fewer if it is short. They never call the watcher or
    /// the listener.
    SoupPool(SoupFamily family, const Limits& limits);
    SoupPool(const SoupPool&) = delete;
    SoupPool& operator=(const SoupPool&) = delete;
    ~SoupPool();

    [[nodiscard]] int threads() const { return threadCount_; }

    [[nodiscard]] std::future<SoupTally> tallyOf(SeedRange seeds);
    [[nodiscard]] std::future<std::int64_t> lifespanOf(Lifespan rough);

private:
    /// A thread's first job makes its runner, so that a failure to do so has a future to go to.
    using Job = std::packaged_task<void(std::optional<SoupRunner>&)>;

    template <typename Work>
    [[nodiscard]] auto submit(Work work);
    [[nodiscard]] std::optional<Job> awaitJob();
    void serve();

    SoupFamily family_;
    int threadCount_;
    Limits limitsOfThread_;
    std::atomic<bool> stopping_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    std::vector<std::jthread> threads_;  ///< last, so that they are joined before the rest goes
};

}  // namespace vida
