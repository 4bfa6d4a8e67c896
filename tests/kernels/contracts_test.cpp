// Each faulty step differs from a sound one in a single member, so that its rejection has one cause.
#include "kernels/backend/contracts.hpp"

#include <gmock/gmock.h>

#include <array>

#include "kernels/backend/constants.hpp"
#include "kernels/cpu/backend.hpp"
#include "kernels/islands/seed.hpp"
#include "kernels/islands/steps.hpp"

namespace rookery::contracts_test {

struct Sound {
    using Real = float;
    static constexpr const char* header = __FILE__;

    void operator()(Index item) const;
    template <class Objective>
    void operator()(const Objective& objective, Index item) const;
    template <class Team>
    void operator()(Team team, Index item, Byte* scratch) const;
};
static_assert(ItemStep<Sound> && ScoringStep<Sound> && TeamStep<Sound>);

struct WithoutHeader {
    void operator()(Index item) const;
};
struct OwnsMemory : Sound {
    std::vector<float> numbers;
};
struct ChangesItself : Sound {
    void operator()(Index item);
};
static_assert(!ItemStep<WithoutHeader> && !ItemStep<OwnsMemory> && !ItemStep<ChangesItself>);

struct ForOneTeam : Sound {
    void operator()(SingleThread team, Index item, Byte* scratch) const;
};
static_assert(!TeamStep<ForOneTeam> && !ScoringStep<Emigrate<float>>);

struct NarrowsItsCandidates : FindRanked<double> {
    Ranked<float> candidate(Index island, Index i) const;
};
static_assert(SearchStep<FindRanked<double>> && !SearchStep<NarrowsItsCandidates>);

struct AcceptsOtherPrecision : Seed<float> {
    void accept(Index member, Outcome<double> outcome) const;
};
struct ReadsMoreThanItsRow : Seed<float> {
    static constexpr int reads = 2;
    void step(const Row& row, const Coordinate<float>& at, const float (&in)[2], float (&out)[1]) const;
};
static_assert(MoverStep<Seed<float>> && !MoverStep<AcceptsOtherPrecision> && !MoverStep<ReadsMoreThanItsRow>);

template <class Field, class T>
concept Fixes = requires(Constants<Seed<float>> constants, Field field, T value) {
    constants.fix(field, value);
};
constexpr auto layout_field = ROOKERY_FIELD(problem.layout);
constexpr auto width_field = ROOKERY_FIELD(problem.layout.width);
constexpr auto misspelt_field = ROOKERY_FIELD(problem.layout.breadth);
static_assert(Fixes<decltype(width_field), Index> && !Fixes<decltype(misspelt_field), Index>);
static_assert(!Fixes<decltype(width_field), double>);
static_assert(Fixes<decltype(layout_field), Constants<Layout>> &&
              !Fixes<decltype(width_field), Constants<Layout>>);

TEST(Constants, SpellOutThePathsOfNestedFields) {
    using testing::FieldsAre;
    Constants<Seed<float>> constants;
    constants.fix(ROOKERY_FIELD(first_size), 5)
        .fix(layout_field, Constants<Layout>().fix(ROOKERY_FIELD(width), 7));
    EXPECT_THAT(constants.fields(),
                testing::ElementsAre(FieldsAre("first_size", 5), FieldsAre("problem.layout.width", 7)));
}

TEST(Buffer, ALargeOneIsFilledWhateverTheSizeOfItsElements) {
    using Triple = std::array<Index, 3>;
    const auto triple_at = [](Index i) { return Triple{i, -i, 1}; };
    cpu::Backend backend{1, cpu::Simd::baseline};
    const Buffer<Triple> buffer(backend, 800'000, triple_at);
    backend.commit();
    for (Index i = 0; i < buffer.size(); ++i) ASSERT_EQ(buffer.data()[i], triple_at(i));
}

}  // namespace rookery::contracts_test
