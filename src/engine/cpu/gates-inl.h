// Boolean logic on vectors. Highway includes this once for each instruction set, hence the odd guard.
#if defined(VIDA_GATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIDA_GATES_INL_H
#undef VIDA_GATES_INL_H
#else
#define VIDA_GATES_INL_H
#endif

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint64_t>;
using Bits = hn::Vec<Tag>;
inline constexpr std::ptrdiff_t kVectorBytes = sizeof(Bits);
inline constexpr int kLanes = kVectorBytes / sizeof(std::uint64_t);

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

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

inline constexpr bool kHasTernaryGates = true;

/// Any function of three vectors, as one instruction. Compilers seldom find it by themselves.
template <std::uint8_t kTable, typename Word>
HWY_INLINE Word gate(Word a, Word b, Word c) {
    if constexpr (std::is_same_v<Word, Bits>) {
        return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTable)};
    } else {
        const auto raw = [](Word word) HWY_ATTR { return reinterpret_cast<__m256i>(word); };
        return reinterpret_cast<Word>(_mm256_ternarylogic_epi64(raw(a), raw(b), raw(c), kTable));
    }
}

#define VIDA_GATE(first, second, third, formula) \
    gate<[](int a, int b, int c) { return formula; }(0xF0, 0xCC, 0xAA)>(first, second, third)

/// A row of cells, with the sum of each cell and its two neighbours in the row.
template <typename Word>
struct Row {
    Word cells, ones, twos;
};

template <typename Word>
HWY_INLINE Row<Word> sumRow(Word west, Word cells, Word east) {
    return {cells, VIDA_GATE(west, cells, east, a ^ b ^ c),
            VIDA_GATE(east, cells, west, ((a ^ b) & c) | (a & b))};
}

/// For words that are each a row by itself. The sums at both ends are spoiled.
HWY_INLINE Row<Bits> sumWithinWords(Bits cells) {
    return sumRow(hn::ShiftLeft<1>(cells), cells, hn::ShiftRight<1>(cells));
}

/// Conway's rule for the two middle rows of four. shaders/compute/life.glsl explains the circuit.
template <typename Word>
HWY_INLINE std::array<Word, 2> nextInLife(const Row<Word>& above, const Row<Word>& upper,
                                          const Row<Word>& lower, const Row<Word>& below) {
    const Word p = VIDA_GATE(upper.twos, lower.ones, lower.twos, ((b ^ c) | a) ^ (b & ~c));
    const Word q = VIDA_GATE(upper.ones, lower.ones, p, (a ^ c) & ~(a ^ b));
    const Word s = VIDA_GATE(upper.twos, lower.twos, p, (c & ~(a & b)) ^ (a | b));
    const auto finish = [&](const Row<Word>& row, const Row<Word>& outer) HWY_ATTR {
        const Word t = VIDA_GATE(outer.ones, upper.ones, lower.ones, a ^ b ^ c);
        const Word u = VIDA_GATE(p, q, t, (b & c) | (a & ~b));
        const Word v = VIDA_GATE(u, s, outer.twos, ((a & b) | c) ^ (a | b));
        return VIDA_GATE(v, t, row.cells, a & (b | c));
    };
    return {finish(upper, above), finish(lower, below)};
}

#undef VIDA_GATE

#else

inline constexpr bool kHasTernaryGates = false;

/// A row of cells, with the sum of each cell and its two neighbours in the row. That is coded in a way that
/// saves a gate: `ones` is whether it is odd, and `twos` whether it is 1 or 2.
template <typename Word>
struct Row {
    Word cells, ones, twos;
};

template <typename Word>
HWY_INLINE Row<Word> sumRow(Word west, Word cells, Word east) {
    const Word westDiffers = west ^ cells;
    return {cells, westDiffers ^ east, westDiffers | (cells ^ east)};
}

/// For words that are each a row by itself. The sums at both ends are spoiled.
HWY_INLINE Row<Bits> sumWithinWords(Bits cells) {
    const Bits west = cells + cells;
    const Bits westDiffers = west ^ cells;
    const Bits eastDiffers = hn::ShiftRight<1>(westDiffers);
    return {cells, west ^ eastDiffers, westDiffers | eastDiffers};
}

/// Conway's rule for the two middle rows of four, in 17 two-input gates a word, the row's sum included. The
/// circuit came from a random search, so its signals have no meaning to name.
template <typename Word>
HWY_INLINE std::array<Word, 2> nextInLife(const Row<Word>& above, const Row<Word>& upper,
                                          const Row<Word>& lower, const Row<Word>& below) {
    const Word a = upper.ones ^ lower.ones;
    const Word b = lower.ones ^ lower.twos;
    const Word c = upper.twos ^ b;
    const Word d = c | a;
    const Word e = b & (upper.ones ^ upper.twos);
    const auto finish = [&](const Row<Word>& row, const Row<Word>& outer) HWY_ATTR {
        const Word t = upper.ones ^ outer.ones;
        const Word u = e ^ (t | d);
        const Word v = outer.twos ^ c ^ andNot(a, t);
        return andNot(u, v) & (row.cells | (lower.ones ^ t));
    };
    return {finish(upper, above), finish(lower, below)};
}

#endif

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
