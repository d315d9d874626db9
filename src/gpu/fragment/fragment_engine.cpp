// Life on the GPU, plainly. The board is a texture with a texel for each cell. A generation draws it
// through shaders/fragment/step.frag into a second texture, and then the two swap.
#include "gpu/fragment/fragment_engine.h"

#include <bit>

#include "gpu/fragment/texture_board.h"

namespace vida {
namespace {

/// A rule as step.frag takes it.
struct ShaderRule {
    explicit ShaderRule(const RuleTable& entries)
        : table({static_cast<int>(entries.size()), 1}, gl::kOneByte) {
        const auto neighboursIn = [](unsigned entry) { return std::popcount(entry & ~kCentreBit); };
        const auto countsFor = [&](unsigned entry) -> unsigned& {
            return (entry & kCentreBit) != 0 ? survival : birth;
        };
        std::vector<std::uint8_t> texels(entries.size());
        for (unsigned entry = 0; entry < entries.size(); ++entry) {
            texels[entry] = entries[entry] ? 1 : 0;
            if (entries[entry]) countsFor(entry) |= 1U << neighboursIn(entry);
        }
        table.upload(Rect::of(table.size()), texels.data());

        for (unsigned entry = 0; entry < entries.size(); ++entry) {
            const unsigned byCounting = countsFor(entry) >> neighboursIn(entry) & 1;
            if (byCounting != texels[entry]) usesTable = true;
        }
    }

    unsigned birth = 0;
    unsigned survival = 0;
    bool usesTable = false;
    gl::Texture table;
};

class FragmentEngine final : public TextureBoard {
public:
    FragmentEngine(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name)
        : TextureBoard(ruleAndGrid, context, name),
          evenRule_(ruleAndGrid.rule.storedTable(false)),
          oddRule_(ruleAndGrid.rule.storedTable(true)),
          stepShader_(context.programs().fragment("step")) {}

private:
    Pass beginPass(std::uint64_t /*wanted*/) override { return passOfRows(); }

    void runParts(const Pass& pass, std::size_t firstRow, std::size_t rows) override {
        const ShaderRule& rule = pass.oddGeneration ? oddRule_ : evenRule_;
        stepShader_.set("birth", rule.birth);
        stepShader_.set("survival", rule.survival);
        stepShader_.set("usesTable", rule.usesTable);
        stepShader_.set("wraps", !topology().hasDeadEdges());
        stepShader_.set("table", 1);
        rule.table.bind(1);

        current_.bind(0);
        next_.drawInto();
        stepShader_.draw(Rect::at({0, firstRow}, board_.width(), rows));
    }

    void endPass(const Pass& /*pass*/) override { std::swap(current_, next_); }

    /// They differ only under a B0 rule: see Rule::storedTable().
    ShaderRule evenRule_;
    ShaderRule oddRule_;
    gl::Program stepShader_;
};

}  // namespace

std::optional<std::string> obstacleToFragmentEngine(const RuleAndGrid& ruleAndGrid) {
    const Topology& topology = ruleAndGrid.topology;
    if (topology.isBounded() && (topology.hasDeadEdges() || topology.isPlainTorus())) return std::nullopt;
    return fmt::format(
        "the fragment engine runs only a board with wrapped or dead edges, not {}; give --board WxH, or try --engine cpu",
        topology.isInfinitePlane() ? "the infinite plane" : topology.suffix());
}

std::unique_ptr<Engine> makeFragmentEngine(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                           std::uint64_t memory, std::string_view name) {
    return makeTextureBoard(ruleAndGrid, context, memory, 0, [&](const RuleAndGrid& sized) {
        return std::make_unique<FragmentEngine>(sized, context, name);
    });
}

}  // namespace vida
