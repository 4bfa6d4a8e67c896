#include "src/problems/host/answer_cache.hpp"

#include <gtest/gtest.h>

namespace rookery {

TEST(AnswerCache, ForgetsTheOldestAnswersOnceItIsFull) {
    constexpr Index dimensions = 100;
    AnswerCache cache(AnswerTable{dimensions}, 3000);
    for (const double x : {5, 4, 3, 3, 2, 1}) cache.add(Point(dimensions, x), {Answer::Kind::given, -x});
    EXPECT_EQ(cache.size(), 3);
    EXPECT_EQ(cache.find(Point(dimensions, 4)).kind, Answer::Kind::none);
    EXPECT_EQ(cache.find(Point(dimensions, 3)).value, -3);
    EXPECT_EQ(cache.table().answer(0).value, -1);
}

}  // namespace rookery
