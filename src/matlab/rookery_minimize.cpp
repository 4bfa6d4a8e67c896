// The MEX function. rookery_minimize.m holds its help text.
#include <algorithm>
#include <array>

#include "src/matlab/ending.hpp"
#include "src/matlab/monitor.hpp"
#include "src/matlab/objective.hpp"

namespace rookery::matlab {
namespace {

constexpr std::array argument_names{"objective", "nvars", "lb", "ub", "options"};

/// Those that are left out are null.
using Arguments = std::array<const mxArray*, argument_names.size()>;

/// They are x, fval, exitflag and output.
using Results = std::array<mxArray*, 4>;

Arguments arguments_of(std::span<const mxArray*> given) {
    Arguments arguments{};
    if (given.size() == 1 && mxIsStruct(given[0]) && mxGetNumberOfElements(given[0]) == 1) {
        for (std::size_t k = 0; k < arguments.size(); ++k) {
            arguments[k] = mxGetField(given[0], 0, argument_names[k]);
            if (k < 2 && arguments[k] == nullptr) refuse("the problem has no field {}", argument_names[k]);
        }
    } else if (given.size() < 2 || given.size() > arguments.size()) {
        refuse("the arguments are (fun, nvars, lb, ub, options), and only the last three may be left out");
    } else {
        std::ranges::copy(given, arguments.begin());
    }
    return arguments;
}

Results report(const rookery_result& result, const Ending& ending, Display display) {
    const std::string message = "Optimization ended: " + ending.cause + ".";
    if (display != Display::off) mexPrintf("%s\n%s", message.c_str(), result.warnings);
    return {position_of(result),
            result.position == nullptr ? make_matrix(nullptr, 0, 0) : mxCreateDoubleScalar(result.value),
            mxCreateDoubleScalar(ending.exit_flag),
            make_struct({{"iterations", mxCreateDoubleScalar(static_cast<double>(result.iterations))},
                         {"funccount", mxCreateDoubleScalar(static_cast<double>(result.evaluations))},
                         {"message", mxCreateString(message.c_str())},
                         {"constrviolation", mxCreateDoubleScalar(result.violation)},
                         {"warnings", mxCreateString(result.warnings)}})};
}

Results minimize(const Arguments& arguments) {
    const auto [fun, nvars, lb, ub, given_options] = arguments;
    const mxArray* function = function_of(fun, "fun");
    const std::size_t dimensions = count_of(nvars, "nvars");
    Box box(lb, ub, dimensions);
    Options options = read_options(given_options, dimensions);
    if (const auto cause = box.inconsistency()) {
        rookery_result nothing{};
        nothing.warnings = "";
        return report(nothing, {infeasible_flag, *cause}, options.display);
    }
    box.close(options);
    add_default_names(dimensions, options.keys);

    Search search(box, options);
    Monitor monitor(search, options);
    for (auto points = search.ask(); !points.empty(); points = search.ask()) {
        if (monitor.look()) search.tell(score(function, points, search.best(), options));
    }
    monitor.finish();
    box.warn_if_at_open_side(search.best().position);
    return report(search.best(), ending_of(search.best(), monitor.has_stalled()), options.display);
}

}  // namespace
}  // namespace rookery::matlab

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
    using namespace rookery::matlab;
    // The interpreter's own errors and Ctrl-C are exceptions too, and must pass through unchanged.
    const char* identifier = failure;
    static std::string message;  // It outlives the call, in case raising the error runs no destructors.
    try {
        if (nlhs > int{std::tuple_size_v<Results>}) refuse("the results are [x, fval, exitflag, output]");
        const Results results = minimize(arguments_of({prhs, static_cast<std::size_t>(nrhs)}));
        std::copy_n(results.begin(), std::max(nlhs, 1), plhs);
        return;
    } catch (const Fault& fault) {
        identifier = fault.identifier;
        message = fault.what();
    } catch (const std::bad_alloc&) {
        message = "out of memory";
    }
    mexErrMsgIdAndTxt(identifier, "%s", message.c_str());
}
