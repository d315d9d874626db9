#include "formats/comments.h"
#include "formats/rle.h"
#include "formats/run_writer.h"

namespace vida {

void writeRle(Output& output, const Description& description, const CellSource& cells) {
    const Rect bounds = cells.bounds();
    output.print("#CXRLE Pos={},{} Gen={}\n", bounds.left, bounds.top, description.generation);
    writeHashLines(output, description.credits);
    output.print("x = {}, y = {}, rule = {}\n", bounds.width(), bounds.height(),
                 description.ruleAndGrid.name());

    const Rule& rule = description.ruleAndGrid.rule;
    RunWriter body(output, "", rule.states() > 2 ? RunWriter::Alphabet::Rle : RunWriter::Alphabet::TwoStates);
    body.putCells(cells, bounds.corner());
    body.putMark('!');
    body.endLine();
    writeRuleFile(output, description, "");
}

}  // namespace vida
