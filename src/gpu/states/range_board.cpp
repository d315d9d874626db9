// Larger than Life on the GPU, by a RangePlan. The board goes a section at a time, so that the running sums
// take a fixed room. take_values.frag starts a section's, running_sums.comp adds them up along each
// direction, and step_range.frag draws the next generation from them.
#include "gpu/states/range_board.h"

#include <climits>

#include "core/errors.h"
#include "core/text.h"
#include "rules/range_plan.h"

namespace vida {
namespace {

constexpr std::int64_t kLongestSectionSide = 2048;
/// A direction reads and writes every sum, and has little to do meanwhile.
constexpr int kTapsPerDirectionOnGpu = 12;
/// Of taps and intervals for a cell. llvmpipe ends a shader's loops, with no error, after 65,535 turns.
constexpr std::size_t kMostTurns = 60'000;

std::size_t turnsOf(const RangePlan& plan) {
    std::size_t intervals = 0;
    for (const auto& [birth, survival] : plan.phases)
        intervals = std::max({intervals, birth.size(), survival.size()});
    return plan.taps[0].size() + plan.taps[1].size() + intervals;
}

/// Sections are about equal.
Extent sectionSizeOf(const Topology& board) {
    const auto share = [](std::int64_t side) {
        return static_cast<int>(ceilDiv(side, ceilDiv(side, kLongestSectionSide)));
    };
    return {share(board.x.size), share(board.y.size)};
}

/// The cells whose sums a section needs.
Rect surroundingsOf(const Rect& section, const Rule& rule) {
    const auto [across, down] = rule.reach();
    return section.grown(across, down).grown(RangePlan::kMargin);
}

Extent sumsSizeOf(const RuleAndGrid& ruleAndGrid) {
    const Extent size =
        surroundingsOf(Rect::of(sectionSizeOf(ruleAndGrid.topology)), ruleAndGrid.rule).size();
    return {gl::notPowerOfTwo(size.width), gl::notPowerOfTwo(size.height)};
}

/// A plan as the list of step_range.frag.
struct ShaderPlan {
    static constexpr int kWordsEach = 4;

    explicit ShaderPlan(const RangePlan& plan) {
        taps[0] = addTaps(plan.taps[0]);
        taps[1] = plan.taps[1].empty() ? taps[0] : addTaps(plan.taps[1]);
        for (std::size_t phase = 0; phase < plan.phases.size(); ++phase) {
            birth[phase] = addIntervals(plan.phases[phase].birth);
            survival[phase] = addIntervals(plan.phases[phase].survival);
        }
    }

    std::vector<std::uint32_t> words;
    std::array<glm::uvec2, 2> taps{};   ///< of even and odd cells
    std::array<glm::uvec2, 2> birth{};  ///< from even and odd generations
    std::array<glm::uvec2, 2> survival{};

private:
    [[nodiscard]] std::size_t items() const { return words.size() / kWordsEach; }
    void add(std::int32_t first, std::int32_t second, std::int32_t third) {
        for (const std::int32_t number : {first, second, third, 0})
            words.push_back(static_cast<std::uint32_t>(number));
    }
    glm::uvec2 addTaps(const std::vector<RangePlan::Tap>& given) {
        for (const auto [dx, dy, factor] : given) add(dx, dy, factor);
        return {items() - given.size(), items()};
    }
    glm::uvec2 addIntervals(const Intervals& given) {
        for (const auto [least, most] : given) add(least, most - least + 1, 0);
        return {items() - given.size(), items()};
    }
};

class RangeBoard final : public StateBoard {
public:
    RangeBoard(const RuleAndGrid& ruleAndGrid, const RangePlan& plan, gl::Context& context,
               std::string_view name)
        : StateBoard(ruleAndGrid, context, name),
          directions_(plan.directions),
          plan_(plan),
          sectionSize_(sectionSizeOf(topology())),
          values_(makeList(
              {ruleAndGrid.rule.ranged()->values.begin(), ruleAndGrid.rule.ranged()->values.end()}, 1)),
          list_(makeList(plan_.words, ShaderPlan::kWordsEach)),
          sums_(sumsSizeOf(ruleAndGrid), gl::kOneWord),
          valueShader_(compile("take_values")),
          sumShader_(directions_.empty() ? std::nullopt
                                         : std::optional(context.programs().compute("running_sums"))),
          stepShader_(compile("step_range")) {}

    [[nodiscard]] std::uint64_t memoryUsed() const override {
        return TextureBoard::memoryUsed() + sizeof(std::uint32_t) * sums_.size().area();
    }

private:
    /// A part is a row of a section. They go down each column of sections in turn.
    Pass beginPass(std::uint64_t /*wanted*/) override {
        constexpr double kTapsPerTexel = 4;  // that cost as much as a step of Life
        summed_ = {};
        Pass pass = passOfRows();
        pass.parts *= ceilDiv(board_.size().width, sectionSize_.width);
        const double texels = 1 + static_cast<double>(directions_.size()) + plan_.taps[0].y / kTapsPerTexel;
        pass.cellsPerPart = kCostOfTexel * texels * sectionSize_.width;
        return pass;
    }

    void runParts(const Pass& pass, std::size_t first, std::size_t count) override {
        const auto [width, height] = sectionSize_;
        for (Coord part = first, end = first + count; part < end;) {
            const Point start{part / board_.height() * width, part % board_.height()};
            const Rect section = Rect::at({start.x, start.y / height * height}, width, height) & board_;
            const Rect rows = Rect::at(start, width, end - part) & section;
            if (section != summed_) takeSums(section);
            drawRows(rows, pass.oddGeneration ? 1 : 0);
            part += rows.height();
        }
    }

    void takeSums(const Rect& section) {
        summed_ = section;
        const auto [width, height] = seen().size();
        valueShader_.set("corner", glm::ivec2(seen().left, seen().top));
        bindBoard(valueShader_, values_);
        sums_.drawInto();
        valueShader_.draw({0, 0, width, height});
        for (const auto [dx, dy] : directions_) {
            sumShader_->set("size", glm::ivec2(width, height));
            sumShader_->set("direction", glm::ivec2(dx, dy));
            sums_.bindImage(0, GL_READ_WRITE);
            sumShader_->dispatch(0, dy == 0 ? height : width * dy);
        }
    }

    void drawRows(const Rect& rows, std::size_t phase) const {
        stepShader_.set("corner", glm::ivec2(seen().left, seen().top));
        stepShader_.set("states", static_cast<unsigned>(ruleAndGrid().rule.states()));
        stepShader_.set("evenTaps", plan_.taps[0]);
        stepShader_.set("oddTaps", plan_.taps[1]);
        stepShader_.set("birth", plan_.birth[phase]);
        stepShader_.set("survival", plan_.survival[phase]);
        stepShader_.set("sums", 2);
        sums_.bind(2);
        bindBoard(stepShader_, list_);
        next_.drawInto();
        stepShader_.draw(rows);
    }

    /// The cells that `sums_` is of.
    [[nodiscard]] Rect seen() const { return surroundingsOf(summed_, ruleAndGrid().rule); }

    std::vector<RangePlan::Direction> directions_;
    ShaderPlan plan_;
    Extent sectionSize_;
    gl::Texture values_;
    gl::Texture list_;
    gl::Texture sums_;
    Rect summed_;  ///< the section that they are for, in this pass
    gl::Program valueShader_;
    std::optional<gl::Program> sumShader_;
    gl::Program stepShader_;
};

}  // namespace

std::optional<std::string> obstacleToRangeBoard(const Rule& rule) {
    if (turnsOf(RangePlan(*rule.ranged(), kTapsPerDirectionOnGpu)) <= kMostTurns) return std::nullopt;
    return fmt::format("rule {} is too irregular for the GPU; try --engine cpu", inQuotes(rule.name()));
}

std::unique_ptr<Engine> makeRangeBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                       std::uint64_t memory, std::string_view name) {
    const gl::Device& device = context.device();
    const RangePlan plan(*ruleAndGrid.rule.ranged(), device.canCompute ? kTapsPerDirectionOnGpu : INT_MAX);
    if (turnsOf(plan) > kMostTurns)
        throw DeviceFault("{} has OpenGL {}, and so wide a range needs 4.3", device.name, device.version);
    const auto sumBytes = static_cast<double>(sizeof(std::uint32_t) * sumsSizeOf(ruleAndGrid).area());
    return makeTextureBoard(ruleAndGrid, context, memory, sumBytes, [&](const RuleAndGrid& sized) {
        return std::make_unique<RangeBoard>(sized, plan, context, name);
    });
}

}  // namespace vida
