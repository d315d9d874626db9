// Opening and saving.
#include "window/workspace.h"

#include "core/errors.h"
#include "session/rule_search.h"

namespace vida {

void Workspace::open(std::function<Input()> input, std::optional<Source> source) {
    const auto command = [input = std::move(input), source = std::move(source)](SessionState& session) {
        session.open(input(), source);
    };
    postAndAwait(command, "Opening");
}

void Workspace::openFile(const std::filesystem::path& path) {
    const auto command = [path](SessionState& session) {
        if (isRuleFile(path)) return session.takeRuleFile(path);
        const Source source(path.string());
        session.open(Input::fromFile(path), source);
    };
    postAndAwait(command, "Opening");
}

Session::Command Workspace::forThisPattern(Session::Command command) const {
    return [command = std::move(command), shown = frame().document.number](SessionState& session) {
        if (session.document().view().number != shown)
            throw InputError("another pattern has been opened meanwhile, so nothing was changed");
        command(session);
    };
}

void Workspace::save(const std::optional<std::filesystem::path>& path) {
    if (!path && frame().document.offersFile) {
        dialog = saveOverDialog;
        return;
    }
    post([path](SessionState& session) { session.save(path); }, "Saving");
}

}  // namespace vida
