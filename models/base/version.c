#include <gridcert/version.h>

const char *gridcert_version(void) {
    return GRIDCERT_VERSION;
}
