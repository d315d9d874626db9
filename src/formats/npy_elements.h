#pragma once

#include "formats/document_builder.h"

namespace vida {

/// One type of element of a .npy file, and how it becomes a state.
struct NpyElements {
    /// From a header's type, such as "<f8". Refuses all but booleans, integers and floats of up to 64 bits.
    [[nodiscard]] static NpyElements ofType(std::string_view type, const DocumentBuilder& builder);

    /// Converts as many elements as there are `states`. False if any is not a whole number up to `highest`.
    using Converter = bool (*)(const char* elements, State highest, std::span<State> states);
    /// Gives an element as Python prints it, and as the nearest double.
    using Describer = std::pair<std::string, double> (*)(const char* element);

    std::size_t bytesEach = 1;
    Converter convert = nullptr;
    Describer describe = nullptr;
};

}  // namespace vida
