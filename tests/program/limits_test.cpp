// Every command, on large inputs: it keeps to --memory, and a signal stops it and leaves nothing behind.
#include <csignal>
#include <cstring>

#include "core/text.h"
#include "support/process.h"

namespace vida {
namespace {

constexpr std::uint64_t kMebibyte = 1 << 20;

/// What docs/commands.md allows beyond the budget and what the same command takes for a glider.
constexpr std::uint64_t kAllowance = 32 * kMebibyte;

/// The status of a job that runs for seconds or for ever, and so is stopped by each signal in turn.
constexpr int kStopped = 130;

constexpr const char* kRun = "vida run glider";
/// For a job so large that `auto` looks for a GPU. With Mesa 25.0 that loads a driver, which a glider does
/// not.
constexpr const char* kOnCpu = " --engine cpu";
constexpr const char* kExport = "vida export glider --size 320x240 --frames 3 -o idle.gif";
constexpr const char* kWindow = "vida glider --size 320x240 --play";
constexpr const char* kRanks =
    "OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self vida-mpi run";

// Each of these nearly fills 64 MiB.
const std::string kDenseBoard = " --board 15000 --random 0.4";
const std::string kDensePlane = " --soup 13000 --random 0.4";
const std::string kDenseBox = " --board 640x600x600 --random 0.4";

const std::string kCensus = " --board 1500 --random 0.2 --rule B/S012345678";
const std::string kFilm = " --size 320x240 --frames 1e6";

struct Job {
    std::string name;
    std::string idle;  ///< the same command on a glider
    std::string command;
    int status = 0;
    std::uint64_t mebibytes = 64;
    std::string kept;  ///< the start of the names that it may leave
};

const std::vector<Job> kJobs{
    {"RunConvertsAVastTree", kRun, "vida run vast.mc -n 1000 -o x.mc", 0, 16, "x.mc"},
    {"RunRefusesToSpellOutAVastTree", kRun, "vida run vast.mc -o x.rle", 2},
    {"RunRefusesAVastTreeOnTiles", kRun, "vida run vast.mc --engine cpu", 2},
    {"RunCountsAVastTree", kRun, "vida run vast.mc -n 1e9 --stats x.csv", kStopped, 16, "x.csv"},
    {"RunLoadsADenseBoard", kRun, "vida run dense.pbm -n 2", 0},
    {"RunCentresADenseBoard", kRun, "vida run dense.pbm --board 15000 -n 2", 0, 72},
    {"RunStepsADenseBoard", kRun, "vida run -n 1e9 --checkpoint c" + kDenseBoard + kOnCpu, kStopped, 64, "c"},
    {"RunSavesADenseBoard", kRun, "vida run -o x.rle.gz" + kDenseBoard, kStopped},
    {"RunStepsADenseBox", kRun, "vida run -n 1e9" + kDenseBox + kOnCpu, kStopped},
    {"RunSavesADenseBox", kRun, "vida run -o x.rle3.gz" + kDenseBox, kStopped},
    {"RunSavesADensePlane", kRun, "vida run -o x.mc.gz" + kDensePlane, kStopped},
    {"RunOutgrowsThePlane", kRun, "vida run -n 1e9 --rule B2/S -o x.pbm" + kDensePlane + kOnCpu, 1, 54,
     "x.pbm"},
    {"RunFillsHashLifesCache", kRun, "vida run -n 4096 --soup 1200 --random 0.4 --engine hashlife", 0, 16},
    {"RanksStepADenseBoard", kRanks + std::string(" glider --board 64"), kRanks + (" -n 1e9" + kDenseBoard),
     kStopped},
    {"IdentifyRefusesAVastTree", kRun, "vida identify vast.mc", 2},
    {"IdentifyRefusesADenseBoard", kRun, "vida identify" + kDenseBoard, 2},
    {"IdentifyStepsADenseBoard", kRun, "vida identify --board 8000 --random 0.4 --max-generations 1e9",
     kStopped},
    {"IdentifyLeavesOutAHugeCensus", kRun, "vida identify" + kCensus, 0, 16},
    {"IdentifyTakesAHugeCensus", kRun, "vida identify" + kCensus, kStopped, 512},
    {"ExportFollowsAVastTree", kExport, "vida export vast.mc --follow --size 320x240 --frames 9 -o x.gif", 0,
     16, "x.gif"},
    {"ExportRefusesToLoopAVastTree", kExport, "vida export vast.mc --loop -o x.gif", 2},
    {"ExportRefusesToCopyADensePlane", kExport, "vida export -o x.gif" + kFilm + kDensePlane, 2, 54},
    {"ExportRefusesAHugePicture", kExport, "vida export glider -n 1e15 --engine cpu --size 9000 -o x.png", 2},
    {"ExportFilmsADenseBoard", kExport, "vida export -o x.gif" + kFilm + kDenseBoard, kStopped, 64, "x.gif"},
    {"ExportWritesFramesOfAVastTree", kExport, "vida export vast.mc --region 0,0,9,9 -o f%d.png" + kFilm,
     kStopped, 16, "f"},
    {"ExportDrawsAHugePicture", kExport, "vida export --size 9000 -o x.png" + kDenseBoard, kStopped, 1100},
    {"TheWindowRunsAVastTree", kWindow, "vida vast.mc --size 320x240 --play", kStopped, 16},
    {"TheWindowRunsADenseBoard", kWindow, "vida --size 320x240 --play" + kDenseBoard, kStopped},
    {"Bench", "vida export glider --size 1280x720 -o idle.png", "vida bench", kStopped, 16},
    {"Info", kExport, "vida info", 0, 1},
};

class LargeInputs : public testing::TestWithParam<Job> {
protected:
    void SetUp() override {
        if (kIsSanitized) GTEST_SKIP() << "a sanitizer's own memory would hide vida's";
        if (contains(job_.command, "vida-mpi") && !std::filesystem::exists(builtProgram("vida-mpi")))
            GTEST_SKIP() << "MPI was not found when building";
        if (contains(job_.command, "vast.mc")) outputOf(folder_, "vida run spacefiller -n 1e6 -o vast.mc");
        if (contains(job_.command, "dense.pbm")) outputOf(folder_, "vida run -o dense.pbm" + kDenseBoard);
        inputs_ = folder_.names();
        if (job_.idle != kWindow) return;
        server_.emplace(elsewhere_, wordsOf("Xvfb -displayfd 1 -screen 0 400x300x24 -nolisten tcp -noreset"));
        ASSERT_TRUE(eventually([&] { return server_->output().ends_with('\n'); }));
        display_ = trim(server_->output());
    }

    [[nodiscard]] Words commandOf(const std::string& line) const {
        Words words = wordsOf(line);
        words.insert(words.begin(), {display_.empty() ? "DISPLAY=" : "DISPLAY=:" + display_,
                                     "XDG_STATE_HOME=" + elsewhere_.path().string()});
        return words;
    }

    /// The signal comes once the job has done so much work, however busy the machine is.
    [[nodiscard]] Ended stop(const Folder& folder, const std::string& line, int signal, Seconds work) const {
        Process process(folder, commandOf(line));
        EXPECT_TRUE(eventually([&] { return process.hasTakenOverSignals() && process.cpuTime() >= work; }))
            << process.errors();
        process.signal(signal);
        return process.wait();
    }

    [[nodiscard]] std::uint64_t idleMemory() const {
        if (job_.idle == kWindow) return stop(elsewhere_, job_.idle, SIGTERM, Seconds(0.5)).peakMemory;
        return Process(elsewhere_, commandOf(job_.idle)).wait().peakMemory;
    }

    void check(const Ended& ended, std::uint64_t mostMemory) const {
        EXPECT_EQ(ended.status, job_.status) << ended.errors;
        EXPECT_LE(ended.peakMemory / kMebibyte, mostMemory / kMebibyte);
        for (const std::string& name : folder_.names()) {
            if (std::ranges::find(inputs_, name) != inputs_.end()) continue;
            EXPECT_TRUE(!job_.kept.empty() && name.starts_with(job_.kept)) << name << " was left";
            std::filesystem::remove(folder_ / name);
        }
    }

    const Job& job_ = GetParam();
    Folder folder_;
    Folder elsewhere_;
    std::vector<std::string> inputs_;
    std::optional<Process> server_;
    std::string display_;
};

INSTANTIATE_TEST_SUITE_P(Commands, LargeInputs, testing::ValuesIn(kJobs),
                         [](const testing::TestParamInfo<Job>& row) { return row.param.name; });

TEST_P(LargeInputs, KeepToTheBudgetAndHeedSignals) {
    const std::string line = fmt::format("{} --memory {}M", job_.command, job_.mebibytes);
    const std::uint64_t mostMemory = job_.mebibytes * kMebibyte + idleMemory() + kAllowance;
    if (job_.status != kStopped) return check(Process(folder_, commandOf(line)).wait(), mostMemory);

    // They find the job loading, beginning its work, and well into it.
    for (const auto& [signal, work] : {std::pair{SIGHUP, 0.03}, {SIGTERM, 0.2}, {SIGINT, 0.6}}) {
        SCOPED_TRACE(strsignal(signal));
        check(stop(folder_, line, signal, Seconds(work)), mostMemory);
    }
}

}  // namespace
}  // namespace vida
