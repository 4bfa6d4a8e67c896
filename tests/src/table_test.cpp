#include "src/readers/table/table.hpp"

#include <cmath>

#include "src/readers/text.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

DataTable table_in(const std::string& bytes, TableOptions options = {}) {
    options.key_prefix = "problem.";
    return parse_table(decode_text(bytes, "t.csv"), "t.csv", options);
}

TEST(Table, EveryDialectReadsTheSame) {
    for (const char* text :
         {"t,y\n1,2.5\n-3,40\n", "1,2.5\n-3,40", "t;y\r\n1;2,5\r\n-3;40\r\n", "t\ty\n1\t2,5\n-3\t4e1\n",
          "  time (s)   y\n  1   2.5 \n -3   40\n", "\"t, in s\",\"y \"\"raw\"\"\",\n1,2.5,\n-3,40,\n",
          "Run 7 of 2026,,\n,,\nt,y,\n1,2.5,\n,,\n-3,40,\n\n", "\"t\nin s\",y\n1,\"2,5\"\n-3,40\n",
          "\xef\xbb\xbf# t y\n1 2.5\n\n-3 40\n", "5\" pipe\nt,y\n1, 2.5\n-3, 40\n",
          "t,y\n(%),[m2]\n1,2.5\n-3,40\n"}) {
        const DataTable table = table_in(text);
        EXPECT_EQ(table.numbers.columns, 2) << text;
        EXPECT_THAT(table.numbers.cells, testing::ElementsAre(1, 2.5, -3, 40)) << text;
        EXPECT_THAT(table.warnings, testing::IsEmpty()) << text;
    }
    EXPECT_THAT(table_in("Field notes\nTaken on the roof\n1 2\n").names, testing::IsEmpty());
    EXPECT_EQ(table_in("1,2\n3,4\n").numbers.columns, 2);
    EXPECT_THAT(table_in("y\n1,05\n3,4\n").numbers.cells, testing::ElementsAre(1.05, 3.4));
}

TEST(Table, AnEmptyCellIsNaNWithOneWarningThatNamesItsColumn) {
    const DataTable table = table_in("\"u\",\"y\",\"Ts\",\n1,2,4,\n3,NA,,\n5,6,,\n");
    EXPECT_EQ(table.numbers.columns, 3);
    EXPECT_TRUE(std::isnan(table.numbers(1, 1)) && std::isnan(table.numbers(2, 2)));
    EXPECT_THAT(table.warnings.at(0),
                testing::EndsWith("1 in column 1 \"y\", from line 3; 2 in column 2 \"Ts\", from line 3"));
}

TEST(Table, WhatIsAmbiguousNamesItsLine) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"t,y\n1,2.5\n3\n", "t.csv:3: the row has 1 cells"},
             {"t y\n1 2.5 \n3 \n", "t.csv:3: the row has 1 cells"},
             {"t,y\n1,2.5\n3,4,5\n", "t.csv:3: the row has 3 cells"},
             {"t;y\n1;2,5\n3;1.234,5\n",
              "t.csv:3: \"1.234,5\" in column 1 \"y\" is not a number (columns count from 0); give the "
              "decimal"},
             {"t,y\n1,2.5\n\nt,y\n3,4\n", "t.csv:4: \"t\" in column 0"},
             {"t,y\n1,\"1,200\"\n4,950\n", "t.csv:2: \"1,200\" may have a decimal mark or"},
             {"t;y\n0;950\n1;13.000\n", "t.csv:3: \"13.000\" may have"},
             {"t,y,z\n0.5,#DIV/0!,<LOD\n1,2,3\n", "t.csv:2: \"#DIV/0!\" in column 1"},
             {"t,y\n0,1,5\n1,2,5\n", "t.csv:2: the row has 3 cells under a header of 2"},
             {"y\n1,5\n2,5\n", "t.csv:2: this may be two columns"},
             {"day,y\n2026-12-24,1.5\n2026-12-25,2\n", "t.csv:2: \"2026-12-24\" in column 0"},
             {"t,a,b\n1,<LOQ,<LOQ\n2,<LOQ,<LOQ\n3,7,8\n", "t.csv:2: \"<LOQ\" in column 1 \"a\""},
             {"a,b,t\nn.d.,n.d.,1\nn.d.,n.d.,2\n7,8,3\n", "t.csv:2: \"n.d.\" in column 0"},
             {"t,a,b\ns,V,V\n1,failed\n3,7,8\n", "t.csv:3: \"failed\" in column 1"},
             {"t,y\n0,7?\nlamp lit\n2,4\n", "t.csv:2: \"7?\" in column 1"},
             {"t,y\n1,2\n3\n4,x\n", "t.csv:3: the row has 1 cells"},
             {"t,y\n1,2,\n3,4\n5,6,7\n", "t.csv:3: the row has 2 cells"}}) {
        EXPECT_THAT(complaint([&text = text] { table_in(text); }), testing::HasSubstr(words));
    }
}

TEST(Table, ADoubtfulFileKeepsItsNumbersAndWarns) {
    struct Case {
        std::string text;
        std::vector<double> cells;
        std::string warning;
    };
    for (const auto& [text, cells, warning] : std::vector<Case>{
             {"t\tn\n7\t45,678\n",
              {7, 45.678},
              "t.csv:2: \"45,678\" may have a decimal mark or a mark for thousands"},
             {"t;n\n7;45.678\n", {7, 45.678}, "problem.decimal"},
             {"t,n\n0.5,45,678\n", {0.5, 45, 678}, "t.csv:2: the row has 3 cells under a header of 2"},
             {"\"t\" \"y\"\n\"4\" 7 8\n",
              {4, 7, 8},
              "so \"t\" is column 1; choose the columns with problem.columns"},
             {",t,y\n0,7,8\n", {0, 7, 8}, "so \"t\" is column 1"},
             {"0,1,2\n7,8,9\n", {0, 1, 2, 7, 8, 9}, "problem.lines=2.."},
             {"1,5\n2,5\n", {1, 5, 2, 5}, "problem.decimal"},
             {"t,y,z\ns,V,V\n1,2,3\n", {1, 2, 3}, "t.csv:2: the line that begins with \"s\" is not read"},
             {"t,y\nfailed\n1,2.5\n", {1, 2.5}, "problem.lines=3.."},
             {"t,y\n(.5),($20)\n1,2.5\n", {1, 2.5}, "t.csv:2:"},
             {"(.5),(2)\n1,2.5\n", {1, 2.5}, "t.csv:1:"},
             {"y\n<LOQ\n2\n", {2}, "t.csv:2:"},
             {"<LOQ,<LOQ\n1,2\n", {1, 2}, "t.csv:1:"},
             {"t,y\nn.d.,n.d.\n1,2\n", {1, 2}, "t.csv:2:"},
             {"0,n.d.,n.d.\n1,2,3\n", {1, 2, 3}, "t.csv:1:"}}) {
        const DataTable table = table_in(text);
        EXPECT_EQ(table.numbers.cells, cells) << text;
        EXPECT_THAT(table.warnings, testing::ElementsAre(testing::HasSubstr(warning))) << text;
    }
}

TEST(Table, TheOptionsSettleHowItIsRead) {
    const TableOptions by_name{.columns = {"t", "y"}};
    const TableOptions by_index{.columns = {1U, 2U}};
    for (const auto& [text, options] : std::vector<std::pair<std::string, TableOptions>>{
             {"y,note,t\n2500.5,ok,1\n40,\"a, b\",3\n", by_name},
             {"Title,,\nid,T,Y\n#1,1,2500.5\nRoom # 5,3,40\n", by_name},
             {"Title,,\nid,t,y\n#1,1,2500.5\nRoom # 5,3,40\n", by_index},
             {"t,note,y\n1,lot # 4,2500.5\n3,#,40\n", by_name},
             {"day;t;y\n1 May, 9:00;1;2500,5\n2 May, 9:00;3;40\n", by_index},
             {"\"t\" \"y\"\n\"a b\" 1 2500.5\n\"c\" 3 40\n", by_name},
             {"\"t\" \"y\"\n\"a b\" 1 2500.5\n\"c\" 3 40\n", by_index},
             {"# y t\n2500.5 1\n40 3\n", by_name},
             {"# t y\n1 2500.5\n3 40\n", {}},
             {"y,t\n2500.5,1\n40,3\n", {.columns = {"t", "0"}}},
             {"t,y\n0,failed\n1,2500.5\n3,40\nend\n", {.lines = {3, 4}}},
             {"t,y\n0,0\ny,t\n2500.5,1\n40,3\n", {.columns = {"t", "y"}, .lines = {4}}},
             {"t,y\ns,V\n1,2500.5\n3,40\n", {.columns = {"t", "y"}, .lines = {3}}},
             {"t\ty\n1\t2,500.5\n3\t40\n", {.decimal = '.'}},
             {"t;y\n1;2.500,5\n3;40\n", {.decimal = ','}}}) {
        const DataTable table = table_in(text, options);
        EXPECT_THAT(table.numbers.cells, testing::ElementsAre(1, 2500.5, 3, 40)) << text;
        EXPECT_THAT(table.names, testing::ElementsAre(testing::StrCaseEq("t"), testing::StrCaseEq("y")))
            << text;
        EXPECT_THAT(table.warnings, testing::IsEmpty()) << text;
    }
    EXPECT_THAT(table_in("y\n1,5\n", {.decimal = ','}).numbers.cells, testing::ElementsAre(1.5));
    EXPECT_THAT(table_in("y\n1,05\n", {.decimal = '.'}).numbers.cells, testing::ElementsAre(1, 5));
    EXPECT_THAT(table_in("a;1,5\nb;2,5\n", {.columns = {1U}}).numbers.cells, testing::ElementsAre(1.5, 2.5));
    EXPECT_THAT(table_in("t,y\n0,N.D.\n1,-999.0\n", {.missing = {"n.d.", "-999"}}).numbers.cells,
                testing::ElementsAre(0, testing::IsNan(), 1, testing::IsNan()));
}

TEST(Table, OptionsThatDoNotSuitTheFileAreRefused) {
    const std::string text = "id,t,y,y\nA,1,2.5,3\nB,3,4\n";
    for (const auto& [options, words] : std::vector<std::pair<TableOptions, std::string>>{
             {{.columns = {"t", "z"}},
              "t.csv:1: problem.columns holds \"z\", but the header has only \"id\", \"t\""},
             {{.columns = {"t", "y"}}, "two columns are named \"y\""},
             {{.columns = {"id"}}, "t.csv:2: \"A\" in column 0 \"id\""},
             {{.columns = {7U}}, "t.csv:2: the row ends before column 7"},
             {{.columns = {3U}}, "t.csv:3: the row ends before column 3"},
             {{.columns = {"t", "2"}, .lines = {1, 2}, .decimal = ','}, "t.csv:2: \"2.5\" in column 2"},
             {{.lines = {9}}, "holds no row of numbers in problem.lines"}}) {
        EXPECT_THAT(complaint([&, &options = options] { table_in(text, options); }),
                    testing::HasSubstr(words));
    }
    EXPECT_THAT(table_in(text, {.columns = {1U}}).warnings,
                testing::ElementsAre(testing::HasSubstr("t.csv:3: the row has 3 cells")));
}

TEST(Table, Utf16IsReadInEitherOrderAndRefusedIfBroken) {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"\xff\xfe\xac\x20\x35\xd8\x65\xdc\n\0007\0"s, "\xfe\xff\x20\xac\xd8\x35\xdc\x65\0\n\0007"s}) {
        const DataTable table = table_in(bytes);
        EXPECT_THAT(table.names, testing::ElementsAre("\u20ac\U0001d465"));
        EXPECT_THAT(table.numbers.cells, testing::ElementsAre(7));
    }
    EXPECT_THAT(complaint([] { table_in("\xff\xfe\x37\0\x35\xd8\x37\0"s); }),
                testing::HasSubstr("not valid UTF-16 from byte 4"));
}

}  // namespace rookery::test
