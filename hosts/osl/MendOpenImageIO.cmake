# Debian's OpenImageIO names OpenCV's headers without depending on them, and CMake refuses a folder that is missing.
get_target_property(_osl_folders OpenImageIO::OpenImageIO INTERFACE_INCLUDE_DIRECTORIES)
foreach(_osl_folder IN LISTS _osl_folders)
  if(IS_ABSOLUTE "${_osl_folder}" AND NOT EXISTS "${_osl_folder}")
    list(REMOVE_ITEM _osl_folders "${_osl_folder}")
  endif()
endforeach()
set_target_properties(OpenImageIO::OpenImageIO PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_osl_folders}")

# conda-forge's is built for the C++ library that lies beside it, which can be newer than the compiler's.
get_filename_component(_osl_folder "${OpenImageIO_DIR}/../.." ABSOLUTE)
if(EXISTS "${_osl_folder}/libstdc++.so")
  set_property(TARGET OpenImageIO::OpenImageIO APPEND PROPERTY INTERFACE_LINK_DIRECTORIES "${_osl_folder}")
endif()
