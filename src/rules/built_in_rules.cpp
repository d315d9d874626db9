#include "rules/built_in_rules.h"

#include "core/text.h"
#include "rules/rule_file.h"
#include "rules/von_neumann.h"

namespace vida {
namespace {

/// Brian Silverman's. A wire becomes an electron's head beside one or two heads.
constexpr std::string_view kWireWorldFile = R"(@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
var e={a}
var f={a}
var g={a}
var h={a}
1,a,b,c,d,e,f,g,h,2
2,a,b,c,d,e,f,g,h,3
3,1,1,1,d,e,f,g,h,3
3,1,b,c,d,e,f,g,h,1
@NAMES
0 empty
1 electron head
2 electron tail
3 wire
@COLORS
1 0 128 255
2 255 255 255
3 255 128 0
)";

Rule makeWireWorld() {
    const RuleFile file({"WireWorld", std::string(kWireWorldFile)});
    Rule::Definition definition = file.compile("WireWorld", {}).definition();
    definition.fileText.clear();  // every program knows it by name
    return Rule(std::move(definition));
}

template <VonNeumannVariant Variant>
Rule vonNeumannRule() {
    static const Rule rule = makeVonNeumannRule(Variant);
    return rule;
}

}  // namespace

std::optional<Rule> builtInRule(std::string_view name) {
    const std::string lower = toLower(name);
    if (lower == "jvn29" || lower == "jvn-29") return vonNeumannRule<VonNeumannVariant::Original>();
    if (lower == "nobili32" || lower == "jvn-32") return vonNeumannRule<VonNeumannVariant::Nobili>();
    if (lower == "hutton32" || lower == "modjvn-32") return vonNeumannRule<VonNeumannVariant::Hutton>();
    if (lower != "wireworld") return std::nullopt;
    static const Rule wireWorld = makeWireWorld();
    return wireWorld;
}

}  // namespace vida
