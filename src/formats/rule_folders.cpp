#include "formats/rule_folders.h"

#include <algorithm>
#include <memory>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"
#include "formats/input.h"
#include "platform/folders.h"

namespace vida {
namespace {

/// The name of a rule's file, which cannot lead to another folder.
std::string ruleFileName(std::string_view rule) {
    std::string name = fmt::format("{}.rule", rule);
    std::ranges::replace_if(
        name, [](char letter) { return letter == '/' || letter == '\\'; }, '_');
    return name;
}

/// Such a name could not be opened as it is, or would not stay on its line when it is saved.
bool hasControlCharacter(std::string_view name) {
    return std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; });
}

/// Nothing if there is no regular file: a pipe or a device might never end.
std::optional<RuleText> readRuleText(const std::filesystem::path& path, const Limits& limits) {
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) return std::nullopt;
    const auto checkSize = [&](std::uintmax_t bytes) {
        if (bytes <= RuleFile::kLargest) return;
        throw TooLarge("{}: a rule file may have at most {}", path.string(), formatBytes(RuleFile::kLargest));
    };
    Input file = Input::fromFile(path);
    checkSize(file_size(path, ignored));
    file.watch(limits);
    Input input = decoded(std::move(file));
    const std::string_view text = input.peek(RuleFile::kLargest + 1);
    checkSize(text.size());  // it may have been packed
    return RuleText{input.name(), std::string(text)};
}

/// The texts in a pattern and then the folders, as one list of places.
class RuleShelves {
public:
    explicit RuleShelves(RuleSearch search)
        : embedded_(std::move(search.embedded)), limits_(std::move(search.limits)) {
        if (search.beside) addFolder(search.beside->empty() ? "." : *search.beside);
        for (const std::filesystem::path& folder : search.folders) addFolder(folder);
        if (const auto data = dataFolder()) addFolder(*data / "rules");
        firstInstalled_ = placeCount();
        for (const std::filesystem::path& folder : gollyRuleFolders()) addFolder(folder);
    }

    [[nodiscard]] std::vector<std::string> placeNames() const {
        std::vector<std::string> names;
        if (!embedded_.empty()) names.emplace_back("the pattern");
        for (const std::filesystem::path& folder : folders_) names.push_back(folder.string());
        return names;
    }

    [[nodiscard]] std::optional<Rule> findOwn(std::string_view name) const {
        Found found;
        gather(name, 0, firstInstalled_, found);
        if (!found.source) return std::nullopt;
        if (!found.file.definesRule()) {
            if (const auto known = ruleWithoutFile(name)) return found.file.restyle(*known);
            gather(name, firstInstalled_, placeCount(), found);
        }
        return compile(name, found);
    }

    [[nodiscard]] std::optional<Rule> findInstalled(std::string_view name) const {
        Found found;
        gather(name, firstInstalled_, placeCount(), found);
        return found.source ? std::optional(compile(name, found)) : std::nullopt;
    }

private:
    struct Found {
        RuleFile file;
        std::optional<std::string> source;  ///< of the first file that was read
    };

    [[nodiscard]] static std::optional<Rule> ruleWithoutFile(std::string_view name) {
        try {
            return Rule::parse(name);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    void addFolder(const std::filesystem::path& folder) {
        if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
    }

    [[nodiscard]] std::size_t placeCount() const { return embedded_.size() + folders_.size(); }

    [[nodiscard]] std::optional<RuleText> textAt(std::size_t place, std::string_view name) const {
        if (hasControlCharacter(name)) return std::nullopt;
        if (place >= embedded_.size())
            return readRuleText(folders_[place - embedded_.size()] / ruleFileName(name), limits_);
        const RuleText& text = embedded_[place];
        if (ruleFileName(RuleFile::nameIn(text.text)) != ruleFileName(name)) return std::nullopt;
        return text;
    }

    /// Reads the files of that name, up to the first with a table or a tree.
    void gather(std::string_view name, std::size_t first, std::size_t end, Found& found) const {
        for (std::size_t place = first; place < end && !found.file.definesRule(); ++place) {
            const std::optional<RuleText> text = textAt(place, name);
            if (!text) continue;
            found.file.borrowAll(RuleFile(*text));
            if (!found.source) found.source = text->source;
        }
    }

    [[nodiscard]] Rule compile(std::string_view name, Found& found) const {
        if (!found.file.definesRule()) {
            throw InputError("{}: rule {} has no @TABLE or @TREE, here or in any other file of that name",
                             *found.source, inQuotes(name));
        }
        if (const std::size_t hyphen = name.rfind('-'); hyphen != std::string_view::npos) {
            Found shared;
            gather(fmt::format("{}-shared", name.substr(0, hyphen)), 0, placeCount(), shared);
            found.file.borrowStyle(shared.file);
        }
        return found.file.compile(name, limits_);
    }

    std::vector<RuleText> embedded_;
    std::vector<std::filesystem::path> folders_;
    std::size_t firstInstalled_ = 0;
    Limits limits_;
};

}  // namespace

RuleFinder ruleFinder(RuleSearch search) {
    const auto shelves = std::make_shared<const RuleShelves>(std::move(search));
    return {[shelves](std::string_view name) { return shelves->findOwn(name); },
            [shelves](std::string_view name) { return shelves->findInstalled(name); }, shelves->placeNames()};
}

}  // namespace vida
