#pragma once

#include <OSL/oslconfig.h>

OSL_NAMESPACE_BEGIN

template <int Width>
class BatchedRendererServices;
template <int Width>
class WidthOf {};

/// What shaders ask of a renderer, one point at a time. Unless a comment says otherwise, the default
/// answer is "unknown". A string among the data is a ustringhash.
class OSLEXECPUBLIC RendererServices {
public:
  using TextureHandle = TextureSystem::TextureHandle;
  using TexturePerthread = TextureSystem::Perthread;
  using TraceOpt = OSL::TraceOpt;

  /// With no texture system, OpenImageIO's shared one is used.
  RendererServices(TextureSystem *textures = nullptr);
  virtual ~RendererServices() = default;

  /// A ShadingSystem refuses a renderer that supports "OptiX".
  virtual int supports(string_view feature) const;

  // From a space to common space. Shaders call the forms with a time. Each inverse inverts by default.
  virtual bool get_matrix(ShaderGlobals *sg, Matrix44 &result, TransformationPtr xform, float time);
  virtual bool get_matrix(ShaderGlobals *sg, Matrix44 &result, TransformationPtr xform);
  virtual bool get_matrix(ShaderGlobals *sg, Matrix44 &result, ustringhash space, float time);
  virtual bool get_matrix(ShaderGlobals *sg, Matrix44 &result, ustringhash space);
  virtual bool get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, TransformationPtr xform, float time);
  virtual bool get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, TransformationPtr xform);
  virtual bool get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, ustringhash space, float time);
  virtual bool get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, ustringhash space);

  // With `derivatives`, the data has room for the x and then the y derivatives too.
  virtual bool get_attribute(ShaderGlobals *sg, bool derivatives, ustringhash object, TypeDesc type,
                             ustringhash name, void *data);
  virtual bool get_array_attribute(ShaderGlobals *sg, bool derivatives, ustringhash object, TypeDesc type,
                                   ustringhash name, int index, void *data);
  virtual bool get_userdata(bool derivatives, ustringhash name, TypeDesc type, ShaderGlobals *sg, void *data);

  // Images. By default all these go to texturesys(). A handle is null if the name is not a constant.
  virtual TextureHandle *get_texture_handle(ustring file, ShadingContext *context,
                                            const TextureOpt *options = nullptr);
  virtual TextureHandle *get_texture_handle(ustringhash file, ShadingContext *context,
                                            const TextureOpt *options = nullptr);
  virtual bool good(TextureHandle *handle);
  virtual bool is_udim(TextureHandle *handle);
  virtual bool texture(ustringhash file, TextureHandle *handle, TexturePerthread *thread, TextureOpt &options,
                       ShaderGlobals *sg, float s, float t, float dsdx, float dtdx, float dsdy, float dtdy,
                       int channels, float *result, float *by_s, float *by_t, ustringhash *problem);
  virtual bool texture3d(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                         TextureOpt &options, ShaderGlobals *sg, const Vec3 &P, const Vec3 &dPdx,
                         const Vec3 &dPdy, const Vec3 &dPdz, int channels, float *result, float *by_s,
                         float *by_t, float *by_r, ustringhash *problem);
  virtual bool environment(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                           TextureOpt &options, ShaderGlobals *sg, const Vec3 &R, const Vec3 &dRdx,
                           const Vec3 &dRdy, int channels, float *result, float *by_s, float *by_t,
                           ustringhash *problem);
  virtual bool get_texture_info(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                                ShaderGlobals *sg, int subimage, ustringhash name, TypeDesc type, void *data,
                                ustringhash *problem);
  virtual bool get_texture_info(ustringhash file, TextureHandle *handle, float s, float t,
                                TexturePerthread *thread, ShaderGlobals *sg, int subimage, ustringhash name,
                                TypeDesc type, void *data, ustringhash *problem);
  virtual TextureSystem *texturesys() const;

  // Point clouds. Calling a default leaves the request to Chiaro's own files, once the call returns.
  virtual int pointcloud_search(ShaderGlobals *sg, ustringhash file, const Vec3 &center, float radius,
                                int limit, bool sort, int *indices, float *distances, int derivs_offset);
  virtual int pointcloud_get(ShaderGlobals *sg, ustringhash file, const int *indices, int count,
                             ustringhash name, TypeDesc type, void *data);
  virtual bool pointcloud_write(ShaderGlobals *sg, ustringhash file, const Vec3 &position, int count,
                                const ustringhash *names, const TypeDesc *types, const void **data);

  virtual bool trace(TraceOpt &options, ShaderGlobals *sg, const Vec3 &P, const Vec3 &dPdx, const Vec3 &dPdy,
                     const Vec3 &R, const Vec3 &dRdx, const Vec3 &dRdy);

  /// Asked for the source "trace".
  virtual bool getmessage(ShaderGlobals *sg, ustringhash source, ustringhash name, TypeDesc type, void *data,
                          bool derivatives);

  // The services for batches of a width, or null if the renderer does not shade so.
  virtual BatchedRendererServices<4> *batched(WidthOf<4>);
  virtual BatchedRendererServices<8> *batched(WidthOf<8>);
  virtual BatchedRendererServices<16> *batched(WidthOf<16>);

protected:
  TextureSystem *m_texturesys;
};

OSL_NAMESPACE_END
