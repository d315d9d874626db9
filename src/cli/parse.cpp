// The only file that includes CLI11. It takes every value as text, because it misreads some numbers.
#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/errors.h"
#include "core/text.h"

namespace vida {

std::optional<Arguments> parseArguments(const Syntax& syntax, std::span<const std::string> words) {
    CLI::App app{std::string(syntax.summary), std::string(syntax.name)};
    app.footer(syntax.footer);
    app.allow_extras();
    app.get_formatter()->column_width(30);
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", VIDA_VERSION, "Show the version");

    std::map<std::string, const CLI::Option*> options;
    if (syntax.takesPattern) {
        options["PATTERN"] = app.add_option("PATTERN")->type_name("")->description(
            "A pattern file, a PNG, JPEG or .npy, a built-in name, an apgcode, or - for standard input");
    }
    for (const auto& [group, members] : syntax.groups) {
        for (const auto& [names, placeholder, help, repeats] : members) {
            CLI::Option* option =
                placeholder.empty() ? app.add_flag(std::string(names))->disable_flag_override()
                                    : app.add_option(std::string(names))->type_name(std::string(placeholder));
            if (repeats) option->take_all();
            options[std::string(split(names, ',').back())] =
                option->description(std::string(help))->group(std::string(group));
        }
    }

    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        printResult(app.help());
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
