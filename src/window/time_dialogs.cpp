// Where to go in time, and how fast.
#include "core/text.h"
#include "window/shared_forms.h"
#include "window/workspace.h"

namespace vida {
namespace {

class GoToForm final : public Form {
public:
    GoToForm(Shell& shell, std::function<BigInt()> present, std::function<void(const TypedGeneration&)> go)
        : Form(shell, "Go to generation", 22),
          present_(std::move(present)),
          go_(std::move(go)),
          typed_(shell.settings.typedOr(kSetting, present_().toString())) {}

private:
    static constexpr const char* kSetting = "go-to.generation";

    void drawContents() override {
        field("", typed_);
        dimText("Such as 5206, 1e12 or 2^40;");
        dimText(fmt::format("or +100 or -10, from {}.", withCommas(present_())));
        buttons("Go", [this] { go(); });
    }

    void go() {
        const TypedGeneration wanted = generationIn(typed_);
        shell_.settings.typed[kSetting] = typed_;
        go_(wanted);
    }

    std::function<BigInt()> present_;
    std::function<void(const TypedGeneration&)> go_;
    std::string typed_;
};

class StepForm final : public Form {
public:
    StepForm(Shell& shell, const Speed& present, std::string_view example,
             std::function<void(const Speed&)> set)
        : Form(shell, "Exact step", 22),
          example_(example),
          set_(std::move(set)),
          step_(present.step.toString()) {
        if (present.perSecond) rate_ = std::to_string(*present.perSecond);
        // At the usual speed, the last step that was typed is the likelier one.
        if (present.step == 1) step_ = shell.settings.typedOr(kSetting, step_);
    }

private:
    static constexpr const char* kSetting = "step.generations";

    void drawContents() override {
        field("Step", step_, "generations");
        field("Rate", rate_, "a second; empty for every frame");
        dimText(example_);
        buttons("Set", [this] { set(); });
    }

    void set() {
        constexpr int kHighestRate = 1000;
        Speed speed{countIn("step", step_, 1)};
        if (!trim(rate_).empty())
            speed.perSecond = static_cast<int>(countIn("rate", rate_, 1, kHighestRate).toInt64());
        shell_.settings.typed[kSetting] = step_;
        set_(speed);
    }

    std::string example_;
    std::function<void(const Speed&)> set_;
    std::string step_;
    std::string rate_;
};

}  // namespace

std::unique_ptr<Form> makeGoToForm(Shell& shell, std::function<BigInt()> present,
                                   std::function<void(const TypedGeneration&)> go) {
    return std::make_unique<GoToForm>(shell, std::move(present), std::move(go));
}

std::unique_ptr<Form> makeStepForm(Shell& shell, const Speed& present, std::string_view example,
                                   std::function<void(const Speed&)> set) {
    return std::make_unique<StepForm>(shell, present, example, std::move(set));
}

std::unique_ptr<Form> goToDialog(Shell& shell) {
    auto& workspace = shell.as<Workspace>();
    const auto go = [&](const TypedGeneration& wanted) {
        workspace.post([wanted](SessionState& session) { session.goTo(wanted.from(session.generation())); });
    };
    return makeGoToForm(
        shell, [&] { return workspace.frame().generation; }, go);
}

std::unique_ptr<Form> stepDialog(Shell& shell) {
    auto& workspace = shell.as<Workspace>();
    const auto set = [&](const Speed& speed) {
        workspace.post([speed](SessionState& session) { session.player().takePace(speed); });
    };
    return makeStepForm(shell, workspace.frame().speed, "A step of 30 holds a Gosper gun still.", set);
}

}  // namespace vida
