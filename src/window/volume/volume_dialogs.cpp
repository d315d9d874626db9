#include "window/volume/volume_dialogs.h"

#include <array>

#include "core/numbers.h"
#include "core/soup.h"
#include "core/text.h"
#include "session/brief_numbers.h"
#include "window/rule_choices.h"
#include "window/shared_forms.h"
#include "window/volume/volume_workspace.h"

namespace vida {
namespace {

/// It starts as the present box, so that N and Enter give another soup in it.
class NewBox final : public FormOn<VolumeWorkspace> {
public:
    explicit NewBox(VolumeWorkspace& workspace) : FormOn(workspace, "New box", 27) {
        const Space& space = workspace.status().space;
        for (int axis = 0; axis < Int3::length(); ++axis) sides_.at(axis) = std::to_string(space.size[axis]);
        if (space.size == Int3(space.size.x)) sides_ = {sides_[0], "", ""};
        edges_ = space.wraps ? Wrap : Dead;
        const auto percent = parseInteger(workspace.settings.typedOr("box.density", ""));
        if (percent && *percent >= 0 && *percent <= kFullPercent) percent_ = static_cast<int>(*percent);
        centre_ = workspace.settings.typedOr("box.soup", "");
    }

private:
    enum Edges { Wrap, Dead };

    void drawContents() override {
        field("Width", sides_[0]);
        field("Height", sides_[1], "the same");
        field("Depth", sides_[2], "the same");
        choice("Edges", edges_, std::array{"Wrap", "Dead"});
        slider("Density", percent_, 0, kFullPercent, percent_ == 0 ? "empty" : "%d%%");
        field("Soup", centre_, "the whole box, or the side of a cube in it");
        field("Seed", seed_);
        buttons("Create", [this] { create(); });
    }

    [[nodiscard]] static int sideIn(std::string_view name, const std::string& typed) {
        return static_cast<int>(countIn(name, typed, 1, Space::kMaxSide).toInt64());
    }

    void create() {
        const int width = sideIn("width", sides_[0]);
        const Space space{{width, sides_[1].empty() ? width : sideIn("height", sides_[1]),
                           sides_[2].empty() ? width : sideIn("depth", sides_[2])},
                          edges_ == Wrap};
        VolumeSoup soup{static_cast<double>(percent_) / kFullPercent,
                        countIn("seed", seed_, 0, UINT64_MAX).toUint64()};
        if (!trim(centre_).empty()) soup.size = glm::min(space.size, sideIn("soup's side", centre_));
        workspace_.settings.typed["box.density"] = std::to_string(percent_);
        workspace_.settings.typed["box.soup"] = centre_;
        const auto cells = percent_ > 0 ? std::optional(soup) : std::nullopt;
        workspace_.postAndAwait([space, cells](VolumeSession& session) { session.startAfresh(space, cells); },
                                "Making the box");
    }

    std::array<std::string, 3> sides_;
    int edges_ = Wrap;
    int percent_ = kFullPercent / 2;
    std::string centre_;
    std::string seed_ = std::to_string(freshSeed());
};

std::vector<RuleChoice> volumeRuleChoices() {
    std::vector<RuleChoice> choices;
    for (const auto& [name, rule] : namedVolumeRules())
        choices.push_back({std::string(name), std::string(name), std::string(rule)});
    return choices;
}

class ChangeVolumeRule final : public FormOn<VolumeWorkspace> {
public:
    explicit ChangeVolumeRule(VolumeWorkspace& workspace)
        : FormOn(workspace, "Rule", 29), typed_(workspace.status().rule.name()) {
        for (int row = 0; row < std::ssize(found_); ++row) {
            if (VolumeRule::parse(found_[row]->rule) == workspace.status().rule) chosen_ = row;
        }
    }

private:
    void drawRow(int row) const {
        constexpr float kNameWidth = 9;  // in lines of text
        ImGui::SetCursorPos({em(0.5F), ImGui::GetCursorPosY() + em(0.1875F)});
        text(found_[row]->name);
        ImGui::SameLine(em(kNameWidth));
        dimText(fitted(found_[row]->note, ImGui::GetContentRegionAvail().x));
    }

    void drawContents() override {
        if (field("", typed_, "3D4,5/5, 4555, 4/4/5/M or a name")) {
            found_ = choicesFor(typed_, choices_);
            chosen_ = -1;
        }
        const ListResult result = list("named", chosen_, static_cast<int>(found_.size()), em(1.375F),
                                       em(13.75F), [this](int row) { drawRow(row); });
        if (result.isChanged) typed_ = found_[chosen_]->note;
        if (result.isDoubleClicked) submit([this] { apply(); });
        buttons("Apply", [this] { apply(); });
    }

    void apply() {
        const VolumeRule rule = VolumeRule::parse(trim(typed_));
        workspace_.postAndAwait([rule](VolumeSession& session) { session.history().changeRule(rule); },
                                "Changing the rule");
    }

    std::vector<RuleChoice> choices_ = volumeRuleChoices();
    std::vector<const RuleChoice*> found_ = choicesFor("", choices_);
    std::string typed_;
    int chosen_ = -1;
};

class UnsavedVolume final : public FormOn<VolumeWorkspace> {
public:
    explicit UnsavedVolume(VolumeWorkspace& workspace) : FormOn(workspace, "Save your drawing?", 26) {}

private:
    enum Moment { AsDrawn, AsItIs };

    void drawContents() override {
        wrappedText("It has changes that are not saved.");
        if (workspace_.document().offersFile) dimText("A copy goes in the current folder, under a new name.");
        if (const auto& drawn = workspace_.status().earlierDrawing) {
            const std::string asDrawn = fmt::format("As drawn (generation {})", briefCount(*drawn));
            choice("Cells", moment_, std::array{asDrawn.c_str(), "As it is now"});
        }
        buttons(
            "Save", [this] { save(); }, "Don't save",
            [this] { workspace_.postAndAwait(&VolumeSession::proceed); });
    }

    void save() {
        const auto command = [isAsDrawn = moment_ == AsDrawn](VolumeSession& session) {
            if (const auto drawn = session.earlierDrawing(); drawn && isAsDrawn) session.goTo(*drawn);
            session.save(std::nullopt);
            session.proceed();
        };
        workspace_.postAndAwait(command, "Saving");
    }

    [[nodiscard]] bool returnsOnFailure() const override { return false; }
    void close() override { workspace_.post(&VolumeSession::dismiss); }

    int moment_ = AsDrawn;
};

}  // namespace

std::unique_ptr<Form> newBoxDialog(Shell& shell) {
    return std::make_unique<NewBox>(shell.as<VolumeWorkspace>());
}

std::unique_ptr<Form> volumeRuleDialog(Shell& shell) {
    return std::make_unique<ChangeVolumeRule>(shell.as<VolumeWorkspace>());
}

std::unique_ptr<Form> volumeGoToDialog(Shell& shell) {
    auto& workspace = shell.as<VolumeWorkspace>();
    const auto go = [&](const TypedGeneration& wanted) {
        workspace.post(
            [wanted](VolumeSession& session) { session.goTo(wanted.from(session.engine().generation())); });
    };
    return makeGoToForm(
        shell, [&] { return workspace.status().generation; }, go);
}

std::unique_ptr<Form> volumeStepDialog(Shell& shell) {
    auto& workspace = shell.as<VolumeWorkspace>();
    return makeStepForm(
        shell, workspace.player().speed(), "A step of 4 holds the shape of Bays's glider.",
        [&](const Speed& speed) {
            workspace.post([speed](VolumeSession& session) { session.player().setSpeed(speed); });
        });
}

std::unique_ptr<Form> unsavedVolumeDialog(Shell& shell) {
    return std::make_unique<UnsavedVolume>(shell.as<VolumeWorkspace>());
}

std::unique_ptr<Form> recoverVolumeDialog(Shell& shell) {
    return makeRecoverForm(shell, [&workspace = shell.as<VolumeWorkspace>()](bool wanted) {
        workspace.postAndAwait([wanted](VolumeSession& session) { session.recover(wanted); }, "Opening");
    });
}

}  // namespace vida
