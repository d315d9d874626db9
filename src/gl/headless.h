#pragma once

#include <memory>
#include <optional>
#include <string>

#include "gl/context.h"
#include "gl/offscreen.h"

namespace vida::gl {

/// An OpenGL context that shows nothing. It starts when device() is first called, and is then
/// current on that thread while it lives.
class HeadlessContext : public Context {
public:
    /// Devices are numbered from 0, hardware first. With no number it takes the strongest that starts.
    /// Processes that share a job each give another `turn`, and so go round the GPUs of the strongest kind.
    explicit HeadlessContext(std::optional<int> number = std::nullopt, int turn = 0)
        : number_(number), turn_(turn) {}
    ~HeadlessContext() override { releaseObjects(); }

    /// Throws Failure if no device works, and InputError for a number that does not exist.
    const Device& device() override;
    [[nodiscard]] bool isHardware() override;

    /// Leaves the device that has started for one that runs on the CPU. No GL object may be alive but the
    /// context's own. Throws Failure if there is none.
    void moveToSoftware();

    /// Tells the device that has started from the machine's others, even between processes that see
    /// different devices and so number them differently.
    [[nodiscard]] std::string identity() const;

    /// It starts no driver, and so is quick.
    [[nodiscard]] static int deviceCount();

protected:
    /// On the thread that started it.
    void stop();

private:
    void start();
    void describeStarted();
    void startNumbered(const std::vector<ListedDevice>& devices);
    void startStrongestGpu(const std::vector<ListedDevice>& devices);
    void startSoftware(const std::vector<ListedDevice>& devices);

    std::optional<int> number_;
    int turn_;
    std::unique_ptr<OffscreenContext> context_;
};

}  // namespace vida::gl
