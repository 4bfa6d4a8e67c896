#include "src/cli/printing.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace rookery::cli {

void print(const RunContext& context, const std::string& text) {
    if (!context.ranks().is_root()) return;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to stdout");
    }
}

void print_json(const RunContext& context, const Json& json) {
    print(context, json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace rookery::cli
