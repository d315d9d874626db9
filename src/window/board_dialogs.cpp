#include <algorithm>
#include <array>

#include "core/numbers.h"
#include "window/dialogs.h"
#include "window/symmetry_choice.h"
#include "window/typed_values.h"
#include "window/workspace.h"

namespace vida {
namespace {

class NewBoard final : public FormOn<Workspace> {
public:
    explicit NewBoard(Workspace& workspace) : FormOn(workspace, "New board", 27) {
        recall(workspace.settings);
    }

private:
    enum Edges { Wrap, Dead, Infinite };
    static constexpr std::array<std::string_view, 3> kEdgeNames{"wrap", "dead", "none"};

    void recall(const Settings& settings) {
        width_ = settings.typedOr("board.width", width_);
        height_ = settings.typedOr("board.height", height_);
        const auto edges = std::ranges::find(kEdgeNames, settings.typedOr("board.edges", ""));
        if (edges != kEdgeNames.end()) edges_ = static_cast<int>(edges - kEdgeNames.begin());
        const auto percent = parseInteger(settings.typedOr("board.density", ""));
        if (percent && *percent >= 0 && *percent <= kFullPercent) percent_ = static_cast<int>(*percent);
        symmetry_ = static_cast<int>(symmetryIn(settings, "board.symmetry").index());
    }

    /// All but the seed, so that each board is a new one.
    void remember(Settings& settings) const {
        settings.typed["board.width"] = width_;
        settings.typed["board.height"] = height_;
        settings.typed["board.edges"] = kEdgeNames.at(edges_);
        settings.typed["board.density"] = std::to_string(percent_);
        settings.typed["board.symmetry"] = Symmetry::all()[symmetry_].name();
    }

    void drawContents() override {
        field("Width", width_);
        field("Height", height_, "the same");
        choice("Edges", edges_, std::array{"Wrap", "Dead", "None (infinite)"});
        slider("Density", percent_, 0, kFullPercent, percent_ == 0 ? "empty" : "%d%%");
        field("Seed", seed_);
        dropDown("Symmetry", symmetry_, symmetryLabels());
        label("Memory");
        const auto width = parseCount(width_);
        const auto height = height_.empty() ? width : parseCount(height_);
        constexpr double kTileOverhead = 4.0 / 3;
        const double cells = width && height ? width->toDouble() * height->toDouble() : 0;
        const double bytes = cells * bytesPerCell(workspace_.frame().ruleAndGrid.rule) *
                             (edges_ == Infinite ? kTileOverhead : 1);
        const auto available = static_cast<double>(workspace_.memory());
        text(fmt::format("{} of {}", formatBytes(bytes), formatBytes(available)),
             bytes > available ? kErrorText : 0);
        buttons("Create", [this] { create(); });
    }

    void create() {
        const std::int64_t width = countIn("width", width_, 1, Topology::kMaxSide).toInt64();
        const std::int64_t height =
            height_.empty() ? width : countIn("height", height_, 1, Topology::kMaxSide).toInt64();
        const SoupSetup soup{static_cast<double>(percent_) / kFullPercent,
                             countIn("seed", seed_, 0, UINT64_MAX).toUint64(), Rect::centred(width, height),
                             Symmetry::all()[symmetry_]};
        const Topology board =
            Topology::board(width, height, edges_ == Wrap ? Topology::Kind::Torus : Topology::Kind::Plane);
        const auto command = [topology = edges_ == Infinite ? Topology() : board,
                              cells =
                                  percent_ > 0 ? std::optional(soup) : std::nullopt](SessionState& session) {
            session.startAfresh({session.ruleAndGrid().rule, topology}, cells);
        };
        remember(workspace_.settings);
        workspace_.postAndAwait(command, "Making the board");
    }

    std::string width_ = "2048";
    std::string height_;
    int edges_ = Wrap;
    int percent_ = kUsualPercent;
    int symmetry_ = 0;
    std::string seed_ = std::to_string(freshSeed());
};

}  // namespace

std::unique_ptr<Form> newBoardDialog(Shell& shell) {
    return std::make_unique<NewBoard>(shell.as<Workspace>());
}

}  // namespace vida
