// The tree that a shader leaves in Ci. Chiaro folds each product into its components' weights, so a
// ClosureMul never occurs.
#pragma once

#include <OSL/oslconfig.h>

OSL_NAMESPACE_BEGIN

struct ClosureAdd;
struct ClosureComponent;
struct ClosureMul;

struct ClosureColor {
  enum ClosureID { ADD = -2, MUL = -1, COMPONENT_BASE_ID = 0 };

  /// ADD, or the id that a component was registered with.
  int id;

  const ClosureAdd *as_add() const { return reinterpret_cast<const ClosureAdd *>(this); }
  const ClosureMul *as_mul() const { return reinterpret_cast<const ClosureMul *>(this); }
  const ClosureComponent *as_comp() const { return reinterpret_cast<const ClosureComponent *>(this); }
};

struct ClosureAdd : ClosureColor {
  const ClosureColor *closureA, *closureB;
};

struct ClosureMul : ClosureColor {
  Color3 weight;
  const ClosureColor *closure;
};

/// A weight, which the renderer's struct of parameters follows.
struct alignas(16) ClosureComponent : ClosureColor {
  Vec3 w;

  void *data() { return this + 1; }
  const void *data() const { return this + 1; }
  template <typename Parameters>
  Parameters *as() {
    return static_cast<Parameters *>(data());
  }
  template <typename Parameters>
  const Parameters *as() const {
    return static_cast<const Parameters *>(data());
  }
};

using ClosureAddPtr = ClosureAdd *;
using ClosureColorPtr = ClosureColor *;
using ClosureComponentPtr = ClosureComponent *;
using ClosureMulPtr = ClosureMul *;

OSL_NAMESPACE_END
