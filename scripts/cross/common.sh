# Shared by the scripts that install tools. Each function does nothing when its work is already done.
# They are for Debian, as root, with micromamba.

tools=${HARNESS_CI_TOOLS:-/var/tmp/harness-ci}

# Usage: apt_install PACKAGE...
apt_install() {
    if dpkg -s "$@" >/dev/null 2>&1; then
        return
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Runs a command that fills a folder, unless that same command has filled it before.
# Usage: fill_once FOLDER COMMAND...
fill_once() {
    local folder=$1
    shift
    if [ "$(cat "$folder/.filled-by" 2>/dev/null)" = "$*" ]; then
        return
    fi
    rm -rf --one-file-system "$folder"
    mkdir -p "$(dirname "$folder")"
    "$@"
    echo "$*" >"$folder/.filled-by"
}

# Usage: conda_install FOLDER ARGUMENT...
conda_install() {
    local folder=$1
    shift
    fill_once "$folder" micromamba create -y -q -p "$folder" -c conda-forge "$@"
}
