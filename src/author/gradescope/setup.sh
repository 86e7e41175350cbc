#!/usr/bin/env bash
# Installs the toolchains that are missing. Nothing after this needs the network.
set -euo pipefail

cd "$(dirname "$0")"
chmod +x harness
export HARNESS_CACHE_DIR=$PWD/../cache DEBIAN_FRONTEND=noninteractive

declare -A packages=(
    [c]="gcc libc6-dev" [cpp]=g++ [java]=default-jdk-headless [python]=python3
    [go]=golang-go [rust]=rustc [javascript]=nodejs
)

install() {
    # shellcheck disable=SC2086 # A language may need several packages.
    apt-get update -q && apt-get install -qy --no-install-recommends ${packages[$1]}
}

# Builds the starter, so that what all builds share is in the image.
warm_up() {
    local folder
    folder=$(mktemp -d)
    ./harness setup exercises/* --lang "$1" --dir "$folder" &&
        ./harness test exercises/* "$folder" || true
    rm -r "$folder"
}

while read -r language need <&3; do
    ./harness doctor --lang "$language" >/dev/null 2>&1 || install "$language" || true
    if ./harness doctor --lang "$language"; then
        warm_up "$language" >/dev/null 2>&1
    else
        echo "This image cannot grade $language. Choose a newer base image in Gradescope." >&2
        [ "$need" = optional ] || exit 1
    fi
done 3<languages.txt

./harness doctor
