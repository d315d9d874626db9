#include "gl/context.h"

#include <algorithm>

#include "core/errors.h"

namespace vida::gl {

std::optional<std::uint64_t> Context::freeMemory() {
    std::optional<std::uint64_t> bytes;
    if (device().hardware) call([&] { bytes = queryFreeMemory(); });
    return bytes;
}

void Context::workAside(const std::function<void(Context&)>& work) {
    callAside([&] {
        Context aside(device_);
        aside.programs_.share(programs_);
        work(aside);
    });
}

std::optional<std::string> Context::faultOf(const std::string& name, const std::function<void()>& check) {
    if (const auto known = faults_.find(name); known != faults_.end()) return known->second;
    // Earlier work must not be blamed on the check, nor still be queued while it sets the shared uniforms.
    finish();
    std::optional<std::string> fault;
    try {
        check();
    } catch (const DeviceLost&) {
        throw;
    } catch (const Failure& failure) {
        const std::string_view message = failure.what();
        fault = message.substr(0, message.find("; try "));  // without its advice
    }
    return faults_[name] = fault;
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
    constexpr int kStride = 128;
    const Extent held = (*spare)->size();
    const auto roomy = [](int wanted, int least) {
        return std::max(least, notPowerOfTwo(ceilDiv(wanted, kStride) * kStride));
    };
    if (size.width > held.width || size.height > held.height)
        **spare = Texture({roomy(size.width, held.width), roomy(size.height, held.height)}, kOneWord);
    return *spare;
}

}  // namespace vida::gl
