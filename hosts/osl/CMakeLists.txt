find_package(Imath CONFIG REQUIRED)
include(MendOpenImageIO.cmake)

add_library(oslcomp SHARED src/oslcomp.cpp)
add_library(oslquery SHARED src/oslquery.cpp)
add_library(oslexec SHARED
  src/batched_rendererservices.cpp src/batched_services.cpp src/context.cpp src/convert_value.cpp src/execute.cpp
  src/group.cpp src/group_attributes.cpp src/images.cpp src/rendererservices.cpp src/scalar_services.cpp
  src/services.cpp src/shadingsystem.cpp src/system.cpp)
target_link_libraries(oslexec PUBLIC oslquery PRIVATE pthread)
# OpenImageIO's headers take longer to compile and to lint than any of these files.
set_target_properties(oslexec PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

foreach(library oslcomp oslexec oslquery)
  set_target_properties(${library} PROPERTIES SOVERSION chiaro.1)
  target_compile_features(${library} PUBLIC cxx_std_17)
  target_include_directories(${library}
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
  target_link_libraries(${library} PUBLIC OpenImageIO::OpenImageIO Imath::Imath PRIVATE chiaro)
  configure_file(library.pc.in ${library}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${library}.pc" DESTINATION lib/pkgconfig)
endforeach()

include(CMakePackageConfigHelpers)
configure_file(OSLConfig.cmake.in OSLConfig.cmake @ONLY)
write_basic_package_version_file(OSLConfigVersion.cmake VERSION 1.15.6.0 COMPATIBILITY SameMajorVersion)
install(TARGETS oslcomp oslexec oslquery EXPORT OSL DESTINATION lib)
install(EXPORT OSL NAMESPACE OSL:: FILE OSLTargets.cmake DESTINATION lib/cmake/OSL)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/OSLConfig.cmake" "${CMAKE_CURRENT_BINARY_DIR}/OSLConfigVersion.cmake"
  MendOpenImageIO.cmake DESTINATION lib/cmake/OSL)
install(DIRECTORY include/OSL DESTINATION include)
