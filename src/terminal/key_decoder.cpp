#include "terminal/key_decoder.h"

#include <algorithm>
#include <array>

namespace vida {
namespace {

constexpr char kEscapeByte = '\033';
constexpr Seconds kSilenceAfterEscape{0.1};
/// What is longer is no key.
constexpr std::size_t kLongestSequence = 64;

struct NamedKey {
    std::string_view bytes;
    std::string_view name;
};

constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {"\r", "Enter"},
    {"\n", "Enter"},
    {"\033OM", "Enter"},
    {" ", "Space"},
    {"\t", "Tab"},
    {"\033", "Esc"},
    {"\021", "Ctrl+Q"},
    {"\022", "Ctrl+R"},
    {"\033[A", "Up"},
    {"\033OA", "Up"},
    {"\033[B", "Down"},
    {"\033OB", "Down"},
    {"\033[C", "Right"},
    {"\033OC", "Right"},
    {"\033[D", "Left"},
    {"\033OD", "Left"},
    {"\033OP", "F1"},
    {"\033[11~", "F1"},
});

/// How many bytes the first key has, or 0 if they have not all come.
std::size_t lengthOfKey(std::string_view input) {
    constexpr std::size_t kIntroducerBytes = 2;
    if (input.front() != kEscapeByte) return 1;
    if (input.size() == 1) return 0;
    if (input[1] == kEscapeByte) return 1;
    if (input[1] != '[' && input[1] != 'O') return kIntroducerBytes;  // Alt and a key
    for (std::size_t at = kIntroducerBytes; at < input.size(); ++at) {
        if (input[at] < ' ') return at;
        if (input[at] >= '@' || at == kLongestSequence) return at + 1;
    }
    return 0;
}

/// Empty if it has none.
std::string_view nameOfKey(std::string_view bytes) {
    const auto* named = std::ranges::find(kNamedKeys, bytes, &NamedKey::bytes);
    if (named != kNamedKeys.end()) return named->name;
    return bytes.front() > ' ' && bytes.front() <= '~' ? bytes : std::string_view();
}

}  // namespace

std::vector<std::string> KeyDecoder::decode(std::string_view input) {
    if (!input.empty()) lastInput_ = Clock::now();
    unfinished_ += input;
    const bool isSilent = input.empty() && since(lastInput_) >= kSilenceAfterEscape;

    std::vector<std::string> keys;
    while (!unfinished_.empty()) {
        const std::size_t length = isSilent ? unfinished_.size() : lengthOfKey(unfinished_);
        if (length == 0) break;
        const std::string_view name = nameOfKey(std::string_view(unfinished_).substr(0, length));
        if (!name.empty()) keys.emplace_back(name);
        unfinished_.erase(0, length);
    }
    return keys;
}

}  // namespace vida
