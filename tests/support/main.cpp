#include <gtest/gtest.h>

#include <cstdlib>

int main(int count, char** words) {
    setenv("VIDA_GL_DEBUG", "1", 1);               // any complaint from the driver fails the test
    setenv("XDG_CACHE_HOME", VIDA_TEST_CACHE, 1);  // llvmpipe's trials are not the user's
    setenv("RC_PARAMS", "seed=1", 0);
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS();
}
