// The defaults of BatchedRendererServices.
#include <OSL/batched_rendererservices.h>

#include "images.h"

OSL_NAMESPACE_BEGIN
using pvt::Channels;
using pvt::Image;

namespace {
template <int Width>
Mask<Width> inverted(Mask<Width> known, Masked<Matrix44, Width> matrices) {
  (known & matrices.mask()).foreach ([&](ActiveLane lane) {
    matrices[lane] = Matrix44(matrices[lane]).inverse();
  });
  return known;
}

/// Asks once for each lane, with that lane's name.
template <int Width, typename Ask>
Mask<Width> by_lane(Masked<Matrix44, Width> result, Ask ask) {
  Mask<Width> known(false);
  result.mask().foreach (
      [&](ActiveLane lane) { known.set_on_if(lane, ask(result & Mask<Width>(lane), lane)[lane]); });
  return known;
}

template <int Width>
Image image_of(const BatchedRendererServices<Width> &services, BatchedShaderGlobals<Width> *bsg,
               ustringhash file, TextureSystem::TextureHandle *handle, TextureSystem::Perthread *thread) {
  ShadingContext *context = bsg->uniform.context;
  if (services.texturesys() && services.texturesys() != context->system.textures) {
    return {services.texturesys(), context, file, nullptr, nullptr};
  }
  return {context->system.textures, context, file, handle, thread};
}

template <int Width>
TextureOpt options_at(const BatchedTextureOptions<Width> &given, int lane) {
  const UniformTextureOptions &all = given.uniform;
  TextureOpt options;
  options.firstchannel = all.firstchannel;
  options.subimage = all.subimage;
  options.subimagename = all.subimagename;
  options.swrap = decltype(options.swrap)(all.swrap);
  options.twrap = decltype(options.twrap)(all.twrap);
  options.rwrap = decltype(options.rwrap)(all.rwrap);
  options.mipmode = decltype(options.mipmode)(all.mipmode);
  options.interpmode = decltype(options.interpmode)(all.interpmode);
  options.anisotropic = decltype(options.anisotropic)(all.anisotropic);
  options.fill = all.fill;
  options.missingcolor = all.missingcolor;
  options.sblur = given.varying.sblur[lane];
  options.tblur = given.varying.tblur[lane];
  options.swidth = given.varying.swidth[lane];
  options.twidth = given.varying.twidth[lane];
  options.rwidth = given.varying.rwidth[lane];
  return options;
}

/// Calls `look(lane, options, channels, dx, dy)` for each lane, which sets the steps of the point too.
template <int Width, typename Look>
Mask<Width> look_up(const Image &image, const BatchedTextureOptions<Width> &given,
                    BatchedTextureOutputs<Width> &outputs, Look look) {
  Mask<Width> found(false);
  outputs.mask().foreach ([&](ActiveLane lane) {
    TextureOpt options = options_at(given, lane);
    Channels channels;
    Vec3 steps[2] = {Vec3(0), Vec3(0)};
    ustringhash problem;
    const bool takes_problem = outputs.errormessage().valid();
    found.set_on_if(lane,
                    image.check(look(lane, options, channels, steps), takes_problem ? &problem : nullptr));
    if (takes_problem) {
      Masked<ustringhash, Width>(outputs.errormessage())[lane] = problem;
    }
    int first = 0;
    for (const MaskedData<Width> &output : {outputs.result(), outputs.alpha()}) {
      const int count = output.type().aggregate;
      for (int i = 0; output.valid() && i < count * (output.has_derivs() ? 3 : 1); i++) {
        const int channel = first + i % count;
        static_cast<float *>(output.ptr())[i * Width + lane] =
            i < count ? channels.values[channel] : channels.along(&steps[i / count - 1].x, channel);
      }
      first += count;
    }
  });
  return found;
}
} // namespace

template <int W>
Mask<W> BatchedRendererServices<W>::get_matrix(BatchedShaderGlobals *, Masked<Matrix44>,
                                               Wide<const TransformationPtr>, Wide<const float>) {
  return Mask(false);
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_matrix(BatchedShaderGlobals *, Masked<Matrix44>, ustringhash,
                                               Wide<const float>) {
  return Mask(false);
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                                               Wide<const ustringhash> space, Wide<const float> time) {
  return by_lane(result,
                 [&](Masked<Matrix44> one, int lane) { return get_matrix(bsg, one, space[lane], time); });
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_inverse_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                                                       Wide<const TransformationPtr> xform,
                                                       Wide<const float> time) {
  return inverted(get_matrix(bsg, result, xform, time), result);
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_inverse_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                                                       ustringhash space, Wide<const float> time) {
  return inverted(get_matrix(bsg, result, space, time), result);
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_inverse_matrix(BatchedShaderGlobals *bsg, Masked<Matrix44> result,
                                                       Wide<const ustringhash> space,
                                                       Wide<const float> time) {
  return by_lane(result, [&](Masked<Matrix44> one, int lane) {
    return get_inverse_matrix(bsg, one, space[lane], time);
  });
}

template <int W>
bool BatchedRendererServices<W>::is_attribute_uniform(ustring, ustring) {
  return false;
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_attribute(BatchedShaderGlobals *, ustringhash, ustringhash,
                                                  MaskedData) {
  return Mask(false);
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_array_attribute(BatchedShaderGlobals *, ustringhash, ustringhash, int,
                                                        MaskedData) {
  return Mask(false);
}

template <int W>
bool BatchedRendererServices<W>::get_attribute_uniform(BatchedShaderGlobals *, ustringhash, ustringhash,
                                                       RefData) {
  return false;
}

template <int W>
bool BatchedRendererServices<W>::get_array_attribute_uniform(BatchedShaderGlobals *, ustringhash, ustringhash,
                                                             int, RefData) {
  return false;
}

template <int W>
Mask<W> BatchedRendererServices<W>::get_userdata(ustringhash, BatchedShaderGlobals *, MaskedData) {
  return Mask(false);
}

template <int W>
Mask<W> BatchedRendererServices<W>::texture(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                                            const BatchedTextureOptions &options, BatchedShaderGlobals *bsg,
                                            Wide<const float> s, Wide<const float> t, Wide<const float> dsdx,
                                            Wide<const float> dtdx, Wide<const float> dsdy,
                                            Wide<const float> dtdy, BatchedTextureOutputs &outputs) {
  const Image image = image_of(*this, bsg, file, handle, thread);
  const bool derives = outputs.result().has_derivs();
  return look_up(image, options, outputs, [&](int lane, TextureOpt &own, Channels &channels, Vec3 *steps) {
    steps[0] = Vec3(dsdx[lane], dtdx[lane], 0);
    steps[1] = Vec3(dsdy[lane], dtdy[lane], 0);
    return image.textures->texture(image.handle, image.thread, own, s[lane], t[lane], dsdx[lane], dtdx[lane],
                                   dsdy[lane], dtdy[lane], 4, channels.values,
                                   derives ? channels.by[0] : nullptr, derives ? channels.by[1] : nullptr);
  });
}

template <int W>
Mask<W> BatchedRendererServices<W>::texture3d(ustringhash file, TextureHandle *handle,
                                              TexturePerthread *thread, const BatchedTextureOptions &options,
                                              BatchedShaderGlobals *bsg, Wide<const Vec3> P,
                                              Wide<const Vec3> dPdx, Wide<const Vec3> dPdy,
                                              Wide<const Vec3> dPdz, BatchedTextureOutputs &outputs) {
  const Image image = image_of(*this, bsg, file, handle, thread);
  return look_up(image, options, outputs, [&](int lane, TextureOpt &own, Channels &channels, Vec3 *steps) {
    steps[0] = dPdx[lane];
    steps[1] = dPdy[lane];
    return image.textures->texture3d(image.handle, image.thread, own, P[lane], steps[0], steps[1], dPdz[lane],
                                     4, channels.values, channels.by[0], channels.by[1], channels.by[2]);
  });
}

template <int W>
Mask<W>
BatchedRendererServices<W>::environment(ustringhash file, TextureHandle *handle, TexturePerthread *thread,
                                        const BatchedTextureOptions &options, BatchedShaderGlobals *bsg,
                                        Wide<const Vec3> R, Wide<const Vec3> dRdx, Wide<const Vec3> dRdy,
                                        BatchedTextureOutputs &outputs) {
  const Image image = image_of(*this, bsg, file, handle, thread);
  return look_up(image, options, outputs, [&](int lane, TextureOpt &own, Channels &channels, Vec3 *) {
    return image.textures->environment(image.handle, image.thread, own, R[lane], dRdx[lane], dRdy[lane], 4,
                                       channels.values);
  });
}

template <int W>
TextureSystem::TextureHandle *
BatchedRendererServices<W>::resolve_udim_uniform(BatchedShaderGlobals *bsg, TexturePerthread *thread,
                                                 ustringhash file, TextureHandle *handle, float s, float t) {
  return image_of(*this, bsg, file, handle, thread).tile(s, t);
}

template <int W>
bool BatchedRendererServices<W>::get_texture_info_uniform(BatchedShaderGlobals *bsg, TexturePerthread *thread,
                                                          ustringhash file, TextureHandle *handle,
                                                          int subimage, ustringhash name, RefData result) {
  return image_of(*this, bsg, file, handle, thread)
      .info(subimage, name, result.type(), result.ptr(), nullptr);
}

template <int W>
void BatchedRendererServices<W>::trace(TraceOpt &, BatchedShaderGlobals *, Masked<int> hits, Wide<const Vec3>,
                                       Wide<const Vec3>, Wide<const Vec3>, Wide<const Vec3>, Wide<const Vec3>,
                                       Wide<const Vec3>) {
  assign_all(hits, 0);
}

template <int W>
void BatchedRendererServices<W>::getmessage(BatchedShaderGlobals *, Masked<int> found, ustringhash,
                                            ustringhash, MaskedData) {
  assign_all(found, 0);
}

template class BatchedRendererServices<4>;
template class BatchedRendererServices<8>;
template class BatchedRendererServices<16>;

OSL_NAMESPACE_END
