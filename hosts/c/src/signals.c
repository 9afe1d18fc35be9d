#include "signals.h"

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { FAULTS = 4, PLACES = 8 };
static const int faults[FAULTS] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static jvm_handler *jvm;
static pthread_mutex_t changing = PTHREAD_MUTEX_INITIALIZER;

/*
 * Each of the host's handlers has a place, with a function of ours in front of it. A host that calls
 * or puts back the handler that it replaced thus reaches the one before, as it would without us.
 */
static struct sigaction hosts[FAULTS][PLACES];
static int places_used[FAULTS];

static void handle(int place, int number, siginfo_t *info, void *context) {
  bool is_fault = info && info->si_code > 0;
  if (is_fault && jvm(number, info, context, 0)) {
    return;
  }
  int fault = 0;
  while (fault < FAULTS - 1 && faults[fault] != number) {
    fault++;
  }
  struct sigaction host = hosts[fault][place];
  if (host.sa_handler == SIG_IGN && !is_fault) {
    return;
  }
  if (host.sa_handler == SIG_DFL || host.sa_handler == SIG_IGN) {
    /* A fault happens again once this returns. */
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (!is_fault) {
      raise(number);
    }
    return;
  }
  if ((unsigned)host.sa_flags & SA_RESETHAND) {
    hosts[fault][place].sa_handler = SIG_DFL;
  }
  if (host.sa_flags & SA_SIGINFO) {
    host.sa_sigaction(number, info, context);
  } else {
    host.sa_handler(number);
  }
}

#define FRONT(place)                                                                                         \
  static void front##place(int number, siginfo_t *info, void *context) {                                     \
    handle(place, number, info, context);                                                                    \
  }
FRONT(0)
FRONT(1)
FRONT(2)
FRONT(3)
FRONT(4)
FRONT(5)
FRONT(6)
FRONT(7)
static void (*const fronts[PLACES])(int, siginfo_t *, void *) = {front0, front1, front2, front3,
                                                                 front4, front5, front6, front7};

static bool is_ours(const struct sigaction *action) {
  for (int place = 0; place < PLACES; place++) {
    if (action->sa_sigaction == fronts[place]) {
      return action->sa_flags & SA_SIGINFO;
    }
  }
  return false;
}

static void step_in_front(int fault) {
  struct sigaction current;
  sigaction(faults[fault], NULL, &current);
  if (is_ours(&current)) {
    return;
  }
  int place = 0;
  while (place < PLACES && current.sa_sigaction != fronts[place]) {
    place++;
  }
  /* A handler of ours that the host put back with signal() has only lost its flags. */
  if (place == PLACES) {
    place = 0;
    while (place < places_used[fault] && place < PLACES - 1 &&
           hosts[fault][place].sa_handler != current.sa_handler) {
      place++;
    }
    places_used[fault] += place == places_used[fault];
    hosts[fault][place] = current;
  }
  struct sigaction ours = {
      .sa_sigaction = fronts[place],
      .sa_mask = current.sa_mask,
      .sa_flags = SA_SIGINFO | SA_RESTART | (current.sa_flags & (SA_ONSTACK | SA_NODEFER)),
  };
  sigaction(faults[fault], &ours, NULL);
}

static void step_in_front_of_all(void) {
  pthread_mutex_lock(&changing);
  for (int fault = 0; fault < FAULTS; fault++) {
    step_in_front(fault);
  }
  pthread_mutex_unlock(&changing);
}

void signals_share_with(jvm_handler *handler) {
  jvm = handler;
  step_in_front_of_all();
}

void signals_stay_first(void) {
  /* Of the four, only this one is routine in the JVM. */
  struct sigaction current;
  if (jvm && sigaction(SIGSEGV, NULL, &current) == 0 && !is_ours(&current)) {
    step_in_front_of_all();
  }
}

void signals_block(sigset_t *before) {
  sigset_t blocked;
  sigfillset(&blocked);
  for (int fault = 0; fault < FAULTS; fault++) {
    sigdelset(&blocked, faults[fault]);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, before);
}
