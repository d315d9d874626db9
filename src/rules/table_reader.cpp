#include "rules/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <optional>

#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

struct NamedSymmetry {
    std::string_view name;
    TransitionTable::Symmetry symmetry;
};

struct TableNeighbourhood {
    std::string_view name;
    std::vector<CellBit> ring;
    std::vector<NamedSymmetry> symmetries;
};

const std::vector<TableNeighbourhood>& tableNeighbourhoods() {
    constexpr NamedSymmetry kNone{"none", {}};
    constexpr NamedSymmetry kPermute{"permute", {.permutes = true}};
    constexpr NamedSymmetry kRotate4{"rotate4", {4}};
    constexpr NamedSymmetry kRotate4Reflect{"rotate4reflect", {4, true}};
    constexpr NamedSymmetry kReflectHorizontal{"reflect_horizontal", {1, true}};
    static const std::vector<TableNeighbourhood> kAll{
        {"vonNeumann",
         {kNorth, kEast, kSouth, kWest},
         {kNone, kRotate4, kRotate4Reflect, kReflectHorizontal, kPermute}},
        {"Moore",
         {kNorth, kNorthEast, kEast, kSouthEast, kSouth, kSouthWest, kWest, kNorthWest},
         {kNone,
          kRotate4,
          kRotate4Reflect,
          {"rotate8", {8}},
          {"rotate8reflect", {8, true}},
          kReflectHorizontal,
          kPermute}},
        {"hexagonal",
         {kNorth, kEast, kSouthEast, kSouth, kWest, kNorthWest},
         {kNone,
          {"rotate2", {2}},
          {"rotate3", {3}},
          {"rotate6", {6}},
          {"rotate6reflect", {6, true}},
          kPermute}},
        // On a ring of two, a reflection is a half turn.
        {"oneDimensional", {kWest, kEast}, {kNone, {"reflect", {2}}, kPermute}},
    };
    return kAll;
}

class TableReader {
public:
    explicit TableReader(const RuleText& section) : lines_(section) {}

    [[nodiscard]] TransitionTable read(const Limits& limits) {
        constexpr std::uint64_t kLinesBetweenPolls = 1024;
        for (std::uint64_t count = 0; lines_.next(); ++count) {
            if (count % kLinesBetweenPolls == 0) limits.poll();
            std::string_view rest = lines_.current();
            const std::string key = toLower(takeWord(rest, ": \t"));
            if (key == "n_states") {
                readStates(takeWord(rest, ": \t"));
            } else if (key == "neighborhood") {
                readNeighbourhood(takeWord(rest, ": \t"));
            } else if (key == "symmetries") {
                readSymmetry(takeWord(rest, ": \t"));
            } else if (key == "var") {
                readVariable(rest);
            } else {
                readTransition();
            }
        }
        requireHeader();
        checkCases();
        return std::move(table_);
    }

private:
    using SetId = TransitionTable::SetId;

    struct Variable {
        std::vector<State> values;  ///< as listed, without repeats
        SetId set = 0;
    };

    /// The one of `choices` that has that name.
    template <typename Choice>
    [[nodiscard]] const Choice& choose(const std::vector<Choice>& choices, std::string_view name,
                                       std::string_view what) const {
        const auto chosen = std::ranges::find(choices, name, &Choice::name);
        if (chosen != choices.end()) return *chosen;
        std::vector<std::string_view> names;
        for (const Choice& choice : choices) names.push_back(choice.name);
        lines_.refuse("{} is no {}; try one of {}", inQuotes(name), what, fmt::join(names, ", "));
    }

    void readStates(std::string_view word) {
        const int states = lines_.integer(word, 2, kMostStates, "n_states");
        if (table_.states != 0 && table_.states != states) lines_.refuse("n_states cannot change");
        table_.states = states;
        for (int state = 0; state < states; ++state) addSet({static_cast<State>(state)});
    }

    void readNeighbourhood(std::string_view name) {
        const TableNeighbourhood& chosen = choose(tableNeighbourhoods(), name, "neighborhood");
        if (neighbourhood_ != nullptr && neighbourhood_ != &chosen)
            lines_.refuse("neighborhood cannot change");
        neighbourhood_ = &chosen;
        table_.ring = chosen.ring;
        if (symmetryName_) chooseSymmetry();
    }

    void readSymmetry(std::string_view name) {
        symmetryName_ = name;
        if (neighbourhood_ != nullptr) chooseSymmetry();
    }

    void chooseSymmetry() {
        const std::string what = fmt::format("symmetry of the {} neighborhood", neighbourhood_->name);
        table_.symmetry = choose(neighbourhood_->symmetries, *symmetryName_, what).symmetry;
    }

    void requireHeader() const {
        const char* missing = table_.states == 0          ? "n_states"
                              : neighbourhood_ == nullptr ? "neighborhood"
                              : !symmetryName_            ? "symmetries"
                                                          : nullptr;
        if (missing != nullptr) lines_.refuse("the table needs a line '{}:' before this point", missing);
    }

    SetId addSet(std::vector<State> states) {
        std::ranges::sort(states);
        const auto [entry, isNew] =
            setIds_.emplace(std::string(states.begin(), states.end()), table_.sets.size());
        if (isNew) table_.sets.push_back(std::move(states));
        return entry->second;
    }

    /// What a state or a variable's name stands for.
    [[nodiscard]] Variable meaningOf(std::string_view word) const {
        if (const auto found = variables_.find(word); found != variables_.end()) return found->second;
        // Golly reads "8]" as 8, and published tables have such slips. "1-3" would be misread, though.
        const std::string_view number = word.substr(0, word.find_last_not_of("])};.") + 1);
        if (!parseInteger(number))
            lines_.refuse("{} is neither a state nor an earlier variable", inQuotes(word));
        const auto state = static_cast<State>(lines_.integer(number, 0, table_.states - 1, "a state"));
        return {{state}, state};
    }

    void readVariable(std::string_view text) {
        constexpr std::string_view kSeparators = "={,} \t";
        constexpr int kMostVariables = 1 << 16;
        requireHeader();
        if (++variableLines_ > kMostVariables) lines_.refuse("a table may have {} var lines", kMostVariables);
        const std::string_view name = takeWord(text, kSeparators);
        Variable variable;
        std::bitset<kMostStates> isListed;
        for (const std::string_view word : words(text, kSeparators)) {
            for (const State state : meaningOf(word).values) {
                if (!isListed[state]) variable.values.push_back(state);
                isListed[state] = true;
            }
        }
        if (variable.values.empty()) lines_.refuse("a variable needs a name and states; try var a={{0,1}}");
        variable.set = addSet(variable.values);
        variables_[name] = std::move(variable);
    }

    /// The cell, the ring and the new state. What follows them is ignored.
    [[nodiscard]] std::vector<std::string_view> wordsOfTransition() const {
        constexpr int kMostStatesOfDigits = 10;
        const std::size_t count = table_.ring.size() + 2;
        std::string_view rest = lines_.current();
        const bool mayBeDigits = table_.states <= kMostStatesOfDigits && variables_.empty();
        const bool isDigits = mayBeDigits && !contains(rest, ",") && rest.size() >= count &&
                              std::ranges::all_of(rest.substr(0, count), isDigit);
        std::vector<std::string_view> found;
        while (found.size() < count) {
            const std::string_view word = isDigits ? rest.substr(found.size(), 1) : takeWord(rest, ", \t");
            if (word.empty()) lines_.refuse("a transition needs {} items, but has {}", count, found.size());
            if (word.starts_with('{')) lines_.refuse("a transition cannot hold a set; name it in a var line");
            found.push_back(word);
        }
        return found;
    }

    void readTransition() {
        requireHeader();
        const std::vector<std::string_view> items = wordsOfTransition();
        const std::size_t output = items.size() - 1;
        TransitionTable::Transition transition;
        std::map<std::string_view, std::vector<std::size_t>> placesOf;  // in ASCII order, as ties need
        for (std::size_t place = 0; place < items.size(); ++place) {
            const Variable meaning = meaningOf(items[place]);
            transition.terms.push_back(meaning.set);
            if (meaning.values.size() > 1) placesOf[items[place]].push_back(place);
        }
        std::uint64_t bindings = 1;
        for (auto& [name, places] : placesOf) {
            if (places.front() == output)
                lines_.refuse("the new state {} could be any of several; use it among the inputs too",
                              inQuotes(name));
            if (places == std::vector<std::size_t>{0, output}) {
                transition.keepsState = true;  // which needs no case for each state
            } else if (places.size() > 1) {
                transition.bound.push_back({variables_.at(name).values, std::move(places)});
                bindings *= transition.bound.back().values.size();
            }
        }
        table_.transitions.push_back(std::move(transition));
        bindings_ += bindings;
        checkCases();
    }

    void checkCases() const {
        const std::uint64_t cases = bindings_ * table_.symmetry.images();
        if (cases <= TransitionTable::kMostCases) return;
        lines_.refuse(
            "the table expands to {} cases by here, but the limit is {}; a variable that is named twice in "
            "a line makes a case for each of its states",
            cases, TransitionTable::kMostCases);
    }

    RuleLines lines_;
    TransitionTable table_;
    const TableNeighbourhood* neighbourhood_ = nullptr;
    std::optional<std::string_view> symmetryName_;
    std::map<std::string_view, Variable> variables_;
    std::map<std::string, SetId> setIds_;  ///< by their states, a byte each
    int variableLines_ = 0;
    std::uint64_t bindings_ = 0;
};

}  // namespace

TransitionTable readTable(const RuleText& section, const Limits& limits) {
    return TableReader(section).read(limits);
}

}  // namespace vida
