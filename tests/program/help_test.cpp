#include <map>

#include "core/text.h"
#include "support/process.h"

namespace vida {
namespace {

TEST(Help, FitsATerminalAndPutsTheCommonOptionsFirst) {
    for (const auto& [command, first] : std::map<std::string, std::string>{
             {"", "--board"}, {"run", "-n"}, {"export", "-o"}, {"census", "--soups"}}) {
        const std::string help = outputOf({}, fmt::format("vida {} --help", command));
        EXPECT_EQ(help.find("\n  -"), help.find("\n  " + first + " ")) << command;
        EXPECT_EQ(help.find("\n  -"), help.rfind("\n  " + first + " ")) << command << " lists it twice";
        for (const std::string_view line : split(help, '\n')) EXPECT_LE(line.size(), 80U) << line;
    }
}

}  // namespace
}  // namespace vida
