# Starts the JVM, for the script of a checkout and that of a distribution. They set these and read this file:
#   home     the folder with launcher.jar, lib and bundles
#   samples  a folder of shaders
# shellcheck shell=sh disable=SC2154

archive=$home/classes.jsa
class_path="$home/launcher.jar:$home/lib/*"

# Java takes the encoding of file names from the locale. Felix uses sun.misc.Unsafe, which newer JVMs warn of.
start_java() {
    LC_ALL=C.UTF-8 exec "$java" -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Djava.io.tmpdir="${TMPDIR:-/tmp}" \
        -Dsun.misc.unsafe.memory.access=allow -cp "$class_path" "$@"
}

is_trained() {
    [ -f "$archive" ] && [ -z "$(find "$home/launcher.jar" "$home/lib" "$home/bundles" -newer "$archive")" ]
}

# Keeps the classes that a compile loads in a form that the JVM can map. An empty archive tells other processes to
# go on without one: it is being made, or cannot be.
train() (
    made=$archive.$$
    trap 'rm -f "$made" "$archive"; exit 130' HUP INT TERM
    : >"$made"
    mv -f "$made" "$archive"
    (
        # No server must take this compile.
        export SHALE_SOCKET="$archive.none"
        start_java -XX:ArchiveClassesAtExit="$made" -XX:TieredStopAtLevel=1 shale.launcher.Main \
            compile -t gfx900 "$samples"/*.vert "$samples"/*.frag "$samples"/*.comp
    ) >/dev/null 2>&1 </dev/null || true
    [ ! -f "$made" ] || mv -f "$made" "$archive"
)

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v "$java" >/dev/null; then
    echo "shale: error: cannot find $java; Shale needs Java 17 or later" >&2
    exit 3
fi
[ ! -w "$home" ] || is_trained || train

# Each jar on the class path costs start-up time, so only the language server gets LSP4J.
[ "${1-}" != lsp ] || class_path="$class_path:$home/lib/lsp/*"

# The optimizing JIT pays off only in long runs.
case ${1-} in
    serve | test | run | rules) levels=4 ;;
    *) case " $* " in *" --repeat"*) levels=4 ;; *) levels=1 ;; esac ;;
esac

terminals=
[ ! -t 1 ] || terminals=1
[ ! -t 2 ] || terminals=${terminals}2

# A compiler has many warm methods and no hot one. With less inlining, the JIT gets through them in half the time.
inlining='-XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9'

# SHALE_OPTS holds further options for the JVM, with spaces between them.
# shellcheck disable=SC2086
set -- -XX:TieredStopAtLevel=$levels $inlining -Dshale.terminals=$terminals ${SHALE_OPTS-} shale.launcher.Main "$@"
[ ! -s "$archive" ] || set -- -XX:SharedArchiveFile="$archive" "$@"
start_java "$@"
