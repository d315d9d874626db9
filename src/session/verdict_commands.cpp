#include "session/verdict_commands.h"

#include "core/errors.h"

namespace vida {
namespace {

Identification finishedIdentification(SessionState& session) {
    if (!session.identifier().isOpen()) session.identify();
    Identification identification = session.identifier().await(session.limits());
    if (!identification.verdict) throw InputError("the cells could not be identified; F6 tries again");
    return identification;
}

}  // namespace

void goToVerdict(SessionState& session) {
    const Identification identification = finishedIdentification(session);
    if (identification.verdict->outcome == Outcome::Unknown)
        throw InputError("its fate is unknown, so there is no generation to go to; G goes to any");
    if (identification.isOfPart) session.tell("the whole board runs, and may disturb what was selected");
    session.goTo(identification.verdict->generationOfObjects());
}

CensusEntry soleKindOfObject(SessionState& session) {
    if (session.identifier().hasNewSelection()) session.identifier().close();
    const Identification identification = finishedIdentification(session);
    const std::vector<CensusEntry>& census = identification.verdict->census;
    if (census.empty()) throw InputError("the verdict names no object, so there is no apgcode");
    if (census.size() > 1)
        throw InputError("there are {} kinds of object; Shift+F6 chooses one", census.size());
    return census.front();
}

}  // namespace vida
