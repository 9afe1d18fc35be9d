set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_custom_command(OUTPUT "${generated}/boundary.c" "${generated}/boundary.h"
  COMMAND "${CHIARO_JDK}/bin/java" --enable-native-access=ALL-UNNAMED -cp "${CHIARO_JAVA_SIDE}/lib/chiaro.jar"
    dev.chiaro.internal.capi.Generator "${generated}"
  DEPENDS "${CHIARO_JAVA_STAMP}" VERBATIM)

add_library(chiaro SHARED
  src/arena.c src/bridge.c src/closures.c src/clouds.c src/context.c src/errors.c src/jvm.c src/program.c src/shade.c
  src/signals.c src/sites.c src/string_ids.c "${generated}/boundary.c" "${generated}/boundary.h")
if(TARGET java_side)
  add_dependencies(chiaro java_side)
endif()
set_target_properties(chiaro PROPERTIES SOVERSION 1)
target_include_directories(chiaro PRIVATE src "${generated}"
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_include_directories(chiaro SYSTEM PRIVATE "${CHIARO_JDK}/include" "${CHIARO_JDK}/include/linux")
target_compile_definitions(chiaro PRIVATE _GNU_SOURCE CHIARO_HOME="$<IF:$<BOOL:${CHIARO_ARCHIVE}>,..,chiaro>")
target_link_libraries(chiaro PRIVATE dl m pthread)
# The JVM and the signal handlers outlive any dlclose.
target_link_options(chiaro PRIVATE -Wl,-z,nodelete)

configure_file(chiaro.pc.in chiaro.pc @ONLY)
install(TARGETS chiaro EXPORT Chiaro DESTINATION lib)
install(EXPORT Chiaro NAMESPACE Chiaro:: FILE ChiaroConfig.cmake DESTINATION lib/cmake/Chiaro)
install(FILES include/chiaro.h DESTINATION include)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/chiaro.pc" DESTINATION lib/pkgconfig)
install(FILES example/stripes.c DESTINATION share/chiaro)
