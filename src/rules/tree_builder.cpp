#include "rules/tree_builder.h"

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "core/numbers.h"

namespace vida {
namespace {

constexpr std::size_t kFirstSlots = 256;

std::size_t hashOfNodes(std::span<const TreeBuilder::Node> nodes) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (const TreeBuilder::Node node : nodes) hash = (hash + node) * kGoldenRatio;
    return hash >> 32;
}

}  // namespace

TreeBuilder::TreeBuilder(int states, Limits limits)
    : states_(states),
      limits_(std::move(limits)),
      decidesAll_(kFirstQuestion, true),
      slots_(kFirstSlots),
      merges_(kFirstSlots) {
    decidesAll_[kUndecided] = false;
}

TreeBuilder::Node TreeBuilder::ask(std::span<const Node> answers) {
    countWork();
    if (std::ranges::all_of(answers, [](Node answer) { return answer == kUndecided; })) return kUndecided;
    Node& slot = slotFor(answers);
    if (slot != kUndecided) return slot;

    if (answers_.size() + states_ > kMostEntries)
        throw TooLarge("the rule's tree passes the limit of {} entries", kMostEntries);
    const Node node = decidesAll_.size();
    slot = node;
    answers_.insert(answers_.end(), answers.begin(), answers.end());
    decidesAll_.push_back(std::ranges::all_of(answers, [&](Node answer) { return decidesAll_[answer]; }));
    if (2 * (decidesAll_.size() - kFirstQuestion) > slots_.size()) grow();
    return node;
}

TreeBuilder::Node TreeBuilder::skip(Node next) {
    std::array<Node, kMostStates> answers;  // NOLINT(*-member-init)
    std::fill_n(answers.begin(), states_, next);
    return ask(std::span(answers).first(states_));
}

TreeBuilder::Node TreeBuilder::firstOf(Node first, Node second) {
    if (first == kUndecided) return second;
    if (second == kUndecided || first == second || decidesAll_[first]) return first;
    if (const Merge& known = mergeFor(first, second); known.first == first && known.second == second)
        return known.result;

    std::array<Node, kMostStates> answers;  // NOLINT(*-member-init)
    Merge last;                             // states that lie together are often treated alike
    for (int state = 0; state < states_; ++state) {
        const Node ofFirst = answersOf(first)[state];
        const Node ofSecond = answersOf(second)[state];
        if (ofFirst != last.first || ofSecond != last.second)
            last = {ofFirst, ofSecond, firstOf(ofFirst, ofSecond)};
        answers[state] = last.result;
    }
    const Node result = ask(std::span(answers).first(states_));
    mergeFor(first, second) = {first, second, result};
    return result;
}

void TreeBuilder::tidy(std::span<Node> kept) {
    constexpr std::size_t kEntriesLeftAlone = 1 << 18;
    if (answers_.size() < 2 * entriesWhenTidy_ + kEntriesLeftAlone) return;
    TreeBuilder fresh(states_, limits_);
    fresh.work_ = work_;
    std::vector<Node> copies(decidesAll_.size());
    for (Node& node : kept) node = copyInto(fresh, node, copies);
    fresh.entriesWhenTidy_ = fresh.answers_.size();
    *this = std::move(fresh);
}

RuleTree TreeBuilder::finish(Node root, bool asksCorners) const {
    const Node start = asksCorners ? pastCorners(root) : root;
    RuleTree tree{.states = states_, .seesCorners = asksCorners && start == root};

    // Breadth first, which depends only on the function.
    std::vector<Node> questions{start};
    std::vector<bool> isListed(decidesAll_.size());
    for (std::size_t next = 0; next < questions.size(); ++next) {
        for (const Node answer : answersOf(questions[next])) {
            if (answer < kFirstQuestion || isListed[answer]) continue;
            isListed[answer] = true;
            questions.push_back(answer);
        }
    }
    std::ranges::reverse(questions);

    std::vector<std::uint32_t> entryFor(decidesAll_.size());
    for (int state = 0; state < states_; ++state) entryFor[outcome(state)] = state;
    tree.entries.reserve(questions.size() * states_);
    for (const Node question : questions) {
        entryFor[question] = tree.entries.size();
        for (const Node answer : answersOf(question)) tree.entries.push_back(entryFor[answer]);
    }
    tree.root = entryFor[start];
    return tree;
}

std::span<const TreeBuilder::Node> TreeBuilder::answersOf(Node node) const {
    return std::span(answers_).subspan(std::size_t{node - kFirstQuestion} * states_, states_);
}

TreeBuilder::Node& TreeBuilder::slotFor(std::span<const Node> answers) {
    for (std::size_t index = hashOfNodes(answers);; ++index) {
        Node& slot = slots_[index & (slots_.size() - 1)];
        if (slot == kUndecided || std::ranges::equal(answersOf(slot), answers)) return slot;
    }
}

TreeBuilder::Merge& TreeBuilder::mergeFor(Node first, Node second) {
    return merges_[hashOfNodes(std::array{first, second}) & (merges_.size() - 1)];
}

TreeBuilder::Node TreeBuilder::copyInto(TreeBuilder& other, Node node, std::vector<Node>& copies) const {
    if (node < kFirstQuestion) return node;
    if (copies[node] != kUndecided) return copies[node];
    std::array<Node, kMostStates> answers;  // NOLINT(*-member-init)
    for (int state = 0; state < states_; ++state)
        answers[state] = copyInto(other, answersOf(node)[state], copies);
    copies[node] = other.ask(std::span(answers).first(states_));
    return copies[node];
}

/// The one node that all answers about the corners lead to, or else `root`.
TreeBuilder::Node TreeBuilder::pastCorners(Node root) const {
    constexpr std::size_t kCorners = RuleTree::kMooreOrder.size() - RuleTree::kVonNeumannOrder.size();
    Node node = root;
    for (std::size_t corner = 0; corner < kCorners; ++corner) {
        const std::span<const Node> answers = answersOf(node);
        if (std::ranges::count(answers, answers[0]) != states_) return root;
        node = answers[0];
    }
    return node;
}

void TreeBuilder::countWork() {
    constexpr std::uint64_t kWorkBetweenPolls = 1 << 18;
    constexpr int kLeastWorkOfNode = 16;  // finding a node costs as much as this many entries
    const std::uint64_t before = work_;
    work_ += std::max(states_, kLeastWorkOfNode);
    if (before / kWorkBetweenPolls == work_ / kWorkBetweenPolls) return;
    limits_.poll();
    if (work_ > kMostWork) throw TooLarge("the rule's tree takes more than {} steps to make", kMostWork);
}

void TreeBuilder::grow() {
    const std::size_t size = 2 * slots_.size();
    const double bytesPerSlot = sizeof(Node) + sizeof(Merge) + states_ * sizeof(Node) / 2.0;
    if (static_cast<double>(size) * bytesPerSlot > limits_.roomBeside(0)) {
        throw TooLarge("the rule's tree does not fit in {}; raise --memory",
                       formatBytes(static_cast<double>(limits_.memory)));
    }
    slots_.assign(size, kUndecided);
    for (Node node = kFirstQuestion; node < decidesAll_.size(); ++node) slotFor(answersOf(node)) = node;
    const std::vector<Merge> known = std::exchange(merges_, std::vector<Merge>(size));
    for (const Merge& merge : known) mergeFor(merge.first, merge.second) = merge;
}

}  // namespace vida
