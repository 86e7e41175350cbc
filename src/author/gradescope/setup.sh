#!/usr/bin/env bash
# Installs the toolchains and libraries that are missing. Nothing after this needs the network.
set -euo pipefail

source=$(realpath "$(dirname "$0")")
cd "$source/.."
# shellcheck source=confine.sh
. "$source/confine.sh"
cd "$source"
# The image must hold the precompiled headers, since each submission gets a fresh copy of it.
export DEBIAN_FRONTEND=noninteractive HARNESS_SPEED_UPS=wait

declare -A packages=(
    [c]="gcc libc6-dev" [cpp]=g++ [python]=python3
    [go]=golang-go [rust]=rustc [javascript]=nodejs
)

# Students' own JDKs accept records, text blocks and switch expressions, which JDKs before 17
# refuse.
least_java=17

# The default JDK of Ubuntu 22.04 is 11, though it offers later ones.
newest_jdk() {
    local release
    for release in 21 17; do
        if apt-get install -qs "openjdk-$release-jdk-headless" >/dev/null 2>&1; then
            echo "openjdk-$release-jdk-headless"
            return
        fi
    done
    echo default-jdk-headless
}

install() {
    apt-get update -q || return
    [ "$1" != java ] || packages[java]=$(newest_jdk)
    # shellcheck disable=SC2086 # A language may need several packages.
    apt-get install -qy --no-install-recommends ${packages[$1]}
}

# Whether the language is installed, in a version that accepts the code that students write.
is_current() {
    local version
    version=$(./harness doctor --lang "$1" 2>/dev/null) || return
    [ "$1" != java ] || { [[ $version =~ [0-9]+ ]] && [ "${BASH_REMATCH[0]}" -ge $least_java ]; }
}

# Builds the starter, so that the files which all builds share are cached in the image.
warm_up() {
    local folder
    folder=$(mktemp -d)
    ./harness setup exercises/* --lang "$1" --dir "$folder" &&
        ./harness test exercises/* "$folder" || true
    rm -r "$folder"
}

python=${PYTHON:-python3}

can_import() {
    "$python" -I -c 'import importlib, sys; importlib.import_module(sys.argv[1])' "$1"
}

# Tries the author's version of a library first. An image with an older Python may need another
# version.
install_library() {
    "$python" -m pip --version >/dev/null 2>&1 ||
        { apt-get update -q && apt-get install -qy --no-install-recommends python3-pip; } || return
    export PIP_BREAK_SYSTEM_PACKAGES=1
    "$python" -m pip install "$1==$2" || "$python" -m pip install "$1"
}

# Install the packages of the frameworks that the exercise's tests use.
if [ -s frameworks.txt ]; then
    apt-get update -q
    xargs apt-get install -qy --no-install-recommends <frameworks.txt
fi

apt_install() {
    apt-get update -q && apt-get install -qy --no-install-recommends "$@"
}

# Installs a program that a course's command uses. Most come in a package of their own name.
install_tool() {
    case $1 in
    mvn) apt_install maven "$(apt-get update -q >&2 && newest_jdk)" ;;
    java | javac | jar) install java ;;
    cc | gcc) install c ;;
    c++) install cpp ;;
    go | gofmt) install go ;;
    node) install javascript ;;
    npx) apt_install npm ;;
    ctest) apt_install cmake ;;
    ninja) apt_install ninja-build ;;
    python) apt_install python-is-python3 ;;
    jest) apt_install npm && npm install --global jest@29 jest-junit@16 ;;
    pytest | ruff | black | flake8 | pylint | mypy)
        apt_install python3-pip && PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install "$1"
        ;;
    *) apt_install "$1" ;;
    esac
}

if [ -s packages.txt ]; then
    mapfile -t wanted <packages.txt
    apt_install "${wanted[@]}"
fi

if [ -s tools.txt ]; then
    while read -r tool <&3; do
        command -v "$tool" >/dev/null || install_tool "$tool" || true
        if ! command -v "$tool" >/dev/null; then
            echo "The exercise needs $tool, which cannot be installed here. Name its package in \`packages\`, or install it at the start of setup.sh." >&2
            exit 1
        fi
    done 3<tools.txt
fi

while read -r language need <&3; do
    is_current "$language" || install "$language" || true
    if ./harness doctor --lang "$language"; then
        is_current "$language" ||
            echo "Warning: code that needs Java $least_java or later will not compile in this image. Choose a newer base image in Gradescope." >&2
        warm_up "$language" >/dev/null 2>&1
    else
        echo "This image cannot grade $language. Choose a newer base image in Gradescope." >&2
        [ "$need" = optional ] || exit 1
    fi
done 3<languages.txt

# Install the Python libraries. If one were missing, every submission would fail the tests that use
# it.
while read -r module package version <&3; do
    if [ -n "$package" ] && ! can_import "$module" 2>/dev/null; then
        install_library "$package" "$version" || true
    fi
    if ! can_import "$module"; then
        echo "The exercise needs the Python library ${package:-$module}, which cannot be installed or imported here. Install it at the start of setup.sh, or choose another base image in Gradescope." >&2
        exit 1
    fi
done 3<libraries.txt

# A project's reference must pass here. If it did not, no submission could.
while IFS= read -r -d '' spec <&3; do
    exercise=$(dirname "$spec")
    if [ -d "$exercise/reference" ] && ! ./harness test "$exercise" "$exercise/reference" --all "${allow_read[@]}"; then
        echo "The reference fails in this image. Name what it lacks in \`packages\`, or install that at the start of setup.sh." >&2
        exit 1
    fi
done 3< <(find exercises -name exercise.toml -print0)

./harness doctor
