// A released configuration keeps its bits. These digests are of whole runs of the first release, and are
// never recorded again. A new kernel variant adds its own.
#include "tests/support/kernel_variants.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

const std::map<std::string, std::string> released_digests{
    {"block_one_dimension", "bc53dba34d29de809ee02a455db7eb75"},
    {"block_listed_bounds", "78117a3ab5b0a825c33aa206f4f44d03"},
    {"block_global", "038fce2a249260efab30663376900311"},
    {"block_many_islands", "a92b124751f52633fdd7222e37f120a7"},
    {"block_few_warps", "87da6534990989b4573f3d0b8c6e0358"},
    {"block_whole", "f33953e57c1ce0a965e22d7394f72775"},
    {"block_inertia", "a90efe30666f51e579b46408c11f1dd7"},
    {"cluster_global", "07018d168a99afb87de6ae98f63809a6"},
    {"cluster_reach", "21511f83954e40e475e3dd31c7110be2"},
    {"cluster_full_blocks", "50e695af0b826287089f5a3893ba1585"},
    {"cluster_spare_lanes", "47b8b991aba6856e323f1daf11db3e74"},
    {"cluster_long_rows", "b83a70d11ac59a6140d69f5f87cd34ca"},
    {"spread_ring", "bf9a2692498549d61cce59c5621c12e8"},
    {"spread_grid", "7e7a7e59c2c2eb01d553520850630403"},
    {"spread_global", "83f8234373a676e9df5e9ea891e31754"},
    {"sweep_short_rows", "5c826cc201df102d10ae1cf38b683da3"},
    {"sweep_one_tile", "a8d13442c8a68a9b626b06b71f84fa5a"},
    {"sweep_two_tiles", "c71efe60496a20ff0322ba89ed92ecc8"},
    {"sweep_whole", "ed5925f4c163c2aa1bf8b8719172599f"},
    {"sweep_many_tiles", "625332f262bf028671ca47b8a60e9187"},
    {"sweep_many_tiles_reach", "6d75c288ddae735b1f158c7cd194ca6e"},
    {"de_block", "02930655321087f0e49accefc02d6564"},
    {"de_block_reach", "ca3cba15cd4c4d97a60b12aa14b5007f"},
    {"de_sweep", "f47515d239f7a1c9a9f07995a790dbe9"},
    {"de_constrained", "46f9e7bae604048a9dc29fda1e2adce1"},
    {"de_few_parts", "710c29eff0a46328602ae0c9438bd26d"},
    {"pso_constrained", "6717dd109e09fe610a392776e4c37ada"},
    {"pso_many_parts", "7b5d51155018feadd99d4a8e02bb5bff"},
    {"sliced_path", "6c30d4b6b4821e8d2acb52551206e20a"},
    {"groups_in_context", "59ffe723048f4b58bb2d33793fcd7861"},
    {"groups_with_reach", "d80b2c09effb0cdccb3ce8b0eb8312ff"},
    {"groups_of_a_whole", "ba9f713002280e13be31ea1df0d5be76"},
    {"cuckoo_growing", "a22df16f304f9c7cbf1940c2c7979c21"},
    {"cuckoo_published", "7bbd9b56958931db37237cbebf326297"},
    {"cuckoo_many_clusters", "e727d03a30bbb7a61ac5a6a96c6d5878"},
    {"cuckoo_merge_sort", "3bd9b435ce2f490fcccf7be390e65160"},
    {"cuckoo_duplicates", "95ca139cbb0431966e25730c6d167359"},
    {"repair_few_items", "9aab3abe7544848e6a74e4c13aa7500c"},
    {"repair_core", "9a70578d756482f8502bf13b23e548f8"},
    {"repair_many_constraints", "cd75824aef5941c588312189d4469785"},
    {"penalty_global", "8c8f93b6e68fc21926f8e3a93c0cdab0"},
    {"penalty_decimals", "4df591f805827986d1f040735c239e63"},
    {"mix_ring", "5c5b31f2d2b73e6b8127a498a2677588"},
    {"mix_leader", "ea9fa4b99701430ab5ec9fd5ef9d64a0"},
    {"bbob_in_registers", "fa893991c6476951aac21f8f770d6b0b"},
    {"bbob_peaks", "daa8ec7fa6f7a217c20ac0d6f71119cc"},
    {"bbob_in_passes", "f2f9139af588914f553bc46687e0d37b"},
    {"bbob_in_groups", "9e2d855deaebee02e7b3c3da8e2a55df"},
    {"cec2013_by_warps", "b429d3f0457f41189d55b0297dc236d1"},
    {"de_ode", "5f6b081a33a3224d2101e5af62db8507"},
    {"cma_block", "62c8c24697011a269f3e306a58ec9b0e"},
    {"cma_outgrowing_the_block", "668bd764710e120f67ec502bba6ecd0a"},
    {"cma_constrained", "bdc3a07dbf316b3237b0e17e71237a0f"},
    {"cma_spread", "faaacd41ad971f54eb99032a770d21ce"},
    {"cma_limited_block", "115b7f2d704139d1ab154e50f7697487"},
    {"cma_limited_spread", "a32edd12d6e9ca51f12c0c66d322e18d"},
    {"decomposition_in_groups", "b0b02742e48612ccce6d71e0212be8aa"},
    {"decomposition_of_a_chain", "2ad017568739d1f7fbea695f9574c71e"},
    {"hopping_on_a_whole", "9b8ef1edec0f15a8fbb01ed06887d05a"},
    {"hopping_by_differences", "1c1daca4c250be4f38d07d85e4b82f5e"},
    {"hopping_within_constraints", "17c4774d56c27c84559ea14a9db0914c"},
    {"hopping_along_a_violation", "8b616080f9e621ace5c2d022153280c6"},
    {"polish_of_a_fold", "33893ac8f522be33760f9c4d6ae33a5f"},
    {"marquardt_on_rows", "949b295dee8fdac5764c2e6dac4e0331"},
    {"marquardt_on_a_simulation", "7da408c247c4df3625d688df6517a53d"},
    {"coordinate", "68410cca47a74d2d339bef205b0deef0"},
    {"auto_constrained", "e4010c2a5e91bc26b60a1491382084b4"},
    {"nsga2_in_a_ring", "5e9b143d5cf9ab67edc10969a9505fa8"},
    {"nsga2_with_branches", "f5dd6ad88bea78bdda5d037088c65699"},
    {"nsga3_of_five", "dc91031f7c22c4007c0748ebf53c095b"},
    {"nsga3_constrained", "6d4919a3ea4c80ac00f922f69d0e06de"},
};

class ReleasedBits : public testing::TestWithParam<Variant> {
  protected:
    static void expect_them_on(const std::string& backend) {
        const auto released = released_digests.find(GetParam().name);
        EXPECT_EQ(digest_of(run_to_end(GetParam().settings + " compute.backend=" + backend)),
                  released == released_digests.end() ? "a recorded digest" : released->second);
    }
};

TEST_P(ReleasedBits, HoldOnTheCpu) { expect_them_on("cpu"); }

TEST_P(ReleasedBits, HoldOnTheGpu) {
    if (!has_gpu()) GTEST_SKIP() << "no GPU";
    expect_them_on("cuda");
}

INSTANTIATE_TEST_SUITE_P(Each, ReleasedBits, testing::ValuesIn(kernel_variants()),
                         [](const auto& variant) { return variant.param.name; });

}  // namespace rookery::test
