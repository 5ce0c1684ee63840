# shellcheck shell=bash
# Sourced by the command-line tests. A test runs in a scratch folder and stops at its first failure.
#
#   run "$GRIDCERT" maxx 9 9; expect_status 0; expect_stdout 42
#   prints 42 "$GRIDCERT" maxx 9 9
#   refuses 2 'must be from 1' "$GRIDCERT" maxx 0 9

set -euo pipefail
export LC_ALL=C
: "${GRIDCERT:?must name the gridcert command}"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED: ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

# What the last `run` left: its exit code, and the files that hold its output.
status=0
stdout=$scratch/.stdout
stderr=$scratch/.stderr
last_command=

fail() {
    echo "FAILED: ${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    if [[ $last_command ]]; then
        echo "last run (exit $status): $last_command" >&2
        head -c 2000 "$stdout" "$stderr" >&2
    fi
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# Runs a command, which may fail. Give it input with < or <<<, since a pipe would lose $status.
run() {
    last_command=$*
    status=0
    "$@" >"$stdout" 2>"$stderr" || status=$?
}

expect_status() { [[ $status == "$1" ]] || fail "expected exit $1"; }
expect_stdout() { [[ $(<"$stdout") == "$1" ]] || fail "expected stdout: $1"; }
expect_last_line() { [[ $(tail -n 1 "$stdout") == "$1" ]] || fail "expected last line: $1"; }
expect_in_stdout() { grep -qF -- "$1" "$stdout" || fail "expected in stdout: $1"; }
expect_in_stderr() { grep -qF -- "$1" "$stderr" || fail "expected in stderr: $1"; }
expect_equal() { [[ $1 == "$2" ]] || fail "'$1' is not '$2'"; }

# prints TEXT COMMAND...: the command succeeds, and prints just that.
prints() {
    run "${@:2}"
    expect_status 0
    expect_stdout "$1"
}

# refuses CODE TEXT COMMAND...: the command exits with that code, and says that on stderr.
refuses() {
    run "${@:3}"
    expect_status "$1"
    expect_in_stderr "$2"
}

# capped COMMAND...: runs it in 1 GiB of address space, unless sanitizers need more.
capped() (
    [[ ${GRIDCERT_SANITIZE:-} ]] || ulimit -v 1048576
    "$@"
)

# await_handlers PID: waits until gridcert catches SIGXCPU, which is the last that it comes to.
await_handlers() {
    local caught
    for _ in {1..3000}; do
        caught=$(sed -n 's/^SigCgt:\t//p' "/proc/$1/status")
        ((0x$caught >> ($(kill -l XCPU) - 1) & 1)) && return
        sleep 0.01
    done
    fail "no signal is caught"
}
