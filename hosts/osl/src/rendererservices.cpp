// The defaults of RendererServices.
#include <OSL/rendererservices.h>

#include "images.h"

OSL_NAMESPACE_BEGIN
using pvt::Image;

namespace {
bool inverted(bool is_known, Matrix44 &matrix) {
  if (is_known) {
    matrix.invert();
  }
  return is_known;
}

ShadingContext *context_of(const ShaderGlobals *sg) { return sg ? sg->context : nullptr; }

int leave_cloud(const ShaderGlobals *sg) {
  if (ShadingContext *context = context_of(sg)) {
    context->leaves_cloud = true;
  }
  return 0;
}
} // namespace

RendererServices::RendererServices(TextureSystem *textures) : m_texturesys(textures) {
  if (!textures) {
    m_texturesys = pvt::shared_textures();
    m_texturesys->attribute("automip", 1);
    m_texturesys->attribute("autotile", 64);
  }
}

int RendererServices::supports(string_view) const { return 0; }

bool RendererServices::get_matrix(ShaderGlobals *, Matrix44 &, TransformationPtr, float) { return false; }
bool RendererServices::get_matrix(ShaderGlobals *, Matrix44 &, TransformationPtr) { return false; }
bool RendererServices::get_matrix(ShaderGlobals *, Matrix44 &, ustringhash, float) { return false; }
bool RendererServices::get_matrix(ShaderGlobals *, Matrix44 &, ustringhash) { return false; }

bool RendererServices::get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, TransformationPtr xform,
                                          float time) {
  return inverted(get_matrix(sg, result, xform, time), result);
}
bool RendererServices::get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, TransformationPtr xform) {
  return inverted(get_matrix(sg, result, xform), result);
}
bool RendererServices::get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, ustringhash space,
                                          float time) {
  return inverted(get_matrix(sg, result, space, time), result);
}
bool RendererServices::get_inverse_matrix(ShaderGlobals *sg, Matrix44 &result, ustringhash space) {
  return inverted(get_matrix(sg, result, space), result);
}

bool RendererServices::get_attribute(ShaderGlobals *, bool, ustringhash, TypeDesc, ustringhash, void *) {
  return false;
}
bool RendererServices::get_array_attribute(ShaderGlobals *, bool, ustringhash, TypeDesc, ustringhash, int,
                                           void *) {
  return false;
}
bool RendererServices::get_userdata(bool, ustringhash, TypeDesc, ShaderGlobals *, void *) { return false; }

TextureSystem *RendererServices::texturesys() const { return m_texturesys; }

RendererServices::TextureHandle *RendererServices::get_texture_handle(ustring file, ShadingContext *,
                                                                      const TextureOpt *) {
  return texturesys()->get_texture_handle(file);
}
RendererServices::TextureHandle *
RendererServices::get_texture_handle(ustringhash file, ShadingContext *context, const TextureOpt *options) {
  return get_texture_handle(ustring_from(file), context, options);
}
bool RendererServices::good(TextureHandle *handle) { return texturesys()->good(handle); }
bool RendererServices::is_udim(TextureHandle *handle) { return texturesys()->is_udim(handle); }

bool RendererServices::texture(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                               TextureOpt &options, ShaderGlobals *sg, float s, float t, float dsdx,
                               float dtdx, float dsdy, float dtdy, int channels, float *result, float *by_s,
                               float *by_t, ustringhash *problem) {
  const Image image(texturesys(), context_of(sg), file, handle, thread);
  return image.check(image.textures->texture(image.handle, image.thread, options, s, t, dsdx, dtdx, dsdy,
                                             dtdy, channels, result, by_s, by_t),
                     problem);
}

bool RendererServices::texture3d(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                                 TextureOpt &options, ShaderGlobals *sg, const Vec3 &P, const Vec3 &dPdx,
                                 const Vec3 &dPdy, const Vec3 &dPdz, int channels, float *result, float *by_s,
                                 float *by_t, float *by_r, ustringhash *problem) {
  const Image image(texturesys(), context_of(sg), file, handle, thread);
  return image.check(image.textures->texture3d(image.handle, image.thread, options, P, dPdx, dPdy, dPdz,
                                               channels, result, by_s, by_t, by_r),
                     problem);
}

bool RendererServices::environment(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                                   TextureOpt &options, ShaderGlobals *sg, const Vec3 &R, const Vec3 &dRdx,
                                   const Vec3 &dRdy, int channels, float *result, float *by_s, float *by_t,
                                   ustringhash *problem) {
  const Image image(texturesys(), context_of(sg), file, handle, thread);
  return image.check(image.textures->environment(image.handle, image.thread, options, R, dRdx, dRdy, channels,
                                                 result, by_s, by_t),
                     problem);
}

bool RendererServices::get_texture_info(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                                        ShaderGlobals *sg, int subimage, ustringhash name, TypeDesc type,
                                        void *data, ustringhash *problem) {
  return Image(texturesys(), context_of(sg), file, handle, thread).info(subimage, name, type, data, problem);
}

bool RendererServices::get_texture_info(ustringhash file, TextureHandle *handle, float s, float t,
                                        TexturePerthread *thread, ShaderGlobals *sg, int subimage,
                                        ustringhash name, TypeDesc type, void *data, ustringhash *problem) {
  // The handle may be the renderer's own kind, so the tile is found by the file's name.
  Image image(texturesys(), context_of(sg), file, nullptr, thread);
  if (!image.handle || !image.textures->is_udim(image.handle)) {
    return get_texture_info(file, handle, thread, sg, subimage, name, type, data, problem);
  }
  image.handle = image.tile(s, t);
  return image.info(subimage, name, type, data, problem);
}

int RendererServices::pointcloud_search(ShaderGlobals *sg, ustringhash, const Vec3 &, float, int, bool, int *,
                                        float *, int) {
  return leave_cloud(sg);
}
int RendererServices::pointcloud_get(ShaderGlobals *sg, ustringhash, const int *, int, ustringhash, TypeDesc,
                                     void *) {
  return leave_cloud(sg);
}
bool RendererServices::pointcloud_write(ShaderGlobals *sg, ustringhash, const Vec3 &, int,
                                        const ustringhash *, const TypeDesc *, const void **) {
  return leave_cloud(sg);
}

bool RendererServices::trace(TraceOpt &, ShaderGlobals *, const Vec3 &, const Vec3 &, const Vec3 &,
                             const Vec3 &, const Vec3 &, const Vec3 &) {
  return false;
}
bool RendererServices::getmessage(ShaderGlobals *, ustringhash, ustringhash, TypeDesc, void *, bool) {
  return false;
}

BatchedRendererServices<4> *RendererServices::batched(WidthOf<4>) { return nullptr; }
BatchedRendererServices<8> *RendererServices::batched(WidthOf<8>) { return nullptr; }
BatchedRendererServices<16> *RendererServices::batched(WidthOf<16>) { return nullptr; }

OSL_NAMESPACE_END
