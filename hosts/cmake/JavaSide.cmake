# Sets CHIARO_JDK, and CHIARO_JAVA_SIDE to the folder with the jar and its runtime, which is made if need be.
execute_process(COMMAND "${CHIARO_ROOT}/bin/lib/find-jdk" OUTPUT_VARIABLE CHIARO_JDK OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

if(CHIARO_ARCHIVE)
  set(CHIARO_JAVA_SIDE "${CMAKE_INSTALL_PREFIX}")
  set(CHIARO_JAVA_STAMP "${CHIARO_JAVA_SIDE}/lib/chiaro.jar")
  return()
endif()

set(CHIARO_JAVA_SIDE "${PROJECT_BINARY_DIR}/lib/chiaro")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
if(CHIARO_ASSEMBLED)
  file(CREATE_LINK "${CHIARO_ASSEMBLED}" "${CHIARO_JAVA_SIDE}" SYMBOLIC)
  set(CHIARO_JAVA_STAMP "${CHIARO_JAVA_SIDE}/lib/chiaro.jar")
else()
  set(CHIARO_JAVA_STAMP "${PROJECT_BINARY_DIR}/assembled")
  file(GLOB modules "${CHIARO_ROOT}/*/src/main")
  list(TRANSFORM modules APPEND "/*")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${modules} "${CHIARO_ROOT}/bin/*")
  add_custom_command(OUTPUT "${CHIARO_JAVA_STAMP}"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${CHIARO_JAVA_SIDE}"
    COMMAND "${CHIARO_ROOT}/ci/assemble" "${CHIARO_JAVA_SIDE}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${CHIARO_JAVA_STAMP}"
    DEPENDS ${sources} "${CHIARO_ROOT}/pom.xml"
    COMMENT "Building the jar, its Java runtime and its start-up caches" VERBATIM)
endif()
add_custom_target(java_side DEPENDS "${CHIARO_JAVA_STAMP}")

# install() takes a file of the same second for up to date, and would mix two builds.
install(CODE "file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/chiaro\")")
# A link would be installed as a link.
file(REAL_PATH "${CHIARO_JAVA_SIDE}" real_side)
install(DIRECTORY "${real_side}/" DESTINATION lib/chiaro USE_SOURCE_PERMISSIONS)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
foreach(command chiaro oslc oslinfo testrender testshade)
  file(CREATE_LINK "../lib/chiaro/bin/${command}" "${PROJECT_BINARY_DIR}/bin/${command}" SYMBOLIC)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/bin" DESTINATION .)
install(DIRECTORY "${CHIARO_ROOT}/shaders/src/main/resources/dev/chiaro/shaders/include/" DESTINATION share/OSL/shaders)
