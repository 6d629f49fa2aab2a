# shellcheck shell=sh disable=SC2086,SC2154
# What ./weft and the distribution's bin/weft share. Each sets `jdk`, `jar` and `caches`, reads this file and calls
# `launch`, which records the JDK's ahead-of-time cache for the jar if need be, and becomes the JVM.
#
# WEFT_JAVA_OPTIONS adds JVM flags, such as -Xmx16g. WEFT_CACHE=off does without the cache.

# The graph is off the heap, so the heap starts small, under the collector that costs least in memory and barriers.
# Its young part has room for the pages of a Parquet file to die in. Large statements may grow it to half
# of the machine or container, and a full collection shrinks it again at once.
options="-XX:+UseSerialGC -Xms96m -Xmn64m -XX:SurvivorRatio=4 -XX:MaxRAMPercentage=50 -XX:-ShrinkHeapInSteps"
options="$options -XX:TrimNativeHeapInterval=10000 -Xlog:disable -Xlog:all=warning,trimnative=off:stderr"
options="$options -Dio.netty.jfr.enabled=false -Dio.netty.leakDetection.level=disabled"

# The time goes in loops over a batch. The JIT is to compile each early and once, and not again inside its callers.
# Several compilers shorten the time that a new server spends in slow code.
options="$options -XX:Tier3MinInvocationThreshold=2 -XX:Tier4MinInvocationThreshold=8 -XX:Tier4CompileThreshold=40000"
options="$options -XX:Tier4InvocationThreshold=40000 -XX:Tier4BackEdgeThreshold=2000000 -XX:InlineSmallCode=600"
options="$options -XX:Tier2InvokeNotifyFreqLog=7 -XX:Tier2BackedgeNotifyFreqLog=19 -XX:CICompilerCount=6"
options="$options ${WEFT_JAVA_OPTIONS:-}"

# Without a locale, Java garbles every argument and file name that is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# Making a symbolic link is atomic, and its target can name the holder.
lock() {
    until ln -s $$ "$caches/lock" 2>/dev/null; do
        if holder=$(readlink "$caches/lock"); then
            # A container that was killed and started again gives out the same process ids.
            if [ "$holder" != $$ ] && kill -0 "$holder" 2>/dev/null; then
                [ "$holder" = "${awaited:-}" ] || echo "Waiting for process $holder, which holds $caches/lock..." >&2
                awaited=$holder
                sleep 1
            else
                rm -f "$caches/lock"
            fi
        elif ln -s $$ "$caches/lock"; then
            break
        else
            [ -L "$caches/lock" ] || fail "Weft cannot write to $caches."
        fi
    done
    trap unlock EXIT
    trap 'exit 1' HUP INT TERM
}

unlock() {
    rm -f "$caches/lock"
    trap - EXIT HUP INT TERM
}

fail() {
    echo "$1" >&2
    exit 1
}

is_usable() {
    mkdir -p "$1" 2>/dev/null && [ -w "$1" ]
}

# Removes the caches of other builds, but for those in use: a JVM opens its jar again for each file that it holds, such
# as the console's. A new one may be about to start.
prune() {
    commands=$(ps -A -ww -o args= 2>/dev/null) || return 0
    find "$caches" -maxdepth 1 -name 'jar-*' ! -name "$version-*" -mmin +10 | while IFS= read -r old; do
        case $commands in
            *"/${old##*/}/weft.jar"*) ;;
            *) rm -rf "$old" ;;
        esac
    done
}

# Weft runs from a copy of the jar, so that a later build or upgrade cannot change it under a running server.
train() {
    echo "Recording Weft's start-up cache, once..." >&2
    prune
    mkdir -p "$cache"
    cp -f "$jar" "$cache/weft.jar"
    rm -f "$cache/weft.aot"
    "$jdk/bin/java" $options -XX:AOTCacheOutput="$cache/weft.aot" -jar "$cache/weft.jar" train \
        </dev/null >"$cache/training.log" 2>&1 ||
        echo "That went wrong, so Weft may start slowly. See $cache/training.log" >&2
    touch "$cache/ready"
}

run() {
    exec "$jdk/bin/java" $options "$@"
}

launch() {
    [ "${WEFT_CACHE:-}" != off ] || run -jar "$jar" "$@"

    # The JVM would run a cache's old code without a word, so a cache is named after all that went into it.
    sum=$(cksum <"$jar")
    version=jar-${sum%% *}
    sum=$({ echo "$jdk $options" && cat "$jdk/release"; } | cksum)
    name=$version-${sum%% *}
    if [ ! -f "$caches/$name/ready" ] && ! is_usable "$caches"; then
        caches=${XDG_CACHE_HOME:-${HOME:-}/.cache}/weft
        is_usable "$caches" || run -jar "$jar" "$@"
    fi
    cache=$caches/$name
    if [ ! -f "$cache/ready" ]; then
        lock
        [ -f "$cache/ready" ] || train
        unlock
    fi

    [ -f "$cache/weft.aot" ] || run -jar "$cache/weft.jar" "$@"
    run -XX:AOTCache="$cache/weft.aot" -jar "$cache/weft.jar" "$@"
}
