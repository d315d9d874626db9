#include "window/editor.h"

#include "core/errors.h"

namespace vida {
namespace {

/// A stroke across a view that is zoomed very far out has gaps, rather than billions of cells.
constexpr Coord kMostBrushRows = 1 << 17;

constexpr double kMostCellsCopied = 0x1p28;

Rect brushAt(Point cell, Coord side) {
    return Rect::centred(side, side).moved(cell);
}

}  // namespace

void Editor::beginStroke(Point cell, Coord brush) {
    history_.replay(kNoDeadline);
    history_.endStep();
    stroke_ = {cell, brush, history_.engine().read(Rect::at(cell, 1, 1)).empty() ? Ink::Live : Ink::Dead};
    continueStroke(cell);
}

void Editor::continueStroke(Point cell) {
    if (!stroke_) return;
    const auto [last, brush, ink] = *stroke_;
    const Point way = cell - last;
    const Coord length = std::max({way.x, -way.x, way.y, -way.y, Coord{1}});
    const Coord steps = std::min(ceilDiv(length, ceilDiv<Coord>(brush, 2)), kMostBrushRows / brush);
    Pattern line;
    for (Coord i = 0; i <= steps; ++i) {
        const Point offset{floorDiv(2 * way.x * i + steps, 2 * steps),
                           floorDiv(2 * way.y * i + steps, 2 * steps)};
        const Rect dab = brushAt(last + offset, brush) & board();
        for (Coord y = dab.top; y < dab.bottom; ++y) line.addRun({{dab.left, y}, dab.width()});
    }
    stroke_->last = cell;
    if (line.empty()) return;
    ink == Ink::Live ? history_.paint({}, line) : history_.paint(line, {});
    ++edits_;
}

void Editor::endStroke() {
    stroke_.reset();
    history_.endStep();
}

Pattern Editor::selectedCells() const {
    history_.replay(kNoDeadline);
    const Statistics statistics = history_.engine().statistics();
    const Rect region = selection_.empty() ? statistics.rect() : selection_ & statistics.rect();
    if (std::min(region.area(), 16 * statistics.population.get_d()) > kMostCellsCopied) {
        throw InputError("that is too many cells to pick up; select fewer, or save the board to a file");
    }
    return history_.engine().read(region);
}

void Editor::fillSelection(const Soup& soup) {
    if (selection_.empty()) throw InputError("nothing is selected; Shift+drag selects");
    history_.fill(selection_, soup);
    ++edits_;
}

void Editor::replace(const Pattern& killed, const Pattern& born) {
    history_.endStep();
    history_.paint(killed, born);
    history_.endStep();
    ++edits_;
}

void Editor::transform(Transform transform) {
    if (paste_) return beginPaste(paste_->transformed(transform));
    if (selection_.empty()) throw InputError("nothing is selected; Shift+drag selects");
    const Rect turned = Rect::at(transformed(selection_.corner(), transform), 1, 1) |
                        Rect::at(transformed({selection_.right - 1, selection_.bottom - 1}, transform), 1, 1);
    const Rect target = Rect::centred(turned.width(), turned.height()).moved(selection_.centre());
    if (!board().contains(target)) throw InputError("the selection would not fit the board when turned");
    const Pattern cells = selectedCells();
    replace(cells, cells.transformed(transform).moved(target.corner() - turned.corner()));
    selection_ = target;
}

void Editor::beginPaste(const Pattern& cells) {
    if (cells.empty()) throw InputError("there are no live cells to paste");
    paste_ = cells.moved(-cells.bounds().centre());
}

void Editor::stamp(Point middle) {
    if (!paste_) return;
    if (!board().contains(paste_->bounds().moved(middle)))
        throw InputError("the paste does not fit the board there");
    replace({}, paste_->moved(middle));
}

}  // namespace vida
