#include "kernels/cuda/backend.hpp"
#include "kernels/cuda/compile_target.hpp"
#include "kernels/cuda/kernel.hpp"
#include "kernels/cuda/nvrtc.hpp"
#include "kernels/objective_code/residual_sampler.hpp"
#include "src/driver/run_monitor.hpp"
#include "src/solver/rank_resources.hpp"
#include "tests/support/kernel_variants.hpp"
#include "tests/support/rig.hpp"

namespace rookery::test {

class KernelVariant : public testing::TestWithParam<Variant> {};

namespace {

Config compiled_on_the_cpu(const std::string& settings) {
    return resolve(entries_of(settings), {}, [](Config& loaded) {
        const RunContext context(mpi::serial_communicator(), true);
        RunMonitor monitor(context);
        loaded.kind->compile(loaded, assume_hardware({.backend = BackendKind::cpu}), monitor);
    });
}

}  // namespace

TEST_P(KernelVariant, CompilesWithoutAGpu) {
    if (cuda::toolkit_version().empty()) GTEST_SKIP() << "built without CUDA";
    const Config config = compiled_on_the_cpu(GetParam().settings);
    Hardware hardware;
    hardware.kind = BackendKind::cuda;
    hardware.gpu = cuda::Gpu::typical();
    const RankResources resources(config, hardware, {1, 1}, 0);
    const auto& backend = static_cast<cuda::Backend&>(resources.backend());
    EXPECT_THAT(backend.sources(), testing::Contains(testing::HasSubstr(GetParam().kernel)));
    EXPECT_THAT(backend.compile_programs(), testing::Each(testing::StartsWith("\177ELF")));
}

// Only agreement to rounding is promised. But these objectives use none of the platform's inexact functions,
// so here every number of a whole run must be equal, and any race or slip in a kernel shows.
TEST_P(KernelVariant, EqualsTheCpu) {
    if (!has_gpu()) GTEST_SKIP() << "no GPU";
    EXPECT_TRUE(same_numbers(run_to_end(GetParam().settings + " compute.backend=cuda"),
                             run_to_end(GetParam().settings + " compute.backend=cpu compute.threads=1")));
}

TEST_P(KernelVariant, IsTheSameOnAnyThreadsAndVectorWidth) {
    const std::string settings = GetParam().settings + " compute.backend=cpu stop.iterations=9";
    const Datasets expected = run_to_end(settings + " compute.threads=1");
    for (const auto& [simd, threads] : {std::pair{"baseline", "2"}, {"avx2", "3"}}) {
        setenv("ROOKERY_SIMD", simd, 1);
        EXPECT_TRUE(same_numbers(run_to_end(settings + " compute.threads=" + threads), expected)) << simd;
    }
    unsetenv("ROOKERY_SIMD");
}

INSTANTIATE_TEST_SUITE_P(Each, KernelVariant, testing::ValuesIn(kernel_variants()),
                         [](const auto& variant) { return variant.param.name; });

TEST(Cuda, EachKernelThatCallsALongFileIsAProgramByItself) {
    if (cuda::toolkit_version().empty()) GTEST_SKIP() << "built without CUDA";
    const Config config = compiled_on_the_cpu(
        "problem.source=" ROOKERY_SOURCE_DIR
        "/tests/data/trajectory.cpp problem.dimensions=26 "
        "problem.lower=0.01 problem.upper=0.99 islands.mix.pso=1 islands.mix.de=1 islands.mix.cma=1");
    Hardware hardware;
    hardware.kind = BackendKind::cuda;
    hardware.gpu = cuda::Gpu::typical();
    const RankResources resources(config, hardware, {1, 1}, 0);
    int callers = 0;
    for (const std::string& source : static_cast<cuda::Backend&>(resources.backend()).sources()) {
        EXPECT_THAT(source, testing::Not(testing::HasSubstr("resident")));
        if (source.find("score_rows") == std::string::npos) continue;
        EXPECT_EQ(source.find("__global__"), source.rfind("__global__"));
        ++callers;
    }
    EXPECT_GE(callers, 4);
}

TEST(Cuda, TheKernelForAFitsErrorsCompilesWithoutAGpu) {
    if (cuda::toolkit_version().empty()) GTEST_SKIP() << "built without CUDA";
    using Request = derivative::ResidualRequest<double>;
    for (const char* example : {"configs/curve_fit/run.toml", "configs/ode_fit/run.toml"}) {
        const Config config = compiled_on_the_cpu(example);
        for (const bool automatic : {true, false}) {
            const auto owner = cuda::make_backend(cuda::Gpu::typical());
            auto& backend = static_cast<cuda::Backend&>(*owner);
            backend.declare_objective(
                residual_source(config.problem, "double", BackendKind::cuda, automatic));
            const cuda::Kernel<Request, Range> kernel(backend, residual_kernel(), Constants<Request>());
            EXPECT_THAT(backend.compile_programs(), testing::ElementsAre(testing::StartsWith("\177ELF")));
        }
    }
}

TEST(CompileTarget, IsMachineCodeForAKnownCardAndTheNewestEarlierPtxForAnother) {
    const std::vector<int> supported{90, 75, 120, 80, 100};
    EXPECT_EQ(cuda::choose_compile_target(75, supported), (cuda::CompileTarget{75, false}));
    EXPECT_EQ(cuda::choose_compile_target(120, supported), (cuda::CompileTarget{120, false}));
    EXPECT_EQ(cuda::choose_compile_target(103, supported), (cuda::CompileTarget{100, true}));
    EXPECT_EQ(cuda::choose_compile_target(130, supported), (cuda::CompileTarget{120, true}));
    EXPECT_THAT(complaint([&] { cuda::choose_compile_target(70, supported); }),
                testing::HasSubstr("capability 7.0, but this CUDA toolkit compiles only for 7.5 and later"));
}

TEST(Cuda, ACardNewerThanNvrtcGetsPtxThatTheDriverMayNotContract) {
    if (cuda::toolkit_version().empty()) GTEST_SKIP() << "built without CUDA";
    const std::string source = "__global__ void step(float* x) { x[0] = x[1] * x[2] + x[3]; }";
    EXPECT_THAT(cuda::compile(source, 990),
                testing::AllOf(testing::HasSubstr(".target sm_"), testing::HasSubstr("mul.rn.f32"),
                               testing::HasSubstr("add.rn.f32")));
    EXPECT_THAT(complaint([&] { cuda::compile(source, 20); }), testing::HasSubstr("compute.backend=cpu"));
}

TEST(Cuda, PtxGivesTheSameBitsAsMachineCode) {
    if (!has_gpu()) GTEST_SKIP() << "no GPU";
    const Config config = config_of("problem.name=rastrigin problem.dimensions=33 stop.iterations=50");
    const auto best_on = [&](const Hardware& hardware) {
        Solver solver(config, hardware);
        while (solver.step()) {
        }
        return solver.best_position();
    };
    const Hardware known = claim_hardware(config.compute);
    Hardware unknown = known;
    if (known.gpu.architecture % 10 != 0) GTEST_SKIP() << "the card is not the first of its major version";
    unknown.gpu.architecture +=
        5;  // No toolkit knows this minor version, so it gets the PTX of an earlier one.
    EXPECT_EQ(best_on(unknown), best_on(known));
}

TEST(Cuda, ALargeSwarmTakesUnder13BytesACoordinate) {
    const Config config = config_of(
        "problem.name=rastrigin problem.dimensions=1024 algorithm.population=65536 compute.precision=single "
        "compute.backend=cuda");
    if (cuda::toolkit_version().empty()) GTEST_SKIP() << "built without CUDA";
    EXPECT_LT(RankResources(config, assume_hardware(config.compute), {1, 1}, 0).memory_bytes(),
              Index{13} * 65536 * 1024);
}

}  // namespace rookery::test
