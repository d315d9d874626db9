#include "engine/cpu/column_assembler.h"

#ifdef __x86_64__

#include <xbyak/xbyak.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "core/geometry.h"
#include "engine/cpu/vector_instructions.h"
#include "rules/ternary_circuit.h"

namespace vida {
namespace {

/// The code walks down the column a row at a time. The sums of three rows stay in the first six registers.
/// The others hold cells and the results of gates. When they run out, the signal that is needed last makes
/// way, and goes to the stack unless it can be read again from the column.
class ColumnAssembler : private Xbyak::CodeGenerator {
public:
    /// It has Linux's calling convention on every system.
    using Code = void(__attribute__((sysv_abi)) *)(const std::uint8_t* west, const std::uint8_t* cells,
                                                   const std::uint8_t* east, std::uint8_t* next, int rows);

    ColumnAssembler(const Circuit& circuit, ColumnLayout layout, bool hasAvx512)
        : CodeGenerator(bytesFor(circuit), Xbyak::DontSetProtectRWE),
          layout_(layout),
          hasAvx512_(hasAvx512),
          gates_(hasAvx512 ? fuseGates(circuit) : unfusedGates(circuit)),
          held_(hasAvx512 ? 32 : 16, kNoSignal),
          isOnStack_(Circuit::kInputs + circuit.gates.size()) {
        for (int row = 0; row < kRows; ++row) {
            held_[onesOf(row)] = row * Circuit::InputsPerRow + Circuit::Ones;
            held_[twosOf(row)] = row * Circuit::InputsPerRow + Circuit::Twos;
        }
        emitFunction(circuit);
        setProtectModeRE();
    }

    [[nodiscard]] Code code() const { return getCode<Code>(); }

private:
    static constexpr std::size_t kPageBytes = 4096;
    static constexpr int kRows = 3;
    static constexpr int kFirstFreeRegister = 2 * kRows;
    static constexpr Signal kNoSignal = UINT16_MAX;

    /// Whole pages. On Windows they come from the heap, and whatever shared the last would become read-only.
    static std::size_t bytesFor(const Circuit& circuit) {
        constexpr std::size_t kBytesAroundGates = 1024;
        constexpr std::size_t kMostBytesPerGate = 128;
        return ceilDiv(kBytesAroundGates + kMostBytesPerGate * circuit.gates.size(), kPageBytes) * kPageBytes;
    }

    static int onesOf(int row) { return 2 * row; }
    static int twosOf(int row) { return 2 * row + 1; }

    /// They have no tables, since AVX2 goes by the kind of the circuit's gate.
    static std::vector<TernaryGate> unfusedGates(const Circuit& circuit) {
        std::vector<TernaryGate> gates;
        Signal result = Circuit::kInputs;
        for (const Gate& gate : circuit.gates)
            gates.push_back({result++, {gate.first, gate.second, gate.second}});
        return gates;
    }

    [[nodiscard]] Xbyak::Xmm vector(int number) const {
        constexpr int kZmmBytes = 64;
        return {layout_.vectorBytes == kZmmBytes ? Xbyak::Operand::ZMM : Xbyak::Operand::YMM, number};
    }

    /// The arguments are in rdi, rsi, rdx, rcx and r8d.
    void emitFunction(const Circuit& circuit) {
        // Windows grows a stack only when its pages are touched in order.
        const std::size_t frameBytes = isOnStack_.size() * layout_.vectorBytes;
        for (std::size_t depth = kPageBytes; depth <= frameBytes + layout_.vectorBytes; depth += kPageBytes)
            test(ptr[rsp - depth], eax);
        mov(rax, rsp);
        sub(rsp, frameBytes);
        and_(rsp, -layout_.vectorBytes);
        emitSums(0);
        emitSums(1);

        Xbyak::Label eachRow;
        L(eachRow);
        emitSums(2);
        for (now_ = 0; now_ < gates_.size(); ++now_) {
            if (hasAvx512_) {
                emitTernaryGate(gates_[now_]);
            } else {
                emitBinaryGate(circuit.gates[now_], gates_[now_].result);
            }
        }
        vmovups(ptr[rcx], vector(fetch(gates_.back().result)));
        for (int number = 0; number < onesOf(kRows - 1); ++number)
            vmovaps(vector(number), vector(number + 2));
        for (const Xbyak::Reg64& pointer : {rdi, rsi, rdx, rcx}) add(pointer, layout_.stride);
        dec(r8d);
        jnz(eachRow, T_NEAR);

        mov(rsp, rax);
        vzeroupper();
        ret();
    }

    /// No free register is in use meanwhile.
    void emitSums(int row) {
        const Xbyak::Xmm ones = vector(onesOf(row));
        const Xbyak::Xmm twos = vector(twosOf(row));
        const Xbyak::Xmm middle = vector(kFirstFreeRegister);
        const Xbyak::Xmm east = vector(kFirstFreeRegister + 1);
        vmovups(twos, homeOf(row * Circuit::InputsPerRow + Circuit::West));
        vmovups(middle, homeOf(row * Circuit::InputsPerRow + Circuit::Middle));
        vmovups(east, homeOf(row * Circuit::InputsPerRow + Circuit::East));
        if (hasAvx512_) {
            constexpr std::uint8_t kParity = 0x96;
            constexpr std::uint8_t kMajority = 0xE8;
            vmovaps(ones, twos);
            vpternlogq(ones, middle, east, kParity);
            vpternlogq(twos, middle, east, kMajority);
            return;
        }
        vpxor(ones, twos, middle);
        vpand(twos, twos, middle);
        vpand(middle, ones, east);
        vpxor(ones, ones, east);
        vpor(twos, twos, middle);
    }

    void emitBinaryGate(const Gate& gate, Signal signal) {
        const Xbyak::Xmm first = vector(fetch(gate.first));
        const Xbyak::Xmm second = vector(fetch(gate.second));
        const Xbyak::Xmm result = vector(claim(signal, now_ + 1));
        switch (gate.kind) {
            case GateKind::And:
                return vpand(result, first, second);
            case GateKind::Or:
                return vpor(result, first, second);
            case GateKind::Xor:
                return vpxor(result, first, second);
            case GateKind::AndNot:
                return vpandn(result, second, first);
        }
    }

    /// The instruction overwrites its first input, so that had best be one which is not needed again.
    void emitTernaryGate(TernaryGate gate) {
        std::array<int, 3> numbers{};
        for (int i = 0; i < 3; ++i) numbers[i] = fetch(gate.inputs[i]);
        const auto isSpent = [&](int number) {
            return number >= kFirstFreeRegister && nextUse(held_[number], now_ + 1) == gates_.size();
        };
        const auto spent = static_cast<int>(std::ranges::find_if(numbers, isSpent) - numbers.begin());
        if (spent < 3) {
            gate = gate.swapped(0, spent);
            std::swap(numbers[0], numbers[spent]);
            held_[numbers[0]] = gate.result;
        } else {
            const int result = claim(gate.result, now_);
            vmovaps(vector(result), vector(numbers[0]));
            numbers[0] = result;
        }
        vpternlogq(vector(numbers[0]), vector(numbers[1]), vector(numbers[2]), gate.table);
    }

    /// The register that holds a signal, once it has been loaded.
    int fetch(Signal signal) {
        if (const auto found = std::ranges::find(held_, signal); found != held_.end())
            return static_cast<int>(found - held_.begin());
        const int number = claim(signal, now_);
        vmovups(vector(number), homeOf(signal));
        return number;
    }

    /// Gives a signal the register that the gates from `firstGate` on will miss the least.
    int claim(Signal signal, std::size_t firstGate) {
        const auto neededAt = [&](Signal other) { return nextUse(other, firstGate); };
        const auto chosen =
            std::ranges::max_element(held_.begin() + kFirstFreeRegister, held_.end(), {}, neededAt);
        const auto number = static_cast<int>(chosen - held_.begin());
        const Signal evicted = std::exchange(*chosen, signal);
        if (neededAt(evicted) < gates_.size() && evicted >= Circuit::kInputs && !isOnStack_[evicted]) {
            vmovups(homeOf(evicted), vector(number));
            isOnStack_[evicted] = true;
        }
        return number;
    }

    /// The first gate from `gate` on that reads the signal, or else the number of gates.
    [[nodiscard]] std::size_t nextUse(Signal signal, std::size_t gate) const {
        while (gate < gates_.size() && std::ranges::count(gates_[gate].inputs, signal) == 0) ++gate;
        return gate;
    }

    /// Where a cell, or the result of a gate, is kept in memory.
    [[nodiscard]] Xbyak::Address homeOf(Signal signal) const {
        if (signal >= Circuit::kInputs) return ptr[rsp + signal * layout_.vectorBytes];
        const std::array columns{rdi, rsi, rdx};
        const int rowsDown = signal / Circuit::InputsPerRow - 1;
        return ptr[columns[signal % Circuit::InputsPerRow] + rowsDown * layout_.stride];
    }

    ColumnLayout layout_;
    bool hasAvx512_;
    std::vector<TernaryGate> gates_;
    std::size_t now_ = 0;       ///< the gate being written
    std::vector<Signal> held_;  ///< by each register
    std::vector<bool> isOnStack_;
};

}  // namespace

std::optional<ColumnKernel> assembleCircuit(const Circuit& circuit, ColumnLayout layout) {
    using Family = VectorInstructions::Family;
    const Family family = vectorInstructions().family;
    if (family == Family::Other) return std::nullopt;
    try {
        const auto owner = std::make_shared<const ColumnAssembler>(circuit, layout, family == Family::Avx512);
        return [owner, code = owner->code()](const Column& column, int rows) {
            code(column.west, column.cells, column.east, column.next, rows);
        };
    } catch (const Xbyak::Error& error) {
        if (error != Xbyak::ERR_CANT_PROTECT) throw;
        return std::nullopt;
    }
}

}  // namespace vida

#else

std::optional<vida::ColumnKernel> vida::assembleCircuit(const Circuit& /*circuit*/, ColumnLayout /*layout*/) {
    return std::nullopt;
}

#endif
