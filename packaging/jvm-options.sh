# shellcheck shell=sh
# Sets $options, the JVM's options under both launchers: ./orta, and bin/orta in the release archive.

# The limit on the heap is also the limit on direct memory, where the points are.
options="-XX:MaxRAMPercentage=75 --enable-native-access=ALL-UNNAMED"

# This lets Orta load the Vector API's module itself. With --add-modules, every start would print a warning.
options="$options --add-exports=java.base/jdk.internal.module=ALL-UNNAMED"

# The JVM logs to standard output unless told otherwise, and needs no word about an archive that it cannot use.
options="$options -Xlog:disable -Xlog:all=warning,cds*=off:stderr"

# A fit makes little garbage, and is quickest when that reuses a few pages. A collector that the user chose stands.
case "${ORTA_JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *+Use*GC*) ;;
    *) options="$options -XX:+UseSerialGC -XX:MaxNewSize=48m" ;;
esac

# Java cannot tell whether standard error is a terminal.
if [ -t 2 ]; then
    size=$(stty size <&2 2>/dev/null) || size="24 80"
    options="$options -Dorta.terminalWidth=${size#* }"
fi
