#include "tests/support/kernel_variants.hpp"

#include <fmt/format.h>

#include "tests/support/rig.hpp"

namespace rookery::test {
namespace {

std::string sized(const char* function, int islands, int population, int dimensions,
                  const std::string& more) {
    return fmt::format(
        "problem.name={} islands.count={} algorithm.population={} problem.dimensions={} "
        "islands.interval=7 stop.iterations=24 {}",
        function, islands, population, dimensions, more);
}

std::string example(const char* name, const std::string& more) {
    return fmt::format("configs/{}/run.toml islands.count=3 islands.interval=7 stop.iterations=24 {}", name,
                       more);
}

std::string knapsack(const char* size, int islands, int population, const std::string& more) {
    return fmt::format(
        "problem.knapsack=random problem.instance={} islands.count={} algorithm.population={} "
        "islands.interval=7 stop.iterations=24 {}",
        size, islands, population, more);
}

}  // namespace

const std::vector<Variant>& kernel_variants() {
    const std::string single = "compute.precision=single ";
    const std::string shifted = "problem.shift=random ";
    static const std::vector<Variant> variants{
        {"block_one_dimension", sized("sphere", 3, 2, 1, single), "resident<Objective, 1, 1, 2, 1,"},
        {"block_listed_bounds",
         sized("absolute", 2, 33, 2,
               "problem.lower=[1,-1e-6] problem.upper=[1e6,1e-6] algorithm.boundary=reflect"),
         "resident<Objective, 1, 1, 33, 1,"},
        {"block_global",
         sized("rastrigin", 7, 31, 31, single + shifted + "algorithm.topology=global islands.restart=7"),
         "resident<Objective, 8, 1, 31, 1,"},
        {"block_many_islands",
         sized("ackley", 141, 37, 33, single + "islands.topology=ring islands.migrants=3"),
         "resident<Objective, 4, 3, 37, 1,"},
        {"block_few_warps", sized("rosenbrock", 2, 7, 31, shifted + "algorithm.boundary=fly"),
         "resident<Objective, 16, 1, 7, 1,"},
        {"block_whole",
         sized("sumcan", 3, 45, 31, single + shifted + "algorithm.topology=random algorithm.boundary=fly"),
         "resident<Objective, 1, 8, 45, 1,"},
        {"block_inertia",
         sized("schwefel", 2, 17, 5,
               "algorithm.velocity=inertia algorithm.inertia=0.9 algorithm.final_inertia=0.4 "
               "algorithm.inertia_iterations=15 algorithm.velocity_limit=0.1 algorithm.boundary=random"),
         "resident<Objective, 4, 1, 17, 1,"},
        {"cluster_global", sized("rastrigin", 3, 51, 31, single + shifted + "algorithm.topology=global"),
         "resident<Objective, 8, 1, 13, 4,"},
        {"cluster_reach",
         sized("rosenbrock", 2, 13, 33, shifted + "algorithm.boundary=fly algorithm.first_velocity=random"),
         "resident<Objective, 32, 1, 4, 4,"},
        {"cluster_full_blocks", sized("rastrigin", 2, 48, 32, single), "resident<Objective, 8, 1, 16, 3,"},
        {"cluster_spare_lanes", sized("rosenbrock", 3, 53, 31, single + "algorithm.topology=von-neumann"),
         "resident<Objective, 8, 1, 14, 4,"},
        {"cluster_long_rows", sized("ackley", 3, 31, 101, "algorithm.topology=random"),
         "resident<Objective, 32, 2, 4, 8,"},
        {"spread_ring", sized("quartic", 1, 1023, 1023, single + "algorithm.neighbours=11"),
         "resident<Objective, 32, 8, 8, 128,"},
        {"spread_grid", sized("rosenbrock", 3, 1025, 33, "algorithm.topology=von-neumann islands.migrants=2"),
         "resident<Objective, 32, 1, 24, 43,"},
        {"spread_global",
         sized("schwefel221", 2, 1501, 31, single + "algorithm.topology=global algorithm.boundary=fly"),
         "resident<Objective, 8, 1, 23, 66,"},
        {"sweep_short_rows", sized("weierstrass", 1, 5003, 2, "algorithm.topology=global"),
         "sweep<Objective, 1, 1>"},
        {"sweep_one_tile",
         sized("griewank", 3, 7, 1023, shifted + "algorithm.boundary=random islands.restart=7"),
         "sweep<Objective, 32, 16>"},
        {"sweep_two_tiles", sized("rosenbrock", 2, 5, 1025, single + shifted + "algorithm.topology=random"),
         "score_rows<Objective, SingleThread>"},
        {"sweep_whole",
         sized("schwefel12", 2, 33, 1025, "algorithm.boundary=fly algorithm.velocity_limit=0.001"),
         "score_rows<Objective, SingleThread>"},
        {"sweep_many_tiles",
         sized("ellipsoid", 2, 3, 100'003, single + "problem.goal=maximize islands.topology=ring"),
         "score_rows<Objective, cuda::WholeBlock>"},
        {"sweep_many_tiles_reach",
         sized("rosenbrock", 1, 5, 100'003, shifted + "algorithm.topology=von-neumann"),
         "score_rows<Objective, cuda::WholeBlock>"},
        {"de_block",
         sized("rastrigin", 5, 37, 31,
               single + "algorithm.name=de islands.restart=7 problem.integers=[0,30]"),
         "de::resident<Objective, 2, 4,"},
        {"de_block_reach",
         sized("rosenbrock", 3, 61, 33, shifted + "algorithm.name=de islands.topology=ring"),
         "de::resident<Objective, 8, 3,"},
        {"de_sweep",
         sized("griewank", 2, 5, 2049, "algorithm.name=de algorithm.tournament=3 islands.topology=leader"),
         "score_rows<Objective, SingleThread>"},
        {"de_constrained", example("pressure_vessel", "algorithm.name=de problem.log=[1,2]"),
         "de::resident<Objective, 1, 2,"},
        {"de_few_parts",
         "tests/data/decay_by_parts.toml islands.count=3 islands.interval=7 stop.iterations=24 " + single,
         "de::resident<Objective, 1, 1,"},
        {"pso_constrained", example("pressure_vessel", single + "algorithm.name=pso algorithm.boundary=fly"),
         "pso::resident<Objective, 1, 1,"},
        {"pso_many_parts",
         example("lennard_jones",
                 "algorithm.name=pso algorithm.population=5 problem.dimensions=1026 problem.integers=[4] "
                 "algorithm.boundary=fly algorithm.velocity_limit=1e-4 problem.lower=-2 problem.upper=2 "
                 "problem.source=" +
                     (source_folder() / "tests/data/lennard_jones_by_atom.cpp").string()),
         "sum_parts<Objective>"},
        {"hopping_within_constraints",
         example("welded_beam", "algorithm.name=hopping islands.topology=ring stop.iterations=150"),
         "DescendWithinConstraints<double>"},
        {"hopping_along_a_violation",
         example("pressure_vessel", "algorithm.name=hopping islands.count=4 stop.iterations=100"),
         "DescendWithinConstraints<double>"},
        {"sliced_path", sized("rosenbrock", 2, 5, 5003, "compute.sliced_path=true islands.restart=7"),
         "score_slices<Objective>"},
        {"groups_in_context",
         sized("griewank", 2, 5, 3001, shifted + "algorithm.name=cooperative islands.restart=7"),
         "FoldCells<double>"},
        {"groups_with_reach",
         sized("rosenbrock", 2, 3, 1025, single + "algorithm.name=cooperative algorithm.group=3"),
         "OptimiseGroup<float>"},
        {"groups_of_a_whole",
         sized("sumcan", 3, 4, 31, shifted + "algorithm.name=cooperative algorithm.group=2"),
         "OptimiseGroup<double>"},
        {"cuckoo_growing",
         sized("rastrigin", 5, 37, 31,
               single + shifted +
                   "algorithm.name=cuckoo algorithm.first_population=1 islands.interval=2 islands.restart=2 "
                   "islands.migrants=2"),
         "MoveToGoal<float>"},
        {"cuckoo_published",
         sized("rosenbrock", 2, 7, 1025,
               "algorithm.name=cuckoo algorithm.radius=published algorithm.motion=9 algorithm.least_eggs=5 "
               "algorithm.most_eggs=10 algorithm.clusters=50"),
         "score_rows<Objective, SingleThread>"},
        {"cuckoo_many_clusters",
         sized("sumcan", 3, 131, 65, "algorithm.name=cuckoo algorithm.clusters=11 islands.topology=leader"),
         "clusters)(11)"},
        {"cuckoo_merge_sort", sized("ackley", 3, 1301, 3, shifted + "algorithm.name=cuckoo"),
         "population)(1301)"},
        {"cuckoo_duplicates",
         example("pressure_vessel",
                 "algorithm.name=cuckoo problem.integers=[0,1,2,3] algorithm.tolerance=1e-3"),
         "PlanEggs<double>"},
        {"mix_ring",
         "problem.name=rastrigin problem.dimensions=33 stop.iterations=23 islands.interval=4 "
         "islands.migrants=2 "
         "islands.mix.pso=3 islands.mix.de=4 islands.mix.cuckoo=1 algorithm.de.population=13",
         "CopyMigrants"},
        {"mix_leader",
         "problem.name=ackley problem.dimensions=7 stop.iterations=23 islands.interval=4 islands.restart=4 "
         "islands.topology=leader compute.precision=single islands.mix.cooperative=2 islands.mix.pso=3",
         "CopyMigrants"},
        {"bbob_in_registers", sized("bbob-f16", 3, 37, 21, "algorithm.name=de problem.instance=4"),
         "Formula<real, 16, 21>"},
        {"bbob_peaks", sized("bbob-f21", 2, 33, 7, single + "problem.integers=[1]"), "Formula<real, 21, 7>"},
        {"bbob_in_passes", sized("bbob-f17", 2, 5, 259, "algorithm.name=cuckoo"), "Formula<real, 17, 259>"},
        {"bbob_in_groups", sized("bbob-f24", 2, 3, 9, "algorithm.name=cooperative"), "Formula<real, 24, 9>"},
        {"cec2013_by_warps",
         sized("cec2013-f7", 2, 7, 1000,
               "algorithm.boundary=fly algorithm.velocity_limit=1e-4 problem.data=" +
                   (source_folder() / "tests/data/made_up_cec2013").string()),
         "score_by_warps<Objective, cec2013::Formula<double>>"},
        {"repair_few_items", example("knapsack", "algorithm.walk=2 islands.topology=ring"), "Repair"},
        {"repair_core",
         knapsack("333x30", 9, 5,
                  "algorithm.core=211 algorithm.walk=3 algorithm.topology=global islands.restart=7"),
         "groups)(2)"},
        {"repair_many_constraints",
         knapsack("97x131", 5, 3, "algorithm.walk=5 algorithm.topology=random islands.topology=leader"),
         "groups)(8)"},
        {"penalty_global",
         knapsack("65x33", 3, 37,
                  "algorithm.constraints=penalty algorithm.topology=global algorithm.velocity_limit=8"),
         "Penalise"},
        {"penalty_decimals",
         example("knapsack",
                 "algorithm.constraints=penalty algorithm.topology=von-neumann islands.restart=7"),
         "Penalise"},
        {"de_ode",
         example("ode_fit",
                 "problem.source=tests/data/predators_by_squares.cpp algorithm.name=de "
                 "algorithm.population=13 stop.stall=300"),
         "Ode ode("},
        {"cma_block",
         sized("rastrigin", 5, 7, 31,
               single + shifted + "algorithm.name=cma islands.topology=ring problem.integers=[0,30]"),
         "cma::resident<Objective, 2, 4, 128>"},
        {"cma_outgrowing_the_block",
         sized("rosenbrock", 133, 67, 2,
               "algorithm.name=cma algorithm.largest_population=300 stop.iterations=400"),
         "cma::resident<Objective, 1, 1, 128>"},
        {"cma_constrained",
         example("pressure_vessel", "algorithm.name=cma problem.log=[1,2] islands.restart=7"),
         "cma::resident<Objective, 1, 2,"},
        {"cma_spread",
         sized("sumcan", 2, 1031, 41,
               shifted + "algorithm.name=cma algorithm.staggered=2 islands.topology=leader"),
         "cma::SumStepChunks<2>"},
        {"cma_limited_block",
         sized("ellipsoid", 3, 9, 67, "algorithm.name=cma algorithm.memory=5 islands.topology=leader"),
         "cma::resident<Objective, 16, 3,"},
        {"cma_limited_spread",
         sized("rosenbrock", 2, 67, 1025, single + "algorithm.name=cma islands.topology=ring"),
         "memory)(24)"},
        {"hopping_on_a_whole",
         sized("schwefel12", 3, 2, 145, shifted + "algorithm.name=hopping stop.iterations=300"),
         "gradients<run::Differentiable>"},
        {"hopping_by_differences",
         sized("rastrigin", 5, 2, 33,
               single + shifted +
                   "algorithm.name=hopping problem.derivatives=differences problem.integers=[1] "
                   "islands.topology=ring stop.iterations=150"),
         "Descend<float>"},
        {"polish_of_a_fold",
         sized(
             "griewank", 3, 9, 67,
             shifted + "algorithm.name=de algorithm.polish=true islands.topology=leader stop.iterations=150"),
         "TakeBests<double>"},
        {"marquardt_on_rows",
         "problem.data=configs/curve_fit/decay.csv problem.formula=y=a*exp(-k*t)+c problem.lower.c=1.1 "
         "problem.loss=huber "
         "problem.loss_scale=0.1 algorithm.name=hopping algorithm.decades=3 islands.count=5 "
         "stop.iterations=150",
         "LeastSquares<file::Objective, 3>"},
        {"marquardt_on_a_simulation", example("ode_fit", "algorithm.name=hopping stop.iterations=60"),
         "MarquardtStep<double>"},
        {"coordinate",
         sized("rastrigin", 3, 2, 35, shifted + "algorithm.name=coordinate problem.integers=[0,34]"),
         "RecordSamples<double>"},
        {"decomposition_in_groups",
         sized("rastrigin", 2, 3, 37,
               single + shifted +
                   "algorithm.name=decomposition algorithm.batch=33 problem.integers=[0,36] "
                   "islands.topology=ring stop.iterations=200"),
         "decomposition::EndGeneration"},
        {"decomposition_of_a_chain",
         sized("rosenbrock", 1, 1, 1025, "algorithm.name=decomposition stop.iterations=70"),
         "decomposition::ScoreInContext<double>"},
        {"nsga2_in_a_ring", sized("zdt3", 3, 37, 31, single + "algorithm.name=nsga2 problem.integers=[30]"),
         "nsga::Breed<float>"},
        {"nsga2_with_branches",
         sized("dtlz2", 2, 2101, 5, "algorithm.name=nsga2 algorithm.variation=adaptive stop.iterations=4"),
         "nsga::FillBranch"},
        {"nsga3_of_five",
         sized("wfg4", 2, 131, 11, "algorithm.name=nsga3 problem.objectives=5 islands.migrants=3"),
         "nsga::KeysByNiche"},
        {"nsga3_constrained",
         example("beam_front", "algorithm.name=nsga3 algorithm.population=13 problem.goal=minimize,maximize"),
         "Values& f, Constraints& c"},
        // These keys are the ones whose defaults differ between the back ends.
        {"auto_constrained",
         "configs/pressure_vessel/run.toml islands.mix.cma=2 islands.mix.hopping=3 islands.mix.coordinate=1 "
         "islands.mix.de=2 algorithm.overhead=0 algorithm.cma.staggered=2 algorithm.cma.small_share=0.5 "
         "algorithm.cma.first_growth=4 algorithm.de.effort=1 algorithm.hopping.effort=1 islands.interval=7 "
         "stop.iterations=400",
         "Hop<double>"},
    };
    return variants;
}

}  // namespace rookery::test
