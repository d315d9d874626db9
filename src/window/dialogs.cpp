// The dialogs that ask for a few values.
#include "window/dialogs.h"

#include <cmath>

#include "core/errors.h"
#include "core/numbers.h"
#include "core/text.h"

namespace vida {
namespace {

BigInt countIn(std::string_view name, const std::string& typed, const BigInt& least = 0,
               const std::optional<BigInt>& most = std::nullopt) {
    const std::string digits = without(typed, " ,");
    if (!most && passesCountLimit(digits))
        throw InputError("The {} may have at most {} digits.", name, kMostCountDigits);
    const auto value = parseCount(digits);
    if (value && *value >= least && (!most || *value <= *most)) return *value;
    throw InputError("The {} must be a whole number from {}{}.", name, least,
                     most ? " to " + withCommas(*most) : ", such as 1000, 1e9 or 2^40");
}

class NewBoard final : public Form {
public:
    explicit NewBoard(Workspace& workspace) : Form(workspace, "New board", 25) {}

private:
    enum Edges { Wrap, Dead, Infinite };

    void drawContents() override {
        field("Width", width_);
        field("Height", height_, "the same");
        choice("Edges", edges_, {"Wrap", "Dead", "None (infinite)"});
        label("Density");
        ImGui::SliderInt("##density", &percent_, 0, 100, percent_ == 0 ? "empty" : "%d%%",
                         ImGuiSliderFlags_AlwaysClamp);
        field("Seed", seed_);
        label("Memory");
        const auto width = parseCount(width_);
        const auto height = height_.empty() ? width : parseCount(height_);
        constexpr double kTileOverhead = 4.0 / 3;
        const double cells = width && height ? width->get_d() * height->get_d() : 0;
        const double bytes = cells * kBytesPerCell * (edges_ == Infinite ? kTileOverhead : 1);
        const auto available = static_cast<double>(workspace_.memory());
        text(fmt::format("{} of {}", formatBytes(bytes), formatBytes(available)),
             bytes > available ? kErrorText : 0);
        buttons("Create", [this] { create(); });
    }

    void create() {
        const std::int64_t width = countIn("width", width_, 1, Topology::kMaxSide).get_si();
        const std::int64_t height =
            height_.empty() ? width : countIn("height", height_, 1, Topology::kMaxSide).get_si();
        const SoupSetup soup{percent_ / 100.0, countIn("seed", seed_, 0, UINT64_MAX).get_ui(),
                             Rect::centred(width, height)};
        const Topology board =
            Topology::board(width, height, edges_ == Wrap ? Topology::Kind::Torus : Topology::Kind::Plane);
        const auto command = [topology = edges_ == Infinite ? Topology() : board,
                              cells =
                                  percent_ > 0 ? std::optional(soup) : std::nullopt](SessionState& session) {
            session.startAfresh({session.ruleAndGrid().rule, topology}, cells);
        };
        workspace_.postAndAwait(command, "Making the board");
    }

    std::string width_ = "2048";
    std::string height_;
    int edges_ = Wrap;
    int percent_ = 35;
    std::string seed_ = std::to_string(freshSeed());
};

class ChangeRule final : public Form {
public:
    explicit ChangeRule(Workspace& workspace)
        : Form(workspace, "Rule", 27), rule_(workspace.frame().ruleAndGrid.name()) {}

private:
    void drawContents() override {
        if (field("", rule_, "B3/S23")) {
            try {
                static_cast<void>(RuleAndGrid::parse(rule_));
            } catch (const InputError& error) {
                error_ = error.what();
            }
        }
        ImGui::BeginChild("presets", {0, em(14)});
        std::string_view previous;
        for (const auto& [name, rule] : namedRules()) {
            const bool isAnotherName = rule == previous;
            previous = rule;
            if (isAnotherName || !rule.starts_with('B')) continue;
            if (ImGui::Selectable(std::string(name).c_str(), split(rule_, ':')[0] == rule)) {
                rule_ = std::string(rule) + workspace_.frame().ruleAndGrid.topology.suffix();
                error_.clear();
            }
            ImGui::SameLine(em(11));
            dimText(rule);
        }
        ImGui::EndChild();
        buttons("Apply", [this] {
            const auto command = [typed = RuleAndGrid::parse(rule_),
                                  hasGrid = contains(rule_, ":")](SessionState& session) {
                session.changeRuleAndGrid(
                    {typed.rule, hasGrid ? typed.topology : session.ruleAndGrid().topology});
            };
            workspace_.postAndAwait(command, "Changing the rule");
        });
    }

    std::string rule_;
};

class GoTo final : public Form {
public:
    explicit GoTo(Workspace& workspace)
        : Form(workspace, "Go to generation", 20), generation_(workspace.frame().generation.get_str()) {}

private:
    void drawContents() override {
        field("", generation_);
        dimText("Such as 5206, 1e12 or 2^40. Esc stops it.");
        buttons("Go", [this] {
            workspace_.post([target = countIn("generation", generation_)](SessionState& session) {
                session.goTo(target);
            });
        });
    }

    std::string generation_;
};

class Export final : public Form {
public:
    explicit Export(Workspace& workspace)
        : Form(workspace, "Export this view", 31),
          width_(std::to_string(workspace.board.navigator.view().size.width)),
          step_(workspace.frame().step.get_str()) {
        rename();
    }

private:
    enum Format { Png, Gif, Mp4, WebM, Frames };

    void rename() {
        name_ = format_ == Frames ? unusedName(workspace_.frame().stem + "-frames", "").string() + "/%05d.png"
                                  : unusedName(workspace_.frame().stem,
                                               std::array{".png", ".gif", ".mp4", ".webm"}[format_])
                                        .string();
    }

    void drawContents() override {
        const int before = format_;
        choice("Format", format_, {"PNG", "GIF", "MP4", "WebM", "Frames"});
        if (format_ != before) rename();
        field("File", name_);
        field("Width", width_, "pixels");
        if (!endsWithAnyCase(name_, ".png") || contains(name_, "%")) {
            label("Length");
            ImGui::Checkbox("One period, as a loop", &loop_);
            if (!loop_) field("Frames", frames_);
            field("Step", step_, "generations a frame");
        }
        std::error_code ignored;
        buttons(std::filesystem::exists(name_, ignored) ? "Replace" : "Export", [this] { startExport(); });
    }

    void startExport() {
        const auto command = [&pictures = workspace_.pictures, wanted = request()](SessionState& session) {
            pictures.exportFrames(session, wanted);
        };
        workspace_.post(command, fmt::format("{} {}", kExporting, name_));
    }

    [[nodiscard]] ExportRequest request() const {
        const View view = workspace_.board.navigator.view();
        const auto width = static_cast<int>(countIn("width", width_, 1, 16384).get_si());
        const double enlargement = static_cast<double>(width) / view.size.width;
        const Extent size{
            width, std::clamp(static_cast<int>(std::lround(view.size.height * enlargement)), 1, 16384)};
        ExportRequest wanted{
            Destination::parse(name_),
            {.size = size, .look = workspace_.board.look(), .gridLines = workspace_.board.gridLines}};
        wanted.frames = countIn("number of frames", frames_, 1, 1'000'000).get_si();
        wanted.step = countIn("step", step_, 1);
        const Camera camera{view.camera().centre, view.zoom * enlargement};
        wanted.loop = loop_ && wanted.destination.kind != Destination::Kind::Png;
        wanted.keyframes = {{0, camera}};
        return wanted;
    }

    int format_ = Png;
    std::string name_;
    std::string width_;
    std::string frames_ = "120";
    std::string step_;
    bool loop_ = false;
};

class Unsaved final : public Form {
public:
    explicit Unsaved(Workspace& workspace) : Form(workspace, "Save your drawing?", 21.5F) {}

private:
    void drawContents() override {
        wrappedText("It has changed since it was last saved.");
        const auto saveAndProceed = [](SessionState& session) {
            session.save();
            session.proceed();
        };
        buttons(
            "Save", [&] { workspace_.postAndAwait(saveAndProceed, "Saving"); }, "Don't save",
            [&] { workspace_.postAndAwait(&SessionState::proceed); });
    }

    void close() override { workspace_.post(&SessionState::dismiss); }
};

class Recover final : public Form {
public:
    explicit Recover(Workspace& workspace) : Form(workspace, "Recover your drawing?", 21.5F) {}

private:
    void answer(bool wanted) {
        workspace_.postAndAwait([wanted](SessionState& session) { session.recover(wanted); }, "Opening");
    }

    void drawContents() override {
        wrappedText("An earlier window closed before its drawing was saved.");
        buttons(
            "Recover", [this] { answer(true); }, "Discard", [this] { answer(false); }, "Not now");
    }
};

std::unique_ptr<Form> makeForm(Workspace& workspace) {
    switch (workspace.dialog) {
        case Dialog::Help:
            return makeHelp(workspace);
        case Dialog::Library:
            return makeLibrary(workspace);
        case Dialog::Open:
            return makeFileChooser(workspace, false);
        case Dialog::SaveAs:
            return makeFileChooser(workspace, true);
        case Dialog::NewBoard:
            return std::make_unique<NewBoard>(workspace);
        case Dialog::Rule:
            return std::make_unique<ChangeRule>(workspace);
        case Dialog::GoTo:
            return std::make_unique<GoTo>(workspace);
        case Dialog::Export:
            return std::make_unique<Export>(workspace);
        case Dialog::Unsaved:
            return std::make_unique<Unsaved>(workspace);
        case Dialog::Recover:
            return std::make_unique<Recover>(workspace);
        default:
            return nullptr;
    }
}

}  // namespace

void DialogHost::draw() {
    if (shown_ != workspace_.dialog) changeForm();
    if (const auto refusal = workspace_.takeRefusal(); refusal && form_) {
        form_->reopen(*refusal);
        framesShown_ = 0;
    }
    if (!form_) return;
    form_->draw();
    ++framesShown_;
}

void DialogHost::changeForm() {
    if (form_) {
        form_->close();
        closedForm_ = std::move(form_);
        closed_ = shown_;
    }
    shown_ = workspace_.dialog;
    const bool returns = workspace_.hasRefusal() && closed_ == shown_ && closedForm_;
    form_ = returns ? std::move(closedForm_) : makeForm(workspace_);
    framesShown_ = 0;
}

bool DialogHost::isReady() const {
    return shown_ == workspace_.dialog && (!form_ || framesShown_ >= kFramesToSettle);
}

}  // namespace vida
