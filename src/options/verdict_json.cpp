#include "options/verdict_json.h"

#include "options/json.h"

namespace vida {

std::string jsonOfVerdict(const Verdict& verdict, const std::string& rule,
                          std::optional<std::uint64_t> seed) {
    std::vector<Json> census;
    census.reserve(verdict.census.size());
    for (const auto& [name, apgcode, count] : verdict.census) {
        const Json code = apgcode.empty() ? Json() : Json(apgcode);
        census.push_back(Json::object({{"name", name}, {"apgcode", code}, {"count", count}}));
    }
    const Repeat repeat = verdict.repeat.value_or(Repeat{});
    const bool grows = verdict.outcome == Outcome::Grows;
    Json::Fields fields{
        {"outcome", nameOf(verdict.outcome)},
        {"generation", verdict.generation},
        {"population", verdict.population},
        {"period", verdict.repeat ? Json(repeat.period) : Json()},
        {"dx", BigInt(repeat.shift.x)},
        {"dy", BigInt(repeat.shift.y)},
        {"census", Json::array(census)},
        {"proved", verdict.isProved()},
        {"rise", grows ? Json(verdict.rise) : Json()},
        {"periods_observed", grows ? Json(verdict.periodsObserved) : Json()},
        {"rule", rule},
        {"bounds", verdict.bounds},
        {"heat", verdict.heat ? Json(verdict.heat->mean) : Json()},
        {"volatility", verdict.heat ? Json(verdict.heat->volatility()) : Json()},
        {"census_generation", verdict.censusGeneration},
        {"census_notice", verdict.censusNotice},
    };
    if (seed) fields.emplace_back("seed", *seed);
    return Json::object(fields).line();
}

}  // namespace vida
