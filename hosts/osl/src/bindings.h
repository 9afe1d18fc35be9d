// The C API's objects and types, as C++ and OpenImageIO have them.
#pragma once

#include <OSL/oslconfig.h>
#include <chiaro.h>

#include <optional>

OSL_NAMESPACE_BEGIN
namespace pvt {

/// Owns something of the C API's, and can stand where a function wants the place for a result.
template <typename T, auto Free>
class Owned {
public:
  Owned(T *pointer = nullptr) : m_pointer(pointer) {}
  Owned(Owned &&other) noexcept : m_pointer(other.m_pointer) { other.m_pointer = nullptr; }
  Owned &operator=(Owned &&other) noexcept {
    std::swap(m_pointer, other.m_pointer);
    return *this;
  }
  ~Owned() { Free(m_pointer); }

  T **result() { return &m_pointer; }
  operator T *() const { return m_pointer; }
  T *operator->() const { return m_pointer; }

private:
  T *m_pointer;
};

template <typename T>
using Handle = Owned<T, chiaro_release>;
template <typename T>
using Result = Owned<const T, chiaro_free>;
using Error = Result<chiaro_error>;

inline TypeDesc type_desc(chiaro_type type) {
  static constexpr TypeDesc elements[] = {TypeInt,    TypeFloat,  TypeString,
                                          TypeColor,  TypePoint,  TypeVector,
                                          TypeNormal, TypeMatrix, TypeDesc(TypeDesc::PTR),
                                          TypeUnknown};
  TypeDesc desc = elements[type.base];
  desc.arraylen = type.length;
  return desc;
}

/// Empty for a type that shaders do not have. A pair or a quadruple of floats is an array.
inline std::optional<chiaro_type> chiaro_type_of(TypeDesc desc) {
  if (desc.arraylen < 0) {
    return {};
  }
  if (desc.basetype == TypeDesc::FLOAT &&
      (desc.aggregate == TypeDesc::VEC2 || desc.aggregate == TypeDesc::VEC4)) {
    return chiaro_type{CHIARO_FLOAT, int(desc.basevalues())};
  }
  std::optional<chiaro_type> found;
  for (chiaro_base base : {CHIARO_INT, CHIARO_FLOAT, CHIARO_STRING, CHIARO_VECTOR, CHIARO_COLOR, CHIARO_POINT,
                           CHIARO_NORMAL, CHIARO_MATRIX, CHIARO_CLOSURE}) {
    const TypeDesc candidate = type_desc({base, desc.arraylen});
    if (candidate == desc || (!found && candidate.equivalent(desc))) {
      found = chiaro_type{base, desc.arraylen};
    }
  }
  return found;
}

inline std::vector<const char *> c_strings(const std::vector<std::string> &texts) {
  std::vector<const char *> pointers;
  pointers.reserve(texts.size());
  for (const std::string &text : texts) {
    pointers.push_back(text.c_str());
  }
  return pointers;
}

} // namespace pvt
OSL_NAMESPACE_END
