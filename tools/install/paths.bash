# shellcheck shell=bash disable=SC2034
# Where `install` and `uninstall` work, from PREFIX and DESTDIR.

prefix=$(realpath --canonicalize-missing --no-symlinks "${PREFIX/#\~/$HOME}")
root=${DESTDIR:-}$prefix

# Every file that was installed, relative to the root.
manifest=share/l3d/manifest
