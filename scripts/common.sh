# shellcheck shell=bash
# Shared by the scripts beside it, which source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(gcc libc6-dev meson ninja-build pkg-config zlib1g-dev libjansson-dev libnlopt-dev
    librandom123-dev)
# shellcheck disable=SC2034 # the other scripts use it
test_packages=(g++ libcmocka-dev libopenmpi-dev openmpi-bin locales time groff-base zsh fish)

# install_missing PACKAGE...: install those that are absent, on Debian or Ubuntu.
install_missing() {
    command -v apt-get >/dev/null || return 0 # elsewhere, meson names what is missing
    local missing=() package as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# quietly COMMAND...: show its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure FOLDER [MESON OPTION...]
configure() {
    local folder=$root/$1
    shift
    if [[ ! -f $folder/build.ninja ]]; then
        echo "Building in $folder" >&2
        quietly meson setup "$folder" "$root" "$@"
    elif (($#)); then
        quietly meson configure "$folder" "$@"
    fi
}

# Leaves the command at build/cli/phylonn, and builds the CUDA plugin if nvcc is there.
build_command() {
    install_missing "${build_packages[@]}"
    configure build
    quietly ninja -C "$root/build" command
}
