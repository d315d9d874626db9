#include "gpu/gl_thread_engine.h"

namespace vida {
namespace {

class GlThreadEngine final : public Engine {
public:
    GlThreadEngine(gl::Context& context, std::unique_ptr<Engine> inner)
        : Engine(inner->ruleAndGrid()), context_(context), inner_(std::move(inner)) {}
    ~GlThreadEngine() override {
        context_.call([this] { inner_.reset(); });
    }

    // These make no GL call.
    [[nodiscard]] std::string_view name() const override { return inner_->name(); }
    [[nodiscard]] std::string device() const override { return inner_->device(); }
    [[nodiscard]] std::uint64_t memoryUsed() const override { return inner_->memoryUsed(); }
    void expectPicture(const BinGrid& grid) override { inner_->expectPicture(grid); }

    void setGeneration(const BigInt& generation) override {
        tell([&] { inner_->setGeneration(generation); });
    }
    BigInt advance(const BigInt& limit, Deadline deadline) override {
        return ask([&] { return inner_->advance(limit, deadline); });
    }
    void paint(const Pattern& cells, Ink ink) override {
        tell([&] { inner_->paint(cells, ink); });
    }
    void fill(const Rect& region, const Soup& soup) override {
        tell([&] { inner_->fill(region, soup); });
    }
    [[nodiscard]] Pattern read(const Rect& region) override {
        return ask([&] { return inner_->read(region); });
    }
    void forEachTile(const std::function<void(const Rect&)>& visit) override {
        std::vector<Rect> tiles;
        tell([&] { inner_->forEachTile([&](const Rect& tile) { tiles.push_back(tile); }); });
        for (const Rect& tile : tiles) visit(tile);
    }
    [[nodiscard]] Statistics statistics() override {
        return ask([&] { return inner_->statistics(); });
    }
    [[nodiscard]] Statistics recentStatistics() override {
        return ask([&] { return inner_->recentStatistics(); });
    }
    void countInBins(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        tell([&] { inner_->countInBins(grid, counts); });
    }
    void countAside(const BinGrid& grid, std::span<std::uint32_t> counts) override {
        tell([&] { inner_->countAside(grid, counts); });
    }
    [[nodiscard]] Counts countForPicture(const BinGrid& grid) override {
        return ask([&] { return inner_->countForPicture(grid); });
    }
    [[nodiscard]] Counts countWithTints(const BinGrid& grid, const StateLights& lights) override {
        return ask([&] { return inner_->countWithTints(grid, lights); });
    }

private:
    void tell(const std::function<void()>& work) {
        try {
            context_.call(work);
        } catch (...) {
            generation_ = inner_->generation();
            throw;
        }
        generation_ = inner_->generation();
    }

    template <typename Work>
    std::invoke_result_t<Work> ask(const Work& work) {
        std::invoke_result_t<Work> answer;
        tell([&] { answer = work(); });
        return answer;
    }

    gl::Context& context_;
    std::unique_ptr<Engine> inner_;
};

}  // namespace

std::unique_ptr<Engine> makeOnGlThread(gl::Context& context,
                                       const std::function<std::unique_ptr<Engine>()>& make) {
    if (!context.hasOwnThread()) return make();
    std::unique_ptr<Engine> inner;
    context.call([&] { inner = make(); });
    return std::make_unique<GlThreadEngine>(context, std::move(inner));
}

}  // namespace vida
