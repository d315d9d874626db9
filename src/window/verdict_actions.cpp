#include "core/errors.h"
#include "session/verdict_commands.h"
#include "window/action_tables.h"

namespace vida {
namespace {

void identifyCells(SessionState& session) {
    session.identify();
}

void identifyUnlessOpen(SessionState& session) {
    if (!session.identifier().isOpen()) session.identify();
}

void openCensus(Workspace& w) {
    w.postAndAwait(identifyUnlessOpen);
    w.dialog = censusDialog;
}

std::string apgcodeForMessage(const std::string& apgcode) {
    constexpr std::size_t kLongest = 32;
    if (apgcode.size() <= kLongest) return apgcode;
    return fmt::format("{}... ({} characters)", apgcode.substr(0, kLongest / 2), apgcode.size());
}

constexpr auto kVerdictActions = std::to_array<Action>({
    {"Run", "Identify", "F6", post<identifyCells>},
    {"Run", "Census...", "Shift+F6", openCensus},
    {"Run", "Copy the apgcode", "Ctrl+F6", copyApgcode},
    {"Run", "Go to where it settles", "J", jumpToVerdict},
});

}  // namespace

void copyApgcode(Workspace& workspace) {
    std::optional<CensusEntry> chosen;
    if (const auto row = workspace.verdictTools.chosenRow(workspace.frame()))
        chosen = workspace.frame().identification.verdict->census[*row];
    const auto copy = [&workspace, chosen](SessionState& session) {
        const std::string apgcode = (chosen ? *chosen : soleKindOfObject(session)).apgcode;
        if (apgcode == kPathological) throw InputError("that does not repeat alone, so it has no apgcode");
        if (apgcode.empty()) throw InputError("only objects of a Life-like rule have an apgcode");
        workspace.writeClipboard(apgcode);
        session.tell("copied " + apgcodeForMessage(apgcode));
    };
    workspace.post(copy, "Identifying");
}

void jumpToVerdict(Workspace& workspace) {
    workspace.post(goToVerdict, "Identifying");
}

std::span<const Action> verdictActions() {
    return kVerdictActions;
}

}  // namespace vida
