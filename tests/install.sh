#!/usr/bin/env bash
# Usage: tests/install.sh BUILD_FOLDER
# Makes the Debian package, unpacks it, and uses it from another folder as a player and a programmer would.
set -euo pipefail
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME=$work/user XDG_DATA_HOME=$work/user XDG_CACHE_HOME=$work/user

expect() {
    grep -qF -- "$1" <<<"$2" || {
        echo "\"$1\" is missing from: $2" >&2
        exit 1
    }
}

cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
dpkg-deb --extract package/*.deb root
expect liblua5.4 "$(dpkg-deb --field package/*.deb Depends)"
prefix=$work/root/usr
export PATH=$prefix/bin:$PATH

# Nothing may lead back to the checkout.
[ -z "$(find root -type l \( -lname "$build/*" -o -xtype l -o -xtype d \))" ]
hash=$(muster sim skirmish --ticks 1200 --json | sed 's/.*"hash": *"\([0-9a-f]*\)".*/\1/')
expect '.SS muster sim' "$(cat "$prefix"/share/man/man6/muster.6)"

complete_line() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _muster
    echo "${COMPREPLY[*]}"
}
# shellcheck source=packaging/muster.bash
. "$prefix/share/bash-completion/completions/muster"
expect replay "$(complete_line muster re)"
expect import "$(complete_line muster map '')"
expect --ticks "$(complete_line muster sim --t)"

# The libraries lie outside the prefix that they were built for, so programs are told where the data is.
export MUSTER_DATA=$prefix/share/muster
examples=$MUSTER_DATA/examples/native
cmake -S "$examples" -B by-cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build by-cmake
expect "hash $hash" "$(by-cmake/duel)"

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name muster.pc)")
export PKG_CONFIG_PATH
# shellcheck disable=SC2046 # pkg-config gives several flags
cc -std=c99 -pedantic -Wall -Werror "$examples/duel.c" -o duel $(pkg-config --cflags --libs muster)
expect "back at tick 600" "$(./duel)"

if pkg-config --exists muster-client; then
    # shellcheck disable=SC2046
    c++ "$examples/tithe.cpp" -o tithe $(pkg-config --cflags --libs muster-client)
    ./tithe tithe.png
    expect PNG "$(head -c 4 tithe.png | tail -c 3)"
    expect '"screen": "screens.menu"' "$(env -u MUSTER_DATA muster play --frames 2 --size 320x200 --json)"
    muster new mine
    muster pack mine -o packed
    mv root gone
    expect '"screen": "screens.menu"' "$(packed/mine --frames 1 --size 320x200 --json)"
    mv gone root
    desktop-file-validate "$prefix/share/applications/muster.desktop"
fi
