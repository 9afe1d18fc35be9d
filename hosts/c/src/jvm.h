/* The process's one JVM: the host's if it has one, and else one that starts on first use. */
#pragma once
#include <chiaro.h>
#include <jni.h>
#include <pthread.h>

typedef struct jvm {
  JavaVM *vm;
  jclass bridge;
  jmethodID call;
  /* Whether the process's first thread can be attached without losing part of its stack. */
  bool takes_first_thread;
} jvm;

const chiaro_error *jvm_get(const jvm **result);

/* True in the child of a fork, where the JVM's threads are gone. */
bool jvm_is_lost(void);

/* Starts a thread with a stack that suits Java, and that takes none of the host's signals. */
bool jvm_start_thread(pthread_t *thread, void *(*work)(void *), void *argument);
