#pragma once

#include <OSL/batched_shaderglobals.h>
#include <OSL/batched_texture.h>
#include <OSL/rendererservices.h>

OSL_NAMESPACE_BEGIN

/// RendererServices for batches. A function returns the lanes that it has answered. Lanes that name
/// different things come in different calls, so the forms with a name for each lane are not called.
template <int Width>
class OSLEXECPUBLIC BatchedRendererServices {
public:
  OSL_USING_DATA_WIDTH(Width)
  using TextureHandle = TextureSystem::TextureHandle;
  using TexturePerthread = TextureSystem::Perthread;
  using TraceOpt = OSL::TraceOpt;
  static constexpr int width = Width;

  /// With no texture system, the shading system's is used.
  BatchedRendererServices(TextureSystem *textures = nullptr) : m_texturesys(textures) {}
  virtual ~BatchedRendererServices() = default;

  virtual Mask get_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                          Wide<const TransformationPtr> xform, Wide<const float> time);
  virtual Mask get_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result, ustringhash space,
                          Wide<const float> time);
  virtual Mask get_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result, Wide<const ustringhash> space,
                          Wide<const float> time);
  virtual Mask get_inverse_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                                  Wide<const TransformationPtr> xform, Wide<const float> time);
  virtual Mask get_inverse_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result, ustringhash space,
                                  Wide<const float> time);
  virtual Mask get_inverse_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                                  Wide<const ustringhash> space, Wide<const float> time);

  /// An attribute that is the same for all points is asked of the functions that end in _uniform.
  virtual bool is_attribute_uniform(ustring object, ustring name);
  virtual Mask get_attribute(BatchedShaderGlobals *bsg, ustringhash object, ustringhash name,
                             MaskedData result);
  virtual Mask get_array_attribute(BatchedShaderGlobals *bsg, ustringhash object, ustringhash name, int index,
                                   MaskedData result);
  virtual bool get_attribute_uniform(BatchedShaderGlobals *bsg, ustringhash object, ustringhash name,
                                     RefData result);
  virtual bool get_array_attribute_uniform(BatchedShaderGlobals *bsg, ustringhash object, ustringhash name,
                                           int index, RefData result);
  virtual Mask get_userdata(ustringhash name, BatchedShaderGlobals *bsg, MaskedData result);

  // Images. By default all these go to the texture system.
  virtual Mask texture(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                       const BatchedTextureOptions &options, BatchedShaderGlobals *bsg, Wide<const float> s,
                       Wide<const float> t, Wide<const float> dsdx, Wide<const float> dtdx,
                       Wide<const float> dsdy, Wide<const float> dtdy, BatchedTextureOutputs &outputs);
  virtual Mask texture3d(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                         const BatchedTextureOptions &options, BatchedShaderGlobals *bsg, Wide<const Vec3> P,
                         Wide<const Vec3> dPdx, Wide<const Vec3> dPdy, Wide<const Vec3> dPdz,
                         BatchedTextureOutputs &outputs);
  virtual Mask environment(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                           const BatchedTextureOptions &options, BatchedShaderGlobals *bsg,
                           Wide<const Vec3> R, Wide<const Vec3> dRdx, Wide<const Vec3> dRdy,
                           BatchedTextureOutputs &outputs);
  virtual TextureHandle *resolve_udim_uniform(BatchedShaderGlobals *bsg, TexturePerthread *thread,
                                              ustringhash file, TextureHandle *handle, float s, float t);
  virtual bool get_texture_info_uniform(BatchedShaderGlobals *bsg, TexturePerthread *thread, ustringhash file,
                                        TextureHandle *handle, int subimage, ustringhash name,
                                        RefData result);
  virtual TextureSystem *texturesys() const { return m_texturesys; }

  virtual void trace(TraceOpt &options, BatchedShaderGlobals *bsg, Masked<int> hits, Wide<const Vec3> P,
                     Wide<const Vec3> dPdx, Wide<const Vec3> dPdy, Wide<const Vec3> R, Wide<const Vec3> dRdx,
                     Wide<const Vec3> dRdy);
  virtual void getmessage(BatchedShaderGlobals *bsg, Masked<int> found, ustringhash source, ustringhash name,
                          MaskedData result);

  // Chiaro calls the virtual functions whatever these say.
  virtual bool is_overridden_get_inverse_matrix_WmWxWf() const { return false; }
  virtual bool is_overridden_get_matrix_WmWsWf() const { return false; }
  virtual bool is_overridden_get_inverse_matrix_WmsWf() const { return false; }
  virtual bool is_overridden_get_inverse_matrix_WmWsWf() const { return false; }
  virtual bool is_overridden_texture() const { return false; }
  virtual bool is_overridden_texture3d() const { return false; }
  virtual bool is_overridden_environment() const { return false; }

  // Batches use Chiaro's own point clouds. If one of these is true, the width is refused.
  virtual bool is_overridden_pointcloud_search() const { return false; }
  virtual bool is_overridden_pointcloud_get() const { return false; }
  virtual bool is_overridden_pointcloud_write() const { return false; }

protected:
  TextureSystem *m_texturesys;
};

extern template class BatchedRendererServices<4>;
extern template class BatchedRendererServices<8>;
extern template class BatchedRendererServices<16>;

OSL_NAMESPACE_END
