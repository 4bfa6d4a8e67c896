#include <rookery/rookery.hpp>

#include <iomanip>
#include <iostream>

int main(int argc, char** argv) {
    try {
        const rookery::Result result = rookery::run({.overrides = {argv + 1, argv + argc}, .quiet = true});
        std::cout << std::setprecision(17) << result.best_value << '\n';
    } catch (const rookery::Error& error) {
        std::cerr << error.what() << '\n';
        return static_cast<int>(error.status());
    }
}
