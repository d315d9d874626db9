#include "gl/context.h"

#include <algorithm>

namespace vida::gl {

std::optional<std::uint64_t> Context::freeMemory() {
    std::optional<std::uint64_t> bytes;
    if (device().hardware) call([&] { bytes = queryFreeMemory(); });
    return bytes;
}

void Context::wait(const Fence& fence) {
    const Seconds patience = frameBudget() ? Seconds(0.001) : Seconds(1);
    while (!fence.isReached(patience)) giveWay();
    checkErrors();
}

std::shared_ptr<const Texture> Context::lendCountTexture(Extent size) {
    const auto isSpare = [](const std::shared_ptr<Texture>& texture) { return texture.use_count() == 1; };
    auto spare = std::ranges::find_if(countTextures_, isSpare);
    if (spare == countTextures_.end()) spare = countTextures_.insert(spare, std::make_shared<Texture>());
    (*spare)->reserve(size, kOneWord);
    return *spare;
}

}  // namespace vida::gl
