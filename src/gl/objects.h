#pragma once

#include <glad/gl.h>

#include <bit>
#include <cstddef>
#include <glm/vec4.hpp>
#include <span>
#include <utility>

#include "core/clock.h"
#include "core/geometry.h"

// Move-only owners of GL objects. The context must outlive them.
namespace vida::gl {

/// Owns one name, which `destroy` gives back.
class Name {
public:
    Name() = default;
    Name(GLuint name, void (*destroy)(GLuint)) : name_(name), destroy_(destroy) {}
    Name(Name&& from) noexcept { *this = std::move(from); }
    Name& operator=(Name&& from) noexcept {
        std::swap(name_, from.name_);
        std::swap(destroy_, from.destroy_);
        return *this;
    }
    ~Name() {
        if (name_ != 0) destroy_(name_);
    }

    [[nodiscard]] GLuint get() const { return name_; }

private:
    GLuint name_ = 0;
    void (*destroy_)(GLuint) = nullptr;
};

struct PixelFormat {
    GLenum internal = 0;
    GLenum layout = 0;
    GLenum type = 0;
};

inline constexpr PixelFormat kFourWords{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
inline constexpr PixelFormat kOneWord{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
inline constexpr PixelFormat kOneByte{GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE};
inline constexpr PixelFormat kOneFloat{GL_R32F, GL_RED, GL_FLOAT};
inline constexpr PixelFormat kFourHalves{GL_RGBA16F, GL_RGBA, GL_FLOAT};
inline constexpr PixelFormat kFourFloats{GL_RGBA32F, GL_RGBA, GL_FLOAT};
inline constexpr PixelFormat kColour{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};

/// llvmpipe (Mesa 22.3) compiles a shader again when a side of one of its images becomes a power of two,
/// or stops being one. This is `side`, or one more.
[[nodiscard]] inline int notPowerOfTwo(int side) {
    return std::has_single_bit(static_cast<unsigned>(side)) ? std::max(side + 1, 3) : side;
}

/// A 2D texture, which starts as zeros and can be drawn into.
class Texture {
public:
    Texture() = default;
    Texture(Extent size, PixelFormat format);

    /// Makes it at least `size`. If it has to grow, its contents are lost.
    void reserve(Extent size, PixelFormat format);

    /// It starts as GL_NEAREST.
    void setFilter(GLint filter) const;

    [[nodiscard]] GLuint name() const { return texture_.get(); }
    [[nodiscard]] Extent size() const { return size_; }

    void bind(GLuint unit) const;
    void bindImage(GLuint unit, GLenum access) const;
    /// Makes it the framebuffer, for drawing and reading.
    void drawInto() const;

    /// A texture of integers is cleared to zeros, whatever the colour.
    void clear(glm::vec4 colour = {}) const;
    void clear(glm::vec4 colour, std::span<const Rect> areas) const;
    void upload(const Rect& area, const void* texels) const;
    /// Waits for all that writes to it.
    void download(const Rect& area, void* texels) const;

private:
    void clearFramebuffer(glm::vec4 colour) const;

    Name texture_;
    Name framebuffer_;
    Extent size_;
    PixelFormat format_;
};

/// For a shader with several outputs.
class Framebuffer {
public:
    Framebuffer();

    /// Becomes the framebuffer, with those textures as its outputs in order.
    void drawInto(std::span<const Texture* const> textures) const;

private:
    Name framebuffer_;
};

/// A shader storage buffer, in the GPU's memory. A Readback brings its contents to the host.
class Buffer {
public:
    Buffer();

    /// These replace the contents, without waiting for shaders that still use the old ones.
    template <typename Item>
    void assign(std::span<Item> items) const {
        allocate(items.size_bytes(), items.data());
    }
    void assignZeros(std::size_t bytes) const;

    [[nodiscard]] GLuint name() const { return buffer_.get(); }
    void bind(GLuint index) const;

private:
    void allocate(std::size_t bytes, const void* contents) const;

    Name buffer_;
};

/// Marks the commands given so far, to ask later whether they are done.
class Fence {
public:
    Fence();
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence() { glDeleteSync(sync_); }

    /// Waits for no longer than `patience`.
    [[nodiscard]] bool isReached(Seconds patience = {}) const;

private:
    GLsync sync_;
};

/// A copy of the start of a buffer, or of part of a texture, on its way to the host. Drivers move a buffer
/// that is read directly into the host's memory, where shaders reach it slowly.
class Readback {
public:
    Readback(const Buffer& source, std::size_t bytes);
    Readback(const Texture& source, const Rect& area, std::size_t bytes);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] const Fence& fence() const { return fence_; }
    /// It waits for the fence, and does not give way.
    void download(void* contents) const;

private:
    std::size_t bytes_;
    Name copy_;
    Fence fence_;  ///< after the copy
};

[[nodiscard]] Name makeVertexArray();

}  // namespace vida::gl
