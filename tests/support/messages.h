/* An assertion about error messages. Include it after cmocka.h. */
#ifndef TEST_MESSAGES_H
#define TEST_MESSAGES_H

#include <string.h>

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr((text), (part))) fail_msg("'%s' lacks '%s'", (text), (part));                  \
    } while (0)

#endif
