// The part of DocumentBuilder that finds the rule, and gives the file's states their meaning under it.
#include "core/text.h"
#include "formats/document_builder.h"

namespace vida {

void DocumentBuilder::setRule(std::string_view text) {
    if (text.size() > Rule::kLongestText)
        fail("the rule passes the limit of {} characters", Rule::kLongestText);
    const std::size_t colon = text.find(':');
    const std::optional<Rule> earlier = hasRule() ? std::optional(rule()) : std::nullopt;
    fileRule_.setName(trim(text.substr(0, colon)));
    rulePlace_ = place();
    adoptRule();
    if (earlier && *earlier != rule())
        notice("it gives more than one rule, and the last was taken; --rule sets another");

    namesBoard_ = colon != std::string_view::npos;
    try {
        if (namesBoard_ && !options_.topology) setTopology(parseGrid(text.substr(colon + 1), rule()));
        if (namesBoard_) document_.description.ruleAndGrid.check();
    } catch (const InputError& error) {
        fail("{}", error.what());
    }
    options_.limits.poll();  // parsing takes long beside reading a line
}

void DocumentBuilder::setRule(FileRule::Parse parse) {
    fileRule_.setParser(std::move(parse));
    rulePlace_ = place();
    adoptRule();
}

void DocumentBuilder::embedRuleLine(std::string_view line) {
    checkMemory(static_cast<double>(bytesOf(document_.cells) + line.size()));
    fileRule_.embed(line, source_, lines_->current().number);
    hasNewRuleFiles_ = true;
}

void DocumentBuilder::adoptRule() {
    legend_.reset();
    hasNewRuleFiles_ = false;
    try {
        document_.description.ruleAndGrid.rule = fileRule_.toRun();
        lacksRule_ = false;
    } catch (const InputError& error) {
        lacksRule_ = true;
        if (awaitsRule_) return;
        const bool isInOwnLines = std::string_view(error.what()).starts_with(source_ + ':');
        if (isInOwnLines || fileRule_.isReplaced()) throw;
        throw InputError("{}: {}", rulePlace_, error.what());
    }
}

void DocumentBuilder::settleRule() {
    flushWord();
    awaitsRule_ = false;
    const Rule assumed = rule();
    if (lacksRule_ || hasNewRuleFiles_) adoptRule();
    if (handedOverCells_ && !rule().actsLike(assumed)) {
        throw InputError(
            "{}: the rule after its cells is not the {} that was found elsewhere, and they are too "
            "many to read again; put the rule beside it, in a .rule file of that name",
            source_, inQuotes(assumed.name()));
    }
    mapTrustedStates();
    trustedAt_.clear();
    if (fileRule_.embeds(rule())) credits().embeddedRule = rule().name();
}

DocumentBuilder::Legend& DocumentBuilder::legend() {
    if (legend_) return *legend_;
    if (lacksRule_) adoptRule();
    const std::optional<Rule> own = fileRule_.isReplaced() ? fileRule_.own() : rule();
    const Rule written = own.value_or(rule());
    Legend meaning{.isGuessed = !own && hasRule(),
                   .hasMarks = written.hasMarks(),
                   .states = std::max(written.states(), rule().states()),
                   .map = written.statesUnder(rule())};
    std::fill(meaning.map.begin() + meaning.states, meaning.map.end(), 1);
    return legend_.emplace(meaning);
}

bool DocumentBuilder::mayHaveStates() {
    return (awaitsRule_ && (lacksRule_ || legend().isGuessed || !rule().isLifeLike())) || legend().states > 2;
}

State DocumentBuilder::stateFor(std::int64_t written) {
    if (written <= 1) return static_cast<State>(written);
    Legend& meaning = legend();
    if (written >= meaning.states && (!allowsColours_ || written >= kMostStates)) failOnState(written);
    const auto state = static_cast<State>(written);
    if (meaning.map[state] != state && !meaning.seen[state]) noticeChangeOf(state);
    meaning.seen[state] = true;
    return meaning.map[state];
}

void DocumentBuilder::failOnState(std::int64_t written) {
    const bool wasTrusted = written < std::ssize(trustedAt_) && !trustedAt_[written].empty();
    const std::string where = wasTrusted ? trustedAt_[written] : place();
    const std::string whose = fileRule_.isReplaced() && legend().states == rule().states()
                                  ? "the rule " + inQuotes(rule().name())
                                  : "the file's rule";
    throw InputError("{}: a cell has state {}, but {} has only {} states", where, written, whose,
                     legend().states);
}

void DocumentBuilder::noticeChangeOf(State written) {
    const int highest = rule().states() - 1;
    if (!legend().hasMarks || written >= legend().states)
        return notice(fmt::format("cells in states above {} were read as live", highest));
    notice(fmt::format("cells in states above {} were read as live if odd, and dead if even", highest));
    if (written == LayeredRule::kWall)
        notice("its walls (state 6) are read as dead cells, so it may run differently");
}

void DocumentBuilder::mapTrustedStates() {
    bool changes = false;
    for (std::int64_t written = 0; written < std::ssize(trustedAt_); ++written) {
        if (trustedAt_[written].empty()) continue;
        const State state = stateFor(written);
        changes = changes || state != written;
    }
    if (!changes) return;
    auto& pattern = std::get<Pattern>(document_.cells);
    pattern = pattern.mapped(legend().map);
}

}  // namespace vida
