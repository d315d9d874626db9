#include "export/frame_spool.h"

#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "core/errors.h"
#include "export/deflate.h"

namespace vida {
namespace {

std::span<std::uint8_t> bytesOfCount(std::size_t& count) {
    return {reinterpret_cast<std::uint8_t*>(&count), sizeof count};
}

}  // namespace

FrameSpool::FrameSpool(const std::filesystem::path& folder, Extent size)
    : file_(folder, fmt::format("the frames that --reverse keeps in {}", folder.string())), size_(size) {}

void FrameSpool::push(const Picture& picture) {
    const std::size_t room = mostPackedBytes(picture.rgba().size());
    const auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(room);
    std::size_t packedSize = compressQuickly(picture.rgba(), {packed.get(), room});
    if (packedSize == 0) throw std::bad_alloc();
    file_.push({packed.get(), packedSize});
    file_.push(bytesOfCount(packedSize));
}

Picture FrameSpool::pop() {
    std::size_t packedSize = 0;
    file_.pop(bytesOfCount(packedSize));
    std::vector<std::uint8_t> packed(packedSize);
    file_.pop(packed);
    Picture picture{size_, std::vector<Colour>(size_.area())};
    if (!decompress(packed, picture.rgba()))
        throw Failure("a frame that --reverse kept on the disk is damaged");
    return picture;
}

}  // namespace vida
