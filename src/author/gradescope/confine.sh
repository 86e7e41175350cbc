# shellcheck shell=bash
# setup.sh and run_autograder read this file. They do so from the folder above their own, and set
# $source to their own. It chooses the build cache, and the user as whom submissions run.

# Whether every user can enter this folder.
is_open() {
    local folder
    folder=$(realpath -e "$1" 2>/dev/null) || return
    while [ "$folder" != / ]; do
        [ -n "$(find "$folder" -maxdepth 0 -perm -o+x)" ] || return
        folder=$(dirname "$folder")
    done
}

umask 022
chmod +x "${source:?}/harness"
# Without HOME, the C library looks the user up, which can crash a static binary.
export HOME=${HOME:-/nonexistent} HARNESS_CACHE_DIR=$PWD/cache
# The machine is thrown away after one submission, so nothing is made for a later run.
export HARNESS_SPEED_UPS=off

# These are the folders that `pack` was given with --allow-read.
allow_read=()
if [ -s "$source/readable.txt" ]; then
    while IFS= read -r folder; do
        allow_read+=(--allow-read "$folder")
    done <"$source/readable.txt"
fi

# Without Landlock, only another user id keeps a submission away from root's files: the answers, the
# results and these scripts.
if [ "$EUID" = 0 ] && ! "$source/harness" --sandbox-guards-files; then
    export HARNESS_SANDBOX=other-user
    chmod go-w . "$source" "$source"/*
    chmod 700 "$source/exercises"

    # That user cannot run a toolchain that lies in a private folder, such as root's home.
    open_path=
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        if is_open "$folder"; then
            open_path+=${open_path:+:}$folder
        fi
    done
    PATH=$open_path

    if ! is_open "$PWD"; then
        HARNESS_CACHE_DIR=$(mktemp -d)
        trap 'rm -rf "$HARNESS_CACHE_DIR"' EXIT
    fi
    # A submission can open its own build by name, but cannot list the builds of hidden tests.
    mkdir -p "$HARNESS_CACHE_DIR/builds-1"
    chmod 711 "$HARNESS_CACHE_DIR" "$HARNESS_CACHE_DIR/builds-1"
fi
