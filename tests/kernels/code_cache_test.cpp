#include "kernels/system/code_cache.hpp"

#include <fstream>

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

}  // namespace rookery::test
