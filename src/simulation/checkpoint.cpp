#include "simulation/checkpoint.h"

#include "core/text.h"
#include "formats/rule_folders.h"
#include "rules/rule_digest.h"

namespace vida {
namespace {

std::string describeSoup(const SoupSetup& soup, bool anySeed) {
    const auto& [density, seed, region, symmetry] = soup;
    return fmt::format("a {}soup of density {} with seed {}{}",
                       region ? fmt::format("{}x{} ", region->width(), region->height()) : "", density,
                       anySeed ? "random" : std::to_string(seed),
                       symmetry.isNone() ? "" : fmt::format(" and symmetry {}", symmetry.name()));
}

/// The quotes may hold only the start of the words, so the checksum stands for the rest.
std::string describeText(const TextSetup& text) {
    return fmt::format("the text {} with CRC-32 {:08x}{}", inQuotes(text.words), crcOf(text.words),
                       text.box ? fmt::format(" in {}x{}", text.box->width(), text.box->height()) : "");
}

std::string describeBoard(const Setup& setup) {
    if (setup.fitted)
        return setup.fitted == Topology::Kind::Torus ? ", fitted, edges wrap" : ", fitted, edges dead";
    return fmt::format("{}{}", setup.topology ? ", grid " + setup.topology->suffix() : "",
                       setup.centred ? ", centred" : "");
}

std::string describeStart(const Setup& setup, bool anySeed, const Limits& limits) {
    if (setup.pattern) return describePatternFile(*setup.pattern, limits);
    std::string soup = setup.soup ? describeSoup(*setup.soup, anySeed) : "nothing";
    if (!setup.text) return soup;
    return describeText(*setup.text) + (setup.soup ? ", filled with " + soup : "");
}

/// What earlier versions called a rule that was asked for. They had only two states, and spelt every rule as
/// birth and survival lists or a MAP.
std::optional<std::string> formerNameOf(const Rule& rule) {
    if (rule.hasMarks()) return Rule::parse(splitSuffix(rule.name()).base).name();
    return rule.isLifeLike() ? std::optional(Rule::fromTable(rule.table()).name()) : std::nullopt;
}

std::string digestTextOf(const Rule& rule) {
    return fmt::format("{:016x}", digestOf(rule));
}

/// Whether the rule is from a file of its own, which the job's description does not cover.
bool hasOutsideRuleFile(const Description& description) {
    return description.ruleAndGrid.rule.isFromFile() && description.ruleFile().empty();
}

/// Where the job's rule files are.
std::vector<std::filesystem::path> ruleFoldersOf(const Setup& setup) {
    std::vector<std::filesystem::path> folders = setup.ruleFolders;
    if (const auto beside = setup.pattern ? folderOfFile(*setup.pattern) : std::nullopt)
        folders.insert(folders.begin(), *beside);
    return folders;
}

Limits unwatchedLimitsOf(const Simulation& simulation) {
    return {.memory = simulation.factory().limits().memory};
}

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path path, Storage& storage, const Setup& setup,
                       const BigInt& generations, bool anySeed, const Limits& limits)
    : file_(std::move(path)), storage_(storage), setup_(setup), generations_(generations) {
    const std::string start = describeStart(setup, anySeed, limits);
    const auto jobUnder = [&](const std::optional<std::string>& rule) {
        return fmt::format("{} generations from {}{}{}", generations, start, rule ? ", rule " + *rule : "",
                           describeBoard(setup));
    };
    record_.job = jobUnder(setup.rule ? setup.rule->name() : setup.ruleName);
    if (const auto former = setup.rule ? formerNameOf(*setup.rule) : std::nullopt)
        formerJob_ = jobUnder(former);
}

RunJob RunJob::start(const EngineFactory& factory, Storage& storage, const Setup& setup,
                     const BigInt& generations) {
    LoadedSimulation loaded = storage.load(factory, setup, Workload::batch(generations));
    const BigInt target = loaded.simulation.generation() + generations;
    return {std::move(loaded), target, setup.soup ? std::optional(setup.soup->seed) : std::nullopt};
}

RunJob Checkpoint::open(const EngineFactory& factory) {
    if (std::filesystem::exists(file_.path())) return resume(factory);
    RunJob job = RunJob::start(factory, storage_, setup_, generations_);
    record_.target = job.target;
    record_.seed = job.seed;
    return job;
}

RunJob Checkpoint::resume(const EngineFactory& factory) {
    std::optional<LoadedSimulation> loaded;
    file_.load([&](const std::string& name) {
        loaded = storage_.load(factory, {.pattern = name, .ruleFolders = ruleFoldersOf(setup_)},
                               Workload::batch(generations_));
    });
    Credits& credits = loaded->simulation.credits;
    const Rule& rule = loaded->simulation.ruleAndGrid().rule;
    const CheckpointRecord saved = file_.takeRecord(credits, setup_.soup.has_value(), rule.isFromFile());
    if (saved.job != record_.job && saved.job != formerJob_) file_.refuseJob(saved);
    if (saved.job != record_.job && setup_.rule && !setup_.rule->actsLike(rule))
        loaded->notices.push_back(
            fmt::format("the checkpoint has two states, so the run goes on under {}", rule.name()));
    if (saved.ruleFile) {
        const RuleFinder finder = ruleFinder({.folders = ruleFoldersOf(setup_), .limits = factory.limits()});
        if (digestTextOf(Rule::parse(rule.name(), finder)) != saved.ruleFile)
            file_.refuse(fmt::format("was made before the file of rule {} changed", inQuotes(rule.name())));
        credits.embeddedRule.clear();
    }
    record_ = {saved.job, saved.target, saved.seed};
    file_.checkDigest(saved, digest(loaded->simulation.engine(), factory.limits()));
    return {std::move(*loaded), record_.target, record_.seed, true};
}

/// Covers the cells, and all else that the rest of the run depends on.
std::string Checkpoint::digest(Engine& engine, const Limits& limits) const {
    std::string facts = fmt::format("{} {} {} {}", engine.ruleAndGrid().name(), engine.generation(),
                                    record_.target, record_.seed.value_or(0));
    const Rule& rule = engine.ruleAndGrid().rule;
    if (rule.tree() != nullptr || rule.isFromFile()) facts += " " + digestTextOf(rule);
    return fmt::format("{:016x}-{:08x}", storage_.checksum(engine, limits), crcOf(facts));
}

Description Checkpoint::describe(Simulation& simulation) const {
    Description description = simulation.description();
    CheckpointRecord record = record_;
    if (hasOutsideRuleFile(description)) record.ruleFile = digestTextOf(description.ruleAndGrid.rule);
    record.checksum = digest(simulation.engine(), unwatchedLimitsOf(simulation));
    record.addTo(description.credits);
    return description;
}

void Checkpoint::save(Simulation& simulation) const {
    storage_.saveCompactly(simulation.engine(), describe(simulation), file_.path(),
                           unwatchedLimitsOf(simulation));
}

}  // namespace vida
