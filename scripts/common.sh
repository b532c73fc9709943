# shellcheck shell=bash disable=SC2034
# What the scripts share. They source it from the project's root.

build_packages=(gcc g++ libc6-dev cmake ninja-build pkg-config libopenmpi-dev openmpi-bin libglib2.0-dev libjansson-dev
    libboost-context-dev libcsv-dev libelf-dev libhwloc-dev libmpfr-dev librandom123-dev libxml2-dev libxxhash-dev
    libyaml-dev libevent-dev libnanopb-dev libssl-dev libscotch-dev libzip-dev)
tool_packages=(make python3 python3-matplotlib) # for new projects, `fedwarp scale` and `fedwarp report`
test_packages=(openssl "${tool_packages[@]}" libcunit1-dev python3-pytest git dpkg-dev file)

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. The build needs what Debian calls: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            "${missing[@]}" >/dev/null; }; then
        echo "Could not install the packages. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}

# build FOLDER [CMAKE OPTION...]
build() {
    local folder=$1 generator=()
    shift
    [[ -e $folder/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
    cmake --build "$folder" --parallel "$(nproc)"
}
