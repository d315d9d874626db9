// Starting OpenGL with no window.
#include "support/process.h"

namespace vida {
namespace {

TEST(Devices, InfoSaysWhichIsChosenAndWhoseMemoryItHas) {
    const std::string all = outputOf({}, "vida info");
    EXPECT_THAT(all, testing::ContainsRegex("Chosen: device [0-9]+, because it "));
    EXPECT_THAT(all, testing::ContainsRegex("  memory .*(shared with the host|of its own)"));
}

// In Mesa 22.3 it has only EGL 1.4.
TEST(Devices, SoftpipeStarts) {
    const Folder folder;
    const std::string job = "run glider --board 16 -n 9 -o - --engine ";
    const std::string expected = outputOf(folder, "vida " + job + "cpu");
    for (const char* debugging : {"", "1"}) {
        const std::string command =
            fmt::format("GALLIUM_DRIVER=softpipe VIDA_GL_DEBUG={} vida {}fragment", debugging, job);
        EXPECT_EQ(outputOf(folder, command), expected) << command;
    }
}

}  // namespace
}  // namespace vida
