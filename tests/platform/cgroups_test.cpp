#if VIDA_HAS_LINUX_FOLDERS

#include "platform/linux/kernel_files.h"
#include "support/cells.h"

namespace vida {
namespace {

TEST(Memory, TheTightestCgroupCounts) {
    const Folder root;
    std::filesystem::create_directories(root / "jobs/one");
    root.write("membership", "0::/jobs/one\n");
    root.write("jobs/memory.max", "1000000\n");
    root.write("jobs/memory.stat", "anon 400000\nfile 9\n");
    root.write("jobs/one/memory.max", "max\n");
    EXPECT_EQ(cgroupHeadroom(root / "membership", root.path()), 600'000U);
}

TEST(Threads, TheTightestCpuQuotaCounts) {
    const Folder root;
    std::filesystem::create_directories(root / "jobs/one");
    root.write("membership", "0::/jobs/one\n");
    root.write("jobs/one/cpu.max", "max 100000\n");
    EXPECT_EQ(cgroupCpuQuota(root / "membership", root.path()), std::nullopt);
    root.write("cpu.max", "400000 100000\n");
    root.write("jobs/cpu.max", "125000 50000\n");
    EXPECT_EQ(cgroupCpuQuota(root / "membership", root.path()), 2.5);
}

TEST(Threads, AQuotaOfCgroupVersion1Counts) {
    const Folder root;
    root.write("membership", "3:cpuset:/other\n2:cpu,cpuacct:/job\n0::/\n");
    const auto setQuota = [&](const std::string& group, const std::string& time) {
        std::filesystem::create_directories(root / group);
        root.write(group + "/cpu.cfs_quota_us", time);
        root.write(group + "/cpu.cfs_period_us", "100000\n");
    };
    setQuota("cpu", "-1\n");
    setQuota("cpu/other", "100000\n");
    EXPECT_EQ(cgroupCpuQuota(root / "membership", root.path()), std::nullopt);
    setQuota("cpu/job", "300000\n");
    EXPECT_EQ(cgroupCpuQuota(root / "membership", root.path()), 3.0);
}

}  // namespace
}  // namespace vida

#endif
