// The types of Imath and OpenImageIO in which the API speaks, and its small macros.
#pragma once

#include <Imath/ImathColor.h>
#include <Imath/ImathMatrix.h>
#include <Imath/ImathVec.h>
#include <OSL/oslversion.h>
#include <OpenImageIO/errorhandler.h>
#include <OpenImageIO/span.h>
#include <OpenImageIO/strutil.h>
#include <OpenImageIO/texture.h>
#include <OpenImageIO/typedesc.h>
#include <OpenImageIO/ustring.h>

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#define OSL_USE_OPTIX 0
#define OSL_USE_BATCHED 1

#define OSLEXECPUBLIC __attribute__((visibility("default")))
#define OSL_HOSTDEVICE
#define OSL_FORCEINLINE inline __attribute__((always_inline))
#define OSL_ASSERT OIIO_ASSERT
#define OSL_ASSERT_MSG OIIO_ASSERT_MSG
#define OSL_DASSERT OIIO_DASSERT

OSL_NAMESPACE_BEGIN

using Float = float;
using Vec2 = Imath::V2f;
using Vec3 = Imath::V3f;
using Color3 = Imath::C3f;
using Matrix22 = Imath::M22f;
using Matrix33 = Imath::M33f;
using Matrix44 = Imath::M44f;

using OIIO::cspan, OIIO::span, OIIO::string_view, OIIO::ustring, OIIO::ustringhash;
using OIIO::ErrorHandler, OIIO::TextureOpt, OIIO::TextureSystem, OIIO::TypeDesc;
using OIIO::TypeColor, OIIO::TypeNormal, OIIO::TypePoint, OIIO::TypeVector;
using OIIO::TypeFloat, OIIO::TypeInt, OIIO::TypeMatrix, OIIO::TypeString, OIIO::TypeUnknown;
using OIIO::TypeFloat2, OIIO::TypeFloat4, OIIO::TypeVector2, OIIO::TypeVector4;
using OIIO::Strutil::print;

using ustringhash_pod = size_t;
using ustring_pod = const char *;

inline ustring ustring_from(ustring text) { return text; }
inline ustring ustring_from(ustringhash_pod hash) { return ustring::from_hash(hash); }
inline ustring ustring_from(ustringhash hash) { return ustring::from_hash(hash.hash()); }
inline ustringhash ustringhash_from(ustring text) { return text.uhash(); }
inline ustringhash ustringhash_from(ustringhash_pod hash) { return ustringhash::from_hash(hash); }
inline ustringhash ustringhash_from(ustringhash hash) { return hash; }

class OSLQuery;
class RendererServices;
class ShaderGroup;
class ShadingContext;
class ShadingSystem;
struct ClosureColor;
struct ShaderGlobals;

/// The renderer's own note of a transformation, which comes back to its get_matrix.
using TransformationPtr = const void *;

struct TraceOpt {
  float mindist = 0;
  float maxdist = 1e30F;
  bool shade = false;
  ustringhash traceset;
};

OSL_NAMESPACE_END
