// The export dialog. What it is told goes into the workspace's Shot.
#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "core/errors.h"
#include "core/text.h"
#include "window/dialogs.h"
#include "window/panels.h"
#include "window/viewfinder.h"
#include "window/workspace.h"

namespace vida {
namespace {

/// The first of the files that an export would replace.
std::optional<std::string> fileInTheWayOf(const ExportRequest& request) {
    constexpr std::int64_t kMostLookedFor = 10'000;
    const Destination& destination = request.destination;
    const bool isNumbered = destination.kind == Destination::Kind::PngFrames;
    const std::int64_t files =
        isNumbered ? std::min(request.frames.value_or(kMostLookedFor), kMostLookedFor) : 1;
    for (std::int64_t frame = 0; frame < files; ++frame) {
        std::error_code ignored;
        const std::string name = destination.frameName(frame);
        if (std::filesystem::is_regular_file(name, ignored)) return name;
    }
    return std::nullopt;
}

/// Such as "4 s, from generation 0 to 119".
std::string summaryOf(const ExportRequest& request, const BigInt& generation) {
    if (request.loop) return "A seamless loop, as long as the period of what is in view";
    if (!request.frames) return "Generation " + withCommas(generation);
    const double seconds = static_cast<double>(*request.frames) / request.encoding.fps;
    const BigInt last = generation + wholePart(request.step * (*request.frames - 1));
    const auto& keys = request.keyframes;
    const bool goesNowhere = !keys.empty() && keys.front().camera == keys.back().camera;
    return fmt::format("{:.1f} seconds, from generation {} to {}{}", seconds, withCommas(generation),
                       withCommas(last),
                       goesNowhere ? "\nThe start and the end are one view, so the camera is still" : "");
}

class ExportDialog final : public FormOn<Workspace> {
public:
    explicit ExportDialog(Workspace& workspace)
        : FormOn(workspace, "Export", kExportDialogWidth, Place::Aside), shot_(workspace.shot) {
        workspace.framing.reset();
        shot_.catchUp(workspace.onScreen());
    }

private:
    // A control comes and goes only with those above it, so that the keyboard keeps its place.
    void drawContents() override {
        const OnScreen screen = workspace_.onScreen();
        if (inTheWay_) return drawQuestion(screen);
        drawFile();
        drawSubject(screen);
        drawSize(screen);
        if (shot_.isFilm()) drawTime();
        field("Caption", shot_.caption, "Such as: Generation {generation}");
        if (error_.empty()) drawSummary(screen);
        if (workspace_.frame().place.score)
            dimWrappedText("This leaves the script out; vida export --script films it");
        buttons(
            "Export", [&] { exportOrAsk(screen); }, "Copy as a command", [&] { copyCommand(screen); });
    }

    void drawFile() {
        using enum Destination::Kind;
        static constexpr std::array kFormats{Png, Svg, Gif, Mp4, WebM, PngFrames};
        static constexpr std::array kNames{"PNG", "SVG", "GIF", "MP4", "WebM", "PNGs"};
        if (field("File", shot_.file)) shot_.followExtension();
        auto chosen = static_cast<int>(std::ranges::find(kFormats, shot_.format()) - kFormats.begin());
        if (choice("Format", chosen, kNames)) shot_.setFormat(kFormats.at(chosen));
    }

    void drawSubject(const OnScreen& screen) {
        std::vector subjects{Shot::Subject::View};
        std::vector names{"The view"};
        if (!screen.selection.empty()) {
            subjects.push_back(Shot::Subject::Selection);
            names.push_back("The selection");
        }
        if (shot_.isFilm()) {
            subjects.push_back(Shot::Subject::Move);
            names.push_back("A move");
        }
        if (subjects.size() == 1) return;

        const auto place = std::ranges::find(subjects, shot_.subject);
        int chosen = place == subjects.end() ? 0 : static_cast<int>(place - subjects.begin());
        if (choice("Shows", chosen, names)) shot_.subject = subjects[chosen];
        if (shot_.isFilm()) drawCamera(screen);
    }

    void drawCamera(const OnScreen& screen) {
        label("");
        if (!shot_.moves()) {
            checkbox("Follow the pattern", shot_.follow);
            return;
        }
        if (!shot_.start) shot_.start = screen.view;
        if (button("Set the start...")) beginFraming(workspace_, Shot::Mark::Start);
        ImGui::SameLine();
        if (button("Set the end...")) beginFraming(workspace_, Shot::Mark::End);
    }

    void drawSize(const OnScreen& screen) {
        try {
            size_ = shot_.size(screen);
        } catch (const InputError&) {
            // The hints keep the last size that made sense.
        }
        label("Size");
        shortField("width", shot_.width, std::to_string(size_.width).c_str());
        unit("\u00d7");
        ImGui::SameLine();
        shortField("height", shot_.height, std::to_string(size_.height).c_str());
        unit("pixels");
    }

    void drawTime() {
        label("Frames");
        const bool loops = shot_.loop && !shot_.moves();
        std::string frames = loops ? "" : shot_.frames;
        if (shortField("frames", frames, loops ? "a period" : "")) {
            shot_.frames = frames;
            shot_.loop = false;
        }
        if (!shot_.moves()) {
            ImGui::SameLine();
            checkbox("One period, as a loop", shot_.loop);
        }
        label("Step");
        shortField("step", shot_.step);
        unit("generations a frame, such as 1/4");
        label("Rate");
        shortField("fps", shot_.fps);
        unit("frames a second");
    }

    static void unit(std::string_view words) {
        ImGui::SameLine();
        dimText(words);
    }

    void drawSummary(const OnScreen& screen) const {
        std::string summary;
        try {
            summary = summaryOf(shot_.request(screen), workspace_.frame().generation);
        } catch (const InputError&) {
            // It is refused only once it is asked for.
        }
        dimWrappedText(summary);
    }

    void stayOpen() {
        workspace_.dialog = exportDialog;
        refocus();
    }

    void exportOrAsk(const OnScreen& screen) {
        inTheWay_ = fileInTheWayOf(shot_.request(screen));
        inTheWay_ ? stayOpen() : startExport(screen);
    }

    /// The usual answer is the one that loses nothing.
    void drawQuestion(const OnScreen& screen) {
        wrappedText(fmt::format("{} exists already. Replace it?", inQuotes(*inTheWay_)));
        const auto goBack = [this] {
            inTheWay_.reset();
            stayOpen();
        };
        buttons("Keep it", goBack, "Replace", [&] { startExport(screen); });
    }

    void startExport(const OnScreen& screen) {
        inTheWay_.reset();
        const ExportRequest request = shot_.request(screen);
        const auto command = [&pictures = workspace_.pictures, request](SessionState& session) {
            pictures.exportFrames(session, request);
        };
        shot_.remember(workspace_.settings);
        workspace_.post(command, fmt::format("{} {}", kExporting, request.destination.name));
    }

    void copyCommand(const OnScreen& screen) {
        const auto command = [&workspace = workspace_,
                              request = shot_.request(screen)](SessionState& session) {
            const Pictures::Recipe recipe = Pictures::recipeFor(session, request);
            workspace.writeClipboard(recipe.command);
            const std::string saved =
                fmt::format("; it reads the cells from {}, just saved", recipe.savedCells);
            session.tell("copied the command" + (recipe.savedCells.empty() ? "" : saved));
        };
        shot_.remember(workspace_.settings);
        workspace_.post(command, "Copying");
    }

    Shot& shot_;
    Extent size_;
    std::optional<std::string> inTheWay_;  ///< the file that the user is being asked about
};

}  // namespace

std::unique_ptr<Form> exportDialog(Shell& shell) {
    return std::make_unique<ExportDialog>(shell.as<Workspace>());
}

}  // namespace vida
