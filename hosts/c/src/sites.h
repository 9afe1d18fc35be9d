/* Answers the code's calls of services. ServiceOp.java lists each one's arguments and results. */
#pragma once
#include "context.h"

/* What the code calls, with the number of a site. */
int sites_serve(unsigned char *workspace, int number);

/* Has Java answer a site, or with a negative number only fill in the workspace's header. */
void sites_ask_java(chiaro_context *context, int number);
