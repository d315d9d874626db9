#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "gl/device.h"
#include "gl/program.h"

namespace vida::gl {

/// An OpenGL context, as long work sees it. By itself this stands for one that is current on the calling
/// thread and has nothing else to do. A window's context belongs to the window's thread, and has frames to
/// draw between pieces of the work.
class Context {
public:
    explicit Context(Device device = {}) : device_(std::move(device)) {}
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    virtual const Device& device() { return device_; }
    /// As the device says, but it starts no driver in vain and throws nothing.
    [[nodiscard]] virtual bool isHardware() { return device_.hardware; }

    /// The bytes that a hardware GPU has free now, where the driver tells.
    [[nodiscard]] std::optional<std::uint64_t> freeMemory();

    /// How long work may keep the GPU from a window's next frame. Nothing if there is no window.
    [[nodiscard]] virtual std::optional<Seconds> frameBudget() const { return std::nullopt; }

    /// Whether call() may have to carry work to another thread.
    [[nodiscard]] virtual bool hasOwnThread() const { return false; }

    /// Runs `work` on the context's thread and waits for it. All that follows is for use within `work`.
    virtual void call(const std::function<void()>& work) { work(); }

    /// Lets the window draw a frame, if one is due. That changes the framebuffer, the viewport, the current
    /// program and the texture units, and leaves images and storage buffers bound.
    virtual void giveWay() {}

    /// Runs `work` in another context that shares programs with this one, and gives way meanwhile.
    virtual void callAside(const std::function<void()>& work) { work(); }

    /// The same for more than compiling. `work` is given that context, which has this one's programs().
    void workAside(const std::function<void(Context&)>& work);

    /// The engines' programs. They share them, so each sets all the uniforms before it runs one.
    [[nodiscard]] ProgramCache& programs() { return programs_; }

    /// What `check` failed with, the one time that it was run under this name. DeviceLost passes through.
    [[nodiscard]] std::optional<std::string> faultOf(const std::string& name,
                                                     const std::function<void()>& check);
    /// True only the first time for each topic, so that the user is told of it once.
    [[nodiscard]] bool isFirstMention(const std::string& topic) { return mentioned_.insert(topic).second; }

    /// These give way while they wait: for a fence, or for all the commands so far. They throw as
    /// checkErrors() does.
    void wait(const Fence& fence);
    void finish() { wait(Fence()); }
    template <typename Item>
    [[nodiscard]] std::vector<Item> await(const Readback& copy) {
        std::vector<Item> items(copy.bytes() / sizeof(Item));
        wait(copy.fence());
        copy.download(items.data());
        return items;
    }

    /// A texture of kOneWord, at least that large, which nobody else holds. The context keeps it too, so
    /// any thread may let go of it.
    [[nodiscard]] std::shared_ptr<const Texture> lendCountTexture(Extent size);

protected:
    /// Call it before the context ends.
    void releaseObjects() {
        countTextures_.clear();
        programs_.clear();
    }

    Device device_;

private:
    std::vector<std::shared_ptr<Texture>> countTextures_;
    ProgramCache programs_{this};
    std::map<std::string, std::optional<std::string>> faults_;
    std::set<std::string> mentioned_;
};

}  // namespace vida::gl
