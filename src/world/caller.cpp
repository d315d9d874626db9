#include "world/caller.h"

#include "core/errors.h"

namespace vida {
namespace {

Error::Kind kindOf(const std::exception& error) {
    using Kind = Error::Kind;
    if (dynamic_cast<const Interrupted*>(&error) != nullptr) return Kind::Stopped;
    if (dynamic_cast<const TooLarge*>(&error) != nullptr) return Kind::TooLarge;
    if (dynamic_cast<const LimitReached*>(&error) != nullptr) return Kind::TooLarge;
    if (dynamic_cast<const InputError*>(&error) != nullptr) return Kind::BadInput;
    return Kind::Machine;
}

Error publicError(const std::exception& error) {
    if (const auto* already = dynamic_cast<const Error*>(&error)) return *already;
    if (const auto* cause = dynamic_cast<const SystemCause*>(&error))
        return {Error::Kind::File, error.what(), cause->code};
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
        return {Error::Kind::TooLarge, "out of memory"};
    return {kindOf(error), error.what()};
}

}  // namespace

void Caller::serve(const std::function<void()>& work) {
    std::exception_ptr failure;
    try {
        work();
    } catch (const std::exception& error) {
        failure = std::make_exception_ptr(publicError(error));
    }
    if (thrownByHook_) std::rethrow_exception(thrownByHook_);
    if (hooks_.onNotice) {
        for (const std::string& notice : notices_) hooks_.onNotice(notice);
    }
    if (failure) std::rethrow_exception(failure);
}

void Caller::ask() {
    constexpr Seconds kBetweenQuestions{0.09};  // just under two slices
    if (!hooks_.keepGoing || !isOnThisThread() || wantsToStop_) return;
    if (since(lastAsked_) < kBetweenQuestions) return;
    try {
        wantsToStop_ = !hooks_.keepGoing();
    } catch (...) {
        thrownByHook_ = std::current_exception();
        wantsToStop_ = true;
    }
    lastAsked_ = Clock::now();
}

void Caller::poll() {
    ask();
    if (wantsToStop_) throw Interrupted();
}

void Caller::notify(const std::string& notice) {
    const std::scoped_lock lock(noticesMutex_);
    notices_.push_back(notice);
}

void Caller::notify(const Notices& notices) {
    for (const std::string& notice : notices) notify(notice);
}

}  // namespace vida
