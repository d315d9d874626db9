#include "options/census_report.h"
#include "options/json.h"

namespace vida {
namespace {

Json jsonOfSeeds(const std::vector<std::uint64_t>& seeds) {
    return Json::array({seeds.begin(), seeds.end()});
}

Json jsonOfKinds(const SoupTally& tally) {
    std::vector<Json> kinds;
    for (const auto& [entry, seeds] : tally.commonestFirst()) {
        const Json code = entry.apgcode.empty() ? Json() : Json(entry.apgcode);
        kinds.push_back(Json::object({{"name", entry.name},
                                      {"apgcode", code},
                                      {"count", entry.count},
                                      {"seeds", jsonOfSeeds(seeds)}}));
    }
    return Json::array(kinds);
}

Json jsonOfGrowing(const SoupTally& tally) {
    std::vector<Json> soups;
    for (const auto& [seed, period, rise] : tally.growing)
        soups.push_back(Json::object({{"seed", seed}, {"period", period}, {"rise", rise}}));
    return Json::array(soups);
}

Json jsonOfLifespans(const std::vector<Lifespan>& lifespans) {
    std::vector<Json> soups;
    for (const auto& [seed, generations] : lifespans)
        soups.push_back(Json::object({{"seed", seed}, {"generation", generations}}));
    return Json::array(soups);
}

}  // namespace

std::string CensusReport::json() const {
    const SoupFamily& family = request.family;
    const SoupTally& tally = state.tally;
    const Json size =
        Json::object({{"width", BigInt(family.region.width())}, {"height", BigInt(family.region.height())}});
    const Json::Fields fields{
        {"soups", tally.seeds.count},
        {"objects", tally.objects()},
        {"rule", family.rule.name()},
        {"soup", size},
        {"density", family.density},
        {"symmetry", family.symmetry.name()},
        {"seed", tally.seeds.first},
        {"max_generations", family.maxGenerations},
        {"seconds", state.searching.count()},
        {"unsettled_count", tally.growingCount + tally.unknownCount},
        {"unsettled", jsonOfSeeds(tally.unsettled())},
        {"growing_count", tally.growingCount},
        {"growing", jsonOfGrowing(tally)},
        {"census", jsonOfKinds(tally)},
        {"longest", jsonOfLifespans(longest)},
    };
    return Json::object(fields).line();
}

}  // namespace vida
