#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "analysis/identify.h"
#include "core/errors.h"

namespace vida {

/// identify(), on a copy of some cells and on a thread of its own. Destroying it stops it.
class Inquest {
public:
    /// `whenDone` is called on that thread.
    Inquest(Description description, Cells cells, std::function<void()> whenDone)
        : thread_([this, description = std::move(description), cells = std::move(cells),
                   whenDone = std::move(whenDone)](const std::stop_token& stop) {
              try {
                  Machine machine({.threads = 1});
                  Simulation simulation(machine, description.ruleAndGrid, 0);
                  simulation.restore(cells, description.generation);
                  promise_.set_value(identify(simulation, std::nullopt, [&] {
                      if (stop.stop_requested()) throw Interrupted();
                  }));
              } catch (...) {
                  promise_.set_exception(std::current_exception());
              }
              whenDone();
          }) {}

    [[nodiscard]] bool isDone() const { return verdict_.wait_for(Seconds(0)) == std::future_status::ready; }

    /// Throws what identify() threw.
    [[nodiscard]] const Verdict& verdict() const { return verdict_.get(); }

private:
    std::promise<Verdict> promise_;
    std::shared_future<Verdict> verdict_ = promise_.get_future();
    std::jthread thread_;
};

}  // namespace vida
