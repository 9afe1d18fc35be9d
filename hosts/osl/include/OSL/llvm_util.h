// Renderers include this to tidy up after LLVM. Chiaro has none, so there is nothing to declare.
#pragma once

#include <OSL/oslconfig.h>
