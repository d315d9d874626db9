#include "formats/npy_states.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"

namespace vida {

NpyStateReader::NpyStateReader(Input& input, const NpyHeader& header, const DocumentBuilder& builder,
                               std::function<std::string()> nameOfRule, int states)
    : input_(input),
      header_(header),
      builder_(builder),
      elements_(NpyElements::ofType(header.type, builder)),
      nameOfRule_(std::move(nameOfRule)),
      highest_(static_cast<State>(states - 1)) {}

void NpyStateReader::read(std::span<State> states) {
    while (!states.empty()) {
        const std::string_view bytes = input_.peek(elements_.bytesEach);
        const std::size_t count = std::min(bytes.size() / elements_.bytesEach, states.size());
        if (count == 0) {
            builder_.fail("the array of the shape {} is cut short at {}", header_.shapeText(),
                          nameOfNextElement());
        }
        if (!elements_.convert(bytes.data(), highest_, states.first(count))) failOnFirstWrong(bytes.data());
        input_.skip(count * elements_.bytesEach);
        states = states.subspan(count);
        done_ += count;
    }
}

void NpyStateReader::finish() {
    if (input_.peek().empty()) return;
    builder_.fail("there is more data after the array of the shape {}; a file must hold just one",
                  header_.shapeText());
}

/// In NumPy's notation, which counts from 0.
std::string NpyStateReader::nameOfNextElement() const {
    const std::size_t axes = header_.shape.size();
    std::vector<std::uint64_t> index(axes);
    std::uint64_t rest = done_;
    for (std::size_t fastest = 0; fastest < axes; ++fastest) {
        const std::size_t axis = header_.isColumnMajor ? fastest : axes - 1 - fastest;
        index[axis] = rest % header_.shape[axis].toUint64();
        rest /= header_.shape[axis].toUint64();
    }
    if (axes == 2) return fmt::format("row {}, column {}", index[0], index[1]);
    return fmt::format("element [{}]", fmt::join(index, ", "));
}

void NpyStateReader::failOnFirstWrong(const char* element) {
    for (std::array<State, 1> state{}; elements_.convert(element, highest_, state); ++done_)
        element += elements_.bytesEach;
    const auto [text, number] = elements_.describe(element);
    const std::string place = nameOfNextElement();
    if (std::isnan(number)) builder_.fail("{} is NaN, which is no state", place);
    if (number < 0) builder_.fail("{} is {}, but a state cannot be negative", place, text);
    if (!std::isfinite(number) || number != std::floor(number))
        builder_.fail("{} is {}, but a state is a whole number; save a comparison such as array > 0.5", place,
                      text);
    builder_.fail(
        "{} has state {}, but the rule {} has only {} states; give another --rule, or save array != 0", place,
        text, inQuotes(nameOfRule_()), highest_ + 1);
}

}  // namespace vida
