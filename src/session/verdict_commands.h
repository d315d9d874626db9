#pragma once

#include "session/session_state.h"

// Acting on a verdict. If none is open these ask for one, and wait for it while they poll the limits.
namespace vida {

/// Goes to the first generation at which the verdict holds. Throws InputError if the fate is unknown.
void goToVerdict(SessionState& session);

/// Of the one kind of object that the selection, or else all, becomes. Throws InputError if there is none, or
/// more.
[[nodiscard]] CensusEntry soleKindOfObject(SessionState& session);

}  // namespace vida
