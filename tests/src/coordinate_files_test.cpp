#include "src/readers/table/coordinate_files.hpp"

#include "tests/support/rig.hpp"

namespace rookery::test {

std::vector<double> coordinates_in(const std::string& bytes, Index count, Surplus surplus = Surplus::refuse) {
    return read_coordinates(Scratch().write("f.txt", bytes), count, surplus).numbers;
}

Matrix points_in(const std::string& bytes, Index dimensions) {
    return read_points(Scratch().write("f.txt", bytes), dimensions).coordinates;
}

TEST(CoordinateFiles, EveryDialectReadsTheSame) {
    const std::vector<double> wanted{1.5, -2, 300, 0.25};
    const std::string utf16(
        "\xff\xfe"
        "1\0.\0005\0\t\0-\0002\0\t\0003\0e\0002\0\t\0.\0002\0005\0\r\0\n\0",
        34);
    for (const std::string& text :
         std::vector<std::string>{"1.5\n-2\n300\n0.25\n",
                                  "1.5 -2  300\t0.25",
                                  "1.5,-2,300,0.25,\n",
                                  "1.5, -2, 3E2, .25\r\n",
                                  "1.5;-2;300;0.25",
                                  "1,5;-2;300;0,25\r\n",
                                  "1,5\t-2\t300\t0,25",
                                  "1,5 -2 300 0,25",
                                  "1,5\n-2\n300\n0,25\n",
                                  "1.5\r-2\r300\r0.25\r",
                                  "\357\273\2771.5\n-2\n300\n0.25",
                                  "shift\n1.5\n-2\n300\n0.25\n",
                                  "x1,x2,x3,x4\n1.5,-2,300,0.25\n",
                                  "\"a\",\"b\",\"c\",\"d\"\n\"1.5\",\"-2\",\"300\",\"0.25\"\n",
                                  "\"1,5\",-2,300,\"0,25\"",
                                  "Optimum, run 7\n\nvalue\n\n1.5\n-2\n\n300\n0.25\n\n\n",
                                  "2026\na;b;c;d\n1,5;-2;300;0,25;;\n;;;\n",
                                  "# saved by NumPy\n1.5 -2 300\n0.25\n",
                                  "sep=;\n+1.5;\342\210\2222;3.0D+02;2.5e-1",
                                  "1.5|-2|300|0.25",
                                  "1.5 -2 300 0.25 # best so far\n",
                                  "1.5,-2,300,0.25 # best so far\n",
                                  utf16}) {
        EXPECT_EQ(coordinates_in(text, 4), wanted) << text;
        EXPECT_EQ(points_in(text, 4).cells, wanted) << text;
    }
}

TEST(CoordinateFiles, TheCountTellsDecimalCommasFromPairs) {
    EXPECT_THAT(coordinates_in("1,5\n2,5\n", 2), testing::ElementsAre(1.5, 2.5));
    EXPECT_THAT(coordinates_in("1,5\n2,5\n", 4), testing::ElementsAre(1, 5, 2, 5));
    EXPECT_EQ(points_in("1,5\n2,5\n3,5\n", 2).rows, 3);
    EXPECT_THAT(points_in("1,5\n2,5\n3,5\n", 3).cells, testing::ElementsAre(1.5, 2.5, 3.5));
}

TEST(CoordinateFiles, ALongShiftGivesItsFirstNumbers) {
    EXPECT_THAT(coordinates_in("1 2 3\n4 nan\n", 4, Surplus::ignore), testing::ElementsAre(1, 2, 3, 4));
}

TEST(CoordinateFiles, RowNumbersAreNotCoordinates) {
    for (const char* text : {",x\n0,1.5\n1,-2\n2,7\n", "\"x\"\n\"1\" 1.5\n\"2\" -2\n\"3\" 7\n"}) {
        EXPECT_THAT(coordinates_in(text, 3, Surplus::ignore), testing::ElementsAre(1.5, -2, 7)) << text;
    }
    EXPECT_THAT(read_coordinates(Scratch().write("f.txt", "0,1,2\n1.5,-2,7\n"), 3, Surplus::ignore).warnings,
                testing::ElementsAre(testing::HasSubstr("a header that numbers the columns")));
}

TEST(CoordinateFiles, AHeaderOfTheCoordinatesNamesGivesTheirOrder) {
    const std::vector<std::string> names{"a", "b", "c"};
    const Scratch scratch;
    for (const char* text :
         {"c,a,b\n3,1,2\n", "Guess\nB;A;C\n2;1;3\n", "# b c a\n2 3 1\n", "x,y,z\n1,2,3\n"}) {
        const auto path = scratch.write("f.txt", text);
        const Points points = read_points(path, 3, names);
        EXPECT_THAT(points.coordinates.cells, testing::ElementsAre(1, 2, 3)) << text;
        EXPECT_THAT(points.warnings, testing::IsEmpty()) << text;
        EXPECT_THAT(read_coordinates(path, 3, Surplus::refuse, names).numbers, testing::ElementsAre(1, 2, 3))
            << text;
    }
    for (const char* text :
         {"c,a,b\nkg,m,s\n3,1,2\n", "My best guess\nc a b\n3 1 2\n", "Guess of c b a\n1 2 3\n",
          "For a b c\nc a b cost\n3 1 2 9\n", "c,b,a,note\n3,2,1,\n", "id,a,b,c\n1,1,2,3\n#2,4,5,6\n"}) {
        EXPECT_THAT(read_points(scratch.write("f.txt", text), 3, names).coordinates.cells,
                    testing::ElementsAre(1, 2, 3))
            << text;
    }
    const Points partly = read_points(scratch.write("f.txt", "b,a,z\n2,1,3\n"), 3, names);
    EXPECT_THAT(partly.coordinates.cells, testing::ElementsAre(2, 1, 3));
    EXPECT_THAT(partly.warnings, testing::ElementsAre(testing::HasSubstr("\"a\" in another place")));
}

Points with_words(const std::string& bytes, const std::vector<std::string>& grades = {"316", "304.0", "NA"}) {
    const WordLists words{{0, {"metal", "=cast iron", "#3\" pipe"}}, {2, grades}};
    return read_points(Scratch().write("f.txt", bytes), 3, {"metal", "-depth", "grade"}, words);
}

TEST(CoordinateFiles, UnderAHeaderAChoiceMayBeItsWordAndOtherColumnsArePassedOver) {
    for (const char* text :
         {"metal,-depth,grade\n=cast iron,304,304.0\n#3\" pipe,0.5,NA\n", "Metal\n1 304 1\n2 0.5 2\n",
          "metal,-depth,grade\n(kind),(m),(kind)\n1,304,1\n2,0.5,2\n",
          "Guesses\r\nGrade;Metal;-Depth\r\n304;=CAST IRON;304\r\nna;2;0,5\r\n",
          "metal,'-depth,grade,cost,'+mass\n\"'=cast iron\",304,304.0,7,8\n\"#3\"\" pipe\",0.5,NA,,\n",
          "# metal,-depth,grade\n=cast iron,304,304\n# metal,9,316\n2,0.5,NA\n",
          "metal,-depth,grade,2025\n1,304,1,7\nmetal,-depth,grade,2025\n2,0.5,2,7\n",
          "note\tgrade\t-depth\tmetal\nbest, so far\t1\t304\t1\n\t2\t0.5\t2\n"}) {
        const Points points = with_words(text);
        EXPECT_THAT(points.coordinates.cells, testing::ElementsAre(1, 304, 1, 2, 0.5, 2)) << text;
        EXPECT_THAT(points.warnings, testing::IsEmpty()) << text;
    }
}

TEST(CoordinateFiles, ACellThatMayBeAWordOrAPlaceIsWarnedOf) {
    const Points word = with_words("metal,-depth,grade\nmetal,5,1\n", {"1", "2"});
    EXPECT_THAT(word.coordinates.cells, testing::ElementsAre(0, 5, 0));
    EXPECT_THAT(word.warnings, testing::ElementsAre(testing::HasSubstr("is read as words")));
    EXPECT_THAT(with_words("metal,-depth,grade\n0,5,1\n0,5,0\n", {"1", "2"}).coordinates.cells,
                testing::ElementsAre(0, 5, 1, 0, 5, 0));
    EXPECT_THAT(with_words("metal,-depth,grade\n0,5,1\n0,5,2\n", {"1", "2"}).warnings, testing::IsEmpty());
    EXPECT_THAT(with_words("0,5,1\n", {"1", "2"}).coordinates.cells, testing::ElementsAre(0, 5, 1));
    EXPECT_THAT(with_words("metal,-depth,grade\nmetal,5,1\n", {"1 (thin)", "2 (thick)"}).coordinates.cells,
                testing::ElementsAre(0, 5, 1));
}

TEST(CoordinateFiles, AFaultAmongWordsIsNamedWithItsLine) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"metal,-depth,grade\ntin,1,31\nmetal,1,316\n", "f.txt:2: \"tin\" in column 0"},
             {"metal,-depth,grade\nmetal,1,3\n", "is not one of \"316\", \"304.0\", \"NA\""},
             {"metal,-depth,grade\nmetal,NA,316\n", "f.txt:2: \"NA\" in column 1"},
             {"metal -depth grade\n=cast iron 1 NA\nmetal 1 NA\n", "f.txt:2: the row has 4 cells"},
             {"id,metal,-depth,grade,cost\n1,1,1,1\n2,1,1,1,1\n", "f.txt:2: the row has 4 cells"},
             {"metal,-depth,grade,cost\n", "holds no row of numbers"},
             {"metal,1,316\n", "under a header of all the names"}}) {
        EXPECT_THAT(complaint([&text = text] { with_words(text); }), testing::HasSubstr(words));
    }
}

TEST(CoordinateFiles, TheFrontOfALargerProblemIsRefused) {
    const Scratch scratch;
    const auto path = scratch.write("f.txt", "x0,x1,x2,f0,f1\n1,2,3,4,5\n");
    EXPECT_THAT(read_points(path, 3, {"x0", "x1", "x2"}).coordinates.cells, testing::ElementsAre(1, 2, 3));
    EXPECT_THAT(complaint([&] { read_points(path, 2, {"x0", "x1"}); }), testing::HasSubstr("dimensions = 2"));
}

TEST(CoordinateFiles, AFaultIsNamedWithItsLine) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"", "f.txt is empty"},
             {"\xef\xbb\xbf \r\n", "f.txt is empty"},
             {"just words\n", "holds no row of numbers"},
             {std::string("PK\3\4\0\0", 6), "is not a text file"},
             {std::string("\x89HDF\r\n\x1a\n\0", 9), "`rookery resume` goes on with a saved run"},
             {"1\n2\n", "f.txt:2: the file has 2 numbers"},
             {"1\n2\n3\n4\n", "has 4 numbers, but problem.dimensions = 3"},
             {"1\r\n\r\n2\r\nthree\r\n", "f.txt:4: \"three\" in column 0 is not a number"},
             {"1.5x\n2\n3\n4\n", "f.txt:1: \"1.5x\""},
             {"1,2,x\n1,2,3\n", "f.txt:1: \"x\" in column 2"},
             {"1;two;3\n", "f.txt:1: \"two\" in column 1"},
             {"1,,3\n", "f.txt:1: column 1 is empty"},
             {"1\ninf\n3\n", "f.txt:2: column 0 is empty or not a finite"},
             {"1\n1e999\n3\n", "f.txt:2: column 0 is empty or not a finite"},
             {"1.5;1,500;2\n", "use one decimal mark"},
             {"1,2,3,best so far\n1,2,3\n", "f.txt:1: \"best so far\" in column 3"},
             {"1.5 2.5 O.5\n1 2 3 4\n", "f.txt:1: \"O.5\""},
             {"x\n1\n#DIV/0!\n3\n", "f.txt:3: \"#DIV/0!\""},
             {"x\n1\n\"\"\n3\n", "f.txt:3: column 0 is empty"},
             {"a,b\n7,1.5\n1,2.5\n", "a table of 2 named columns"}}) {
        EXPECT_THAT(complaint([&text = text] { coordinates_in(text, 3); }), testing::HasSubstr(words));
    }
    EXPECT_THAT(complaint([] { points_in("1 2\n3\n", 2); }),
                testing::HasSubstr("f.txt:2: the row has 1 numbers"));
    EXPECT_THAT(complaint([] { read_points("/", 2); }), testing::HasSubstr("is a folder"));
}

}  // namespace rookery::test
