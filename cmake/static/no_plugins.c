/* GLPK loads database drivers for GMPL through libltdl. A static executable cannot load any, and
 * gridcert asks for none, so these take libltdl's place and report that loading is unavailable. */
#include <stddef.h>

int lt_dlinit(void);
int lt_dlexit(void);
void *lt_dlopen(const char *file);
void *lt_dlsym(void *handle, const char *name);
int lt_dlclose(void *handle);
const char *lt_dlerror(void);

int lt_dlinit(void) {
    return 1;
}

int lt_dlexit(void) {
    return 1;
}

void *lt_dlopen(const char *file) {
    (void)file;
    return NULL;
}

void *lt_dlsym(void *handle, const char *name) {
    (void)handle;
    (void)name;
    return NULL;
}

int lt_dlclose(void *handle) {
    (void)handle;
    return 1;
}

const char *lt_dlerror(void) {
    return "a static executable cannot load drivers";
}
