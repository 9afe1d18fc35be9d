// The version of Open Shading Language whose C++ API these headers follow. Chiaro implements it.
#pragma once

#define OSL_CHIARO 1

// Build scripts read these lines as text.
#define OSL_LIBRARY_VERSION_MAJOR 1
#define OSL_LIBRARY_VERSION_MINOR 15
#define OSL_LIBRARY_VERSION_PATCH 6
#define OSL_LIBRARY_VERSION_TWEAK 0
#define OSL_LIBRARY_VERSION_CODE 11506
#define OSL_LIBRARY_VERSION_STRING "1.15.6.0"

#define OSL_VERSION_MAJOR OSL_LIBRARY_VERSION_MAJOR
#define OSL_VERSION_MINOR OSL_LIBRARY_VERSION_MINOR
#define OSL_VERSION_PATCH OSL_LIBRARY_VERSION_PATCH
#define OSL_VERSION_TWEAK OSL_LIBRARY_VERSION_TWEAK
#define OSL_VERSION OSL_LIBRARY_VERSION_CODE
#define OSL_INTRO_STRING "Chiaro, for Open Shading Language " OSL_LIBRARY_VERSION_STRING

#define OSO_FILE_VERSION_MAJOR 1
#define OSO_FILE_VERSION_MINOR 0
#define OSL_SUPPORTS_WEIGHTED_CLOSURE_COMPONENTS 1
#define OSL_SHADERGLOBALS_HAS_RENDERER_PTR 1

// The inner name keeps a program that was compiled for the reference from linking by mistake.
#define OSL_NAMESPACE_BEGIN                                                                                  \
  namespace OSL {                                                                                            \
  inline namespace chiaro1 {
#define OSL_NAMESPACE_END                                                                                    \
  }                                                                                                          \
  }
#define OSL_NAMESPACE_ENTER OSL_NAMESPACE_BEGIN
#define OSL_NAMESPACE_EXIT OSL_NAMESPACE_END
