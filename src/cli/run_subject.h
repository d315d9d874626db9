#pragma once

#include "cli/run_request.h"
#include "cli/run_until.h"
#include "options/json.h"
#include "simulation/storage.h"
#include "volume/setup.h"

namespace vida {

/// What `run` steps and writes: a flat pattern or a box, with the job's checkpoint if it has one.
class RunSubject {
public:
    struct Job {
        BigInt target;  ///< the generation at which it ends
        std::optional<std::uint64_t> seed;
        bool resumed = false;
    };

    /// For the report.
    struct Figures {
        BigInt population;
        Json bounds;
        std::optional<std::string> boundsText;
        std::string rule;
        std::optional<std::string> boxText;  ///< in three dimensions, where the rule does not name the board
        Json::Fields boxFields;
        std::string engine;
        std::string device;
    };

    RunSubject() = default;
    RunSubject(const RunSubject&) = delete;
    RunSubject& operator=(const RunSubject&) = delete;
    virtual ~RunSubject() = default;

    [[nodiscard]] virtual const Limits& limits() const = 0;
    [[nodiscard]] virtual BigInt generation() const = 0;
    virtual BigInt advance(const BigInt& limit, Deadline deadline) = 0;
    [[nodiscard]] virtual RunEnding findEnding() = 0;
    [[nodiscard]] virtual Figures figures() = 0;

    /// These two lines of --stats have their line breaks.
    [[nodiscard]] virtual std::string_view statsHeader() const = 0;
    [[nodiscard]] virtual std::string statsRow() = 0;

    /// Throws for any of the request's outputs that is already sure to fail.
    virtual void checkOutputs(bool needsRoom) = 0;
    /// What the user should know of the cells that they will hold.
    [[nodiscard]] virtual Notices noticesOnOutputs() const { return {}; }
    /// What a file of that name takes, or 0 if that depends on the cells.
    [[nodiscard]] virtual double leastBytesOf(const std::string& name) const = 0;

    /// For --print.
    virtual void print() {}
    /// "-" is standard output.
    [[nodiscard]] virtual Notices save(const std::string& name) = 0;
    virtual void saveCheckpoint() = 0;
    /// As rescueCells().
    [[nodiscard]] virtual std::filesystem::path rescue(const std::optional<std::filesystem::path>& wanted,
                                                       bool asCheckpoint, const Limits& limits) = 0;

    /// The generation at which the job began, even if this run resumes it. Steps count from there.
    [[nodiscard]] BigInt origin(const RunRequest& request) const {
        return job.resumed ? job.target - request.generations : generation();
    }

    Job job;
};

/// These load the cells, or resume the request's checkpoint, and print the notices. All that they are given
/// must outlive the subject.
[[nodiscard]] std::unique_ptr<RunSubject> openFlatRun(const EngineFactory& engines, Storage& storage,
                                                      const Setup& setup, const RunRequest& request);
[[nodiscard]] std::unique_ptr<RunSubject> openVolumeRun(const VolumeFactory& engines,
                                                        const VolumeSetup& setup, const RunRequest& request);

}  // namespace vida
