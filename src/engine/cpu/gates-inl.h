// Boolean logic on vectors. Highway includes this once for each instruction set, hence the odd guard.
#if defined(VIDA_GATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_GATES_INL_H
#undef VIDA_GATES_INL_H
#else
#define VIDA_GATES_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "engine/cpu/cpu_rule.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint64_t>;
using Bits = hn::Vec<Tag>;
inline constexpr std::ptrdiff_t kVectorBytes = sizeof(Bits);

HWY_INLINE Bits load(const void* from) {
    return hn::LoadU(Tag(), static_cast<const std::uint64_t*>(from));
}
HWY_INLINE void store(Bits bits, void* to) {
    hn::StoreU(bits, Tag(), static_cast<std::uint64_t*>(to));
}

HWY_INLINE Bits andNot(Bits kept, Bits removed) {
    return hn::AndNot(removed, kept);
}
template <typename Word>
HWY_INLINE constexpr Word andNot(Word kept, Word removed) {
    return kept & ~removed;
}

/// Any function of three vectors. AVX-512 has an instruction for that, which compilers seldom find, so
/// there the formula only serves to work out the instruction's truth table.
template <typename Word, typename Formula>
HWY_INLINE Word gate(Word a, Word b, Word c, Formula formula) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    if constexpr (std::is_same_v<Word, Bits>) {
        constexpr int kTable = formula(0xF0, 0xCC, 0xAA);
        return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable)};
    }
#endif
    return formula(a, b, c);
}

#define VIDA_GATE(first, second, third, formula) \
    gate(first, second, third, [](auto a, auto b, auto c) HWY_ATTR { return formula; })

/// A row of cells, with the sum of each cell and its two neighbours in the row.
template <typename Word>
struct Row {
    Word cells, ones, twos;
};

template <typename Word>
HWY_INLINE Row<Word> sumRow(Word west, Word cells, Word east) {
    return {cells, VIDA_GATE(west, cells, east, a ^ b ^ c),
            VIDA_GATE(west, cells, east, ((a ^ b) & c) | (a & b))};
}

/// Conway's rule for the two middle rows of four. shaders/compute/life.glsl explains the circuit.
template <typename Word>
HWY_INLINE std::array<Word, 2> nextInLife(const Row<Word>& above, const Row<Word>& upper,
                                          const Row<Word>& lower, const Row<Word>& below) {
    const Word p = VIDA_GATE(upper.twos, lower.ones, lower.twos, ((b ^ c) | a) ^ andNot(b, c));
    const Word q = VIDA_GATE(upper.ones, lower.ones, p, andNot(a ^ c, a ^ b));
    const Word s = VIDA_GATE(upper.twos, lower.twos, p, andNot(c, a & b) ^ (a | b));
    const auto finish = [&](const Row<Word>& row, const Row<Word>& outer) HWY_ATTR {
        const Word t = VIDA_GATE(upper.ones, lower.ones, outer.ones, a ^ b ^ c);
        const Word u = VIDA_GATE(p, q, t, (b & c) | andNot(a, b));
        const Word v = VIDA_GATE(outer.twos, s, u, ((b & c) | a) ^ (b | c));
        return VIDA_GATE(row.cells, t, v, (a | b) & c);
    };
    return {finish(upper, above), finish(lower, below)};
}

#undef VIDA_GATE

/// Calls `apply` with a gate's function, so that a loop over it has no choice left to make.
template <typename Apply>
HWY_INLINE void withOperation(GateKind kind, Apply apply) {
    switch (kind) {
        case GateKind::And:
            return apply([](auto a, auto b) HWY_ATTR { return a & b; });
        case GateKind::Or:
            return apply([](auto a, auto b) HWY_ATTR { return a | b; });
        case GateKind::Xor:
            return apply([](auto a, auto b) HWY_ATTR { return a ^ b; });
        case GateKind::AndNot:
            return apply([](auto a, auto b) HWY_ATTR { return andNot(a, b); });
    }
}

/// Runs a schedule on `kVectors` vectors, a gate at a time. `registers` starts with the inputs' addresses.
template <int kVectors>
HWY_INLINE void runSchedule(const GateSchedule& schedule, std::uint8_t* const* registers,
                            std::uint8_t* output) {
    for (const GateSchedule::Step& step : schedule.steps) {
        const std::uint8_t* first = registers[step.gate.first];
        const std::uint8_t* second = registers[step.gate.second];
        std::uint8_t* result = &step == &schedule.steps.back() ? output : registers[step.result];
        const auto apply = [&](auto operation) HWY_ATTR {
#pragma GCC unroll 16
            for (std::ptrdiff_t i = 0; i < kVectors * kVectorBytes; i += kVectorBytes) {
                store(operation(load(first + i), load(second + i)), result + i);
            }
        };
        withOperation(step.gate.kind, apply);
    }
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
