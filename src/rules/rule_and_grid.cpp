#include "rules/rule_and_grid.h"

#include "core/errors.h"
#include "core/text.h"

namespace vida {
namespace {

std::int64_t shortestSideUnder(const Rule& rule) {
    return 2 * std::int64_t{rule.reach().width};
}

}  // namespace

RuleAndGrid RuleAndGrid::parse(std::string_view text, const RuleFinder& finder) {
    const std::size_t colon = text.find(':');
    RuleAndGrid parsed{Rule::parse(text.substr(0, colon), finder)};
    if (colon != std::string_view::npos) parsed.topology = parseGrid(text.substr(colon + 1), parsed.rule);
    parsed.check();
    return parsed;
}

void RuleAndGrid::check() const {
    if (rule.ranged() == nullptr || topology.isInfinitePlane()) return;
    if (!topology.hasDeadEdges() && !topology.isPlainTorus()) {
        throw InputError("Larger than Life runs on the plane, or with wrapped or dead edges, but not on {}",
                         topology.suffix());
    }
    if (std::min(topology.x.size, topology.y.size) < shortestSideUnder(rule)) {
        throw InputError("rule {0} needs the plane or a board of at least {1}x{1}, and not {2}",
                         inQuotes(rule.name()), shortestSideUnder(rule), topology.suffix());
    }
}

Topology parseGrid(std::string_view suffix, const Rule& rule) {
    Topology topology = Topology::parse(suffix);
    if (rule.ranged() == nullptr || topology.isInfinitePlane()) return topology;
    topology.x.size = std::max(topology.x.size, shortestSideUnder(rule));
    topology.y.size = std::max(topology.y.size, shortestSideUnder(rule));
    return topology;
}

}  // namespace vida
