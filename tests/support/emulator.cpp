#include "support/emulator.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <vterm.h>

#include <csignal>

#include <regex>
#include "platform/posix/calls.h"

#include "core/text.h"

namespace vida {
namespace {

VTermScreenCell characterAt(VTerm* terminal, int column, int row) {
    VTermScreenCell cell{};
    vterm_screen_get_cell(vterm_obtain_screen(terminal), {row, column}, &cell);
    return cell;
}

bool isBetweenFrames(const std::string& bytes) {
    const std::size_t begun = bytes.rfind("\033[?2026h");
    return begun == std::string::npos || bytes.find("\033[?2026l", begun) != std::string::npos;
}

}  // namespace

Emulator::Emulator(const std::string& line, Extent size)
    : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)),
      terminal_(vterm_new(size.height, size.width)) {
    if (unlockpt(master_.number()) != 0) throw Failure("there is no pseudo-terminal");
    const std::string device = ptsname(master_.number());
    slave_ = Descriptor(open(device.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    tcgetattr(slave_.number(), &firstModes_);

    static constexpr VTermScreenCallbacks kCallbacks{
        .settermprop = [](VTermProp property, VTermValue* value, void* user) {
            auto& self = *static_cast<Emulator*>(user);
            if (property == VTERM_PROP_ALTSCREEN) self.isOnAlternateScreen_ = value->boolean != 0;
            if (property == VTERM_PROP_CURSORVISIBLE) self.showsCursor_ = value->boolean != 0;
            return 1;
        }};
    const auto holdAnswer = [](const char* bytes, std::size_t count, void* user) {
        static_cast<Emulator*>(user)->heldAnswers_.append(bytes, count);
    };
    vterm_set_utf8(terminal_, 1);
    vterm_output_set_callback(terminal_, holdAnswer, this);
    VTermScreen* screen = vterm_obtain_screen(terminal_);
    vterm_screen_set_callbacks(screen, &kCallbacks, this);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
    resize(size);

    process_.emplace(folder_,
                     inShell(fmt::format("ulimit -c 0; exec setsid --ctty env --default-signal NO_COLOR= "
                                         "TERM=xterm COLORTERM=truecolor {} <>{} >&0",
                                         line, device)));
}

Emulator::~Emulator() {
    hangUp();
    process_.reset();
    vterm_free(terminal_);
}

void Emulator::type(std::string_view keys) const {
    EXPECT_TRUE(writeAll(master_.number(), keys));
}

void Emulator::resize(Extent size) {
    size_ = size;
    vterm_set_size(terminal_, size.height, size.width);
    const winsize told{static_cast<unsigned short>(size.height), static_cast<unsigned short>(size.width)};
    ioctl(master_.number(), TIOCSWINSZ, &told);
}

void Emulator::takeOutput() {
    if (!master_.isOpen()) return;
    const std::size_t before = received_.size();
    std::array<char, 4096> buffer{};
    // This libvterm mangles a character that comes in two pieces, so it gets whole frames.
    while (true) {
        const ssize_t count = read(master_.number(), buffer.data(), buffer.size());
        if (count > 0) received_.append(buffer.data(), static_cast<std::size_t>(count));
        if (count > 0) continue;
        if (isBetweenFrames(received_) || process_->status("State").starts_with('Z')) break;
        std::ignore = awaitInput(master_.number());
    }
    vterm_input_write(terminal_, received_.data() + before, received_.size() - before);
    if (answers_) type(std::exchange(heldAnswers_, {}));
}

testing::AssertionResult Emulator::await(const std::function<bool()>& condition) {
    const bool came = eventually([&] {
        takeOutput();
        return condition();
    });
    if (came) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the screen is\n" << text() << process_->errors();
}

testing::AssertionResult Emulator::awaitText(const std::string& regex) {
    const std::regex wanted(regex);
    return await([&] { return std::regex_search(text(), wanted); }) << "\nand lacks " << regex;
}

testing::AssertionResult Emulator::pauseAt(int generation) {
    testing::AssertionResult result = awaitText("Gen [1-9]");
    for (int next = 0; result && next <= generation; ++next) {
        type(next == 0 ? kCtrlR : " ");
        result = awaitText(fmt::format("Paused Gen {} ", next));
    }
    return result;
}

Ended Emulator::awaitEnd() {
    const auto hasEnded = await([&] { return process_->status("State").starts_with('Z'); });
    EXPECT_TRUE(hasEnded);
    if (!hasEnded) process_->signal(SIGKILL);
    takeOutput();
    return process_->wait();
}

void Emulator::listenFor(Seconds time) {
    const Deadline end = deadlineIn(time);
    EXPECT_TRUE(await([&] { return Clock::now() >= end; }));
}

std::string Emulator::text() const {
    std::string all;
    for (int row = 0; row < size_.height; ++row) {
        std::string line(4 * static_cast<std::size_t>(size_.width), '\0');
        line.resize(vterm_screen_get_text(vterm_obtain_screen(terminal_), line.data(), line.size(),
                                          {row, row + 1, 0, size_.width}));
        all += line + '\n';
    }
    const auto repeats = std::ranges::unique(all, [](char a, char b) { return a == ' ' && b == ' '; });
    all.erase(repeats.begin(), repeats.end());
    return all;
}

Colour Emulator::pixel(int x, int y) const {
    const VTermScreenCell cell = characterAt(terminal_, x, y / 2);
    const bool isInk = cell.chars[0] == U'█' || cell.chars[0] == (y % 2 == 0 ? U'▀' : U'▄');
    VTermColor colour = isInk ? cell.fg : cell.bg;
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(terminal_), &colour);
    return {colour.rgb.red, colour.rgb.green, colour.rgb.blue};
}

Pattern Emulator::lit() const {
    Pattern pixels;
    for (int y = 0; y < 2 * (size_.height - 1); ++y) {
        for (int x = 0; x < size_.width; ++x) {
            if (pixel(x, y).green > 128) pixels.add({x, y});
        }
    }
    return pixels;
}

testing::AssertionResult Emulator::isAsItWas() const {
    if (isOnAlternateScreen_) return testing::AssertionFailure() << "it is on the alternate screen";
    if (!showsCursor_) return testing::AssertionFailure() << "the cursor is hidden";
    if (received_.rfind("\033[?7h") + 1 < received_.rfind("\033[?7l") + 1)
        return testing::AssertionFailure() << "lines do not wrap";
    termios modes{};
    tcgetattr(slave_.number(), &modes);
    const bool isSame = modes.c_iflag == firstModes_.c_iflag && modes.c_oflag == firstModes_.c_oflag &&
                        modes.c_lflag == firstModes_.c_lflag &&
                        std::ranges::equal(modes.c_cc, firstModes_.c_cc);
    if (!isSame) return testing::AssertionFailure() << "the modes have changed";
    if (contains(received_, "[0n")) return testing::AssertionFailure() << "an answer was echoed";
    return testing::AssertionSuccess();
}

}  // namespace vida
