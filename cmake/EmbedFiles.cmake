# Run as a script. Writes OUTPUT, which defines embedded_files() from the lists NAMES and PATHS.
set(entries "")
foreach(name path IN ZIP_LISTS NAMES PATHS)
    file(READ "${path}" text)
    string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "// Written by cmake/EmbedFiles.cmake.
#include \"kernels/system/embedded.hpp\"

static constexpr rookery::EmbeddedFile files[] = {
${entries}};

std::span<const rookery::EmbeddedFile> rookery::embedded_files() { return files; }
")
