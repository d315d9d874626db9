#include "core/state_grid.h"
#include "formats/npy.h"
#include "formats/npy_header.h"

namespace vida {

void writeNpy(Output& output, const Description& description, const CellSource& cells) {
    const Rect region = drawnRegion(description.ruleAndGrid.topology, cells);
    checkDrawable(region);
    const Extent size = region.size();
    output.write(npyHeaderBytes({.type = "|u1", .shape = {size.height, size.width}}));
    std::vector<State> states;
    forEachByteBand(region, [&](const Rect& band) {
        states.resize(band.size().area());
        copyStates(cells.read(band), band, states, band.size().width);
        output.write({reinterpret_cast<const char*>(states.data()), states.size()});
    });
}

}  // namespace vida
