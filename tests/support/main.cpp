#include <gtest/gtest.h>

#include <cstdlib>

int main(int count, char** words) {
    setenv("VIDA_GL_DEBUG", "1", 1);  // any complaint from the driver fails the test
    setenv("RC_PARAMS", "seed=1", 0);
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS();
}
