#include "support/objects.h"

#include "formats/library.h"

namespace vida {

Pattern builtIn(const std::string& name) {
    return cellsOf(readDocument(openPattern(name)));
}

Verdict verdictOn(const Pattern& cells, const std::string& ruleAndGrid, std::optional<std::int64_t> limit) {
    Simulation simulation(enginesFor({}), RuleAndGrid::parse(ruleAndGrid), Workload::inspection());
    simulation.restore(cells, 0);
    return identify(simulation, limit, {});
}

std::string textOf(std::span<const CensusEntry> census) {
    std::string text;
    for (const auto& [name, apgcode, count] : census)
        text += fmt::format("{} {}, ", count, name.value_or(apgcode));
    return text;
}

void expectApgcodeIsTrue(const std::string& apgcode, const RuleAndGrid& ruleAndGrid) {
    SCOPED_TRACE(apgcode + " under " + ruleAndGrid.name());
    ASSERT_THAT(apgcode, matchesRegex("x[spq][0-9]+_[0-9a-z]+"));
    const char kind = apgcode[1];
    const int number = std::stoi(apgcode.substr(2));
    const int period = kind == 's' ? 1 : number;
    const Pattern object = cellsOf(apgcode);
    if (kind == 's') {
        EXPECT_EQ(object.population(), static_cast<std::uint64_t>(number));
    }

    const auto reference = makeEngine("reference", ruleAndGrid.name());
    reference->paint(object, Ink::Live);
    const int stride = ruleAndGrid.rule.alternates() ? 2 : 1;
    for (int generation = stride; generation <= period; generation += stride) {
        advance(*reference, stride);
        const bool repeats = reference->read(kEverywhere).normalised() == object.normalised();
        EXPECT_EQ(repeats, generation == period) << "at generation " << generation;
    }
    const bool moved = reference->read(kEverywhere) != object;
    EXPECT_EQ(moved, kind == 'q');

    const std::vector<CensusEntry> census = takeCensus(ruleAndGrid, object, false, period, {});
    ASSERT_EQ(census.size(), 1U);
    EXPECT_EQ(census[0].apgcode, apgcode);
    EXPECT_EQ(census[0].count, 1U);
}

}  // namespace vida
