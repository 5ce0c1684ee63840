/* Forced into each file of the checker by test_mutants.sh. The check that $MUTANT names is off.
 * The file that $MUTANT_LOG names gets each check whose loss could have changed this run. */
#ifndef TEST_MUTATE_H
#define TEST_MUTATE_H

#include "verify/check/core.h"

#include <stdlib.h>
#include <string.h>

static inline bool is_mutant(const char *site) {
    const char *mutant = getenv("MUTANT"), *path = getenv("MUTANT_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%s\n", site);
        fclose(log);
    }
    return mutant && strcmp(mutant, site) == 0;
}

#define MUTATE_QUOTE(text) #text

/* Each site asks once. */
#define MUTATE_SITE(line, kind)                                                                    \
    ({                                                                                             \
        static int answer = -1;                                                                    \
        answer < 0 ? answer = is_mutant(__FILE__ ":" MUTATE_QUOTE(line) ":" kind) : answer;        \
    })

#undef REQUIRE
#define REQUIRE(self, condition, ...)                                                              \
    ((condition) || MUTATE_SITE(__LINE__, "REQUIRE") ? (void)0 : check_reject((self), __VA_ARGS__))

/* The reader defines these two; every other file leans on them for checks of its own. */
#ifndef MUTATE_READER
#define check_expect(self, word)                                                                   \
    (!check_peek((self), (word)) && MUTATE_SITE(__LINE__, "word")                                  \
         ? (void)check_word((self), &(size_t){0})                                                  \
         : check_expect((self), (word)))

#define check_number(self, least, most)                                                            \
    (MUTATE_SITE(__LINE__, "range from " #least) ? check_number((self), -INT64_MAX, INT64_MAX)     \
                                                 : check_number((self), (least), (most)))
#endif

#endif
