# shellcheck shell=bash
# What .ci/run and .ci/full share. Each lists its steps in `steps`, and has a function check_NAME for each.

announce() {
  printf '\n==> %s (at %d s)\n' "$1" "$SECONDS"
}

fail() {
  echo "error: $1" >&2
  exit 1
}

# Prints the home of a JDK of the given feature release, or nothing.
find_jdk() {
  local version=$1 variable home homes=()
  for variable in $(compgen -v "JAVA_HOME_${version}_"); do
    homes+=("${!variable}")
  done
  for home in "${homes[@]}" "${JAVA_HOME:-}" /usr/lib/jvm/*; do
    if [[ -x $home/bin/javac ]] && grep -qs "^JAVA_VERSION=\"${version}[.\"]" "$home/release"; then
      echo "$home"
      return
    fi
  done
}

install_packages() {
  local as_root=()
  announce "Installing $*"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

install_missing_tools() {
  local packages=()
  [[ -n $(find_jdk 17) ]] || packages+=(openjdk-17-jdk-headless)
  command -v mvn >/dev/null || packages+=(maven)
  ((${#packages[@]} == 0)) || install_packages "${packages[@]}"
}

maven() {
  mvn -B --no-transfer-progress "$@"
}

# Runs the steps that are named, or all of them, with JDK 17 as JAVA_HOME.
run_steps() {
  local name
  (($# > 0)) || set -- "${steps[@]}"
  for name in "$@"; do
    declare -F "check_${name//-/_}" >/dev/null || fail "there is no step '$name'; the steps are: ${steps[*]}"
  done
  install_missing_tools
  jdk25=$(find_jdk 25)
  JAVA_HOME=$(find_jdk 17)
  [[ -n $JAVA_HOME ]] || fail "JDK 17 was not found"
  export JAVA_HOME
  for name in "$@"; do
    announce "$name"
    "check_${name//-/_}"
  done
  announce "All passed"
}
