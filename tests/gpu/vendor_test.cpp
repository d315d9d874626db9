#include "gl/device.h"
#include "support/cells.h"

namespace vida {
namespace {

TEST(Vendors, AreKnownWhateverTheDriver) {
    using gl::Vendor;
    EXPECT_EQ(gl::vendorOf("NVIDIA Corporation", "Quadro P620/PCIe/SSE2"), Vendor::Nvidia);
    EXPECT_EQ(gl::vendorOf("Mesa", "NV124"), Vendor::Nvidia);
    EXPECT_EQ(gl::vendorOf("Mesa", "zink Vulkan 1.4(NVIDIA GeForce RTX 3060 (MESA_NVK))"), Vendor::Nvidia);
    EXPECT_EQ(gl::vendorOf("ATI Technologies Inc.", "FirePro W5100"), Vendor::Amd);
    EXPECT_EQ(gl::vendorOf("AMD", "AMD Radeon RX 6800 (radeonsi, navi21)"), Vendor::Amd);
    EXPECT_EQ(gl::vendorOf("Intel", "Mesa Intel(R) Xe Graphics (TGL GT2)"), Vendor::Intel);
    EXPECT_EQ(gl::vendorOf("Mesa", "Mali-G610 (Panfrost)"), Vendor::Other);
}

TEST(Vendors, AnApuIsToldFromACard) {
    EXPECT_TRUE(gl::isAmdApu("AMD Radeon Graphics (radeonsi, renoir, ACO, DRM 3.49)"));
    EXPECT_TRUE(gl::isAmdApu("AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 17.0.6)"));
    EXPECT_TRUE(gl::isAmdApu("AMD Custom GPU 0405 (vangogh, LLVM 15.0.7)"));
    EXPECT_FALSE(gl::isAmdApu("AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6)"));
    EXPECT_FALSE(gl::isAmdApu(
        "AMD Radeon Graphics (radeonsi, navi31, LLVM 15.0.6)"));  // too new for its list of names
    EXPECT_FALSE(gl::isAmdApu("Mesa Intel(R) Arc(tm) A770 Graphics (DG2)"));
}

}  // namespace
}  // namespace vida
