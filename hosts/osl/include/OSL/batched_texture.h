// The options and the results of a batch's look-ups in one image.
#pragma once

#include <OSL/wide.h>

OSL_NAMESPACE_BEGIN

namespace Tex {
using OIIO::Tex::InterpMode, OIIO::Tex::MipMode, OIIO::Tex::Wrap;
}

/// Each member has the type and the meaning that it has in OpenImageIO's TextureOptBatch.
struct UniformTextureOptions {
  using Batch = OIIO::TextureOptBatch;

  int firstchannel = 0;
  int subimage = 0;
  ustring subimagename;
  decltype(Batch::swrap) swrap{}, twrap{}, rwrap{};
  decltype(Batch::mipmode) mipmode{};
  decltype(Batch::interpmode) interpmode = decltype(Batch::interpmode)(Tex::InterpMode::SmartBicubic);
  int anisotropic = 32;
  int conservative_filter = 1;
  float fill = 0;
  const float *missingcolor = nullptr;
  int colortransformid = 0;
  int private_envlayout = 0;
};

template <int Width>
struct VaryingTextureOptions {
  Block<float, Width> sblur, tblur, rblur;
  Block<float, Width> swidth, twidth, rwidth;
  Block<float, Width> rnd;
};

template <int Width>
struct BatchedTextureOptions {
  VaryingTextureOptions<Width> varying;
  UniformTextureOptions uniform;
};

/// The result is always a color, and the alpha the channel after those three. The message is only
/// valid() if the shader takes it.
template <int Width>
class BatchedTextureOutputs {
public:
  BatchedTextureOutputs(MaskedData<Width> result, MaskedData<Width> alpha, MaskedData<Width> message)
      : m_result(result), m_alpha(alpha), m_message(message) {}

  Mask<Width> mask() const { return m_result.mask(); }
  MaskedData<Width> result() { return m_result; }
  MaskedData<Width> alpha() { return m_alpha; }
  MaskedData<Width> errormessage() { return m_message; }

private:
  MaskedData<Width> m_result, m_alpha, m_message;
};

OSL_NAMESPACE_END
