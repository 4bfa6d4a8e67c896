#include "kernels/system/code_cache.hpp"

#include <pthread.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "kernels/system/process.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

class CodeCache : public testing::Test {
  protected:
    CodeCache() { setenv("ROOKERY_CACHE_DIR", (scratch.path() / "cache").c_str(), 1); }
    ~CodeCache() override { setenv("ROOKERY_CACHE_DIR", usual_folder_.c_str(), 1); }

    std::string fetch(const std::string& source) {
        return cached(Digest().add(source), [&] {
            ++compilations;
            return std::string("code\n\0of ", 9) + source;
        });
    }

    Scratch scratch;
    int compilations = 0;

  private:
    std::filesystem::path usual_folder_ = cache_folder();
};

TEST_F(CodeCache, CompilesEachSourceOnce) {
    const std::string first = fetch("a");
    EXPECT_EQ(fetch("a"), first);
    EXPECT_EQ(compilations, 1);
    EXPECT_NE(fetch("b"), first);
}

TEST_F(CodeCache, ADamagedEntryIsCompiledAgain) {
    const std::string first = fetch("a");
    std::ofstream(cache_folder() / Digest().add("a").hex(), std::ios::app) << 'x';
    EXPECT_EQ(fetch("a"), first);
    EXPECT_EQ(compilations, 2);
}

TEST_F(CodeCache, AnUnwritableFolderCostsOneCompilationInEachProcess) {
    scratch.write("cache", "a file where the folder should be");
    EXPECT_EQ(fetch("kept in memory"), fetch("kept in memory"));
    EXPECT_EQ(compilations, 1);
}

// A compiler's output is part of a key, and of the message if it fails.
TEST(RunToEnd, KeepsTheOutputThatFollowsAnInterruptedRead) {
    struct sigaction interrupting {};  // It lacks SA_RESTART, as Python's handlers do.
    struct sigaction usual {};
    interrupting.sa_handler = [](int) {};
    sigaction(SIGWINCH, &interrupting, &usual);
    std::jthread signaller([reader = pthread_self()](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            pthread_kill(reader, SIGWINCH);
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    });
    const ProcessResult result = rookery::run_to_end({"sh", "-c", "sleep 0.2; echo late"}, {});
    signaller = {};
    sigaction(SIGWINCH, &usual, nullptr);
    EXPECT_TRUE(result.succeeded);
    EXPECT_EQ(result.output, "late\n");
}

}  // namespace rookery::test
