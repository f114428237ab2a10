# shellcheck shell=bash
# For tests that are scripts. Gives them the folder $work, which is removed at the end.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "${BASH_SOURCE[2]:-$0}:${BASH_LINENO[1]}: $1" >&2
  exit 1
}

# expect_equal ACTUAL WANTED
expect_equal() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }

# expect_success TEXT COMMAND...: it succeeds, and prints the text among other things.
expect_success() {
  local output
  output=$("${@:2}" 2>&1) || fail "'${*:2}' failed: $output"
  [[ $output == *"$1"* ]] || fail "'${*:2}' did not say '$1': $output"
}

# expect_failure TEXT COMMAND...
expect_failure() {
  local output
  ! output=$("${@:2}" 2>&1) || fail "'${*:2}' succeeded: $output"
  [[ $output == *"$1"* ]] || fail "'${*:2}' did not say '$1': $output"
}
