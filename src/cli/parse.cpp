// The only file that includes CLI11. It takes every value as text, because it misreads some numbers.
#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/errors.h"
#include "core/text.h"

namespace vida {

std::optional<Arguments> parseArguments(const Syntax& syntax, std::span<const std::string> words) {
    CLI::App app{"", std::string(syntax.name)};
    app.allow_extras();
    app.allow_windows_style_options(false);  // or /patterns/gun.rle would be one
    app.set_version_flag("--version", VIDA_VERSION);

    std::map<std::string, const CLI::Option*> options;
    if (syntax.takesPattern) options["PATTERN"] = app.add_option("PATTERN");
    for (const auto& [group, members] : syntax.groups) {
        for (const Option& member : members) {
            const std::string names(member.names);
            CLI::Option* option = member.placeholder.empty()
                                      ? app.add_flag(names)->disable_flag_override()
                                      : app.add_option(names)->type_name(std::string(member.placeholder));
            if (member.repeats) option->take_all();
            options[std::string(member.key())] = option;
        }
    }

    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        printResult(helpOf(syntax));
        return std::nullopt;
    } catch (const CLI::CallForVersion&) {
        printResult("vida " VIDA_VERSION "\n");
        return std::nullopt;
    } catch (const CLI::Error& error) {
        throw InputError("{}; see '{} --help'", error.what(), syntax.name);
    }
    for (const std::string& extra : app.remaining()) {
        if (extra == "--") continue;
        throw InputError("{} {}; see '{} --help'",
                         extra.starts_with('-') ? "there is no option" : "unexpected argument",
                         inQuotes(extra), syntax.name);
    }

    Arguments::Values values;
    for (const auto& [name, option] : options) {
        const bool repeats = option->get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll;
        if (option->count() > 1 && option->get_expected_min() > 0 && !repeats)
            throw InputError("{} is given more than once", name);
        if (option->count() > 0) values[name] = option->results();
    }
    return Arguments(std::move(values));
}

}  // namespace vida
