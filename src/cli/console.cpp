#include "cli/console.h"

#include <algorithm>

#include "core/errors.h"
#include "platform/files.h"
#include "platform/output_file.h"
#include "platform/process.h"
#include "platform/signals.h"

namespace vida {
namespace {

std::string formatDuration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 200'000 ? fmt::format("{:.1f} h", seconds / 3600)
                             : fmt::format("{:.3g} days", seconds / 86400);
}

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

/// A signal may have caused the error, as when Ctrl+C ends the reader of a pipe, so it decides the status.
int report(std::string_view message, int status) {
    printNotice(message);
    showIfConsoleIsClosed(message);
    return interruptRequested() ? kInterruptedStatus : status;
}

}  // namespace

void printResult(std::string_view text) {
    writeToStandardOutput(text);
}

void printNotice(std::string_view message) {
    std::string line = fmt::format("vida: {}\n", message);
    std::replace_if(
        line.begin(), line.end() - 1, [](char letter) { return static_cast<unsigned char>(letter) < ' '; },
        '?');
    writeToStandardError(line);
}

void printNotices(const Notices& notices) {
    for (const std::string& notice : notices) printNotice(notice);
}

void prepareProcess() {
    prepareStandardStreams();
    askForPreciseWaits();
    ignoreWriteSignals();
    deferInterrupts();
}

int runGuarded(const std::function<void()>& work) {
    try {
        work();
        checkInterrupt();
        return 0;
    } catch (const InputError& error) {
        return report(error.what(), kBadInput);
    } catch (const Interrupted& error) {
        return report(error.what(), kInterruptedStatus);
    } catch (const BrokenPipe& error) {
        return report(interruptRequested() ? Interrupted().what() : error.what(), kFailed);
    } catch (const std::bad_alloc&) {
        return report("out of memory; try a smaller board, or a lower --memory", kFailed);
    } catch (const std::exception& error) {
        return report(error.what(), kFailed);
    }
}

void ProgressBar::show(double done, const std::function<std::string()>& label) {
    if (since(lastShown_) < Seconds(showing_ ? 0.1 : 0.5)) return;
    lastShown_ = Clock::now();
    if (!standardErrorIsTerminal()) return;
    constexpr std::size_t kWidth = 24;
    const std::string bar(static_cast<std::size_t>(std::clamp(done, 0.0, 1.0) * kWidth), '#');
    const std::string left =
        done > 0 ? fmt::format(", {} left", formatDuration(since(start_).count() * (1 - done) / done)) : "";
    writeToStandardError(fmt::format("\r[{:.<{}}] {}{}\033[K", bar, kWidth, label(), left));
    showing_ = true;
}

void ProgressBar::clear() {
    if (std::exchange(showing_, false)) writeToStandardError("\r\033[K");
}

}  // namespace vida
