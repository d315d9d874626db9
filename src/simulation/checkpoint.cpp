#include "simulation/checkpoint.h"

#include <zlib.h>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/library.h"
#include "formats/rule_folders.h"
#include "rules/rule_digest.h"

namespace vida {
namespace {

constexpr std::string_view kJob = "Checkpoint job: ";
constexpr std::string_view kTarget = "Checkpoint target: ";
constexpr std::string_view kSeed = "Checkpoint seed: ";
constexpr std::string_view kRuleFile = "Checkpoint rule file: ";
constexpr std::string_view kChecksum = "Checkpoint checksum: ";

uLong crcOf(uLong crc, std::string_view bytes) {
    return crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string describeSoup(const SoupSetup& soup, bool anySeed) {
    const auto& [density, seed, region, symmetry] = soup;
    return fmt::format("a {}soup of density {} with seed {}{}",
                       region ? fmt::format("{}x{} ", region->width(), region->height()) : "", density,
                       anySeed ? "random" : std::to_string(seed),
                       symmetry.isNone() ? "" : fmt::format(" and symmetry {}", symmetry.name()));
}

/// The quotes may hold only the start of the words, so the checksum stands for the rest.
std::string describeText(const TextSetup& text) {
    return fmt::format("the text {} with CRC-32 {:08x}{}", inQuotes(text.words), crcOf(0, text.words),
                       text.box ? fmt::format(" in {}x{}", text.box->width(), text.box->height()) : "");
}

std::string describeBoard(const Setup& setup) {
    if (setup.fitted)
        return setup.fitted == Topology::Kind::Torus ? ", fitted, edges wrap" : ", fitted, edges dead";
    return fmt::format("{}{}", setup.topology ? ", grid " + setup.topology->suffix() : "",
                       setup.centred ? ", centred" : "");
}

/// A file is known by its bytes, so it may be moved or renamed between runs.
std::string describeStart(const Setup& setup, bool anySeed, const Limits& limits) {
    if (setup.pattern) {
        if (*setup.pattern == "-" || std::filesystem::is_fifo(*setup.pattern)) {
            throw InputError(
                "--checkpoint needs a pattern that can be read twice; save the input to a file first");
        }
        uLong crc = 0;
        std::uint64_t size = 0;
        Input input = openPattern(*setup.pattern);
        input.watch(limits);
        for (; !input.peek().empty(); input.skip(input.peek().size())) {
            crc = crcOf(crc, input.peek());
            size += input.peek().size();
        }
        return fmt::format("a file of {} bytes with CRC-32 {:08x}", size, crc);
    }
    std::string soup = setup.soup ? describeSoup(*setup.soup, anySeed) : "nothing";
    if (!setup.text) return soup;
    return describeText(*setup.text) + (setup.soup ? ", filled with " + soup : "");
}

/// Removes the last comment with that label, and gives the rest of it. Any before it are the user's.
std::optional<std::string> takeComment(Credits& credits, std::string_view label) {
    std::vector<std::string>& comments = credits.comments;
    const auto hasLabel = [&](const std::string& comment) { return comment.starts_with(label); };
    const auto last = std::find_if(comments.rbegin(), comments.rend(), hasLabel);
    if (last == comments.rend()) return std::nullopt;
    std::string value = last->substr(label.size());
    comments.erase(std::prev(last.base()));
    return value;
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

bool isFromFile(const Rule& rule) {
    return !rule.definition().fileText.empty();
}

/// Whether the rule is from a file of its own, which the job's description does not cover.
bool hasOutsideRuleFile(const Description& description) {
    return isFromFile(description.ruleAndGrid.rule) && description.ruleFile().empty();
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
    : path_(std::move(path)), lock_(path_), storage_(storage), setup_(setup), generations_(generations) {
    if (!lock_.isHeld())
        throw InputError("the checkpoint {} is in use by another run; wait for that, or name another file",
                         path_.string());
    const std::string start = describeStart(setup, anySeed, limits);
    const auto jobUnder = [&](const std::optional<std::string>& rule) {
        return fmt::format("{} generations from {}{}{}", generations, start, rule ? ", rule " + *rule : "",
                           describeBoard(setup));
    };
    job_ = jobUnder(setup.rule ? setup.rule->name() : setup.ruleName);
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
    if (std::filesystem::exists(path_)) return resume(factory);
    RunJob job = RunJob::start(factory, storage_, setup_, generations_);
    target_ = job.target;
    seed_ = job.seed;
    return job;
}

RunJob Checkpoint::resume(const EngineFactory& factory) {
    const auto refuse = [&](std::string_view cause) {
        return InputError("the checkpoint {} {}; move it away, or name another file", path_.string(), cause);
    };
    std::optional<LoadedSimulation> loaded;
    try {
        const Setup saved{.pattern = std::filesystem::absolute(path_).string(),
                          .ruleFolders = ruleFoldersOf(setup_)};
        loaded = storage_.load(factory, saved, Workload::batch(generations_));
    } catch (const TooLarge& error) {
        throw TooLarge("cannot resume: {}; the checkpoint is untouched, so try a higher --memory",
                       causeOf(error));
    } catch (const InputError& error) {
        throw refuse(fmt::format("is damaged, or cannot be opened here ({})", causeOf(error)));
    }
    Credits& credits = loaded->simulation.credits;
    const auto job = takeComment(credits, kJob);
    const auto target = parseDigits(takeComment(credits, kTarget).value_or(""));
    const auto seed = setup_.soup ? parseDigits(takeComment(credits, kSeed).value_or("")) : std::nullopt;
    const auto checksum = takeComment(credits, kChecksum);
    if (!job || !target || !checksum) throw refuse("is damaged, or is not a checkpoint: it names no job");
    if (*job != job_ && job != formerJob_) throw refuse("belongs to another job: " + *job);
    const Rule& rule = loaded->simulation.ruleAndGrid().rule;
    if (*job != job_ && setup_.rule && !setup_.rule->actsLike(rule))
        loaded->notices.push_back(
            fmt::format("the checkpoint has two states, so the run goes on under {}", rule.name()));
    job_ = *job;
    if (const auto saved = isFromFile(rule) ? takeComment(credits, kRuleFile) : std::nullopt) {
        const RuleFinder finder = ruleFinder({.folders = ruleFoldersOf(setup_), .limits = factory.limits()});
        if (digestTextOf(Rule::parse(rule.name(), finder)) != *saved)
            throw refuse(fmt::format("was made before the file of rule {} changed", inQuotes(rule.name())));
        credits.embeddedRule.clear();
    }
    target_ = *target;
    if (seed) seed_ = seed->get_ui();
    if (*checksum != digest(loaded->simulation.engine(), factory.limits()))
        throw refuse("is damaged: its checksum does not match");
    return {std::move(*loaded), target_, seed_, true};
}

/// Covers the cells, and all else that the rest of the run depends on.
std::string Checkpoint::digest(Engine& engine, const Limits& limits) const {
    std::string facts = fmt::format("{} {} {} {}", engine.ruleAndGrid().name(), engine.generation(), target_,
                                    seed_.value_or(0));
    const Rule& rule = engine.ruleAndGrid().rule;
    if (rule.tree() != nullptr || isFromFile(rule)) facts += " " + digestTextOf(rule);
    return fmt::format("{:016x}-{:08x}", storage_.checksum(engine, limits), crcOf(0, facts));
}

Description Checkpoint::describe(Simulation& simulation) const {
    Description description = simulation.description();
    std::vector<std::string>& comments = description.credits.comments;
    comments.push_back(fmt::format("{}{}", kJob, job_));
    comments.push_back(fmt::format("{}{}", kTarget, target_));
    if (seed_) comments.push_back(fmt::format("{}{}", kSeed, *seed_));
    if (hasOutsideRuleFile(description))
        comments.push_back(fmt::format("{}{}", kRuleFile, digestTextOf(description.ruleAndGrid.rule)));
    comments.push_back(
        fmt::format("{}{}", kChecksum, digest(simulation.engine(), unwatchedLimitsOf(simulation))));
    return description;
}

void Checkpoint::save(Simulation& simulation) const {
    storage_.saveCompactly(simulation.engine(), describe(simulation), path_, unwatchedLimitsOf(simulation));
}

}  // namespace vida
