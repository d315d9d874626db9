#include "cli/export_script.h"

namespace vida {

Notices applyScript(const Arguments& /*arguments*/, Simulation& /*simulation*/, ExportRequest& /*request*/) {
    return {};
}

}  // namespace vida
