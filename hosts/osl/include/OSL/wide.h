// The values of a batch's points, stored scalar by scalar, and views that read and write one lane.
#pragma once

#include <OSL/oslconfig.h>

#include <cstring>
#include <type_traits>

OSL_NAMESPACE_BEGIN

class ActiveLane {
public:
  explicit constexpr ActiveLane(int index) : m_index(index) {}
  constexpr int value() const { return m_index; }
  constexpr operator int() const { return m_index; }

private:
  int m_index;
};

/// A set of lanes.
template <int Width>
class Mask {
public:
  using ValueType = uint32_t;
  static constexpr int width = Width;

  Mask() = default;
  explicit Mask(bool all) : m_bits(all ? every : 0) {}
  explicit Mask(ValueType bits) : m_bits(bits & every) {}
  explicit Mask(int bits) : Mask(ValueType(bits)) {}
  explicit Mask(ActiveLane lane) : m_bits(1U << lane) {}

  ValueType value() const { return m_bits; }
  int count() const { return __builtin_popcount(m_bits); }
  int first_on() const { return __builtin_ctz(m_bits); }
  bool is_on(int lane) const { return m_bits >> lane & 1; }
  bool is_off(int lane) const { return !is_on(lane); }
  bool operator[](int lane) const { return is_on(lane); }
  bool any_on() const { return m_bits != 0; }
  bool all_on() const { return m_bits == every; }
  bool any_off() const { return !all_on(); }
  bool all_off() const { return !any_on(); }

  void set_on(int lane) { m_bits |= 1U << lane; }
  void set_off(int lane) { m_bits &= ~(1U << lane); }
  void set(int lane, bool on) { on ? set_on(lane) : set_off(lane); }
  void set_on_if(int lane, bool on) { m_bits |= ValueType(on) << lane; }
  void set_all_on() { m_bits = every; }
  void set_all_off() { m_bits = 0; }

  Mask invert() const { return Mask(~m_bits); }
  Mask operator~() const { return invert(); }
  Mask operator&(Mask other) const { return Mask(m_bits & other.m_bits); }
  Mask operator|(Mask other) const { return Mask(m_bits | other.m_bits); }
  Mask &operator&=(Mask other) { return *this = *this & other; }
  Mask &operator|=(Mask other) { return *this = *this | other; }
  bool operator==(Mask other) const { return m_bits == other.m_bits; }
  bool operator!=(Mask other) const { return m_bits != other.m_bits; }

  /// Calls `action(ActiveLane)` for each lane that is on.
  template <typename Action>
  void foreach (Action action) const {
    for (ValueType left = m_bits; left; left &= left - 1) {
      action(ActiveLane(__builtin_ctz(left)));
    }
  }

private:
  static constexpr ValueType every = (1U << Width) - 1;
  ValueType m_bits = 0;
};

namespace pvt {
/// A vector or a matrix is split into its floats. Anything else stays whole.
template <typename T, typename = void>
struct ScalarOf {
  using type = T;
};
template <typename T>
struct ScalarOf<T, std::void_t<typename T::BaseType>> {
  using type = typename T::BaseType;
};

/// Whether data of a type can be viewed as a T, or as an array of them.
template <typename T>
bool holds(TypeDesc type) {
  using Element = std::remove_cv_t<std::remove_extent_t<T>>;
  using Scalar = typename ScalarOf<Element>::type;
  const TypeDesc::BASETYPE other = std::is_same_v<Scalar, int> ? TypeDesc::INT : TypeDesc::STRING;
  const bool fits =
      std::extent_v<T> ? type.arraylen == int(std::extent_v<T>) : type.is_array() == std::is_array_v<T>;
  return fits && type.basetype == (std::is_same_v<Scalar, float> ? TypeDesc::FLOAT : other) &&
         type.elementsize() == sizeof(Element);
}

/// One lane of some blocks. It ignores assignments if the lane is off.
template <typename T, typename Blocks>
class Lane {
public:
  Lane(Blocks *block, int lane, bool is_on, int /*length*/ = 0)
      : m_block(block), m_lane(lane), m_is_on(is_on) {}
  Lane(const Lane &) = default;
  operator T() const { return m_block->get(m_lane); }
  const Lane &operator=(const T &value) const { // NOLINT(misc-unconventional-assign-operator)
    if (m_is_on) {
      m_block->set(m_lane, value);
    }
    return *this;
  }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  const Lane &operator=(const Lane &other) const { return *this = T(other); }
  bool is_on() const { return m_is_on; }

private:
  Blocks *m_block;
  int m_lane;
  bool m_is_on;
};

template <typename T, typename Blocks>
struct ArrayLane {
  Blocks *first;
  int lane;
  bool is_on;
  int elements;

  int length() const { return elements; }
  Lane<T, Blocks> operator[](int index) const { return {first + index, lane, is_on}; }
};
} // namespace pvt

/// A T for each lane.
template <typename T, int Width>
struct alignas(sizeof(float) * Width) Block {
  using Scalar = typename pvt::ScalarOf<T>::type;
  static constexpr int width = Width;
  static constexpr size_t scalars = sizeof(T) / sizeof(Scalar); // NOLINT(bugprone-sizeof-expression)

  Scalar data[scalars * Width];

  T get(int lane) const {
    T value;
    for (size_t i = 0; i < scalars; i++) {
      reinterpret_cast<Scalar *>(&value)[i] = data[i * Width + lane];
    }
    return value;
  }
  void set(int lane, const T &value) {
    for (size_t i = 0; i < scalars; i++) {
      data[i * Width + lane] = reinterpret_cast<const Scalar *>(&value)[i];
    }
  }
  void set_all(const T &value) {
    for (int lane = 0; lane < Width; lane++) {
      set(lane, value);
    }
  }
  pvt::Lane<T, Block> operator[](int lane) { return {this, lane, true}; }
  T operator[](int lane) const { return get(lane); }
};

/// A view of a block. That of a const T only reads.
template <typename T, int Width>
struct Wide {
  using Value = std::remove_const_t<T>;
  using Viewed = std::conditional_t<std::is_const_v<T>, const Block<Value, Width>, Block<Value, Width>>;
  static constexpr int width = Width;

  Wide(Viewed &block) : m_block(&block) {}
  auto operator[](int lane) const { return (*m_block)[lane]; }
  Viewed &data() const { return *m_block; }

private:
  Viewed *m_block;
};

/// Room for one value of a type that is only known while shading.
class RefData {
public:
  RefData(TypeDesc type, bool has_derivs, void *data)
      : m_type(type), m_has_derivs(has_derivs), m_data(data) {}
  TypeDesc type() const { return m_type; }
  bool has_derivs() const { return m_has_derivs; }
  bool valid() const { return m_data; }
  void *ptr() const { return m_data; }
  size_t val_size_in_bytes() const { return m_type.size(); }

private:
  TypeDesc m_type;
  bool m_has_derivs;
  void *m_data;
};

/// The same for some lanes: a block for each element, then those of any x and y derivatives.
template <int Width>
class MaskedData : public RefData {
public:
  static constexpr int width = Width;

  MaskedData(TypeDesc type, bool has_derivs, Mask<Width> mask, void *data)
      : RefData(type, has_derivs, data), m_mask(mask) {}
  Mask<Width> mask() const { return m_mask; }
  size_t val_size_in_bytes() const { return Width * type().size(); }
  MaskedData operator&(Mask<Width> fewer) const { return {type(), has_derivs(), m_mask & fewer, ptr()}; }

  /// Gives each lane one value, and zero derivatives.
  void assign_all_from_scalar(const void *value) const {
    for (size_t i = 0; i < type().basevalues(); i++) {
      fill(i, static_cast<const char *>(value) + i * type().basesize());
    }
    const uint64_t zero = 0;
    for (size_t i = type().basevalues(); has_derivs() && i < 3 * type().basevalues(); i++) {
      fill(i, &zero);
    }
  }

private:
  void fill(size_t scalar, const void *bits) const {
    const size_t size = type().basesize();
    m_mask.foreach ([&](ActiveLane lane) {
      std::memcpy(static_cast<char *>(ptr()) + size * (scalar * Width + lane), bits, size);
    });
  }

  Mask<Width> m_mask;
};

/// A view that writes only the lanes of its mask. T may be an array. Part 1 is the x derivative.
template <typename T, int Width, int Part = 0>
class Masked {
public:
  using Element = std::remove_extent_t<T>;
  using Blocks = Block<Element, Width>;
  static constexpr int width = Width;

  Masked(Blocks &block, Mask<Width> mask) : m_first(&block), m_mask(mask) {}
  explicit Masked(const MaskedData<Width> &data)
      : m_first(static_cast<Blocks *>(data.ptr()) + Part * data.type().numelements()), m_mask(data.mask()),
        m_length(int(data.type().numelements())) {}

  static bool is(const MaskedData<Width> &data) {
    return pvt::holds<T>(data.type()) && (Part == 0 || data.has_derivs());
  }

  auto operator[](int lane) const {
    using View =
        std::conditional_t<std::is_array_v<T>, pvt::ArrayLane<Element, Blocks>, pvt::Lane<Element, Blocks>>;
    return View{m_first, lane, m_mask[lane], m_length};
  }
  Mask<Width> mask() const { return m_mask; }
  int length() const { return m_length; }
  Blocks &data() const { return *m_first; }
  Masked operator&(Mask<Width> fewer) const {
    Masked view = *this;
    view.m_mask &= fewer;
    return view;
  }

private:
  Blocks *m_first;
  Mask<Width> m_mask;
  int m_length = 1;
};

template <typename T, int Width>
using MaskedDx = Masked<T, Width, 1>;
template <typename T, int Width>
using MaskedDy = Masked<T, Width, 2>;

/// A typed view of RefData.
template <typename T>
class Ref {
public:
  using Element = std::remove_extent_t<T>;

  explicit Ref(const RefData &data)
      : m_first(static_cast<Element *>(data.ptr())), m_length(int(data.type().numelements())) {}
  static bool is(const RefData &data) { return pvt::holds<T>(data.type()); }

  operator Element() const { return *m_first; }
  const Ref &operator=(const Element &value) const { // NOLINT(misc-unconventional-assign-operator)
    *m_first = value;
    return *this;
  }
  Element &operator[](int index) const { return m_first[index]; }
  int length() const { return m_length; }

private:
  Element *m_first;
  int m_length;
};

template <typename T, int Width>
void assign_all(Block<T, Width> &block, const T &value) {
  block.set_all(value);
}

template <typename T, int Width, int Part>
void assign_all(Masked<T, Width, Part> view, const T &value) {
  view.mask().foreach ([&](ActiveLane lane) { view[lane] = value; });
}

template <int Width>
struct BatchedShaderGlobals;
template <int Width>
struct BatchedTextureOptions;
template <int Width>
class BatchedTextureOutputs;

OSL_NAMESPACE_END

/// Declares the short names of one width's types, in a class or a namespace.
#define OSL_USING_DATA_WIDTH(Width)                                                                          \
  using Mask = OSL::Mask<Width>;                                                                             \
  using MaskedData = OSL::MaskedData<Width>;                                                                 \
  using BatchedShaderGlobals = OSL::BatchedShaderGlobals<Width>;                                             \
  using BatchedTextureOptions = OSL::BatchedTextureOptions<Width>;                                           \
  using BatchedTextureOutputs = OSL::BatchedTextureOutputs<Width>;                                           \
  template <typename T>                                                                                      \
  using Block = OSL::Block<T, Width>;                                                                        \
  template <typename T>                                                                                      \
  using Wide = OSL::Wide<T, Width>;                                                                          \
  template <typename T>                                                                                      \
  using Masked = OSL::Masked<T, Width>;                                                                      \
  template <typename T>                                                                                      \
  using MaskedDx = OSL::MaskedDx<T, Width>;                                                                  \
  template <typename T>                                                                                      \
  using MaskedDy = OSL::MaskedDy<T, Width>;
