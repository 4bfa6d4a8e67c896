#include "src/readers/text.hpp"

#include <clocale>
#include <cmath>
#include <cstdlib>

#include "kernels/system/process.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

TEST(Text, AQuotationIsCutBetweenCharacters) {
    const std::string start(59, 'a');
    EXPECT_EQ(in_quotes(start + "b"), '"' + start + "b\"");
    EXPECT_EQ(in_quotes(start + "bc"), '"' + start + "b...\"");
    EXPECT_EQ(in_quotes(start + "€"), '"' + start + "...\"");
}

TEST(Text, AColumnIsLabelledOnOneLineAndWithNoEmptyName) {
    EXPECT_EQ(column_label(2, "dose\n(mM)"), "column 2 \"dose (mM)\"");
    EXPECT_EQ(column_label(0, ""), "column 0");
}

TEST(Text, ANumberOutOfRangeIsReadAlikeInEveryLocale) {
    const Scratch scratch;
    scratch.write("definition", "LC_NUMERIC\ndecimal_point \",\"\ngrouping -1\nEND LC_NUMERIC\n");
    rookery::run_to_end({"sh", "-c", "localedef --force -i ./definition ./comma"}, scratch.path());
    setenv("LOCPATH", scratch.path().c_str(), 1);
    const bool has_comma = std::setlocale(LC_NUMERIC, "comma") != nullptr;
    unsetenv("LOCPATH");
    if (!has_comma) GTEST_SKIP() << "localedef cannot make a locale here";
    EXPECT_EQ(parse_number("-1.5e999"), -HUGE_VAL);
    EXPECT_EQ(parse_number("1.5e-999"), 0.0);
    std::setlocale(LC_NUMERIC, "C");
}

}  // namespace rookery::test
