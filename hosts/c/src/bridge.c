#include "bridge.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "boundary.h"
#include "errors.h"
#include "jvm.h"
#include "signals.h"

/* The stack that a thread must have left to run Java itself. */
enum { JAVA_STACK = 400 << 10 };

typedef struct request {
  const jvm *java;
  int function;
  const void *arguments;
  void *result;
  size_t size;
  const chiaro_error *error;
} request;

/* A thread of the host's that has called Java. */
typedef struct caller {
  /* The frames from which it can do that itself. A coroutine's lie elsewhere. */
  uintptr_t lowest;
  uintptr_t highest;
  JavaVM *attached_to;
  /* From any other frame, a helper does it while the thread waits. */
  bool has_helper;
  pthread_t helper;
  sem_t asked;
  sem_t answered;
  request *pending;
} caller;

static pthread_key_t callers;

/* Copies a reply and makes its pointers real. Reply.java has the format. */
static const chiaro_error *receive(JNIEnv *env, jbyteArray reply, const request *call) {
  jsize length = (*env)->GetArrayLength(env, reply);
  char *block = malloc((size_t)length);
  if (!block) {
    return error_no_memory();
  }
  (*env)->GetByteArrayRegion(env, reply, 0, length, (jbyte *)block);
  const int32_t *end = (const int32_t *)(block + length);
  for (int i = 0; i < end[-2]; i++) {
    *(uintptr_t *)(block + end[-3 - i]) += (uintptr_t)block;
  }
  if (end[-1]) {
    return (const chiaro_error *)block;
  }
  if (!call->result) {
    free(block);
    return error_new(CHIARO_MISUSE, "the pointer for the result is null");
  }
  if (call->size == 0) {
    *(void **)call->result = block;
  } else {
    memcpy(call->result, block, call->size);
    free(block);
  }
  return NULL;
}

static void perform(caller *self, request *call) {
  JavaVM *vm = call->java->vm;
  JNIEnv *env = NULL;
  if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
    if ((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, NULL) != JNI_OK) {
      call->error = error_new(CHIARO_UNAVAILABLE, "the JVM refuses this thread");
      return;
    }
    self->attached_to = vm;
  }
  jbyteArray reply = (*env)->CallStaticObjectMethod(env, call->java->bridge, call->java->call, call->function,
                                                    (jlong)(uintptr_t)call->arguments);
  if ((*env)->ExceptionCheck(env)) {
    /* Java catches all that it has the memory to describe. */
    (*env)->ExceptionClear(env);
    call->error = error_no_memory();
  } else if (reply) {
    call->error = receive(env, reply, call);
    (*env)->DeleteLocalRef(env, reply);
  }
}

static void await(sem_t *event) {
  while (sem_wait(event)) {
  }
}

static void detach(const caller *self) {
  if (self->attached_to) {
    signals_stay_first();
    (*self->attached_to)->DetachCurrentThread(self->attached_to);
  }
}

static void *help(void *argument) {
  caller *helped = argument;
  caller self = {0};
  for (await(&helped->asked); helped->pending; await(&helped->asked)) {
    perform(&self, helped->pending);
    sem_post(&helped->answered);
  }
  detach(&self);
  return NULL;
}

static void hand_over(caller *self, request *call) {
  if (!self->has_helper) {
    sem_init(&self->asked, 0, 0);
    sem_init(&self->answered, 0, 0);
    self->has_helper = jvm_start_thread(&self->helper, help, self);
  }
  if (!self->has_helper) {
    call->error = error_new(CHIARO_UNAVAILABLE, "cannot start a thread for the JVM");
    return;
  }
  self->pending = call;
  sem_post(&self->asked);
  await(&self->answered);
}

/* Runs as the host's thread ends. */
static void forget(void *argument) {
  caller *self = argument;
  if (!jvm_is_lost()) {
    if (self->has_helper) {
      self->pending = NULL;
      sem_post(&self->asked);
      pthread_join(self->helper, NULL);
    }
    detach(self);
  }
  free(self);
}

static void make_key(void) { pthread_key_create(&callers, forget); }

static caller *this_caller(const jvm *java) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_key);
  caller *self = pthread_getspecific(callers);
  if (self) {
    return self;
  }
  self = calloc(1, sizeof *self);
  pthread_attr_t attributes;
  if (self && (java->takes_first_thread || gettid() != getpid()) &&
      pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *bottom = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    self->lowest = (uintptr_t)bottom + JAVA_STACK;
    self->highest = (uintptr_t)bottom + size;
  }
  pthread_setspecific(callers, self);
  return self;
}

const chiaro_error *bridge_call(int function, const void *arguments, void *result, size_t size) {
  request call = {.function = function, .arguments = arguments, .result = result, .size = size};
  const chiaro_error *error = jvm_get(&call.java);
  if (error) {
    return error;
  }
  caller *self = this_caller(call.java);
  if (!self) {
    return error_no_memory();
  }
  signals_stay_first();
  uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  if (frame >= self->lowest && frame < self->highest) {
    perform(self, &call);
  } else {
    hand_over(self, &call);
  }
  return call.error;
}

void chiaro_release(void *object) {
  if (object) {
    chiaro_free(chiaro_java_release((int64_t)(uintptr_t)object));
  }
}
