# Sourced by each launcher with the command's name and arguments; it becomes the JVM. In a checkout it
# first builds if the sources are newer than the current build, and an up-to-date start costs one `find`.

lib=${BASH_SOURCE[0]%/*}
root=$lib/../..

# Sets `build` to the current build's folder and `jdk` to the JDK that made it.
read_current() {
  [[ -f $root/.build/current ]] && { read -r build && read -r jdk; } <"$root/.build/current" &&
    build=$root/.build/$build
}

is_current() {
  read_current && [[ -f $build/chiaro.jar && -x $jdk/bin/java ]] || return
  local top=$root
  [[ $top == /* ]] || top=./$top
  [[ -z $(find "$top"/pom.xml "$top"/*/pom.xml "$top"/*/src/main "$top"/bin/lib "$jdk/release" \
    -cnewer "$build/checked" -print -quit) ]]
}

if [[ -f $root/lib/chiaro.jar ]]; then
  # An archive that ci/package made.
  build=$root/lib jdk=$root/runtime
elif ! is_current; then
  "$lib/build" </dev/null >&2 && read_current || exit 1
fi

# The JVM decodes arguments and file names by the locale, and the C locale loses accents.
[[ $OSTYPE == darwin* ]] || export LC_ALL=C.UTF-8

flags=("-Xbootclasspath/a:$build/core.jar")
cache=$build/chiaro.aot
[[ $1 == osl* || $1 == testshade ]] && cache=$build/testshade.aot
[[ $1 == osl* ]] && flags+=(-XX:TieredStopAtLevel=1)
# A render's time goes to machine code on every core, so C2 should take one only for Java that stays hot.
[[ $1 == testrender || "$1 ${2-}" == "chiaro render" ]] &&
  flags+=(-XX:Tier4{InvocationThreshold=100000,MinInvocationThreshold=20000,CompileThreshold=200000,BackEdgeThreshold=800000})
# The JVM's interpreter is quicker without profiles. Shaders that run in the JVM need them, for C2.
[[ $1 == testshade && $OSTYPE == linux* && $HOSTTYPE == x86_64 && ${CHIARO_WIDE_TIER:-auto} == auto && $* != *--backend* ]] &&
  flags+=(-XX:-ProfileInterpreter)
[[ -f $cache ]] && flags+=("-XX:AOTCache=$cache")
[[ -f $build/chiaro-calls.so ]] && flags+=("-Dchiaro.calls=$build/chiaro-calls.so")
[[ -t 2 ]] && flags+=(-Dchiaro.terminal=true)
[[ ${CHIARO_JAVA_OPTS-} ]] && read -r -a extra <<<"$CHIARO_JAVA_OPTS" && flags+=("${extra[@]}")
# With -jar the JVM would open the jar for its manifest, when all else comes from the cache.
exec "$jdk/bin/java" "@$lib/jvm.options" "${flags[@]}" -cp "$build/chiaro.jar" dev.chiaro.internal.cli.Main "$@"
