#include "volume/session/session.h"

#include "core/errors.h"
#include "volume/cells.h"

namespace vida {
namespace {

VolumeHistory::Options givingUpAt(const Deadline& deadline, VolumeHistory::Options options) {
    options.limits = options.limits.alsoWatchedBy([&deadline](Progress /*done*/) {
        if (Clock::now() >= deadline) throw Interrupted();
    });
    return options;
}

}  // namespace

VolumeSession::VolumeSession(Options options, const VolumeSetup& setup, const Loader& loader)
    : output_(std::move(options.output)),
      ruleFolders_(std::move(options.ruleFolders)),
      notify_(std::move(options.notify)),
      history_(givingUpAt(giveUpAt_, std::move(options.history))) {
    adopt(loader(history_.factory()), setup);
    if (autosave_.orphan()) notify_(Notice::Kind::AskToRecover, "");
}

void VolumeSession::beginStroke(Int3 cell) {
    if (!engine().space().box().contains(cell)) return;
    State state = 0;
    readStates(engine(), Box::at(cell, Int3(1)), {&state, 1}, {});
    ink_ = state == 0 ? 1 : 0;
    history_.endStep();
    continueStroke({&cell, 1});
}

void VolumeSession::continueStroke(std::span<const Int3> cells) {
    // Another box may have been opened since the cells were pointed at.
    const auto isInBox = [&](Int3 cell) { return engine().space().box().contains(cell); };
    if (std::ranges::all_of(cells, isInBox)) history_.paint(cells, ink_);
    lastStroke_ = Clock::now();
}

void VolumeSession::undo() {
    player_.setRunning(false);
    if (!history_.undo()) tell("there is nothing to undo");
}

void VolumeSession::redo() {
    player_.setRunning(false);
    if (!history_.redo()) tell("there is nothing to redo");
}

void VolumeSession::goTo(const BigInt& generation) {
    if (generation < firstGeneration())
        throw InputError("this pattern starts at generation {}", withCommas(firstGeneration()));
    player_.setRunning(false);
    if (generation < engine().generation()) return history_.goBackTo(generation);
    player_.stepBy(generation - engine().generation());
}

void VolumeSession::stepBack() {
    if (engine().generation() == firstGeneration()) return tell("this is the first generation");
    goTo(engine().generation() - 1);
}

}  // namespace vida
