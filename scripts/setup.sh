# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, or says what is needed, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${ROOKERY_BUILD_DIR:-$root/build}

has() { command -v "$1" >/dev/null; }

can_install=false
as_root=()
if has apt-get && [ "$(id -u)" -eq 0 ]; then
    can_install=true
elif has apt-get && has sudo; then
    can_install=true
    as_root=(sudo)
fi

# Installs those of the Debian packages that are absent. Does nothing without root or sudo.
install_packages() {
    "$can_install" || return 0
    local package missing=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}${as_root[*]:+ with sudo}"
    # A cluster's users may find sudo and have no right to it. Their libraries come from modules.
    if ! "${as_root[@]}" env true; then
        echo "Nothing is installed, since sudo was refused. Going on with what is here." >&2
        can_install=false
        return 0
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs the first of the packages that this distribution offers, if it offers any.
install_first_offered() {
    "$can_install" || return 0
    local package
    for package in "$@"; do
        if [ -n "$(apt-cache search --names-only "^$package\$")" ]; then
            install_packages "$package"
            return
        fi
    done
    echo "None of $* is installed, since apt offers none."
}

explain_needs() {
    cat >&2 <<END

Rookery needs a C++20 compiler (GCC 12 or later), CMake 3.25, MPI and HDF5; for GPUs, CUDA 12.8 and NCCL too.
  On Debian or Ubuntu:  sudo apt-get install ${build_packages[*]}
  On a cluster:         module load gcc cmake openmpi hdf5 cuda nccl    (\`module avail\` gives your site's names)
The header-only libraries are fetched with git if absent. Offline, see ROOKERY_DEPENDENCIES in docs/building.md.
END
    exit 1
}

build_packages=(g++ cmake make libopenmpi-dev openmpi-bin libhdf5-dev librandom123-dev libtomlplusplus-dev
    libcli11-dev libfmt-dev nlohmann-json3-dev opencl-c-headers)

# Its arguments go to CMake.
build_rookery() {
    install_packages "${build_packages[@]}"
    has cmake || explain_needs
    cmake -S "$root" -B "$build" "$@" || explain_needs
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# Installs Python packages into a virtual environment in the build folder, and sets `python` to it.
use_venv() {
    python=$build/venv/bin/python
    if [ ! -x "$build/venv/bin/pip" ]; then
        install_packages python3 python3-venv
        python3 -m venv "$build/venv"
    fi
    "$python" -m pip install --quiet --disable-pip-version-check "$@"
}
