#!/usr/bin/env bash
# Installs the package in fresh virtual environments outside the checkout, and tests it there.
# The PATH has gridcert, and a Python with scikit-build-core, NumPy and pytest; no index is asked.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_QUIET=1 PIP_ROOT_USER_ACTION=ignore
export PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1

solves() {
    "$1/bin/python" -I -c '
import gridcert, sys
assert gridcert.__file__.startswith(sys.prefix)
assert gridcert.solve(9, 9).value == 42
assert gridcert.solve(8, 8, rule="cover:knight").value == 12
assert "libgridcert" not in open("/proc/self/maps").read()
print("solved in", sys.prefix)'
}

python -m pip wheel --no-build-isolation --no-deps "$root"
python -m venv bare
bare/bin/pip install ./gridcert-*.whl
solves bare

# A repository of the files as they are now, which need not be committed.
git init --quiet --bare repository.git
snapshot=(git --git-dir "$scratch/repository.git" -C "$root" --work-tree . -c commit.gpgsign=false
    -c user.name=gridcert -c user.email=gridcert@example.invalid)
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --message snapshot
python -m venv --system-site-packages full
full/bin/pip install --no-build-isolation "git+file://$scratch/repository.git"
solves full

echo 'import gridcert; value: str = gridcert.solve(9).value' >typed.py
verdict=$(mypy --python-executable bare/bin/python typed.py || true)
grep -F 'expression has type "int | None"' <<<"$verdict" >/dev/null || { echo "$verdict" && exit 1; }

PATH=$scratch/full/bin:$PATH python -m pytest --quiet -p no:cacheprovider "$root/tests/python"
