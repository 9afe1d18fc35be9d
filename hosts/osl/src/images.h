// Look-ups in OpenImageIO's texture system, for the default services of points and of batches.
#pragma once

#include "context.h"

OSL_NAMESPACE_BEGIN
namespace pvt {

/// One image of a texture system, on behalf of a context, which may be null.
struct Image {
  Image(TextureSystem *in, ShadingContext *asking, ustringhash file, TextureSystem::TextureHandle *known,
        TextureSystem::Perthread *own);

  /// Passes on a status. After a failure, `problem` gets the cause, or else the error handler does.
  bool check(bool status, ustringhash *problem) const;
  bool info(int subimage, ustringhash name, TypeDesc type, void *data, ustringhash *problem) const;
  /// The tile at a point of a UDIM set, and for any other image the image.
  TextureSystem::TextureHandle *tile(float s, float t) const;

  TextureSystem *textures;
  ShadingContext *context;
  TextureSystem::Perthread *thread;
  TextureSystem::TextureHandle *handle;
};

/// Four channels and their derivatives along s, t and r, which OpenImageIO writes as vectors.
struct alignas(16) Channels {
  float values[4]{};
  float by[3][4]{};

  /// The change of a channel for a step of the point.
  float along(const float *step, int channel) const {
    return by[0][channel] * step[0] + by[1][channel] * step[1] + by[2][channel] * step[2];
  }
};

/// Fills in what TextureOpt and UniformTextureOptions have in common.
template <typename Options>
void set_options(Options &to, const chiaro_texture_options &from) {
  // In the order of OpenImageIO's enums.
  static const size_t wraps[] = {ustring("default").hash(),
                                 ustring("black").hash(),
                                 ustring("clamp").hash(),
                                 ustring("periodic").hash(),
                                 ustring("mirror").hash(),
                                 ustring("periodic_pow2").hash(),
                                 ustring("periodic_sharedborder").hash()};
  static const size_t interpolations[] = {ustring("closest").hash(), ustring("linear").hash(),
                                          ustring("cubic").hash()};
  const auto wrap = [&](int axis) {
    return decltype(to.swrap)((std::find(wraps, std::end(wraps), from.wrap[axis].token) - wraps) %
                              std::size(wraps));
  };
  to.swrap = wrap(0);
  to.twrap = wrap(1);
  to.rwrap = wrap(2);
  to.interpmode = decltype(to.interpmode)(
      std::find(interpolations, std::end(interpolations), from.interpolation.token) - interpolations);
  to.firstchannel = from.first_channel;
  to.subimage = from.subimage;
  to.subimagename = from.subimage_name.token ? ustring_from(from.subimage_name.token) : ustring();
  to.fill = from.fill;
  to.missingcolor = from.missing;
}

} // namespace pvt
OSL_NAMESPACE_END
