#include "formats/run_writer.h"

#include <fmt/format.h>

#include "formats/state_letters.h"

namespace vida {

void RunWriter::putCells(const CellSource& cells, Point corner) {
    Point next = corner;
    cells.forEachRun([&](const Run& run) {
        if (run.start.y != next.y) {
            put(run.start.y - next.y, 0, '$');
            next.x = corner.x;
        }
        putRun(run.start.x - next.x, 0);
        putRun(run.length, run.state);
        next = {run.start.x + run.length, run.start.y};
    });
}

void RunWriter::putRun(Coord count, State state) {
    if (alphabet_ == Alphabet::TwoStates) return put(count, 0, state == 0 ? 'b' : 'o');
    if (state == 0) return put(count, 0, '.');
    const int high = (state - 1) / kStateLetters;
    const char firstPrefix = alphabet_ == Alphabet::Rle ? 'p' : 'a';
    const auto prefix = static_cast<char>(high == 0 ? 0 : firstPrefix + high - 1);
    put(count, prefix, static_cast<char>('A' + (state - 1) % kStateLetters));
}

void RunWriter::put(Coord count, char prefix, char symbol) {
    constexpr std::size_t kWidestLine = 70;
    if (count == 0) return;
    std::array<char, 24> item{};
    char* end = item.data();
    if (count > 9) end = fmt::format_to(end, "{}", count);
    if (count > 1 && count <= 9) *end++ = static_cast<char>('0' + count);
    if (prefix != 0) *end++ = prefix;
    *end++ = symbol;
    if (line_.size() + static_cast<std::size_t>(end - item.data()) > kWidestLine) endLine();
    for (const char* letter = item.data(); letter != end; ++letter)
        line_.push_back(*letter);  // append() is slower
}

void RunWriter::endLine() {
    line_ += '\n';
    output_.write(line_);
    line_.resize(markSize_);
}

}  // namespace vida
