#include "src/readers/table.hpp"

#include <cmath>

#include "src/readers/text.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

DataTable table_in(const std::string& bytes) { return parse_table(decode_text(bytes, "t.csv"), "t.csv"); }

TEST(Table, EveryDialectReadsTheSame) {
    for (const char* text :
         {"t,y\n1,2.5\n-3,40\n", "1,2.5\n-3,40", "t;y\r\n1;2,5\r\n-3;40\r\n", "t\ty\n1\t2,5\n-3\t4e1\n",
          "  time (s)   y\n  1   2.5 \n -3   40\n", "\"t, in s\",\"y \"\"raw\"\"\",\n1,2.5,\n-3,40,\n",
          "Run 7 of 2026,,\n,,\nt,y,\n1,2.5,\n,,\n-3,40,\n\n", "\"t\nin s\",y\n1,\"2,5\"\n-3,40\n",
          "\xef\xbb\xbf# t y\n1 2.5\n\n-3 40\n", "5\" pipe\nt,y\n1, 2.5\n-3, 40\n"}) {
        const DataTable table = table_in(text);
        EXPECT_EQ(table.numbers.columns, 2) << text;
        EXPECT_THAT(table.numbers.cells, testing::ElementsAre(1, 2.5, -3, 40)) << text;
        EXPECT_EQ(table.warning, std::nullopt) << text;
    }
    EXPECT_EQ(table_in("1,2\n3,4\n").numbers.columns, 2);
    EXPECT_THAT(table_in("y\n1,05\n3,4\n").numbers.cells, testing::ElementsAre(1.05, 3.4));
}

TEST(Table, AnEmptyCellIsNaNWithOneWarningThatNamesItsColumn) {
    const DataTable table = table_in("\"u\",\"y\",\"Ts\",\n1,2,4,\n3,NA,,\n5,6,,\n");
    EXPECT_EQ(table.numbers.columns, 3);
    EXPECT_TRUE(std::isnan(table.numbers(1, 1)) && std::isnan(table.numbers(2, 2)));
    EXPECT_THAT(table.warning.value(),
                testing::EndsWith("1 in column 1 \"y\", from line 3; 2 in column 2 \"Ts\", from line 3"));
}

TEST(Table, WhatIsAmbiguousNamesItsLine) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"t,y\n1,2.5\n3\n", "t.csv:3: the row has 1 cells"},
             {"t y\n1 2.5 \n3 \n", "t.csv:3: the row has 1 cells"},
             {"t,y\n1,2.5\n3,4,5\n", "t.csv:3: the row has 3 cells"},
             {"t;y\n1;2,5\n3;1.234,5\n", "t.csv:3: \"1.234,5\" in column 2"},
             {"t,y\n1,2.5\n\nt,y\n3,4\n", "t.csv:4: \"t\" in column 1"},
             {"t,y\n1,\"1,200\"\n4,950\n", "t.csv:2: \"1,200\" may have a decimal mark or"},
             {"t;y\n0;950\n1;13.000\n", "t.csv:3: \"13.000\" may have"},
             {"t,y,z\n0.5,#DIV/0!,<LOD\n1,2,3\n", "t.csv:2: \"#DIV/0!\" in column 2"},
             {"t,y\n0,1,5\n1,2,5\n", "t.csv:2: the row has 3 cells under a header of 2"},
             {"y\n1,5\n2,5\n", "t.csv:2: this may be two columns"},
             {"day,y\n2026-12-24,1.5\n2026-12-25,2\n", "in column 1 is not a number"}}) {
        EXPECT_THAT(complaint([&text = text] { table_in(text); }), testing::HasSubstr(words));
    }
}

}  // namespace rookery::test
