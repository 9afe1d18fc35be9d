// Describes a renderer's struct to ShadingSystem::register_closure: a row for each positional
// parameter, a row for each keyword, and then CLOSURE_FINISH_PARAM. A string field is a ustringhash.
#pragma once

#include <OSL/oslconfig.h>

OSL_NAMESPACE_BEGIN

struct ClosureParam {
  TypeDesc type;
  int offset;
  const char *key;
  int field_size;
};

namespace pvt {
/// Unlike offsetof, this takes a struct with base classes or private members.
template <typename Struct, typename Finder>
ClosureParam closure_row(TypeDesc type, int length, const char *key, Finder find) {
  alignas(Struct) static char room[sizeof(Struct)];
  const auto *field = find(reinterpret_cast<Struct *>(room));
  type.arraylen = length;
  return {type, int(reinterpret_cast<const char *>(field) - room), key, int(sizeof *field)};
}
} // namespace pvt

OSL_NAMESPACE_END

#define OSL_CLOSURE_ROW(type, length, Struct, field, key)                                                    \
  OSL::pvt::closure_row<Struct>(OSL::type, length, key, [](auto *whole) { return &whole->field; })

#define CLOSURE_INT_PARAM(Struct, field) OSL_CLOSURE_ROW(TypeInt, 0, Struct, field, nullptr)
#define CLOSURE_INT_ARRAY_PARAM(Struct, field, n) OSL_CLOSURE_ROW(TypeInt, n, Struct, field, nullptr)
#define CLOSURE_INT_KEYPARAM(Struct, field, key) OSL_CLOSURE_ROW(TypeInt, 0, Struct, field, key)

#define CLOSURE_FLOAT_PARAM(Struct, field) OSL_CLOSURE_ROW(TypeFloat, 0, Struct, field, nullptr)
#define CLOSURE_FLOAT_ARRAY_PARAM(Struct, field, n) OSL_CLOSURE_ROW(TypeFloat, n, Struct, field, nullptr)
#define CLOSURE_FLOAT_KEYPARAM(Struct, field, key) OSL_CLOSURE_ROW(TypeFloat, 0, Struct, field, key)

#define CLOSURE_COLOR_PARAM(Struct, field) OSL_CLOSURE_ROW(TypeColor, 0, Struct, field, nullptr)
#define CLOSURE_COLOR_ARRAY_PARAM(Struct, field, n) OSL_CLOSURE_ROW(TypeColor, n, Struct, field, nullptr)
#define CLOSURE_COLOR_KEYPARAM(Struct, field, key) OSL_CLOSURE_ROW(TypeColor, 0, Struct, field, key)

#define CLOSURE_VECTOR_PARAM(Struct, field) OSL_CLOSURE_ROW(TypeVector, 0, Struct, field, nullptr)
#define CLOSURE_VECTOR_ARRAY_PARAM(Struct, field, n) OSL_CLOSURE_ROW(TypeVector, n, Struct, field, nullptr)
#define CLOSURE_VECTOR_KEYPARAM(Struct, field, key) OSL_CLOSURE_ROW(TypeVector, 0, Struct, field, key)

#define CLOSURE_STRING_PARAM(Struct, field) OSL_CLOSURE_ROW(TypeString, 0, Struct, field, nullptr)
#define CLOSURE_STRING_ARRAY_PARAM(Struct, field, n) OSL_CLOSURE_ROW(TypeString, n, Struct, field, nullptr)
#define CLOSURE_STRING_KEYPARAM(Struct, field, key) OSL_CLOSURE_ROW(TypeString, 0, Struct, field, key)

#define CLOSURE_CLOSURE_PARAM(Struct, field) OSL_CLOSURE_ROW(TypeDesc::PTR, 0, Struct, field, nullptr)
#define CLOSURE_FINISH_PARAM(Struct)                                                                         \
  OSL::ClosureParam { OSL::TypeDesc(), sizeof(Struct), nullptr, alignof(Struct) }
