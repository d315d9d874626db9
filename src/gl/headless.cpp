#include "gl/headless.h"

#include <algorithm>
#include <set>

#include "core/errors.h"
#include "gl/device_ranking.h"

namespace vida::gl {
namespace {

struct OpenGpu {
    int number;
    std::unique_ptr<OffscreenContext> context;
};

std::vector<OpenGpu> openGpus(const std::vector<ListedDevice>& devices) {
    std::vector<OpenGpu> gpus;
    std::set<std::string> openFiles;
    for (int number = 0; number < std::ssize(devices); ++number) {
        const ListedDevice& device = devices[number];
        // Mesa 25.0 also lists a card that NVIDIA's driver runs, and prints warnings if it is
        // tried.
        if (!device.isGpu || openFiles.contains(device.file)) continue;
        std::unique_ptr<OffscreenContext> context = OffscreenContext::open(device);
        if (!context) continue;
        if (context->device().hardware && !device.file.empty()) openFiles.insert(device.file);
        gpus.push_back({number, std::move(context)});
    }
    return gpus;
}

}  // namespace

int HeadlessContext::deviceCount() {
    return static_cast<int>(listDevices().size());
}

const Device& HeadlessContext::device() {
    if (!context_) start();
    return device_;
}

bool HeadlessContext::isHardware() {
    if (!context_ && std::ranges::none_of(listDevices(), &ListedDevice::isGpu)) return false;
    try {
        return device().hardware;
    } catch (const Failure&) {
        return false;
    }
}

std::string HeadlessContext::identity() const {
    if (!number_) return device_.name;
    const ListedDevice listed = listDevices().at(*number_);
    if (!listed.uuid.empty()) return listed.uuid;
    if (!listed.file.empty()) return listed.file;
    return std::to_string(*number_);
}

void HeadlessContext::start() {
    const std::vector<ListedDevice> devices = listDevices();
    if (number_) {
        startNumbered(devices);
    } else {
        startStrongestGpu(devices);
        if (!context_) startSoftware(devices);
    }
    describeStarted();
}

void HeadlessContext::stop() {
    releaseObjects();
    context_.reset();
}

void HeadlessContext::moveToSoftware() {
    stop();
    startSoftware(listDevices());
    describeStarted();
}

void HeadlessContext::describeStarted() {
    if (!context_) throw Failure("{}", whyNoDeviceStarts());
    device_ = context_->device();
}

void HeadlessContext::startNumbered(const std::vector<ListedDevice>& devices) {
    if (*number_ >= std::ssize(devices))
        throw InputError("there is no device {}; 'vida info' lists the devices", *number_);
    context_ = OffscreenContext::open(devices[*number_]);
    if (!context_)
        throw Failure("cannot start OpenGL on device {}; install its driver, or try another --device",
                      *number_);
}

/// Only a context tells what a GPU can do. All stay open until one is chosen, so that none starts twice.
void HeadlessContext::startStrongestGpu(const std::vector<ListedDevice>& devices) {
    std::vector<OpenGpu> gpus = openGpus(devices);
    if (gpus.empty()) return;

    std::vector<Device> described;
    for (const OpenGpu& gpu : gpus) described.push_back(gpu.context->device());
    const std::vector<std::size_t> strongest = strongestKind(described);
    OpenGpu& chosen = gpus[strongest[turn_ % strongest.size()]];

    for (const OpenGpu& gpu : gpus) {
        if (gpu.number != chosen.number) gpu.context->releaseDriver();
    }
    if (!chosen.context->makeCurrent()) return;
    number_ = chosen.number;
    context_ = std::move(chosen.context);
}

void HeadlessContext::startSoftware(const std::vector<ListedDevice>& devices) {
    for (int number = 0; number < std::ssize(devices); ++number) {
        if (devices[number].isGpu) continue;
        context_ = OffscreenContext::open(devices[number]);
        if (!context_) continue;
        number_ = number;
        return;
    }
    if (mayHaveSoftwareDevice()) context_ = OffscreenContext::open(ListedDevice());
}

}  // namespace vida::gl
