#include "engine/cpu/step_buffer.h"

#include <memory>

#include "engine/cpu/vector_instructions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/step_buffer.cpp"
#include <hwy/foreach_target.h>  // compiles this file again for each instruction set
#include <hwy/highway.h>

#include "engine/cpu/gates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {

/// Exchanges the bits of `low` whose number has kShift set with the bits of `high` whose number has not.
template <int kShift>
HWY_INLINE void exchange(Bits& low, Bits& high, std::uint64_t mask) {
    const Bits difference = (hn::ShiftRight<kShift>(low) ^ high) & hn::Set(Tag(), mask);
    high = high ^ difference;
    low = low ^ hn::ShiftLeft<kShift>(difference);
}

/// Transposes the 8×8 bits at each byte position of eight arrays. It is its own inverse.
void transpose(std::uint8_t* arrays, std::ptrdiff_t stride, std::ptrdiff_t bytes) {
    for (std::uint8_t* at = arrays; at < arrays + bytes; at += kVectorBytes) {
        std::array<Bits, 8> bits;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (int i = 0; i < 8; ++i) bits[i] = load(at + i * stride);
        for (const int i : {0, 2, 4, 6}) exchange<1>(bits[i], bits[i + 1], 0x5555555555555555);
        for (const int i : {0, 1, 4, 5}) exchange<2>(bits[i], bits[i + 2], 0x3333333333333333);
        for (const int i : {0, 1, 2, 3}) exchange<4>(bits[i], bits[i + 4], 0x0F0F0F0F0F0F0F0F);
        for (int i = 0; i < 8; ++i) store(bits[i], at + i * stride);
    }
}

/// Steps `rows` rows, an even number, of one array. It walks down a vector at a time, with the sums of
/// the last two rows in registers.
void stepLife(const std::uint8_t* west, const std::uint8_t* cells, const std::uint8_t* east,
              std::uint8_t* next, std::ptrdiff_t rowBytes, int rows) {
    const auto rowAt = [&](std::ptrdiff_t at)
                           HWY_ATTR { return sumRow(load(west + at), load(cells + at), load(east + at)); };
    for (std::ptrdiff_t column = 0; column < rowBytes; column += kVectorBytes) {
        Row<Bits> above = rowAt(column - rowBytes);
        Row<Bits> upper = rowAt(column);
#pragma GCC unroll 2
        for (std::ptrdiff_t at = column; at < rows * rowBytes; at += 2 * rowBytes) {
            const Row<Bits> lower = rowAt(at + rowBytes);
            const Row<Bits> below = rowAt(at + 2 * rowBytes);
            const auto stepped = nextInLife(above, upper, lower, below);
            store(stepped[0], next + at);
            store(stepped[1], next + at + rowBytes);
            above = lower;
            upper = below;
        }
    }
}

/// The same for any rule. It works in whole chunks, so it may spill into the padding after an array.
void stepSchedule(const GateSchedule& schedule, std::uint8_t* west, std::uint8_t* cells, std::uint8_t* east,
                  std::uint8_t* next, std::ptrdiff_t rowBytes, int rows) {
    constexpr std::ptrdiff_t kChunk = 512;
    constexpr std::ptrdiff_t kSums = kChunk + 2 * StepBuffer::kMostRowBytes;
    struct alignas(64) Register {
        std::array<std::uint8_t, kSums> bytes;
    };
    thread_local std::vector<Register> storage;
    thread_local std::vector<std::uint8_t*> addresses;
    storage.resize(std::max<std::size_t>(storage.size(), schedule.registers));
    addresses.resize(storage.size());
    std::uint8_t** registers = addresses.data();
    for (Signal i = 0; i < schedule.registers; ++i) registers[i] = storage[i].bytes.data();
    std::uint8_t* ones = registers[Circuit::Ones];
    std::uint8_t* twos = registers[Circuit::Twos];

    for (std::ptrdiff_t start = -rowBytes; start < (rows - 1) * rowBytes; start += kChunk) {
        for (std::ptrdiff_t i = 0; i < kChunk + 2 * rowBytes; i += kVectorBytes) {
            const Row<Bits> row =
                sumRow(load(west + start + i), load(cells + start + i), load(east + start + i));
            store(row.ones, ones + i);
            store(row.twos, twos + i);
        }
        const std::array<std::uint8_t*, Circuit::InputsPerRow> inputs{west + start, cells + start,
                                                                      east + start, ones, twos};
        for (Signal i = 0; i < Circuit::kInputs; ++i) {
            registers[i] = inputs[i % Circuit::InputsPerRow] + i / Circuit::InputsPerRow * rowBytes;
        }
        runSchedule<kChunk / kVectorBytes>(schedule, registers, next + start + rowBytes);
    }
}

/// One generation of some rows of all eight arrays.
void stepRows(const GateSchedule* schedule, std::uint8_t* from, std::uint8_t* to, std::ptrdiff_t stride,
              std::ptrdiff_t rowBytes, int rows) {
    for (int i = 0; i < 8; ++i) {
        std::uint8_t* west = i == 0 ? from + 7 * stride - 1 : from + (i - 1) * stride;
        std::uint8_t* east = i == 7 ? from + 1 : from + (i + 1) * stride;
        if (schedule == nullptr) {
            stepLife(west, from + i * stride, east, to + i * stride, rowBytes, rows);
        } else {
            stepSchedule(*schedule, west, from + i * stride, east, to + i * stride, rowBytes, rows);
        }
    }
}

std::int64_t target() {
    return HWY_TARGET;
}

int vectorBytes() {
    return kVectorBytes;
}

}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vida {

HWY_EXPORT(transpose);
HWY_EXPORT(stepRows);
HWY_EXPORT(target);
HWY_EXPORT(vectorBytes);

std::string vectorInstructions() {
    const std::string name = hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
    return name.starts_with("AVX3") ? "AVX-512" : name;
}

int StepBuffer::leastRowBytes() {
    return std::max(32, HWY_DYNAMIC_DISPATCH(vectorBytes)());
}

void StepBuffer::reshape(int rowBytes, int rows) {
    constexpr std::ptrdiff_t kPadding = 512 + 2 * kMostRowBytes;
    rowBytes_ = rowBytes;
    rows_ = rows;
    // An odd number of cache lines, so that the arrays do not compete for the same cache sets.
    layerBytes_ = ((rows * rowBytes_ + kPadding) / 64 | 1) * 64;
    storage_.resize(
        std::max(storage_.size(), static_cast<std::size_t>(2 * kLayers * layerBytes_ + 2 * kPadding)));
    front_ = storage_.data() + 128 - reinterpret_cast<std::uintptr_t>(storage_.data()) % 64;
    back_ = front_ + kLayers * layerBytes_;
}

void StepBuffer::step(const CpuRule& rule, int generations, bool oddGeneration, std::span<const Wall> walls) {
    constexpr int kStripRows = 64;  // so that an array is still in cache when its neighbours need it
    HWY_DYNAMIC_DISPATCH(transpose)(front_, layerBytes_, rows_ * rowBytes_);
    for (int spoiled = 1; spoiled <= generations; ++spoiled) {
        for (int y = spoiled; y < rows_ - spoiled; y += kStripRows) {
            HWY_DYNAMIC_DISPATCH(stepRows)
            (rule.schedule(oddGeneration), front_ + y * rowBytes_, back_ + y * rowBytes_, layerBytes_,
             rowBytes_, std::min(kStripRows, rows_ - spoiled - y));
        }
        std::swap(front_, back_);
        oddGeneration = !oddGeneration;
        for (const Wall& wall : walls) {
            for (int x = wall.left; x < wall.right; ++x) {
                std::uint8_t* cell = row(x % 8, wall.top) + x / 8;
                for (int y = wall.top; y < wall.bottom; ++y, cell += rowBytes_) *cell &= ~(1U << wall.layer);
            }
        }
    }
    HWY_DYNAMIC_DISPATCH(transpose)(row(0, generations), layerBytes_, (rows_ - 2 * generations) * rowBytes_);
}

}  // namespace vida
#endif
