// The box is a texture. A shader writes the next generation into a second one, and the two swap.
#include "volume/gpu/gpu_engine.h"

#include "core/errors.h"
#include "gpu/gpu_pacer.h"
#include "volume/cells.h"
#include "volume/engine/engines.h"
#include "volume/gpu/board_count.h"
#include "volume/gpu/step_defines.h"

namespace vida {
namespace {

/// Those that an invocation of the compute shader walks through. It reads two more.
constexpr int kLayersOfWalk = 16;
constexpr std::size_t kWalksInPart = 256;
/// A part of the fragment shader's is so many rows of the texture.
constexpr int kTexelRowsInPart = 8;
/// In a Pacer's units, which start at what a slow device does in a second.
constexpr double kWorkPerWord = 2 * RowLayout::kCellsPerWord;

const gl::Program& stepProgramOf(const VolumeRule& rule, VolumeShader shader, gl::Context& context) {
    std::vector<gl::Define> defines = definesOf(rule);
    if (shader == VolumeShader::Fragment) return context.programs().fragment("step_word", defines);
    defines.emplace_back("LAYERS", kLayersOfWalk);
    return context.programs().compute("step_layers", defines);
}

class GpuVolume final : public VolumeEngine {
public:
    /// On the context's thread.
    GpuVolume(const VolumeRule& rule, const Space& space, gl::Context& context, VolumeShader shader,
              std::string_view name)
        : VolumeEngine(rule, space),
          context_(context),
          device_(context.device()),
          shader_(shader),
          name_(name),
          program_(stepProgramOf(rule, shader, context)),
          current_(std::make_unique<BoardTexture>(layout(), device_)),
          next_(std::make_unique<BoardTexture>(layout(), device_)) {
        pacer_ = std::make_unique<GpuPacer>(context);
    }

    ~GpuVolume() override {
        context_.call([this] {
            pacer_.reset();
            current_.reset();
            next_.reset();
        });
    }

    [[nodiscard]] std::string_view name() const override { return name_; }
    [[nodiscard]] std::string device() const override { return device_.name; }
    [[nodiscard]] std::uint64_t memoryUsed() const override {
        return device_.ownMemory ? 0 : 2 * BoardTexture::bytesFor(layout(), device_);
    }
    [[nodiscard]] const BoardTexture* texture() const override { return current_.get(); }

    void readRows(std::int64_t first, RowWords words) override {
        context_.call([&] { current_->download(first, words); });
    }

private:
    void onDevice(const std::function<void()>& work) override { context_.call(work); }

    void storeRows(std::int64_t first, ConstRowWords words) override {
        context_.call([&] { current_->upload(first, words); });
    }

    [[nodiscard]] VolumeStatistics count() override {
        VolumeStatistics statistics;
        context_.call([&] { statistics = countOnGpu(*current_, context_); });
        return statistics;
    }

    [[nodiscard]] std::size_t walks() const {
        const std::size_t wordsOfLayer = static_cast<std::size_t>(layout().wordsPerPlane) * space().size.y;
        return wordsOfLayer * ceilDiv(space().size.z, kLayersOfWalk);
    }

    [[nodiscard]] Parts parts() const override {
        const Extent texels = next_->texture().size();
        const std::size_t count = shader_ == VolumeShader::Compute ? ceilDiv(walks(), kWalksInPart)
                                                                   : ceilDiv(texels.height, kTexelRowsInPart);
        return {count, kWorkPerWord * static_cast<double>(texels.area()) / static_cast<double>(count)};
    }

    void stepParts(std::size_t first, std::size_t count) override {
        current_->bindFor(program_);
        program_.set("wraps", static_cast<int>(space().wraps));
        const gl::Texture& target = next_->texture();
        if (shader_ == VolumeShader::Compute) {
            target.bindImage(0, GL_WRITE_ONLY);
            program_.dispatch(first * kWalksInPart,
                              std::min(count * kWalksInPart, walks() - first * kWalksInPart));
        } else {
            const Rect rows =
                Rect::at({0, first * kTexelRowsInPart}, target.size().width, count * kTexelRowsInPart);
            target.drawInto();
            program_.draw(rows & Rect::of(target.size()));
        }
    }

    void swapCopies() override { std::swap(current_, next_); }

    gl::Context& context_;
    gl::Device device_;
    VolumeShader shader_;
    std::string name_;
    gl::Program program_;
    std::unique_ptr<BoardTexture> current_;
    std::unique_ptr<BoardTexture> next_;
};

/// Soups of several densities go through each count that the rule knows, with both kinds of edge.
void proveVolumeShader(const VolumeRule& rule, gl::Context& context, VolumeShader shader) {
    constexpr Int3 kSize{70, 6, kLayersOfWalk + 3};
    constexpr int kGenerations = 2;
    for (const bool wraps : {true, false}) {
        const Space space{kSize, wraps};
        GpuVolume tried(rule, space, context, shader, "");
        const std::unique_ptr<VolumeEngine> judge = makeCpuVolume(rule, space, {});
        for (VolumeEngine* engine : {static_cast<VolumeEngine*>(&tried), judge.get()}) {
            for (int z = 0; z < kSize.z; ++z) {
                const Soup soup(1 - static_cast<double>(z) / kSize.z, z);
                fillWithSoup(*engine, Box::at({0, 0, z}, {kSize.x, kSize.y, 1}), soup, {});
            }
            engine->run(kGenerations, {});
        }
        if (digestOf(tried, {}) != digestOf(*judge, {}) || tried.statistics() != judge->statistics())
            throw Failure("its cells differ from the CPU's");
    }
}

}  // namespace

std::unique_ptr<VolumeEngine> makeGpuVolume(const VolumeRule& rule, const Space& space, gl::Context& context,
                                            std::uint64_t memory, VolumeShader shader,
                                            std::string_view name) {
    const gl::Device& device = context.device();
    const RowLayout layout(space.size, rule.states);
    checkSpaceFits(space, 2.0 * static_cast<double>(layout.bytes()), memory, "GPU memory");
    checkSpaceFits(space, 2.0 * static_cast<double>(BoardTexture::bytesFor(layout, device)), memory,
                   "GPU memory");

    std::unique_ptr<VolumeEngine> engine;
    context.call([&] {
        const std::string_view kind = shader == VolumeShader::Compute ? "compute" : "fragment";
        const auto fault = context.faultOf(fmt::format("{} {}", kind, rule.name()),
                                           [&] { proveVolumeShader(rule, context, shader); });
        if (fault) throw DeviceFault("{} fails the check of the 3D {} shader: {}", device.name, kind, *fault);
        engine = std::make_unique<GpuVolume>(rule, space, context, shader, name);
    });
    return engine;
}

}  // namespace vida
