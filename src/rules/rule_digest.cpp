#include "rules/rule_digest.h"

#include <unordered_map>

namespace vida {
namespace {

/// Of a row of numbers. Each is mixed in with the finaliser of SplitMix64.
class Digest {
public:
    explicit Digest(std::string_view family) {
        for (const char letter : family) add(letter);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

    void add(std::uint64_t number) {
        value_ += number + 0x9E3779B97F4A7C15;
        value_ = (value_ ^ value_ >> 30) * 0xBF58476D1CE4E5B9;
        value_ = (value_ ^ value_ >> 27) * 0x94D049BB133111EB;
        value_ ^= value_ >> 31;
    }

    void addTable(const RuleTable& table) {
        for (std::size_t entry = 0; entry < table.size(); ++entry) add(table[entry] ? 1 : 0);
    }

    void addIntervals(const Intervals& intervals) {
        add(intervals.size());
        for (const auto [least, most] : intervals) {
            add(least);
            add(most);
        }
    }

private:
    std::uint64_t value_ = 0;
};

std::uint64_t digestOfFamily(const RuleTable& table) {
    Digest digest("Life-like");
    digest.addTable(table);
    return digest.value();
}

std::uint64_t digestOfFamily(const LayeredRule& rule) {
    using Kind = LayeredRule::Kind;
    Digest digest(rule.kind == Kind::Decay     ? "Generations"
                  : rule.kind == Kind::History ? "History"
                  : rule.kind == Kind::Super   ? "Super"
                                               : "Investigator");
    digest.add(rule.states);
    digest.add(rule.neighbours);
    digest.addTable(rule.base);
    return digest.value();
}

std::uint64_t digestOfFamily(const RangeRule& rule) {
    Digest digest("Larger than Life");
    digest.add(rule.states);
    digest.add(rule.reach.width);
    digest.add(rule.reach.height);
    digest.add(rule.flipsOnOddCells ? 1 : 0);
    for (const std::int32_t weight : rule.weights) digest.add(weight);
    for (int state = 0; state < rule.states; ++state) digest.add(rule.values[state]);
    for (const auto& [birth, survival] : rule.phases) {
        digest.addIntervals(birth);
        digest.addIntervals(survival);
    }
    return digest.value();
}

/// It is made from those of the nodes below, so it does not depend on how they are numbered.
std::uint64_t digestOfEntry(const RuleTree& tree, std::uint32_t entry, std::size_t level,
                            std::unordered_map<std::uint32_t, std::uint64_t>& known) {
    if (level == 0) return entry;
    if (const auto found = known.find(entry); found != known.end()) return found->second;
    Digest digest("tree");
    for (int state = 0; state < tree.states; ++state)
        digest.add(digestOfEntry(tree, tree.entries[entry + state], level - 1, known));
    known.emplace(entry, digest.value());
    return digest.value();
}

std::uint64_t digestOfFamily(const RuleTree& tree) {
    std::unordered_map<std::uint32_t, std::uint64_t> known;
    return digestOfEntry(tree, tree.root, tree.order().size(), known);
}

}  // namespace

std::uint64_t digestOf(const Rule& rule) {
    return std::visit([](const auto& family) { return digestOfFamily(family); }, rule.definition().family);
}

}  // namespace vida
