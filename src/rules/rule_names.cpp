#include "rules/rule_names.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "rules/rule.h"

namespace vida {
namespace {

constexpr auto kBestKnownRules = std::to_array<NamedRule>({
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Seeds", "B2/S"},
    {"Life without Death", "B3/S012345678"},
    {"2x2", "B36/S125"},
    {"34 Life", "B34/S34"},
    {"Maze", "B3/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Replicator", "B1357/S1357"},
    {"Diamoeba", "B35678/S5678"},
    {"Morley", "B368/S245"},
    {"Anneal", "B4678/S35678"},
    {"Coral", "B3/S45678"},
    {"DryLife", "B37/S23"},
    {"Pedestrian Life", "B38/S23"},
    {"Serviettes", "B234/S"},
    {"LongLife", "B345/S5"},
    {"Gnarl", "B1/S1"},
    {"AntiLife", "B0123478/S01234678"},
    {"tlife", "B3/S2-i34q"},
    {"Just Friends", "B2-a/S12"},
    {"Amoeba", "B357/S1358"},
    {"Coagulations", "B378/S235678"},
    {"Flock", "B3/S12"},
    {"Gems", "B3457/S4568"},
    {"LeapLife", "B2n3/S23-q"},
    {"Hexagonal Life", "B2/S34H"},
    {"LifeHistory", "LifeHistory"},
    {"Brian's Brain", "/2/3"},
    {"Star Wars", "345/2/4"},
    {"Fireworks", "2/13/21"},
    {"Bombers", "345/24/25"},
    {"Lava", "12345/45678/8"},
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Globe", "R8,C0,M0,S163..223,B74..252,NM"},
    {"Modern Art", "R10,C255,M1,S2..3,B3..3,NM"},
    {"WireWorld", "WireWorld"},
    {"JvN29", "JvN29"},
    {"Nobili32", "Nobili32"},
    {"Hutton32", "Hutton32"},
});

// Names that programs give to different rules, such as Majority and InverseLife, are left out.
constexpr auto kOtherNamedRules = std::to_array<NamedRule>({
    // Other names of those
    {"Conway", "B3/S23"},
    {"Conway Life", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"GoL", "B3/S23"},
    {"CGoL", "B3/S23"},
    {"Day and Night", "B3678/S34678"},
    {"DayNight", "B3678/S34678"},
    {"LwoD", "B3/S012345678"},
    {"Flakes", "B3/S012345678"},
    {"Inkspot", "B3/S012345678"},
    {"Move", "B368/S245"},
    {"Vote 4/5", "B4678/S35678"},
    {"Persian Rug", "B234/S"},
    // Totalistic
    {"Assimilation", "B345/S4567"},
    {"Bacteria", "B34/S456"},
    {"Blinkers", "B345/S2"},
    {"Bugs", "B3567/S15678"},
    {"Castles", "B3678/S135678"},
    {"Cheerios", "B35678/S34567"},
    {"Corrosion of Conformity", "B3/S124"},
    {"Dance", "B34/S35"},
    {"DotLife", "B3/S023"},
    {"DrighLife", "B367/S23"},
    {"DryFlock", "B37/S12"},
    {"EightFlock", "B3/S128"},
    {"EightLife", "B3/S238"},
    {"Electrified Maze", "B45/S12345"},
    {"Feux", "B1358/S0247"},
    {"Fredkin", "B1357/S02468"},
    {"Fuzz", "B1/S014567"},
    {"Gems Minor", "B34578/S456"},
    {"Geology", "B3578/S24678"},
    {"Grounded Life", "B35/S23"},
    {"H-trees", "B1/S012345678"},
    {"HighFlock", "B36/S12"},
    {"Holstein", "B35678/S4678"},
    {"HoneyFlock", "B38/S128"},
    {"HoneyLife", "B38/S238"},
    {"Iceballs", "B25678/S5678"},
    {"Invertamaze", "B028/S0124"},
    {"IronFlock", "B36/S128"},
    {"IronLife", "B36/S238"},
    {"Life SkyHigh", "B368/S236"},
    {"Live Free or Die", "B2/S0"},
    {"LowDeath", "B368/S238"},
    {"LowLife", "B3/S13"},
    {"Maze with Mice", "B37/S12345"},
    {"Mazectric with Mice", "B37/S1234"},
    {"Neon Blobs", "B08/S4"},
    {"Never Happy", "B345/S0456"},
    {"Pedestrian Flock", "B38/S12"},
    {"Plow World", "B378/S012345678"},
    {"Pseudo Life", "B357/S238"},
    {"Pulsar Life", "B3/S238"},
    {"Replicator 2", "B1357/S02468"},
    {"Rings 'n' Slugs", "B56/S14568"},
    {"Shoots and Roots", "B3/S245678"},
    {"Slow Blob", "B367/S125678"},
    {"Snakeskin", "B1/S134567"},
    {"SnowLife", "B3/S1237"},
    {"Stains", "B3678/S235678"},
    {"Star Trek", "B3/S0248"},
    {"Virus", "B36/S235"},
    {"Vote", "B5678/S45678"},
    {"Walled Cities", "B45678/S2345"},
    {"HexParity", "B135/S0246H"},
    {"Fredkin2", "B13/S024V"},
    {"Parity", "B13/S13V"},
    // Isotropic
    {"Banks-I", "B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78"},
    {"Ben's Rule", "B2-ak3einqy4e/S1c2ak3inqy4e"},
    {"Conway++", "B3/S234c"},
    {"Conway+-1", "B3/S23-inqy4aikqtwz"},
    {"Conway+-2", "B3/S2-ak34aikqtwz5inqy"},
    {"Conway--", "B3/S2-ei3"},
    {"GlideLife", "B34ek5ak/S2-c34z"},
    {"Goat Flock", "B2in3/S123a"},
    {"Movostill", "B2i3acijk6i/S23-a4"},
    {"Omosso", "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"},
    {"Salad", "B2i34c/S2-i3"},
    {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
    {"tDryLife", "B37/S2-i34q"},
    {"tHighLife", "B36/S2-i34q"},
    {"Turro", "B2-a3c/S12-i"},
    {"Wild Seas", "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i"},
    // Generations
    {"Banners", "2367/3457/5"},
    {"BelZhab", "23/23/8"},
    {"BelZhab Sediment", "145678/23/8"},
    {"Bloomerang", "234/34678/24"},
    {"Brain 6", "6/246/3"},
    {"Burst", "0235678/3468/9"},
    {"Burst II", "235678/3468/9"},
    {"Caterpillars", "124567/378/4"},
    {"Chenille", "05678/24567/6"},
    {"Circuit Genesis", "2345/1234/8"},
    {"Cooties", "23/2/8"},
    {"Ebb and Flow", "012478/36/18"},
    {"Faders", "2/2/25"},
    {"Flaming Starbows", "347/23/8"},
    {"Frogs", "12/34/3"},
    {"Frozen Spirals", "356/23/6"},
    {"Glisserati", "035678/245678/7"},
    {"Lines", "012345/458/3"},
    {"Living on the Edge", "345/3/6"},
    {"Meteor Guns", "01245678/3/8"},
    {"Nova", "45678/2478/25"},
    {"OrthoGo", "3/2/4"},
    {"Prairie on Fire", "345/34/6"},
    {"RainZha", "2/23/8"},
    {"Rake", "3467/2678/6"},
    {"SediMental", "45678/25678/4"},
    {"Snake", "03467/25/6"},
    {"Soft Freeze", "13458/38/6"},
    {"Spirals", "2/234/5"},
    {"Sticks", "3456/2/6"},
    {"Swirl", "23/34/8"},
    {"Thrill Grill", "1234/34/48"},
    {"Transers", "345/26/5"},
    {"Wanderers", "345/34678/5"},
    {"Worms", "3467/25/6"},
    {"Xtasy", "1456/2356/16"},
    // Larger than Life
    {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"},
    {"Majorly", "R7,C0,M1,S113..225,B113..225,NM"},
    {"Waffle", "R7,C0,M1,S100..200,B75..170,NM"},
    // Of a family that vida does not run, so that a refusal can name it
    {"BBM", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"},
    {"Critters", "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0"},
    {"Tron", "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0"},
});

constexpr std::array kRuleTablePrefixes{"wireworld", "jvn", "nobili", "hutton", "langton", "codd", "evoloop"};

std::string nameKey(std::string_view name) {
    constexpr std::string_view kCurlyApostrophe = "\u2019";
    const auto inWord = [&](std::size_t i) {
        return i < name.size() && (isLetter(name[i]) || isDigit(name[i]));
    };
    std::string key;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool joinsWords = name[i] == '-' && i > 0 && inWord(i - 1) && inWord(i + 1);
        if (!joinsWords) key += toLower(name[i]);
        if (key.ends_with(kCurlyApostrophe)) key.resize(key.size() - kCurlyApostrophe.size());
    }
    return without(key, " \t'_");
}

/// Each rule under its key, the best known first.
const std::vector<std::pair<std::string, NamedRule>>& keyedRules() {
    static const auto kKeyed = [] {
        std::vector<std::pair<std::string, NamedRule>> keyed;
        for (const NamedRule& named : kBestKnownRules) keyed.emplace_back(nameKey(named.name), named);
        for (const NamedRule& named : kOtherNamedRules) keyed.emplace_back(nameKey(named.name), named);
        return keyed;
    }();
    return kKeyed;
}

}  // namespace

std::span<const NamedRule> namedRules() {
    return kBestKnownRules;
}

std::optional<std::string_view> ruleNamed(std::string_view name) {
    const std::string wanted = nameKey(name);
    for (const auto& [key, named] : keyedRules()) {
        if (key == wanted) return named.rule;
    }
    return std::nullopt;
}

bool namesRuleTable(std::string_view name) {
    const std::string key = nameKey(name);
    return std::ranges::any_of(kRuleTablePrefixes,
                               [&](const char* prefix) { return key.starts_with(prefix); });
}

std::optional<std::string_view> nearestRuleName(std::string_view text) {
    constexpr std::size_t kLettersPerSlip = 3;
    constexpr std::size_t kMostSlips = 3;
    const std::string typed = nameKey(text);
    std::size_t fewestSlips = std::min(typed.size() / kLettersPerSlip, kMostSlips) + 1;
    std::optional<std::string_view> nearest;
    for (const auto& [key, named] : keyedRules()) {
        if (typed.size() > key.size() + kMostSlips) continue;
        const std::size_t slips = editDistance(typed, key);
        if (slips >= fewestSlips) continue;
        fewestSlips = slips;
        nearest = named.name;
    }
    return nearest;
}

}  // namespace vida
