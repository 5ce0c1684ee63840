# shellcheck shell=bash
# Installing and building, shared by ./run, tests/run and tests/bench/run, which set $root.
# Nothing here reads stdin or writes to stdout.

: "${root:?}"
missing=()

say() { printf 'gridcert: %s\n' "$*" >&2; }

# need_program PROGRAM PACKAGE
need_program() { command -v "$1" >/dev/null || missing+=("$2"); }

# need_header HEADER PACKAGE
need_header() {
    "${CC:-cc}" -E -x c - <<<"#include <$1>" >/dev/null 2>&1 || missing+=("$2")
}

need_build_tools() {
    need_program "${CC:-cc}" gcc
    need_program cmake cmake
    command -v ninja >/dev/null || need_program make make
    need_header stdio.h libc6-dev
    need_header glpk.h libglpk-dev
    need_header picosat/picosat.h picosat
    need_header gmp.h libgmp-dev
    need_header jansson.h libjansson-dev
    need_header sha2.h libmd-dev
    need_header unistr.h libunistring-dev
}

need_page_tools() {
    need_build_tools
    need_program emcc emscripten
    need_program esbuild esbuild
    [[ -d ${GNULIB_SRCDIR:-/usr/share/gnulib} ]] || missing+=(gnulib)
}

# Installs what the need_ functions found missing, or names it and exits with 4.
install_missing() {
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        say "install your system's equivalents of these Debian packages: ${missing[*]}"
        exit 4
    fi
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "sudo is not installed; as root, run: apt-get install ${missing[*]}"
            exit 4
        fi
        apt=(sudo "${apt[@]}")
    fi
    say "installing ${missing[*]}"
    # One unreachable source makes the update fail, though the others may have all that we need.
    "${apt[@]}" update </dev/null >&2 || true
    if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2; then
        say "could not install these packages: ${missing[*]}"
        exit 4
    fi
    missing=()
}

# locked COMMAND...: runs COMMAND while no other script installs or builds for this checkout.
locked() {
    (
        if command -v flock >/dev/null; then flock 9; fi
        "$@" 9<&-
    ) 9<"$root"
}

# build DIR [CMAKE_OPTION...] [-- BUILD_OPTION...]: configures and builds, silently unless it fails.
build() {
    local dir=$1 options=()
    shift
    while (($#)) && [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    if (($#)); then shift; fi

    mkdir -p "$dir" || exit 4
    # A cache holds absolute paths, so it is of no use once the checkout has moved.
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$dir/CMakeCache.txt"; then
        rm -rf "$dir/CMakeCache.txt" "$dir/CMakeFiles"
        if command -v ninja >/dev/null; then options+=(-G Ninja); fi
    fi
    if ! { cmake -S "$root" -B "$dir" "${options[@]}" &&
        cmake --build "$dir" --parallel "$(nproc)" "$@"; } </dev/null >"$dir/build.log" 2>&1; then
        tail -n 60 "$dir/build.log" >&2
        say "the build failed; its whole output is in $dir/build.log"
        exit 4
    fi
}

# Brings build/gridcert and build/gridcert-check up to date; one `find` if they already are.
build_commands() {
    commands_are_current || locked rebuild_commands
}

commands_are_current() {
    [[ -x $root/build/gridcert && -x $root/build/gridcert-check && -e $root/build/built &&
        -z $(find "$root"/{CMakeLists.txt,cmake,include,models,verify,src} \
            -newer "$root/build/built" -print -quit) ]]
}

rebuild_commands() {
    if commands_are_current; then return; fi
    need_build_tools
    install_missing
    say "building in $root/build"
    # The stamp dates from before the build, so that an edit made meanwhile counts as newer.
    mkdir -p "$root/build" && touch "$root/build/building" || exit 4
    build "$root/build" -- --target product
    mv "$root/build/building" "$root/build/built"
}

# build_page [CMAKE_OPTION...]: makes build/page/index.html.
build_page() {
    # Debian's emcc looks for its modules only where Debian's own Node does.
    export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
    local toolchain
    toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
    build "$root/build/page" -DCMAKE_TOOLCHAIN_FILE="$toolchain" "$@" -- --target page
}
