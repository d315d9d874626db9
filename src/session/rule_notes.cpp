#include "session/rule_notes.h"

#include "core/encoding.h"

#include <fmt/format.h>

#include <algorithm>

namespace vida {
namespace {

/// The rule that states 0 and 1 follow, if the others are only laid over them.
std::optional<RuleTable> twoStateTableOf(const Rule& rule) {
    if (rule.isLifeLike() && !rule.alternates()) return rule.storedTable(false);
    const LayeredRule* layered = rule.layered();
    if (layered == nullptr || layered->kind == LayeredRule::Kind::Decay) return std::nullopt;
    return layered->base;
}

}  // namespace

std::string briefSpelling(const Rule& rule, std::size_t longest) {
    constexpr std::string_view kEllipsis = "...";
    const std::string& name = rule.name();
    if (name.size() <= longest) return name;
    std::size_t cut = longest - kEllipsis.size();
    while (cut > 0 && continuesCharacter(name[cut])) --cut;
    return name.substr(0, cut).append(kEllipsis);
}

std::string briefName(const Rule& rule, std::size_t longest) {
    const auto named = std::ranges::find(namedRules(), rule.name(), &NamedRule::rule);
    const bool goesByName =
        !rule.isLifeLike() && named != namedRules().end() && named->name.size() <= longest;
    return goesByName ? std::string(named->name) : briefSpelling(rule, longest);
}

bool evolveAlike(const Rule& one, const Rule& other) {
    if (one.actsLike(other)) return true;
    if (one.isLifeLike() && other.isLifeLike()) return false;
    const std::optional<RuleTable> table = twoStateTableOf(one);
    return table && table == twoStateTableOf(other);
}

std::string foldingNote(const Rule& from, const Rule& to) {
    const std::string_view outcome = from.hasMarks()
                                         ? "higher ones became 1 if live, and were erased if only marks"
                                         : "higher ones became 1";
    return fmt::format("rule {} has no states above {}, so {}", briefName(to), to.states() - 1, outcome);
}

}  // namespace vida
