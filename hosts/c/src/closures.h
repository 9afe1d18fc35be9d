/* Turns the records that the code appends into the host's structs. */
#pragma once
#include "context.h"

/* The closure that starts at a record, for the point in a lane. Null after a failure. */
const chiaro_closure *closures_for_host(chiaro_context *context, int record, int lane);
