/* Text that one thread writes while another reads it. Writing never waits, so the two may also run
 * one after the other. */
#ifndef GC_SAT_FEED_H
#define GC_SAT_FEED_H

#include "models/base/buffer.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct gc_feed {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    gc_buffer unread;
    bool closed;
    atomic_bool abandoned; /**< What was written is of no use, so the reader may stop. */
} gc_feed;

#define GC_FEED_INITIALIZER                                                                        \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER }

/** False if there is no memory. */
bool gc_feed_write(gc_feed *feed, const char *bytes, size_t size);

/** Says that nothing more will be written. */
void gc_feed_close(gc_feed *feed, bool abandon);

/** Waits for text, and replaces `text` by all that is unread. False once the feed is closed and
 *  all has been read. */
bool gc_feed_read(gc_feed *feed, gc_buffer *text);

void gc_feed_release(gc_feed *feed);

#endif
