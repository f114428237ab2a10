# shellcheck shell=bash disable=SC2034
# What `install` and `uninstall` share: where they work, from PREFIX and DESTDIR.

prefix=$(realpath --canonicalize-missing --no-symlinks "${PREFIX/#\~/$HOME}")
root=${DESTDIR:-}$prefix

# Every file that was installed, relative to the root.
manifest=share/l3d/manifest

# The desktop reads its types and programs from caches. Under DESTDIR they are the package manager's business.
refresh_desktop() {
  [[ -z ${DESTDIR:-} ]] || return 0
  ! command -v update-mime-database >/dev/null || XDG_DATA_DIRS=$root/share update-mime-database "$root/share/mime"
  ! command -v update-desktop-database >/dev/null || update-desktop-database --quiet "$root/share/applications"
}
