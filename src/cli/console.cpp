#include "cli/console.h"

#include <algorithm>

#include <cstdio>

#include "core/errors.h"
#include "formats/output.h"
#include "platform/files.h"
#include "platform/signals.h"

namespace vida {
namespace {

std::string formatDuration(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 200'000 ? fmt::format("{:.1f} h", seconds / 3600)
                             : fmt::format("{:.3g} days", seconds / 86400);
}

int report(std::string_view message, int status) {
    printNotice(message);
    return status;
}

}  // namespace

void printResult(std::string_view text) {
    Output output = Output::toStandardOutput();
    output.write(text);
    output.flush();
}

void printNotice(std::string_view message) {
    std::string line = fmt::format("vida: {}\n", message);
    std::replace_if(
        line.begin(), line.end() - 1, [](char letter) { return static_cast<unsigned char>(letter) < ' '; },
        '?');
    std::fputs(line.c_str(), stderr);
}

void printNotices(const Notices& notices) {
    for (const std::string& notice : notices) printNotice(notice);
}

int runGuarded(const std::function<void()>& work) {
    ignoreWriteSignals();
    try {
        work();
        return 0;
    } catch (const InputError& error) {
        return report(error.what(), 2);
    } catch (const Interrupted& error) {
        return report(error.what(), 130);
    } catch (const std::bad_alloc&) {
        return report("out of memory; try a smaller board, or a lower --memory", 1);
    } catch (const std::exception& error) {
        return report(error.what(), 1);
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
    std::fputs(fmt::format("\r[{:.<{}}] {}{}\033[K", bar, kWidth, label(), left).c_str(), stderr);
    showing_ = true;
}

void ProgressBar::clear() {
    if (std::exchange(showing_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace vida
