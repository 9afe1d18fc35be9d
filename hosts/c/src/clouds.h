/* Point clouds: the host is asked lane by lane, and Java answers the lanes that it declines. */
#pragma once
#include "askers.h"

void clouds_serve(askers *all, unsigned waiting, int number);
