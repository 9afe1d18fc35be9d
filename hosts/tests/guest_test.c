/* Hosts that a JVM inside the process could harm. Each runs in a process of its own. */
#include <chiaro.h>
#include <dlfcn.h>
#include <fenv.h>
#include <jni.h>
#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char *condition, int line) {
  if (!holds) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    _exit(1);
  }
}

static void check(const chiaro_error *error) { expect(!error, error ? error->message : "", 0); }

static void expect_unavailable(const char *cause) {
  chiaro_system *system = NULL;
  const chiaro_error *error = chiaro_system_new(NULL, &system);
  EXPECT(error && error->kind == CHIARO_UNAVAILABLE && strstr(error->message, cause));
  chiaro_free(error);
}

static chiaro_program *compile(const char *body) {
  char source[256];
  snprintf(source, sizeof source, "shader a(output float y = 0) { %s }", body);
  chiaro_shader *shader = NULL;
  chiaro_system *system = NULL;
  chiaro_group *group = NULL;
  chiaro_program *program = NULL;
  check(chiaro_shader_compile("a", source, NULL, &shader));
  check(chiaro_system_new(NULL, &system));
  check(chiaro_group_new(system, "", &group));
  check(chiaro_group_add_layer(group, "", shader, NULL, 0));
  check(chiaro_group_compile(
      group, &(chiaro_program_options){.outputs = &(chiaro_output){.name = "y"}, .outputs_count = 1}, NULL,
      &program));
  chiaro_release(shader);
  chiaro_release(system);
  chiaro_release(group);
  return program;
}

static float shade(const chiaro_program *program, float u) {
  chiaro_context *context = NULL;
  float y = 0;
  check(chiaro_context_new(&context));
  check(chiaro_shade(context, program,
                     &(chiaro_points){.count = 1,
                                      .globals = &(chiaro_globals){.u = u},
                                      .outputs = &(chiaro_array){.data = &y},
                                      .outputs_count = 1}));
  chiaro_context_free(context);
  return y;
}

/* Its strings are built by Java. */
static const char *const with_java = "y = stof(format(\"1%g\", u));";

static void *work(void *unused) {
  chiaro_program *program = compile(with_java);
  EXPECT(shade(program, 2) == 12);
  chiaro_program_free(program);
  return unused;
}

static void run_threads(int count, size_t stack, void *(*task)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack);
  pthread_t threads[8];
  for (int i = 0; i < count; i++) {
    EXPECT(pthread_create(&threads[i], &attributes, task, argument) == 0);
  }
  for (int i = 0; i < count; i++) {
    pthread_join(threads[i], NULL);
  }
  pthread_attr_destroy(&attributes);
}

/* Hot code on several threads with a small heap, which the collector must stop by faults. */
static void *work_hard(void *unused) {
  chiaro_program *program =
      compile("for (int i = 0; i < 20000; i++) y += strlen(format(\"%5d\", i + (int)u));");
  EXPECT(shade(program, 0) == 100000);
  chiaro_program_free(program);
  return unused;
}

static sigjmp_buf recovery;
static volatile sig_atomic_t faults;
static struct sigaction replaced;

static void recover(int number) {
  faults += number == SIGSEGV;
  siglongjmp(recovery, 1);
}

static void pass_on(int number, siginfo_t *info, void *context) {
  faults += 10;
  replaced.sa_sigaction(number, info, context);
}

static void fault(void) {
  volatile char *page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (!sigsetjmp(recovery, 1)) {
    *page = 1;
  }
}

static void late_handler(void) {
  setenv("CHIARO_JAVA_OPTS", "-Xmn2m", 1);
  work(NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = recover}, NULL);
  run_threads(3, 1 << 20, work_hard, NULL);
  EXPECT(faults == 0);
  fault();
  EXPECT(faults == 1);
}

static void chained_handler(void) {
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = recover}, NULL);
  work(NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO}, &replaced);
  work(NULL);
  fault();
  EXPECT(faults == 11);
  sigaction(SIGSEGV, &replaced, NULL);
  work(NULL);
  fault();
  EXPECT(faults == 12);
}

static int status_of(void (*child)(void)) {
  pid_t process = fork();
  if (process == 0) {
    child();
    _exit(0);
  }
  int status = 0;
  EXPECT(waitpid(process, &status, 0) == process);
  return status;
}

static void crash_after_work(void) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(SIGSEGV, SIG_DFL);
  work(NULL);
  fault();
}

/* The host's own fault ends it as before, and is not taken for the JVM's. */
static void crash(void) {
  int status = status_of(crash_after_work);
  EXPECT(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

static void settings(void) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ, SIGUSR2};
  enum { COUNT = sizeof signals / sizeof *signals };
  for (int i = 0; i < COUNT; i++) {
    signal(signals[i], SIG_DFL);
  }
  setenv("LC_ALL", "C.UTF-8", 1);
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = 200;
  setrlimit(RLIMIT_NOFILE, &files);
  fesetround(FE_UPWARD);
  work(NULL);
  for (int i = 0; i < COUNT; i++) {
    EXPECT(signal(signals[i], SIG_DFL) == SIG_DFL);
  }
  EXPECT(strcmp(setlocale(LC_ALL, NULL), "C") == 0);
  EXPECT(getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur == 200);
  EXPECT(fegetround() == FE_UPWARD);
}

static void accents(void) {
  setenv("LC_ALL", "C", 1);
  char path[64];
  snprintf(path, sizeof path, "/tmp/chiaro é %d.osl", getpid());
  FILE *file = fopen(path, "w");
  EXPECT(file && fputs("shader a() {}", file) >= 0 && fclose(file) == 0);
  chiaro_shader *shader = NULL;
  const chiaro_error *error = chiaro_shader_compile_file(path, NULL, &shader);
  remove(path);
  check(error);
}

static chiaro_program *before_fork;

static void after_fork(void) {
  EXPECT(shade(before_fork, 3) == 9);
  expect_unavailable("fork");
  chiaro_program_free(before_fork);
}

static void forks(void) {
  before_fork = compile("y = u * u;");
  EXPECT(status_of(after_fork) == 0);
  chiaro_program_free(before_fork);
  work(NULL);
}

static void small_stacks(void) { run_threads(3, 64 << 10, work, NULL); }

static void work_and_return(void) { work(NULL); }

static void coroutine(void) {
  static char stack[1 << 20];
  static ucontext_t outer;
  static ucontext_t inner;
  work(NULL);
  getcontext(&inner);
  inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  inner.uc_link = &outer;
  makecontext(&inner, work_and_return, 0);
  EXPECT(swapcontext(&outer, &inner) == 0);
}

/* Works at the bottom of so many frames of 4 KiB. */
static int descend(int frames) {
  volatile char frame[4096];
  frame[0] = 1;
  if (frames == 0) {
    work(NULL);
    return 0;
  }
  return descend(frames - 1) + frame[0];
}

static void deep_main(void) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  int frames = stack.rlim_cur > 8 << 20 ? 1600 : (int)(stack.rlim_cur / 5200);
  work(NULL);
  EXPECT(descend(frames) == frames);
}

static int count_threads(void) {
  int count = 0;
  FILE *status = fopen("/proc/self/status", "r");
  for (char line[256]; status && fgets(line, sizeof line, status);) {
    count = strncmp(line, "Threads:", 8) == 0 ? (int)strtol(line + 8, NULL, 10) : count;
  }
  EXPECT(status && fclose(status) == 0);
  return count;
}

static void *shade_once(void *program) {
  EXPECT(shade(program, 5) == 15);
  return NULL;
}

static void many_threads(void) {
  chiaro_program *program = compile(with_java);
  int before = count_threads();
  for (int turn = 0; turn < 100; turn++) {
    run_threads(8, turn % 2 ? 1 << 20 : 64 << 10, shade_once, program);
  }
  EXPECT(count_threads() < before + 20);
  chiaro_program_free(program);
}

static void *start_own_jvm(void *unused) {
  JavaVM *vm = NULL;
  JNIEnv *env = NULL;
  void *library = dlopen(LIBJVM, RTLD_NOW);
  EXPECT(library);
  jint (*create)(JavaVM **, void **, void *) =
      (jint(*)(JavaVM **, void **, void *))dlsym(library, "JNI_CreateJavaVM");
  JavaVMOption option = {.optionString = "--enable-native-access=ALL-UNNAMED"};
  EXPECT(create(&vm, (void **)&env,
                &(JavaVMInitArgs){.version = JNI_VERSION_21, .nOptions = 1, .options = &option}) == JNI_OK);
  work(NULL);
  /* Chiaro's classes stay out of the host's sight. */
  EXPECT(!(*env)->FindClass(env, "dev/chiaro/Shader"));
  (*env)->ExceptionClear(env);
  (*vm)->DetachCurrentThread(vm);
  return unused;
}

static void running_jvm(void) {
  run_threads(1, 2 << 20, start_own_jvm, NULL);
  work(NULL);
}

static void no_jvm(void) {
  setenv("CHIARO_JAVA_OPTS", "-Xms1k -Xmx1k", 1);
  expect_unavailable("cannot start");
  expect_unavailable("cannot start");
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*test)(void);
  } tests[] = {{"late_handler", late_handler},
               {"chained_handler", chained_handler},
               {"crash", crash},
               {"settings", settings},
               {"accents", accents},
               {"fork", forks},
               {"small_stacks", small_stacks},
               {"coroutine", coroutine},
               {"deep_main", deep_main},
               {"many_threads", many_threads},
               {"running_jvm", running_jvm},
               {"no_jvm", no_jvm}};
  for (size_t i = 0; argc == 2 && i < sizeof tests / sizeof *tests; i++) {
    if (strcmp(argv[1], tests[i].name) == 0) {
      tests[i].test();
      return 0;
    }
  }
  fputs("usage: guest_test HAZARD\n", stderr);
  return 2;
}
