# Sourced by ./benday and ./build. find_jdk sets JAVA_HOME to a JDK 25 or newer, or exits with advice.

# Reads the version from the JDK's release file, which is much quicker than starting its JVM.
is_jdk_25() {
  local version
  [[ -x $1/bin/javac && -f $1/release ]] || return 1
  version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  [[ ${version:-0} -ge 25 ]]
}

# BENDAY_JDK_DIRS, a colon-separated list of folders that hold JDKs, replaces the usual places.
find_jdk() {
  local candidate folder folders javac candidates=("${JAVA_HOME:-}")
  if javac=$(command -v javac); then
    candidates+=("$(dirname "$(dirname "$(readlink -f "$javac")")")")
  fi
  local usual="/usr/lib/jvm:/usr/java:/opt:/opt/java:/Library/Java/JavaVirtualMachines:/opt/homebrew/opt"
  usual+=":${HOME:-}/.sdkman/candidates/java:${HOME:-}/.jdks:${HOME:-}/Library/Java/JavaVirtualMachines"
  IFS=: read -ra folders <<<"${BENDAY_JDK_DIRS:-$usual}"
  for folder in "${folders[@]}"; do
    candidates+=("$folder"/* "$folder"/*/Contents/Home "$folder"/*/libexec/openjdk.jdk/Contents/Home)
  done
  for candidate in "${candidates[@]}"; do
    if [[ -n $candidate ]] && is_jdk_25 "$candidate"; then
      export JAVA_HOME=$candidate
      return
    fi
  done
  cat >&2 <<'TEXT'
error: Benday needs JDK 25 or newer, and none was found.
Install one, or set JAVA_HOME to one that you have:
  any system      https://adoptium.net/temurin/releases/?version=25
  SDKMAN!         sdk install java 25-tem
  Debian, Ubuntu  sudo apt install openjdk-25-jdk
  macOS           brew install --cask temurin@25
TEXT
  exit 2
}
