find_package(doctest CONFIG REQUIRED)
set(CMAKE_UNITY_BUILD ON)
# The tests gain nothing from the optimizer, and take long in it.
add_compile_options(-O0)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)

add_executable(c_api_test c_api_test.cpp c_services_test.cpp)
target_link_libraries(c_api_test PRIVATE test_main chiaro pthread)
add_test(NAME c_api COMMAND c_api_test)

add_executable(stripes ../c/example/stripes.c)
target_link_libraries(stripes PRIVATE chiaro)
add_test(NAME example COMMAND stripes)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION "^1 0 0\n0 0 1\n1 0 0\n0 0 1\n$")

# Each hazard needs a process whose JVM has not started yet.
add_executable(guest_test guest_test.c)
target_include_directories(guest_test SYSTEM PRIVATE "${CHIARO_JDK}/include" "${CHIARO_JDK}/include/linux")
target_compile_definitions(guest_test PRIVATE _GNU_SOURCE LIBJVM="${CHIARO_JDK}/lib/server/libjvm.so")
target_link_libraries(guest_test PRIVATE chiaro dl m pthread)
foreach(hazard late_handler chained_handler crash settings accents fork small_stacks coroutine deep_main many_threads
    running_jvm no_jvm)
  add_test(NAME guest_${hazard} COMMAND guest_test ${hazard})
endforeach()

if(TARGET oslexec)
  add_executable(osl_test osl_test.cpp osl_services_test.cpp osl_batched_test.cpp)
  target_link_libraries(osl_test PRIVATE test_main oslcomp oslexec oslquery pthread)
  add_test(NAME osl COMMAND osl_test)
endif()
