#include <OSL/oslexec.h>

#include <cstring>

OSL_NAMESPACE_BEGIN
namespace {
/// The number of floats in a float, a triple, a quadruple or a short array of floats, and else 0.
size_t floats_in(TypeDesc type) {
  const bool is_flat = type.aggregate == TypeDesc::SCALAR || !type.is_array();
  return type.basetype == TypeDesc::FLOAT && type.arraylen >= 0 && is_flat && type.basevalues() <= 4
             ? type.basevalues()
             : 0;
}

float number_at(const void *from, TypeDesc type) {
  if (type == TypeDesc::UINT8) {
    return *static_cast<const unsigned char *>(from);
  }
  return type == TypeInt ? float(*static_cast<const int *>(from)) : *static_cast<const float *>(from);
}
} // namespace

bool ShadingSystem::convert_value(void *to, TypeDesc to_type, const void *from, TypeDesc from_type) {
  const bool copies = to && from;
  const bool is_number = from_type == TypeFloat || from_type == TypeInt || from_type == TypeDesc::UINT8;
  const size_t wanted = floats_in(to_type);
  const size_t given = floats_in(from_type);
  if (to_type.equivalent(from_type) || (wanted > 0 && (wanted == given || (wanted == 3 && given == 2)))) {
    if (copies) {
      const size_t size = std::min(to_type.size(), from_type.size());
      std::memmove(to, from, size);
      std::memset(static_cast<char *>(to) + size, 0, to_type.size() - size);
    }
    return true;
  }
  if (copies && is_number && to_type == TypeInt) {
    *static_cast<int *>(to) = int(number_at(from, from_type));
  } else if (copies && is_number) {
    std::fill_n(static_cast<float *>(to), wanted, number_at(from, from_type));
  }
  return is_number && (wanted > 0 || to_type == TypeInt);
}

OSL_NAMESPACE_END
