// Cells to and from the text of the clipboard, and from the library.
#include <iterator>

#include "core/errors.h"
#include "core/text.h"
#include "formats/read.h"
#include "session/rule_notes.h"
#include "session/rule_search.h"
#include "session/session_state.h"

namespace vida {
namespace {

/// A paste gets a part of the memory.
constexpr std::uint64_t kPartsForPaste = 8;

}  // namespace

std::string SessionState::copy() {
    const Pattern cells = editor_.selectedCells();
    if (cells.empty()) throw InputError("there are no live cells to copy");
    std::string text = toRle(carryingItsRule({{ruleAndGrid().rule, {}}}, std::nullopt, limits()), cells);
    tell(fmt::format("copied {} cells as RLE", withCommas(cells.population())));
    return text;
}

void SessionState::paste(const std::string& text) {
    if (trim(text).empty()) throw InputError("the clipboard holds no text");
    beginPaste(Input::fromText("the clipboard", text), "; Ctrl+Shift+O opens it with its rule");
}

void SessionState::beginPaste(Input input, std::string_view advice) {
    const Limits share = limits().withMemory(limits().memory / kPartsForPaste);
    const ReadOptions options{.limits = share, .ruleFolders = ruleFoldersFor(input)};
    Document document = readDocument(std::move(input), options);
    Pattern cells = toPattern(std::move(document.cells), share.memory);
    const Rule& own = document.description.ruleAndGrid.rule;
    const Rule& present = ruleAndGrid().rule;

    Notices notices;
    if (!evolveAlike(own, present))
        notices.push_back(fmt::format("this pattern is meant for {}{}", briefName(own), advice));
    if (cells.highestState() >= present.states()) {
        cells = cells.mapped(own.statesUnder(present));
        notices.push_back(foldingNote(own, present));
    }
    editor_.beginPaste(cells);
    std::ranges::move(document.notices, std::back_inserter(notices));
    tellTogether(notices);
}

}  // namespace vida
