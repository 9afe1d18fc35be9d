#include "jvm.h"

#include <dlfcn.h>
#include <fenv.h>
#include <limits.h>
#include <locale.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "errors.h"
#include "signals.h"

#define BRIDGE "dev/chiaro/internal/capi/Bridge"

enum { MEBIBYTE = 1 << 20, MOST_OPTIONS = 128 };

static jvm the_jvm;
static const chiaro_error *problem;
static bool is_lost;
static bool is_starting;
static sem_t started;
static char home[PATH_MAX];

typedef struct options {
  JavaVMOption list[MOST_OPTIONS];
  int count;
} options;

__attribute__((format(printf, 2, 3))) static void add(options *to, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (to->count < MOST_OPTIONS && vasprintf(&to->list[to->count].optionString, format, arguments) >= 0) {
    to->count++;
  }
  va_end(arguments);
}

/* Finds the folder with the jar and the runtime, from where this library lies. */
static bool find_home(void) {
  Dl_info self;
  char library[PATH_MAX];
  char path[PATH_MAX + sizeof CHIARO_HOME];
  if (!dladdr(&the_jvm, &self) || !realpath(self.dli_fname, library)) {
    return false;
  }
  *strrchr(library, '/') = '\0';
  snprintf(path, sizeof path, "%s/%s", library, CHIARO_HOME);
  return realpath(path, home);
}

/* The path may be relative, so it is resolved before the host can change its folder. */
__attribute__((constructor)) static void remember_home(void) {
  if (!find_home()) {
    home[0] = '\0';
  }
}

/* A JVM that cannot start ends the process. This keeps it from that, at the cost of its thread. */
static void JNICALL give_up(void) {
  if (is_starting) {
    problem = error_new(CHIARO_UNAVAILABLE,
                        "the JVM cannot start; it may lack memory, or CHIARO_JAVA_OPTS is wrong");
    sem_post(&started);
    for (;;) {
      pause();
    }
  }
}

static void add_options(options *all) {
  add(all, "abort");
  all->list[0].extraInfo = (void *)give_up;
  char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "%s/bin/lib/jvm.options", home);
  FILE *file = fopen(path, "re");
  if (file) {
    for (char line[256]; fgets(line, sizeof line, file);) {
      if (line[0] == '-') {
        add(all, "%.*s", (int)strcspn(line, "\n"), line);
      }
    }
    fclose(file);
  }
  add(all, "-Djava.class.path=%s/lib/chiaro.jar", home);
  snprintf(path, sizeof path, "%s/lib/host.aot", home);
  if (access(path, R_OK) == 0) {
    add(all, "-XX:AOTCache=%s", path);
  }
  /* The host keeps its signals and its limit on files. */
  add(all, "-Xrs");
  add(all, "-XX:+AllowUserSignalHandlers");
  add(all, "-XX:-MaxFDLimit");
  /* Java's work here is mostly compiling, where the optimizing JIT takes more from the host's cores than it
   * saves. */
  add(all, "-XX:TieredStopAtLevel=1");
  /* A method handle for each reflective call would take longer to make than it saves. */
  add(all, "-Djdk.reflect.useNativeAccessorOnly=true");

  /* The JVM cuts the first thread's stack down to this size. */
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= MEBIBYTE &&
      stack.rlim_cur <= (rlim_t)64 * MEBIBYTE) {
    add(all, "-Xss%lu", (unsigned long)stack.rlim_cur);
    the_jvm.takes_first_thread = true;
  }
  const char *more = getenv("CHIARO_JAVA_OPTS");
  while (more && *(more += strspn(more, " "))) {
    int length = (int)strcspn(more, " ");
    add(all, "%.*s", length, more);
    more += length;
  }
}

/* Starts the JVM, and then puts back what that has changed in the process. */
static jint create_as_guest(jint (*create)(JavaVM **, void **, void *), JNIEnv **env) {
  enum { KEPT = 3 };
  static const int kept[KEPT] = {SIGPIPE, SIGXFSZ, SIGUSR2};
  struct sigaction actions[KEPT];
  for (int i = 0; i < KEPT; i++) {
    sigaction(kept[i], NULL, &actions[i]);
  }
  char *locale = strdup(setlocale(LC_ALL, NULL));
  /* The JVM decodes file names by its first thread's locale, and the C locale loses accents. */
  locale_t utf8 = newlocale(LC_ALL_MASK, "C.UTF-8", NULL);
  if (utf8) {
    uselocale(utf8);
  }

  static options all;
  add_options(&all);
  JavaVMInitArgs arguments = {.version = JNI_VERSION_21, .nOptions = all.count, .options = all.list};
  is_starting = true;
  jint status = create(&the_jvm.vm, (void **)env, &arguments);
  is_starting = false;

  if (utf8) {
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(utf8);
  }
  if (locale) {
    setlocale(LC_ALL, locale);
    free(locale);
  }
  for (int i = 0; i < KEPT; i++) {
    sigaction(kept[i], &actions[i], NULL);
  }
  return status;
}

static JNIEnv *create(void) {
  char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "%s/runtime/lib/server/libjvm.so", home);
  void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (!library) {
    problem = error_new(CHIARO_UNAVAILABLE, "cannot load the Java runtime: %s", dlerror());
    return NULL;
  }
  signals_share_with((jvm_handler *)dlsym(library, "JVM_handle_linux_signal"));
  JNIEnv *env = NULL;
  jint status =
      create_as_guest((jint(*)(JavaVM **, void **, void *))dlsym(library, "JNI_CreateJavaVM"), &env);
  if (status != JNI_OK) {
    problem = error_new(CHIARO_UNAVAILABLE,
                        "the JVM cannot start (JNI error %d); CHIARO_JAVA_OPTS may be wrong", status);
    return NULL;
  }
  return env;
}

/* Attaches to the host's own JVM, if it has one. */
static JNIEnv *join(void) {
  void *library = dlopen("libjvm.so", RTLD_NOW | RTLD_NOLOAD);
  jint (*find)(JavaVM **, jsize, jsize *) =
      library ? (jint(*)(JavaVM **, jsize, jsize *))dlsym(library, "JNI_GetCreatedJavaVMs") : NULL;
  jsize count = 0;
  JNIEnv *env = NULL;
  if (find && find(&the_jvm.vm, 1, &count) == JNI_OK && count > 0) {
    (*the_jvm.vm)->AttachCurrentThreadAsDaemon(the_jvm.vm, (void **)&env, NULL);
  }
  return env;
}

/* Calls a method or a constructor, unless an earlier call has thrown. */
static jobject invoke(JNIEnv *env, const char *owner, jobject object, const char *name, const char *signature,
                      ...) {
  if ((*env)->ExceptionCheck(env)) {
    return NULL;
  }
  jclass type = (*env)->FindClass(env, owner);
  jmethodID method = (*env)->GetMethodID(env, type, name, signature);
  va_list arguments;
  va_start(arguments, signature);
  jobject result = object ? (*env)->CallObjectMethodV(env, object, method, arguments)
                          : (*env)->NewObjectV(env, type, method, arguments);
  va_end(arguments);
  return (*env)->ExceptionCheck(env) ? NULL : result;
}

/* Loads the bridge into the host's JVM, with a loader that sees none of the host's classes. */
static jclass load_apart(JNIEnv *env) {
  char jar[PATH_MAX + 32];
  snprintf(jar, sizeof jar, "%s/lib/chiaro.jar", home);
  jobject file =
      invoke(env, "java/io/File", NULL, "<init>", "(Ljava/lang/String;)V", (*env)->NewStringUTF(env, jar));
  jobject uri = invoke(env, "java/io/File", file, "toURI", "()Ljava/net/URI;");
  jobject url = invoke(env, "java/net/URI", uri, "toURL", "()Ljava/net/URL;");
  if (!url) {
    return NULL;
  }
  jobject urls = (*env)->NewObjectArray(env, 1, (*env)->GetObjectClass(env, url), url);
  jstring name = (*env)->NewStringUTF(env, "dev.chiaro.internal.capi.Bridge");
  jobject loader = invoke(env, "java/net/URLClassLoader", NULL, "<init>",
                          "([Ljava/net/URL;Ljava/lang/ClassLoader;)V", urls, NULL);
  return invoke(env, "java/lang/ClassLoader", loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;",
                name);
}

static void find_bridge(JNIEnv *env, bool is_ours) {
  jclass bridge = is_ours ? (*env)->FindClass(env, BRIDGE) : load_apart(env);
  the_jvm.call = bridge ? (*env)->GetStaticMethodID(env, bridge, "call", "(IJ)[B") : NULL;
  if (the_jvm.call) {
    the_jvm.bridge = (*env)->NewGlobalRef(env, bridge);
    return;
  }
  jthrowable thrown = (*env)->ExceptionOccurred(env);
  (*env)->ExceptionClear(env);
  jstring text = thrown ? invoke(env, "java/lang/Object", thrown, "toString", "()Ljava/lang/String;") : NULL;
  problem = error_new(CHIARO_UNAVAILABLE, "cannot load %s/lib/chiaro.jar, which needs Java 25: %s", home,
                      text ? (*env)->GetStringUTFChars(env, text, NULL) : "no cause is known");
}

static void *start(void *unused) {
  /* The JVM's threads inherit this, and a host may have chosen to flush denormals or to trap. */
  fesetenv(FE_DFL_ENV);
  JNIEnv *env = join();
  bool is_ours = !env;
  env = is_ours ? create() : env;
  if (env) {
    find_bridge(env, is_ours);
    (*the_jvm.vm)->DetachCurrentThread(the_jvm.vm);
  }
  sem_post(&started);
  return unused;
}

bool jvm_start_thread(pthread_t *thread, void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, (size_t)8 * MEBIBYTE);
  sigset_t before;
  signals_block(&before);
  bool has_started = pthread_create(thread, &attributes, work, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return has_started;
}

static void lose(void) { is_lost = true; }

static void start_once(void) {
  if (!home[0]) {
    problem = error_new(CHIARO_UNAVAILABLE, "the folder \"%s\" beside libchiaro is missing", CHIARO_HOME);
    return;
  }
  pthread_atfork(NULL, NULL, lose);
  sem_init(&started, 0, 0);
  pthread_t thread;
  if (!jvm_start_thread(&thread, start, NULL)) {
    problem = error_new(CHIARO_UNAVAILABLE, "cannot start a thread for the JVM");
    return;
  }
  pthread_detach(thread);
  while (sem_wait(&started)) {
  }
}

bool jvm_is_lost(void) { return is_lost; }

const chiaro_error *jvm_get(const jvm **result) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (is_lost) {
    return error_new(
        CHIARO_UNAVAILABLE,
        "this needs the JVM, which does not survive fork(); fork before the first use of Chiaro, or exec");
  }
  pthread_once(&once, start_once);
  *result = &the_jvm;
  return problem ? error_new(problem->kind, "%s", problem->message) : NULL;
}
