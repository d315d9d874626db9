#include "engine/cpu/column_interpreter.h"

#include <algorithm>
#include <cstring>

namespace vida {
namespace {

/// The vectors that every processor has.
using WordPair = std::uint64_t __attribute__((vector_size(16)));

constexpr int kRowsAtOnce = 32;

/// One signal of a narrow column, with room for the rows above and below.
using SignalRows = std::array<WordPair, kRowsAtOnce + 2>;

template <GateKind kKind>
void applyToRows(const WordPair* first, const WordPair* second, WordPair* result, int rows) {
#pragma GCC unroll 4
    for (int y = 0; y < rows; ++y) result[y] = applyGate(kKind, first[y], second[y]);
}

/// Steps up to kRowsAtOnce rows of the first `kBytes` bytes of a column.
template <std::size_t kBytes>
void stepNarrowColumn(const Circuit& circuit, const Column& column, std::ptrdiff_t stride, int rows) {
    thread_local std::vector<SignalRows> storage;
    storage.resize(std::max(storage.size(), Circuit::kInputs + circuit.gates.size()));
    SignalRows* signals = storage.data();

    for (int y = 0; y < rows + 2; ++y) {
        const auto loadRow = [&](const std::uint8_t* first) {
            WordPair cells{};
            std::memcpy(&cells, first + (y - 1) * stride, kBytes);
            return cells;
        };
        const WordPair west = signals[Circuit::West][y] = loadRow(column.west);
        const WordPair middle = signals[Circuit::Middle][y] = loadRow(column.cells);
        const WordPair east = signals[Circuit::East][y] = loadRow(column.east);
        signals[Circuit::Ones][y] = west ^ middle ^ east;
        signals[Circuit::Twos][y] = ((west ^ middle) & east) | (west & middle);
    }
    const auto rowsOf = [&](Signal signal) {
        if (signal >= Circuit::kInputs) return signals[signal].data();
        return &signals[signal % Circuit::InputsPerRow][signal / Circuit::InputsPerRow];
    };

    constexpr std::array kLoops{applyToRows<GateKind::And>, applyToRows<GateKind::Or>,
                                applyToRows<GateKind::Xor>, applyToRows<GateKind::AndNot>};
    Signal result = Circuit::kInputs - 1;
    for (const Gate& gate : circuit.gates) {
        const auto loop = kLoops[static_cast<std::size_t>(gate.kind)];
        loop(rowsOf(gate.first), rowsOf(gate.second), rowsOf(++result), rows);
    }
    for (int y = 0; y < rows; ++y) std::memcpy(column.next + y * stride, &signals[result][y], kBytes);
}

}  // namespace

ColumnKernel interpretCircuit(const Circuit& circuit, ColumnLayout layout) {
    constexpr int kPairBytes = sizeof(WordPair);
    const auto step = layout.vectorBytes < kPairBytes ? stepNarrowColumn<sizeof(std::uint64_t)>
                                                      : stepNarrowColumn<kPairBytes>;
    return [circuit, layout, step](const Column& column, int rows) {
        for (int top = 0; top < rows; top += kRowsAtOnce) {
            for (int byte = 0; byte < layout.vectorBytes; byte += kPairBytes) {
                const std::ptrdiff_t at = top * layout.stride + byte;
                const Column part{column.west + at, column.cells + at, column.east + at, column.next + at};
                step(circuit, part, layout.stride, std::min(kRowsAtOnce, rows - top));
            }
        }
    };
}

}  // namespace vida
