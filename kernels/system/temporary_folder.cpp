#include "kernels/system/temporary_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace rookery {

TemporaryFolder::TemporaryFolder()
    : path_((std::filesystem::temp_directory_path() / "rookery-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void TemporaryFolder::write(std::string_view name, std::string_view text) const {
    std::filesystem::create_directories((path() / name).parent_path());
    if (!(std::ofstream(path() / name, std::ios::binary) << text << std::flush)) {
        throw std::system_error(errno, std::generic_category(), "cannot write in " + path_);
    }
}

std::string TemporaryFolder::read(std::string_view name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path() / name, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

}  // namespace rookery
