# Sourced by the benchmarks: the collector and the huge pages that ./benday chooses too.
flags="-XX:+UseG1GC -XX:G1HeapRegionSize=1m -XX:MaxRAMPercentage=80 --enable-native-access=ALL-UNNAMED"
[[ -r /sys/kernel/mm/transparent_hugepage/enabled ]] && flags+=" -XX:+UseTransparentHugePages"
export BENDAY_JAVA_OPTS="$flags ${BENDAY_JAVA_OPTS:-}"
