#include "images.h"

OSL_NAMESPACE_BEGIN
namespace pvt {

Image::Image(TextureSystem *in, ShadingContext *asking, ustringhash file, TextureSystem::TextureHandle *known,
             TextureSystem::Perthread *own)
    : textures(in), context(asking), thread(own ? own : in->get_perthread_info()),
      handle(known ? known : in->get_texture_handle(ustring_from(file), thread)) {}

bool Image::check(bool status, ustringhash *problem) const {
  if (!status) {
    // OpenImageIO tells of a broken file only the first time.
    const std::string cause = textures->geterror();
    if (problem) {
      *problem = ustring(cause.empty() ? "unknown" : cause).uhash();
    } else if (context && !cause.empty()) {
      context->system.fail(cause);
    }
  }
  return status;
}

bool Image::info(int subimage, ustringhash name, TypeDesc type, void *data, ustringhash *problem) const {
  const bool is_known =
      check(textures->get_texture_info(handle, thread, subimage, ustring_from(name), type, data), problem);
  for (size_t i = 0; is_known && type.basetype == TypeDesc::STRING && i < type.numelements(); i++) {
    static_cast<ustringhash *>(data)[i] = static_cast<const ustring *>(data)[i].uhash();
  }
  return is_known;
}

TextureSystem::TextureHandle *Image::tile(float s, float t) const {
  TextureSystem::TextureHandle *found =
      handle && textures->is_udim(handle) ? textures->resolve_udim(handle, thread, s, t) : nullptr;
  return found ? found : handle;
}

} // namespace pvt
OSL_NAMESPACE_END
