// Reads and makes the interpreter's arrays. No destructor frees an array, since after an error the
// interpreter does that itself.
#pragma once

#include <fmt/format.h>
#include <mex.h>

#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace rookery::matlab {

/// It becomes an error of the interpreter's, once all our objects have been destroyed.
struct Fault : std::runtime_error {
    Fault(const char* id, const std::string& message) : std::runtime_error(message), identifier(id) {}

    const char* identifier;
};

inline constexpr const char* bad_input = "rookery:badInput";
inline constexpr const char* failure = "rookery:failure";

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Fault(bad_input, fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Its cells lie row after row, as rookery.h has them.
struct Numbers {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<double> cells;
};

/// An argument that is left out is null.
inline bool is_absent(const mxArray* array) { return array == nullptr || mxIsEmpty(array); }

bool is_real_matrix(const mxArray* array);
bool is_text(const mxArray* array);

/// Returns words such as "a 2x3 complex double", for a message.
std::string describe(const mxArray* array);

/// These refuse an array of another kind, and then call it `name`.
Numbers numbers_of(const mxArray* array, std::string_view name);
double number_of(const mxArray* array, std::string_view name);
std::size_t count_of(const mxArray* array, std::string_view name);
bool flag_of(const mxArray* array, std::string_view name);
std::string text_of(const mxArray* array, std::string_view name);
const mxArray* function_of(const mxArray* array, std::string_view name);

/// The cells lie row after row.
mxArray* make_matrix(const double* cells, std::size_t rows, std::size_t columns);
mxArray* make_struct(std::initializer_list<std::pair<const char*, mxArray*>> fields);

/// Returns the function's first result, which may be null. An error or Ctrl-C in it unwinds our stack.
mxArray* call(const char* function, std::initializer_list<const mxArray*> arguments);

}  // namespace rookery::matlab
