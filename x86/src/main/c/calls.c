/* The native methods of JniCalls. It is linked without the C library, so it loads wherever the JVM does. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <jni.h>

typedef jlong (*word_function)(jlong, jlong, jlong, jlong, jlong, jlong);

JNIEXPORT jlong JNICALL Java_dev_chiaro_internal_x86_run_JniCalls_call(JNIEnv *env, jclass owner,
                                                                       word_function function, jlong a,
                                                                       jlong b, jlong c, jlong d, jlong e,
                                                                       jlong f) {
  return function(a, b, c, d, e, f);
}

JNIEXPORT jlong JNICALL Java_dev_chiaro_internal_x86_run_JniCalls_find(JNIEnv *env, jclass owner,
                                                                       jstring name) {
  const char *text = (*env)->GetStringUTFChars(env, name, NULL);
  if (!text) {
    return 0;
  }
  void *address = dlsym(RTLD_DEFAULT, text);
  (*env)->ReleaseStringUTFChars(env, name, text);
  return (jlong)address;
}
