#include <fstream>

#include "src/readers/text.hpp"
#include "src/store/chunks.hpp"
#include "src/store/output_file.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

TEST(Chunks, CoverEveryNumberOnceInOrderWithinTheirBudget) {
    const SharedArray array{"", Element::float64, {3, 5}, 7, {}, true, {}};
    for (Index numbers = 1; numbers < 120; ++numbers) {
        const Chunks chunks(array, 8 * numbers);
        Index next = 0;
        for (Index number = 0; number < chunks.count(); ++number) {
            const Patch patch = chunks.patch(chunks.block(number));
            ASSERT_EQ(patch.rows.first * 7 + patch.columns.first, next);
            ASSERT_LE(patch.size(), numbers);
            next += patch.size();
        }
        ASSERT_EQ(next, 3 * 5 * 7);
    }
}

TEST(OutputFile, ReplacesAFileOnlyWhenAskedAndOnlyByPublishing) {
    const Scratch scratch;
    const auto path = scratch.write("run.h5", "old");
    EXPECT_THAT(complaint([&] { OutputFile(path, false); }), testing::HasSubstr("--overwrite"));
    {
        OutputFile output(path, true);
        std::ofstream(output.draft()) << "new";
        EXPECT_EQ(read_text(path), "old");
        EXPECT_THAT(complaint([&] { OutputFile(path, true); }), testing::HasSubstr("in use by another run"));
        output.publish();
        std::ofstream(output.draft()) << "abandoned";
    }
    EXPECT_EQ(read_text(path), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(OutputFile, StepsAsideForAFileThatAppearsDuringTheRun) {
    const Scratch scratch;
    OutputFile output(scratch.path() / "run.h5", false);
    const auto theirs = scratch.write("run.h5", "theirs");
    std::ofstream(output.draft()) << "ours";
    output.publish();
    EXPECT_EQ(read_text(theirs), "theirs");
    EXPECT_EQ(read_text(output.path()), "ours");
}

}  // namespace rookery::test
