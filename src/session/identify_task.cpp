#include "session/identify_task.h"

#include "core/errors.h"

namespace vida {

IdentifyTask::IdentifyTask(const EngineFactory& factory, Description description, Cells cells,
                           std::function<void()> whenDone)
    : thread_([this, factory, description = std::move(description), cells = std::move(cells),
               whenDone = std::move(whenDone)](const std::stop_token& stop) {
          const auto watchForStop = [&](Progress /*done*/) {
              if (stop.stop_requested()) throw Interrupted();
          };
          try {
              const Limits limits{.memory = factory.limits().memory, .watcher = watchForStop};
              const EngineFactory automatic = factory.with({}, limits);
              Simulation simulation(automatic, description.ruleAndGrid, Workload::inspection());
              simulation.restore(cells, description.generation);
              promise_.set_value(std::make_shared<Verdict>(identify(simulation, std::nullopt, limits)));
          } catch (...) {
              promise_.set_exception(std::current_exception());
          }
          whenDone();
      }) {}

}  // namespace vida
