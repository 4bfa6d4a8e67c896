#include "kernels/objective/wrapping.hpp"

#include <fmt/core.h>

namespace rookery {

std::string wrap_objective(const ObjectiveCode& code, std::string_view real) {
    return fmt::format(R"(#include "kernels/objective/scope.hpp"
namespace rookery::run {{
using real = {};
#include "kernels/objective/scope.inc"
namespace file {{
{}
#include "kernels/objective/adapter.inc"
}}
}}
)",
                       real, code.source.text);
}

}  // namespace rookery
