/* Point clouds: the host is asked lane by lane, and Java answers the lanes that it declines. */
#pragma once
#include "askers.h"

void clouds_serve(chiaro_context *context, int number, unsigned waiting);
