#include "core/text.h"
#include "formats/comments.h"
#include "formats/mcell.h"
#include "formats/run_writer.h"

namespace vida {
namespace {

/// As MCell itself writes it, if it has the rule. A grid that #BOARD cannot give stays in the name.
void writeMCellRule(Output& output, const RuleAndGrid& ruleAndGrid, bool hasBoard) {
    const Rule& rule = ruleAndGrid.rule;
    const std::string name = hasBoard ? rule.name() : ruleAndGrid.name();
    const auto lists = split(name, '/');
    if (rule.isLifeLike() && lists.size() == 2 && without(name, "012345678") == "B/S") {
        output.print("#GAME Life\n#RULE {}/{}\n", lists[1].substr(1), lists[0].substr(1));
    } else if (rule.tree() == nullptr && consistsOf(name, "0123456789/")) {
        output.print("#GAME Generations\n#RULE {}\n", name);
    } else if (hasBoard && rule.ranged() != nullptr && contains(name, "..") &&
               (name.ends_with(",NM") || name.ends_with(",NN"))) {
        // Without a board, Golly would give this game the smallest one.
        output.print("#GAME Larger than Life\n#RULE {}\n", name);
    } else {
        output.print("#GOLLY {}\n", name);
    }
}

}  // namespace

void writeMCell(Output& output, const Description& description, const CellSource& cells) {
    const Topology& topology = description.ruleAndGrid.topology;
    const Rect bounds = cells.bounds();
    const bool hasBoard = topology.isBounded() && (topology.isPlainTorus() || topology.hasDeadEdges());
    output.write("#MCell 4.20\n");
    writeMCellRule(output, description.ruleAndGrid, hasBoard);
    if (hasBoard)
        output.print("#BOARD {}x{}\n#WRAP {:d}\n", topology.x.size, topology.y.size, topology.isPlainTorus());
    output.print("#VIDA position {} {}\n#VIDA generation {}\n", bounds.left, bounds.top,
                 description.generation);
    for (const std::string& comment : labelledComments(description.credits, Labels::Credits))
        output.print("#D{}{}\n", comment.empty() ? "" : " ", comment);
    writeRuleFile(output, description, kRuleFileMark);

    RunWriter body(output, "#L ", RunWriter::Alphabet::MCell);
    body.putCells(cells, bounds.corner());
    body.endLine();
}

}  // namespace vida
