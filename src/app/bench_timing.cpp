#include "app/bench_timing.h"

#include <array>
#include <cstring>

#include "gpu/compute/compute_engine.h"
#include "gpu/compute/ping_pong.h"
#include "platform/memory.h"
#include "platform/parallel.h"
#include "platform/signals.h"

namespace vida {

Seconds fastestOf(const std::function<void()>& prepare, const std::function<void()>& work) {
    constexpr int kRepeats = 3;
    Seconds best = Seconds::max();
    for (int i = 0; i < kRepeats; ++i) {
        checkInterrupt();
        prepare();
        const auto start = Clock::now();
        work();
        best = std::min(best, since(start));
    }
    return best;
}

double hostCopyBandwidth(std::size_t length, int threads) {
    constexpr std::size_t kPieces = 64;
    const PagedArray<char> bytes(2 * length);
    const auto copy = [&](std::size_t i) {
        std::memcpy(&bytes[length + i * (length / kPieces)], &bytes[i * (length / kPieces)],
                    length / kPieces);
    };
    return 2.0 * static_cast<double>(length) /
           fastestOf([&] { std::memset(bytes.data(), 1, bytes.size()); },
                     [&] { parallelFor(kPieces, threads, copy); })
               .count();
}

double textureCopyBandwidth(gl::Context& context, std::size_t length) {
    const PingPong textures(length / PingPong::kBytesPerTexel, 4096);
    const auto copy = [&, size = textures.current.size()] {
        if (context.device().canCompute) {
            glCopyImageSubData(textures.current.name(), GL_TEXTURE_2D, 0, 0, 0, 0, textures.next.name(),
                               GL_TEXTURE_2D, 0, 0, 0, 0, size.width, size.height, 1);
        } else {
            textures.current.drawInto();
            textures.next.bind(0);
            glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.width, size.height);
        }
        glFinish();
    };
    return 2.0 * static_cast<double>(length) / fastestOf(glFinish, copy).count();
}

/// A driver's own copy may not use the shader cores, and on an NVIDIA H200 glCopyImageSubData() reaches only
/// 100 GB/s.
double shaderCopyBandwidth(gl::Context& context, std::size_t mostBytes) {
    constexpr std::size_t kBytesPerInvocation = 16;
    constexpr int kGroupSize = 256;
    constexpr int kCopies = 32;  // one may take little longer than the wait for its end
    GLint64 largestBuffer = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largestBuffer);
    const std::size_t bytes = std::min(mostBytes, static_cast<std::size_t>(largestBuffer));
    const std::size_t invocations = bytes / kBytesPerInvocation;
    const std::array<gl::Buffer, 2> buffers;
    for (const gl::Buffer& buffer : buffers) buffer.assignZeros(invocations * kBytesPerInvocation);
    const gl::Program& program = context.programs().compute("copy", {}, kGroupSize);
    const auto copyToAndFro = [&] {
        for (int copy = 0; copy < kCopies; ++copy) {
            buffers[0].bind(copy % 2);
            buffers[1].bind(1 - copy % 2);
            program.dispatch(0, invocations);
        }
        context.finish();
    };
    return 2.0 * kCopies * static_cast<double>(bytes) / fastestOf(glFinish, copyToAndFro).count();
}

}  // namespace vida
