#include "formats/third_dimension.h"

#include <algorithm>

#include "core/text.h"
#include "formats/npy_header.h"

namespace vida {
namespace {

constexpr std::size_t kBytesToTellBy = 4096;

}  // namespace

bool isRle3(Input& input) {
    // A flat pattern may have a title that starts with 3D.
    const std::vector<std::string_view> lines =
        words(trim(input.peek(kBytesToTellBy).substr(0, kBytesToTellBy)), "\r\n");
    if (lines.empty() || words(lines[0]).at(0) != "3D") return false;
    const auto hasDepth = [](std::string_view line) {
        return line.starts_with("x=") && contains(line, " z=");
    };
    return lines[0].starts_with("3D version=") || std::ranges::any_of(lines, hasDepth);
}

bool isNpyVolume(Input& input) {
    if (!input.peek(kNpySignature.size()).starts_with(kNpySignature)) return false;
    Input start = Input::fromText(input.name(), std::string(input.peek(kLongestNpyHeader)));
    const ReadOptions options;
    try {
        return readNpyHeader(start, DocumentBuilder(input.name(), options)).shape.size() == 3;
    } catch (const InputError&) {
        return false;  // the flat reader will say why
    }
}

bool holdsVolume(Input& input) {
    return isNpyVolume(input) || isRle3(input);
}

bool namesRle3(const std::filesystem::path& path) {
    return endsWithAnyCase(path.string(), ".rle3") || endsWithAnyCase(path.string(), ".rle3.gz");
}

}  // namespace vida
