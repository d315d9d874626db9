// Cells to and from the text of the clipboard.
#include "core/errors.h"
#include "core/text.h"
#include "formats/read.h"
#include "session/session_state.h"

namespace vida {
namespace {

/// A paste gets a part of the memory.
constexpr std::uint64_t kPartsForPaste = 8;

}  // namespace

std::string SessionState::copy() {
    const Pattern cells = editor_.selectedCells();
    if (cells.empty()) throw InputError("there are no live cells to copy");
    std::string text = toRle({{ruleAndGrid().rule, {}}}, cells);
    tell(fmt::format("copied {} cells as RLE", withCommas(cells.population())));
    return text;
}

void SessionState::paste(const std::string& text) {
    if (trim(text).empty()) throw InputError("the clipboard holds no text");
    const Limits share = limits().withMemory(limits().memory / kPartsForPaste);
    Document document = readDocument(Input::fromText("the clipboard", text), {.limits = share});
    editor_.beginPaste(toPattern(std::move(document.cells), share.memory));
    const Rule& rule = document.description.ruleAndGrid.rule;
    if (!rule.actsLike(ruleAndGrid().rule))
        tell(fmt::format("this pattern is meant for {}; Ctrl+Shift+O opens it with its rule", rule.name()));
    for (const std::string& notice : document.notices) tell(notice);
}

}  // namespace vida
