// Rules of range 1 on the GPU. As in the fragment engine, a generation is one draw into the other texture.
#include "gpu/states/neighbour_board.h"

namespace vida {
namespace {

std::vector<std::uint32_t> listOf(const Rule& rule) {
    if (rule.tree() != nullptr) return rule.tree()->entries;
    const RuleTable& base = rule.layered()->base;
    std::vector<std::uint32_t> entries(base.size());
    for (std::size_t entry = 0; entry < base.size(); ++entry) entries[entry] = base[entry] ? 1 : 0;
    return entries;
}

class NeighbourBoard final : public StateBoard {
public:
    NeighbourBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context, std::string_view name)
        : StateBoard(ruleAndGrid, context, name),
          list_(makeList(listOf(ruleAndGrid.rule), 1)),
          shader_(compileFor(ruleAndGrid.rule)) {}

private:
    [[nodiscard]] const gl::Program& compileFor(const Rule& rule) const {
        if (rule.tree() != nullptr)
            return compile("step_tree", {{"SEES_CORNERS", rule.tree()->seesCorners ? 1 : 0}});
        return compile("step_layered", {{"LAYER", static_cast<int>(rule.layered()->kind)}});
    }

    Pass beginPass(std::uint64_t /*wanted*/) override { return passOfRows(); }

    void runParts(const Pass& /*pass*/, std::size_t firstRow, std::size_t rows) override {
        const Rule& rule = ruleAndGrid().rule;
        if (rule.tree() != nullptr) {
            shader_.set("root", rule.tree()->root);
        } else {
            shader_.set("states", static_cast<unsigned>(rule.states()));
            shader_.set("neighbours", rule.layered()->neighbours);
        }
        bindBoard(shader_, list_);
        next_.drawInto();
        shader_.draw(Rect::at({0, firstRow}, board_.width(), rows));
    }

    gl::Texture list_;
    gl::Program shader_;
};

}  // namespace

std::unique_ptr<Engine> makeNeighbourBoard(const RuleAndGrid& ruleAndGrid, gl::Context& context,
                                           std::uint64_t memory, std::string_view name) {
    const RuleTree* tree = ruleAndGrid.rule.tree();
    const std::size_t listBytes = tree != nullptr ? std::span(tree->entries).size_bytes() : 0;
    return makeTextureBoard(
        ruleAndGrid, context, memory, static_cast<double>(listBytes),
        [&](const RuleAndGrid& sized) { return std::make_unique<NeighbourBoard>(sized, context, name); });
}

}  // namespace vida
