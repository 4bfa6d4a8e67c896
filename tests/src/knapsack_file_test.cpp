#include "src/readers/knapsack/knapsack_file.hpp"

#include <algorithm>

#include "src/readers/knapsack/exact_knapsack.hpp"
#include "src/readers/text.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {
namespace knapsack_files {

using testing::ElementsAre;
using testing::HasSubstr;

KnapsackListing listing_of(const std::string& bytes, const KnapsackChoice& choice = {}) {
    return parse_knapsack(decode_text(bytes, "k"), "k", choice);
}

/// Returns the cells of a knapsack of three items and two constraints, with its stated optimum set to 0.
std::vector<double> cells_of(const std::string& bytes, const KnapsackChoice& choice = {}) {
    std::vector<double> cells = listing_of(bytes, choice).table.cells;
    cells.at(9) = 0;
    return cells;
}

const std::vector<double> three_by_two{40, 1, 7, 50.5, 2, 8, 60, 3, 9, 0, 4, 16};

TEST(KnapsackFile, EveryLayoutIsToldByItsContent) {
    for (const char* text : {
             "3 2 100\n40 50.5 60\n1 2 3\n7 8 9\n4 16\n",
             "\xef\xbb\xbf"
             "2024 results\r\n\r\n3\t2\t0\r\n40 50.5\r\n60 1 2 3 7 8 9 4\r\n16",
             "3,2,0 // a header\n40,50.5,60\n1,2,3\n7,8,9\n4,16\nThe end, 1 of 1\n",
             "1\n3 2 0\n40 50.5 60 1 2 3 7 8 9 4 16\n",
             "2 3\n40 50.5 60\n4 16\n1 2 3\n7 8 9\n\n100\n\n1967 WEINGARTNER 8\n12\n",
             "An example:\n1 1\n5 5 5 5\n++++\n problem ONE.DAT\n\n++++\n2 3\n40 50.5 60 4 16 1 2 3 7 8 9 "
             "100\n",
             "3 2\n40 1 7\n50.5 2 8\n60 3 9\n4 16\n",
             "3 2 100 40 50.5 60 1 2 3 7 8 9 4 16\n",
             "name,profit,kg,l\na,40,1,7\nb,50.5,2,8\nc,60,3,9\ncapacity,,4,16\n",
             "Plan "
             "7;;;\n\n\"Name\";Profit;2025;2026\nCAPACITY;;4;16\n\"a;\"\"x\"\"\";40;1;7\n;;;\n12;50,5;2;8\nc;"
             "60;3;9;\n",
             "a\t40\t1\t7\nb b\t50.5\t2\t8\nc\t60\t3\t9\n Capacity \t0\t4\t16\n",
             "name profit kg l\na 40 1 7\nb 50.5 2 8\nc 60 3 9\ncapacity 4 16\n",
             "# a, b\n#,npv,kg,l\n,EUR,kg,l\nRoom # 5,40,1,7\n#1 "
             "roof,50.5,2,8\n#note\nc,60,3,9\nTotal,150.5,6,24\ncapacity,,4,16\n",
             "name|profit|kg|l\na|40|1|7\nb|50.5|2|8\nc|60|3|9\ncapacity|4|16|\n",
         }) {
        EXPECT_EQ(complaint([&] { EXPECT_EQ(cells_of(text), three_by_two) << text; }), "(no error)") << text;
    }
}

TEST(KnapsackFile, TheClassicLayoutsHaveOneConstraint) {
    const char* blocks =
        "first\nn 1\nc 5\nz 4\ntime 0.00\n1,4,4,1\n-----\n\n"
        "Second_2\nn 3\nc 6\nz 12\ntime 0.00\n1,5,2,1\n2,6.5,3,0\n3,7,4,1\n-----\n";
    for (const auto& [text, optimum, choice] : std::vector<std::tuple<const char*, double, KnapsackChoice>>{
             {"3 6\n5 2\n6.5 3\n7 4\n", 0, {}},
             {"3,6\r\n5,2\r\n6.5,3\r\n7,4\r\n1,0,1", 12, {}},
             {"\n3\n6\n\n5 2\n6.5 3\n7 4\n", 0, {}},
             {"3\n0 5 2\n1 6.5 3\n2 7 4\n6\n", 0, {}},
             {"3\n7 5 2\n4 6.5 3\n9 7 4\n6\n", 0, {KnapsackLayout::classic}},
             {blocks, 12, {{}, "second_2"}},
             {blocks, 12, {KnapsackLayout::pisinger, "1"}}}) {
        EXPECT_THAT(listing_of(text, choice).table.cells, ElementsAre(5, 2, 6.5, 3, 7, 4, optimum, 6))
            << text;
    }
}

TEST(KnapsackFile, ASheetMayHaveRulesMoneyAndBlankWeights) {
    for (const char* text :
         {"item,value,cost,kg,least,most,group\na,$9.5,\"$1,200\",,2,,Lot # 1\nb,7,,3,,4,lot # 1\n"
          "c,8,$5,1,,,\nTotal,24.5,1205,4,2,4,\ncapacity,,\"$3,000\",9,,,\n",
          "Plan\nitem;GROUP;Most;cost;kg;joy;Least\na;Lot # 1;2;1.200 €;;9,5;2\nb;Lot # 1;4;;3;7;0\n"
          "c;;1;5 €;1;8;\ncapacity;;;3.000 €;9;;\n",
          "item\tleast\tjoy\tcost\tkg\tmost\tgroup\na\t2\t9.5\t£1,200\t\t2\tLot # 1\nb\t\t7\t\t3\t4\tLot # "
          "1\n"
          "c\t\t8\t5\t1\ncapacity\t\t\t3000\t9\n"}) {
        const KnapsackListing listing = listing_of(text);
        EXPECT_THAT(listing.table.cells, ElementsAre(9.5, 1200, 0, 7, 0, 3, 8, 5, 1, 0, 3000, 9)) << text;
        EXPECT_THAT(listing.rules.cells, ElementsAre(2, 2, 0, 0, 4, 0, 0, 1, -1)) << text;
        EXPECT_THAT(listing.group_names, ElementsAre("Lot # 1")) << text;
        EXPECT_THAT(listing.budget_names, ElementsAre("cost", "kg")) << text;
    }
}

TEST(KnapsackFile, AMarkInPlaceOfABlankIsNoGroup) {
    for (const std::string mark : {"-", "—", "None", "n/a", "NA"}) {
        const KnapsackListing listing = listing_of(
            fmt::format("name,profit,kg,group\na,4,1,{0}\nb,5,1,{0}\nc,6,1,0\ncapacity,,9,{0}\n", mark));
        EXPECT_THAT(listing.rules.cells, ElementsAre(0, 1, -1, 0, 1, -1, 0, 1, 0)) << mark;
        EXPECT_EQ(listing.warnings.size(), mark == "NA" ? 1U : 0U) << mark;
    }
}

TEST(KnapsackFile, MoneyBesideThreeDigitsIsNotTakenForOneNumber) {
    for (const char* text :
         {"name,profit,cost,kg\na,5,$10,200\ncapacity,$30,900\n", "a,5,$10,200\ncapacity,$30,900\n",
          "name,profit,cost,kg,most\na,5,10,200,1,\ncapacity,,30,900,,\n"}) {
        EXPECT_THAT(listing_of(text).table.cells, ElementsAre(5, 10, 200, 0, 30, 900)) << text;
    }
}

TEST(KnapsackFile, ACapacityMayBeBelowOneInAClassicFile) {
    EXPECT_THAT(listing_of("2 0.8\n5 0.2\n6 0.7\n").table.cells, ElementsAre(5, 0.2, 6, 0.7, 0, 0.8));
}

TEST(KnapsackFile, AColumnThatIsNamedLikeARuleKeepsItsCapacity) {
    for (const std::string capacities : {"0,9,", ",9,0"}) {
        EXPECT_THAT(listing_of("name,profit,kg,most\na,4,1,2\ncapacity," + capacities).warnings,
                    ElementsAre(HasSubstr("\"most\" is read as a budget")));
    }
    EXPECT_EQ(cells_of("name,profit,most,group\na,40,1,7\nb,50.5,2,8\nc,60,3,9\ncapacity,,4,16\n"),
              three_by_two);
    EXPECT_EQ(cells_of("name,most,kg,l\na,40,1,7\nb,50.5,2,8\nc,60,3,9\ncapacity,,4,16\n"), three_by_two);
    const char* both = "name,profit,least,most,note\na,40,1,7,old\ncapacity,,4,,\n";
    const auto chosen = [&](std::vector<ColumnChoice> columns) {
        return listing_of(both, {KnapsackLayout::csv, {}, {.columns = std::move(columns)}});
    };
    EXPECT_THAT(chosen({"name", "profit", "least", "most"}).budget_names, ElementsAre("least"));
    EXPECT_THAT(chosen({"name", "profit", "least", "most"}).rules.cells, ElementsAre(0, 7, -1));
    EXPECT_EQ(chosen({"name", "profit", "least"}).rules.rows, 0);
}

TEST(KnapsackFile, ASheetNamesItsItemsAndBudgets) {
    const KnapsackListing listing =
        listing_of("name,profit,kg,\"l, wet\"\n\"two\nlines\",4,1,7\n=1+1,5,2,8\n,6,3,9\ncapacity,,4,16\n");
    EXPECT_THAT(listing.item_names, ElementsAre("two lines", "=1+1", "line 5"));
    EXPECT_THAT(listing.budget_names, ElementsAre("kg", "l, wet"));
}

TEST(KnapsackFile, AnItemMayBeNamedLikeATotal) {
    EXPECT_THAT(listing_of("name,profit,kg\nbike,9,4\nTotal Gym,9,7\ncapacity,,8\n").item_names,
                ElementsAre("bike", "Total Gym"));
}

TEST(KnapsackFile, TheProfitIsFoundByTheHeaderAndTheCapacities) {
    for (const char* text : {"item,kg,l,Value\na,1,7,40\nb,2,8,50.5\nc,3,9,60\ncapacity,4,16,\n",
                             "item,kg,l,profit\na,1,7,40\nb,2,8,50.5\nc,3,9,60\ncapacity,4,16\n",
                             "item,kg,value,l\na,1,40,7\nb,2,50.5,8\nc,3,60,9\ncapacity,4,0,16\n",
                             "item\tkg\tjoy\tl\na\t1\t40\t7\nb\t2\t50.5\t8\nc\t3\t60\t9\ncapacity\t4\t\t16\n",
                             "item,kg,joy,l\na,1,40,7\nb,2,50.5,8\nc,3,60,9\ncapacity,4,,16\n"}) {
        const KnapsackListing listing = listing_of(text);
        EXPECT_EQ(listing.table.cells, three_by_two) << text;
        EXPECT_THAT(listing.budget_names, ElementsAre("kg", "l")) << text;
        EXPECT_THAT(listing.warnings, testing::IsEmpty()) << text;
    }
    const char* unnamed = "item,kg,l,joy\na,1,7,40\nb,2,8,50.5\nc,3,9,60\ncapacity,4,16,\n";
    EXPECT_EQ(cells_of(unnamed), three_by_two);
    EXPECT_THAT(listing_of(unnamed).warnings,
                ElementsAre(HasSubstr("column 3 \"joy\" is read as the profit")));
    EXPECT_THAT(listing_of("item,most,kg,l,joy\na,2,1,7,40\nb,3,2,8,50.5\ncapacity,,4,16,\n").warnings,
                ElementsAre(HasSubstr("column 4 \"joy\" is read as the profit")));

    const KnapsackListing chosen = listing_of(
        "id,kg,note,item,l,joy\n0,1,old,a,7,40\n1,2,,b,8,50.5\n2,3,new,c,9,60\n3,4,,capacity,16,\nThe end\n",
        {KnapsackLayout::csv, {}, {.columns = {"item", "joy", "kg", "l"}, .lines = {1, 5}}});
    EXPECT_EQ(chosen.table.cells, three_by_two);
    EXPECT_THAT(chosen.item_names, ElementsAre("a", "b", "c"));
    EXPECT_THAT(chosen.warnings, testing::IsEmpty());
}

TEST(KnapsackFile, ARowThatSumsOthersIsNeverAnItemInSilence) {
    struct Case {
        std::string rows;
        std::string items;
        std::string warning;
    };
    for (const auto& [rows, items, warning] : std::vector<Case>{
             {"a,7,4\nb,2,9\nSub-total,9,13\nc,5,1\nSUBTOTAL:,5,1\nGrand total,14,14\n", "a b c", ""},
             {"a,7,4\nb,2,9\nTotal cost,9,13\n", "a b", "\"Total cost\" on line 4 is left out"},
             {"Total,9,13\na,7,4\nb,2,9\n", "a b", ""},
             {"Total Gym,8,3\na,7,4\nTotal,15,\n", "Total Gym a", ""},
             {"a,7.2,4\nb,2.2,9\nTotal,9,13\n", "a b", "\"Total\" on line 4 is left out"},
             {"a,7.2,4\nb,2.2,9\nSumme,9,13\n", "a b Summe", "\"Summe\" on line 4"},
             {"a,7,4\nb,2,9\nTotal Gym,9,13\nc,5,1\n", "a b Total Gym c", "\"Total Gym\" on line 4"},
             {"Shed,9,13\na,7,4\nb,2,9\nHall,8,3\nc,5,1\nd,3,2\n", "Shed a b Hall c d", "\"Shed\" on line 2"},
             {"a,7,4\nb,2,9\nSumme,9,13\nc,5,1\n", "a b Summe c", "\"Summe\" on line 4 is kept"},
             {"a,7,4\nb,2,9\nTotal,30,5\n", "a b Total", "kept as an item"}}) {
        const KnapsackListing listing = listing_of("name,profit,kg\n" + rows + "capacity,,14\n");
        std::string names = joined_lines(listing.item_names);
        std::ranges::replace(names, '\n', ' ');
        EXPECT_EQ(names, items) << rows;
        EXPECT_EQ(listing.warnings.size(), warning.empty() ? 0 : 1) << rows;
        EXPECT_THAT(joined_lines(listing.warnings), HasSubstr(warning)) << rows;
    }
}

TEST(KnapsackFile, TwoPlausibleReadingsAskForTheLayout) {
    const char* either = "2 2\n5 3 4 6\n4 3 5 5\n";
    EXPECT_THAT(complaint([&] { listing_of(either); }), HasSubstr("problem.layout"));
    EXPECT_THAT(listing_of(either, {KnapsackLayout::by_item}).table.cells,
                ElementsAre(5, 3, 4, 6, 4, 3, 0, 5, 5));
    EXPECT_THAT(listing_of(either, {KnapsackLayout::sac94}).table.cells,
                ElementsAre(5, 4, 5, 3, 3, 5, 0, 4, 6));
    const char* with_optimum = "3 2\n40 1 7\n50.5 2 8\n60 3 9\n4 16\n100\n";
    EXPECT_THAT(complaint([&] { listing_of(with_optimum); }), HasSubstr("problem.layout"));
    EXPECT_EQ(cells_of(with_optimum, {KnapsackLayout::by_item}), three_by_two);
}

TEST(KnapsackFile, AnInstanceIsChosenByIndexOrName) {
    const char* two = "problem A.DAT\n+++\n1 1\n5 2 1 5\n+++\nproblem B2.DAT\n+++\n1 2\n6 7 2 1 1 13\n";
    for (const char* instance : {"1", "b2", "B2.dat"})
        EXPECT_EQ(listing_of(two, {{}, instance}).table(1, 0), 7);
    EXPECT_THAT(complaint([&] { listing_of(two); }), HasSubstr("1  \"b2\", 2 items, 1 constraints"));
    for (const char* instance : {"2", "-1", "c", ""})
        EXPECT_THAT(complaint([&] { listing_of(two, {{}, instance}); }), HasSubstr("is not in k"));
}

TEST(KnapsackFile, BadInputIsRefusedWithItsLineAndCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"3 2 0\n4 5 6\n1 2 3\n7 8\n", "k:4: the file is cut short"},
        {"2 3\n40 50 60\n4 16\n1 2 3\n7 8 9\n", "k:5: the file is cut short"},
        {"2\n1 1 0\n4 1 3\n", "k:3: the file is cut short"},
        {"1000000000 5 0\n1 2 3\n", "claims 1000000000 items"},
        {"1e300 1e300\n1 2 3\n", "cut short"},
        {"3 2 0\n4 5 6\n1 -2 3\n7 8 9\n4 16\n", "k:3: the weight -2 is negative"},
        {"3 2 0\n4 5 6\n1 2 3\n7 8 9\n4\n-16\n", "k:6: the capacity -16 is negative"},
        {"3 2 0\n4 5 6\n1 two 3\n7 8 9\n4 16\n", "k:3: \"two\" is not a number"},
        {"3 2 0\n4 5 nan\n1 2 3\n7 8 9\n4 16\n", "k:2: \"nan\" is not a number"},
        {"3 2 x\n4 5 6\n1 2 3\n7 8 9\n4 16\n", "k:1: \"x\" is not a number"},
        {"3 2 0\n4 5 6\n1 2 3\n7 8 9\n4 16\n5\n", "k:6: 1 more numbers"},
        {"0 2 0\n1 1\n", "k:1: 0 is no count of items"},
        {"2.5 2 0\n1 1\n", "k:1: 2.5 is no count of items"},
        {"just words\n", "no line of numbers"},
        {"name,profit,kg\na,4,1\nb,5,2\n", "no row named capacity"},
        {"name,profit,kg\na,4,x\nb,5,2\ncapacity,,2\n", "k:2: \"x\" in column 2"},
        {"name,profit,kg\na,x,y\nb,5,2\ncapacity,,2\n", "k:2: \"x\" in column 1"},
        {"name,profit,kg\na,4\nb,5,2\ncapacity,,2\n", "k:2: the row has 1 numbers"},
        {"name,profit,kg\na,,1\nb,5,2\ncapacity,,2\n", "k:2: column 1 is empty"},
        {"name,profit,kg\na,4,1\nb,5,-2\ncapacity,,2\n", "k:3: the weight -2 is negative"},
        {"name,profit,kg,l\na,4,1,1\ncapacity,,2\n", "k:3: the row named capacity"},
        {"name,profit,kg\na,4,1\ncapacity,,2\ncapacity,,3\n", "k:4: a second row"},
        {"project,npv,cost\nA,$10k,$5\nB,7,4\ncapacity,,8\n", "k:2: \"$10k\" in column 1"},
        {"item,npv,cost,most\nA,$1,200,3,\ncapacity,,8,\n", "k:2: the row has too many cells; if $1,200 is"},
        {"item,npv,cost,kg,most\nA,5,1,200,3,\ncapacity,,8,9,\n",
         "k:2: the row has too many cells; if 1,200 is"},
        {"item,npv,cost,kg,most\nA,5,$1,200,3,\ncapacity,,$2,500,9,\n", "if $1,200 is"},
        {"A,5,$1,200\ncapacity,,$2,000\n", "if $2,000 is"},
        {"item,npv,cost\nA,5,$1\nB,6,€2\ncapacity,,9\n", "k:3: \"€2\" is in a column of $"},
        {"item\tnpv\tcost\tkg\nA\t5\t12 €\t1,250\ncapacity\t\t30 €\t4\n",
         "k:2: \"1,250\" may have a decimal mark"},
        {"item,npv,kg,max\nA,5,1,3\ncapacity,,9,\n", "named least, most or group"},
        {"item,npv,quantity,kg\nA,5,1,3\ncapacity,,,9\n", "named least, most or group"},
        {"a\nn 1\nc 5x\n1,4,4,1\n-----\nb\nn 1\nc 5\n1,3,4,1\n-----\n", "k:2: this block has no line"},
        {"item\tnpv\tcost\nA\t1,5\t$1,200\ncapacity\t\t8\n", "k:2: \"$1,200\" may have a decimal mark"},
        {"item;npv;cost\nA;1.5;1.200 €\ncapacity;;8\n", "k:2: \"1.200 €\" may have a decimal mark"},
        {"item;npv;cost\nA;$1,200;3\ncapacity;;8\n", "k:2: \"$1,200\" may have a decimal mark"},
        {"item,npv,cost\nA,€1.200,3\ncapacity,,8\n", "k:2: \"€1.200\" may have a decimal mark"},
        {"item,npv,cost,kg\nA,5,n/a,3\ncapacity,,8,9\n", "k:2: column 2 is empty or not a finite number"},
        {"item,most,npv,cost\nA,2,,3\ncapacity,,,9\n", "k:2: column 2 is empty"},
        {"4 9\n5 2\n6 3\n7 4\n", "k:4: the file is cut short: the header claims 4 items, but 3 lines"},
        {"3 9\n5 2\n6 -3\n7 4\n", "k:3: the weight -3 is negative"},
        {"3 9\n5 2\n6 3\n7 4\n1 0 2\n", "k:5: 3 more numbers"},
        {"3 1\n5 2\n6 3\n7 4\n", "cut short"},
        {"2\n0 5 2\n1 6 3\n", "the capacity should follow"},
        {"one\nn 3\nc 9\nz 5\ntime 0\n1,5,2,1\n2,6,3,0\n-----\n", "the header claims 3 items"},
        {"project,npv,cost\nA,tbd,tbd\nB,7,4\ncapacity,,8\n", "k:2: \"tbd\" in column 1"},
        {"project,npv,cost\nA,,\nB,7,4\ncapacity,,8\n", "k:2: the row has 0 numbers"},
        {"A,$10k,$5\nB,7,4\ncapacity,,8\n", "k:1: \"$10k\" in column 1"},
        {"name,cost,profit\nA,10,5\ncapacity,,12\n", "k:3: column 2 \"profit\" has a capacity"},
        {",name,profit,cost\n0,A,10,5\n1,capacity,,8\n", "a row named capacity"},
        {"2 3 400\n50 60 4\n16 1 2\n3 7 8\n9 450\n", "problem.layout"},
        {"+++\nFORMAT\n+++\nEXAMPLE\n1 1\n5 5 5\n5\n+++\n", "cut short"},
        {"name,profit,kg\ncapacity,,2\n", "no item"},
        {"name,profit,cost,group\na,4,$1,x\nb,5,$2,x\nBudget,,$2,\n",
         "k has no row that begins with capacity"},
        {"name,profit,kg,category\na,4,1,x\ncapacity,,2,\n", "are named least, most and group"},
        {"kg,profit,name\n3,4,a b\n2,,capacity\n", "k has no row that begins with capacity"},
    };
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(complaint([bytes = text] { listing_of(bytes); }), HasSubstr(cause)) << text;
}

TEST(KnapsackFile, DecimalsBecomeWholeUnits) {
    std::vector<std::string> warnings;
    const auto instance = exact_knapsack(
        listing_of("3 2 0\n1.5 2 -3\n0.1 0.2 0.07\n4e15 4e15 1\n0.309 1e30\n").table, "k", warnings);
    EXPECT_THAT(instance.profits, ElementsAre(15, 20, -30));
    EXPECT_THAT(instance.weights, ElementsAre(10, 4'000'000'000'000'000, 20, 4'000'000'000'000'000, 7, 1));
    EXPECT_THAT(instance.capacities, ElementsAre(30, 8'000'000'000'000'001));
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(KnapsackFile, TooManyDigitsAreRoundedSafelyOrRefused) {
    std::vector<std::string> warnings;
    const auto instance =
        exact_knapsack(listing_of("2 1 0\n1 1\n0.333333333333333 1000\n1000.2\n").table, "k", warnings);
    EXPECT_THAT(instance.weights, ElementsAre(333'333'333'334, 1'000'000'000'000'000));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("rounded up to 12 decimals")));
    EXPECT_THAT(
        complaint([&] { exact_knapsack(listing_of("2 1 0\n5e15 5e15\n1 1\n1\n").table, "k", warnings); }),
        HasSubstr("the profits add up to 1e+16"));
}

}  // namespace knapsack_files
}  // namespace rookery::test
