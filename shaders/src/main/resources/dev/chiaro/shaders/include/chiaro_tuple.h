// The operators and functions that color2, color4, vector2 and vector4 share, applied field by
// field. It is no header for shaders: each of those four includes it after defining
//
//   TUPLE_         the struct
//   EACH_(m, f)    m(f, field) for each field, joined by commas
//   JOIN_(m, op)   m(field) for each field, joined by op

#define COPY_(x, field) x
#define SPREAD_(x) TUPLE_(EACH_(COPY_, x))

#define NEGATE_(unused, field) -lhs.field
TUPLE_ __operator__neg__(TUPLE_ lhs) { return TUPLE_(EACH_(NEGATE_, )); }

#define INFIX_(op, field) lhs.field op rhs.field
#define OPERATOR_(name, op) \
    TUPLE_ name(TUPLE_ lhs, TUPLE_ rhs) { return TUPLE_(EACH_(INFIX_, op)); } \
    TUPLE_ name(int lhs, TUPLE_ rhs) { return SPREAD_(lhs) op rhs; } \
    TUPLE_ name(float lhs, TUPLE_ rhs) { return SPREAD_(lhs) op rhs; }
#define NUMBER_LAST_(name, op) \
    TUPLE_ name(TUPLE_ lhs, int rhs) { return lhs op SPREAD_(rhs); } \
    TUPLE_ name(TUPLE_ lhs, float rhs) { return lhs op SPREAD_(rhs); }
OPERATOR_(__operator__add__, +) NUMBER_LAST_(__operator__add__, +)
OPERATOR_(__operator__sub__, -) NUMBER_LAST_(__operator__sub__, -)
OPERATOR_(__operator__mul__, *) NUMBER_LAST_(__operator__mul__, *)
OPERATOR_(__operator__div__, /)

// Dividing by a number multiplies by its reciprocal, which shows in the last bit.
TUPLE_ __operator__div__(TUPLE_ lhs, int rhs) { return lhs * (1.0 / rhs); }
TUPLE_ __operator__div__(TUPLE_ lhs, float rhs) { return lhs * (1.0 / rhs); }

#define SAME_(field) lhs.field == rhs.field
#define DIFFERENT_(field) lhs.field != rhs.field
int __operator__eq__(TUPLE_ lhs, TUPLE_ rhs) { return JOIN_(SAME_, &&); }
int __operator__neq__(TUPLE_ lhs, TUPLE_ rhs) { return JOIN_(DIFFERENT_, ||); }

#define CALL1_(f, field) f(t1.field)
#define UNARY_(f) TUPLE_ f(TUPLE_ t1) { return TUPLE_(EACH_(CALL1_, f)); }
UNARY_(abs) UNARY_(sign) UNARY_(floor) UNARY_(ceil) UNARY_(sqrt) UNARY_(exp) UNARY_(log)
UNARY_(log2) UNARY_(sin) UNARY_(cos) UNARY_(tan) UNARY_(asin) UNARY_(acos)

#define CALL2_(f, field) f(t1.field, t2.field)
#define BINARY_(f) \
    TUPLE_ f(TUPLE_ t1, TUPLE_ t2) { return TUPLE_(EACH_(CALL2_, f)); } \
    TUPLE_ f(TUPLE_ t1, float t2) { return f(t1, SPREAD_(t2)); }
BINARY_(min) BINARY_(max) BINARY_(fmod) BINARY_(pow) BINARY_(atan2)

#define BLEND_(f, field) f(t1.field, t2.field, amount)
TUPLE_ mix(TUPLE_ t1, TUPLE_ t2, float amount) { return TUPLE_(EACH_(BLEND_, mix)); }

#define CALL3_(f, field) f(t1.field, t2.field, t3.field)
TUPLE_ clamp(TUPLE_ t1, TUPLE_ t2, TUPLE_ t3) { return TUPLE_(EACH_(CALL3_, clamp)); }
TUPLE_ clamp(TUPLE_ t1, float t2, float t3) { return clamp(t1, SPREAD_(t2), SPREAD_(t3)); }
TUPLE_ smoothstep(TUPLE_ t1, TUPLE_ t2, TUPLE_ t3) { return TUPLE_(EACH_(CALL3_, smoothstep)); }
TUPLE_ smoothstep(float t1, float t2, TUPLE_ t3) { return smoothstep(SPREAD_(t1), SPREAD_(t2), t3); }

#undef TUPLE_
#undef EACH_
#undef JOIN_
#undef COPY_
#undef SPREAD_
#undef NEGATE_
#undef INFIX_
#undef OPERATOR_
#undef NUMBER_LAST_
#undef SAME_
#undef DIFFERENT_
#undef CALL1_
#undef CALL2_
#undef CALL3_
#undef UNARY_
#undef BINARY_
#undef BLEND_
