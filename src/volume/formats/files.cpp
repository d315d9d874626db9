#include "volume/formats/files.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "core/text.h"
#include "formats/npy_header.h"
#include "formats/third_dimension.h"
#include "formats/write.h"
#include "volume/formats/npy.h"
#include "volume/formats/rle3.h"

namespace vida {
namespace {

Notices lossesOfArray(const std::filesystem::path& path, const VolumeEngine& engine) {
    std::vector<std::string> lost;
    if (engine.rule() != VolumeRule()) lost.push_back("the rule " + engine.rule().name());
    if (!engine.space().wraps) lost.emplace_back("dead edges");
    if (engine.generation() != 0) lost.emplace_back("the generation");
    if (lost.empty()) return {};
    return {fmt::format("{}: .npy files cannot hold {}; .rle3 can", path.string(), fmt::join(lost, " or "))};
}

}  // namespace

std::unique_ptr<VolumeReader> openVolume(Input input, const std::optional<VolumeRule>& rule,
                                         const Limits& limits) {
    input.watch(limits);
    input = decoded(std::move(input));
    if (isNpyVolume(input)) return openNpyVolume(std::move(input), rule.value_or(VolumeRule()), limits);
    if (input.peek().starts_with(kNpySignature)) {
        const ReadOptions options;
        const DocumentBuilder builder(input.name(), options);
        builder.fail("the array has the shape {}, but a 3D rule or box needs three axes: (z, y, x)",
                     readNpyHeader(input, builder).shapeText());
    }
    if (isRle3(input)) return openRle3(std::move(input), rule, limits);
    throw InputError(
        "{} is not a 3D pattern (RLE3, or an array with three axes), as a 3D rule or box needs; "
        "'vida export --stack N' makes a solid of a flat one",
        input.name());
}

void checkVolumeExtension(const std::filesystem::path& path) {
    if (namesRle3(path) || namesArray(path) || isStream(path)) return;
    throw InputError("{} names no format that holds three dimensions; end it in .rle3 or .npy",
                     inQuotes(path.string()));
}

void checkRoomForVolume(const std::filesystem::path& path, const Space& space) {
    if (namesArray(path) && !namesGzipFile(path))
        checkDiskRoom(path, path.string(), static_cast<double>(space.box().cells()));
}

Notices saveVolume(const std::filesystem::path& path, VolumeEngine& engine, const Credits& credits,
                   const Limits& limits) {
    checkVolumeExtension(path);
    checkRoomForVolume(path, engine.space());
    const bool isArray = namesArray(path);
    saveDurably(path, namesGzipFile(path), [&](Output& output) {
        if (isArray) return writeNpyVolume(output, engine, limits);
        writeRle3(output, engine, credits, limits);
    });
    return isArray ? lossesOfArray(path, engine) : Notices();
}

}  // namespace vida
