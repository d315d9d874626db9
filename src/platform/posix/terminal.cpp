#include "platform/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <tuple>

#include "core/errors.h"
#include "platform/posix/calls.h"

namespace vida {
namespace {

// Ssh and TCP take megabytes before a write would block, so only the far end can tell that a frame has been
// shown. Each is followed by a request for the terminal's status, whose answer is the receipt.
constexpr std::string_view kReceiptRequest = "\033[5n";
constexpr std::string_view kReceipt = "\033[0n";
constexpr int kMostFramesOnTheWay = 3;
constexpr Seconds kWaitForFirstReceipt{0.5};
constexpr Seconds kWaitForReceipt{10};
/// A receipt that came after the end would be typed into the shell.
constexpr Seconds kWaitForLastReceipts{2};

/// All that signal handlers use.
struct TerminalState {
    std::atomic<int> taken{-1};  ///< the descriptor, while there is something to put back
    termios modesBefore{};
    std::atomic<int> receiptsDue{0};
    std::atomic<std::size_t> receiptBytesSeen{0};
    std::atomic<bool> givesReceipts{false};
    std::atomic<bool> isDamaged{false};
    std::atomic<bool> mustSuspend{false};
    std::atomic<bool> wasContinued{false};
};
TerminalState terminalState;

void countReceipts(std::string_view input) {
    for (const char byte : input) {
        const std::size_t seen = byte == kReceipt.front() ? 0 : terminalState.receiptBytesSeen.load();
        const std::size_t matched = byte == kReceipt[seen] ? seen + 1 : 0;
        terminalState.receiptBytesSeen = matched % kReceipt.size();
        if (matched < kReceipt.size()) continue;
        terminalState.givesReceipts = true;
        if (terminalState.receiptsDue > 0) --terminalState.receiptsDue;
    }
}

void awaitLastReceipts(int device) {
    constexpr std::size_t kBufferBytes = 256;
    const Deadline deadline =
        deadlineIn(terminalState.givesReceipts ? kWaitForLastReceipts : kWaitForFirstReceipt);
    while (terminalState.receiptsDue > 0 && Clock::now() < deadline) {
        if (!awaitInput(device)) continue;
        std::array<char, kBufferBytes> input{};
        const ssize_t count = read(device, input.data(), input.size());
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) break;
        if (count > 0) countReceipts({input.data(), static_cast<std::size_t>(count)});
    }
    terminalState.receiptsDue = 0;
}

/// Frames that fill the queue are thrown away to make room.
void leaveScreen(int device) {
    if (write(device, kLeaveScreen.data(), kLeaveScreen.size()) == std::ssize(kLeaveScreen)) return;
    tcflush(device, TCOFLUSH);
    std::ignore = write(device, kLeaveScreen.data(), kLeaveScreen.size());
}

/// Safe in a signal handler, even one that interrupts it.
void restoreTerminal() {
    const int device = terminalState.taken;
    if (device < 0) return;
    // The shell may have the terminal already, if a script that started vida has stopped or ended.
    sigset_t jobControl{};
    sigset_t maskBefore{};
    sigaddset(&jobControl, SIGTTOU);
    sigaddset(&jobControl, SIGTTIN);
    pthread_sigmask(SIG_BLOCK, &jobControl, &maskBefore);

    leaveScreen(device);
    awaitLastReceipts(device);
    tcsetattr(device, TCSANOW, &terminalState.modesBefore);
    terminalState.taken = -1;
    pthread_sigmask(SIG_SETMASK, &maskBefore, nullptr);
}

void noteTerminalSignal(int signal) {
    if (signal == SIGTSTP) terminalState.mustSuspend = true;
    if (signal == SIGCONT) terminalState.wasContinued = true;
    if (signal == SIGWINCH) terminalState.isDamaged = true;
}

/// Ctrl+C, Ctrl+\ and Ctrl+Z stay signals, so that they work however busy the program is.
termios modesForKeys(termios modes) {
    modes.c_lflag &= ~(ICANON | ECHO | IEXTEN);
    modes.c_lflag |= NOFLSH;  // or a signal would lose receipts
    modes.c_iflag &= ~(IXON | IGNCR);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    return modes;
}

/// Opened afresh, since standard output is shared with the shell and so must stay blocking.
Descriptor openTerminal() {
    if (isatty(STDOUT_FILENO) == 0)
        throw InputError("standard output is not a terminal; try 'vida run --print', or with ssh, 'ssh -t'");
    const char* kind = std::getenv("TERM");
    if (kind != nullptr && std::string_view(kind) == "dumb")
        throw InputError("this terminal cannot move its cursor, since TERM is dumb; try 'vida run --print'");
    // After su, only that name can be opened.
    const char* name = tcgetsid(STDOUT_FILENO) >= 0 ? "/dev/tty" : ttyname(STDOUT_FILENO);
    Descriptor device(name != nullptr ? open(name, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1);
    if (!device.isOpen()) throw Failure("cannot open the terminal: {}", std::strerror(errno));
    return device;
}

/// Of a system call that has failed. It returns if that is worth trying again.
void checkTerminalError() {
    const bool passes = errno == EAGAIN || errno == EINTR;
    checkInterrupt();
    if (!passes) throw Failure("the terminal has closed");
}

}  // namespace

Terminal::Terminal() : device_(openTerminal()), cleanup_(restoreTerminal) {}

Terminal::~Terminal() {
    restoreTerminal();
    std::signal(SIGTSTP, SIG_DFL);
}

void Terminal::takeOver() {
    const int device = device_.number();
    // In the background this stops the process, so the modes that are saved are never those of a prompt.
    while (tcdrain(device) != 0) checkTerminalError();
    cleanUpOnFatalSignals();
    for (const int signal : {SIGTSTP, SIGCONT, SIGWINCH}) std::signal(signal, noteTerminalSignal);
    terminalState.wasContinued = false;

    if (terminalState.taken < 0) tcgetattr(device, &terminalState.modesBefore);
    terminalState.taken = device;
    const termios modes = modesForKeys(terminalState.modesBefore);
    while (tcsetattr(device, TCSANOW, &modes) != 0) checkTerminalError();

    terminalState.isDamaged = true;
    terminalState.receiptsDue = 0;
    unsent_.clear();
    sendFrame(kEnterScreen);
}

void Terminal::suspend() {
    restoreTerminal();
    std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    checkInterrupt();
    takeOver();
}

Extent Terminal::size() const {
    winsize told{};
    if (ioctl(device_.number(), TIOCGWINSZ, &told) != 0 || told.ws_col == 0 || told.ws_row == 0)
        return kUsual;
    return {std::min<int>(told.ws_col, kLargest.width), std::min<int>(told.ws_row, kLargest.height)};
}

bool Terminal::takeDamage() {
    return terminalState.isDamaged.exchange(false);
}

bool Terminal::isReadyForFrame() const {
    return unsent_.empty() && terminalState.receiptsDue < kMostFramesOnTheWay;
}

void Terminal::sendFrame(std::string_view bytes) {
    unsent_ += bytes;
    if (terminalState.givesReceipts || !seemsMute_) unsent_ += kReceiptRequest;
    sendSome();
}

void Terminal::sendSome() {
    if (unsent_.empty()) return;
    const ssize_t count = write(device_.number(), unsent_.data(), unsent_.size());
    if (count < 0) return checkTerminalError();
    if (count == std::ssize(unsent_) && unsent_.ends_with(kReceiptRequest)) ++terminalState.receiptsDue;
    unsent_.erase(0, static_cast<std::size_t>(count));
    lastSent_ = Clock::now();
}

/// A terminal that has never answered is asked no more, and gets frames as fast as it reads them.
void Terminal::stopWaitingIfLate() {
    const Seconds patience = terminalState.givesReceipts ? kWaitForReceipt : kWaitForFirstReceipt;
    if (terminalState.receiptsDue == 0 || since(lastSent_) < patience) return;
    terminalState.receiptsDue = 0;
    seemsMute_ = true;
}

std::string Terminal::exchange(Deadline deadline) {
    constexpr std::size_t kBufferBytes = 4096;
    pollfd request{.fd = device_.number(), .events = POLLIN};
    if (!unsent_.empty()) request.events |= POLLOUT;
    poll(&request, 1, static_cast<int>(waitWithin(deadline).count()));

    checkInterrupt();
    if (terminalState.mustSuspend.exchange(false)) suspend();
    if (terminalState.wasContinued) takeOver();  // after SIGSTOP, the shell has put back its own modes
    sendSome();

    std::array<char, kBufferBytes> buffer{};
    const ssize_t count = read(device_.number(), buffer.data(), buffer.size());
    if (count == 0) errno = EIO;
    if (count <= 0) checkTerminalError();
    std::string input(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    countReceipts(input);
    stopWaitingIfLate();
    return input;
}

}  // namespace vida
