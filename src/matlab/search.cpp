#include "src/matlab/search.hpp"

namespace rookery::matlab {

Search::Search(const Box& box, const Options& options)
    : options_(options),
      search_(rookery_create(std::ssize(box.lower), box.lower.data(), box.upper.data(),
                             options.flags | (options.is_vectorised ? 0 : ROOKERY_SHORT_BATCHES)),
              rookery_destroy) {
    if (!search_) throw std::bad_alloc();
    for (const auto& [key, value] : options.keys) {
        if (const auto* numbers = std::get_if<Numbers>(&value)) {
            check(rookery_set_numbers(search_.get(), key.c_str(), numbers->cells.data(),
                                      static_cast<std::int64_t>(numbers->rows),
                                      static_cast<std::int64_t>(numbers->columns)));
        } else {
            check(rookery_set(search_.get(), key.c_str(), std::get<std::string>(value).c_str()));
        }
    }
}

std::span<const double> Search::ask() {
    const double* points = nullptr;
    std::int64_t count = 0;
    check(rookery_ask(search_.get(), &points, &count));
    return {points, static_cast<std::size_t>(count * best().dimensions)};
}

void Search::tell(std::span<const double> values) {
    check(rookery_tell(search_.get(), values.data(), std::ssize(values)));
}

void Search::check(int status) const {
    std::string message = rookery_message(search_.get());
    if (status == ROOKERY_FAILURE) throw Fault(failure, message);
    if (status != ROOKERY_BAD_INPUT) return;
    using Renaming = std::pair<std::string_view, std::string_view>;
    for (const auto& [flag, option] :
         {Renaming{"ROOKERY_RESUME", "options.Resume"}, {"ROOKERY_OVERWRITE", "options.Overwrite"}}) {
        if (const auto at = message.find(flag); at != std::string::npos)
            message.replace(at, flag.size(), option);
    }
    for (const auto& [key, option] : options_.options_of_keys) {
        if (message.find(key) != std::string::npos) refuse("{}: {}", option, message);
    }
    refuse("{}", message);
}

mxArray* position_of(const rookery_result& best) {
    if (best.position == nullptr) return make_matrix(nullptr, 0, 0);
    return make_matrix(best.position, 1, static_cast<std::size_t>(best.dimensions));
}

}  // namespace rookery::matlab
