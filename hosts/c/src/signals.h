/*
 * The JVM causes faults on purpose, as when it stops a thread for the collector. So a handler of
 * ours stands first, offers each fault to the JVM, and passes all others on to the host's.
 */
#pragma once
#include <signal.h>

/* The JVM's JVM_handle_linux_signal, which returns whether the fault was its own. */
typedef int jvm_handler(int signal, siginfo_t *info, void *context, int aborts);

void signals_share_with(jvm_handler *handler);

/* Steps in front of any handler that the host has installed since. Costs one system call. */
void signals_stay_first(void);

/* Makes the threads that this one starts deaf to the host's signals, and gives the old mask. */
void signals_block(sigset_t *before);
