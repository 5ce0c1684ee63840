#include "verify/engines/sat/feed.h"

bool gc_feed_write(gc_feed *feed, const char *bytes, size_t size) {
    pthread_mutex_lock(&feed->lock);
    gc_buffer_append(&feed->unread, bytes, size);
    bool written = !feed->unread.failed;
    pthread_cond_signal(&feed->changed);
    pthread_mutex_unlock(&feed->lock);
    return written;
}

void gc_feed_close(gc_feed *feed, bool abandon) {
    pthread_mutex_lock(&feed->lock);
    feed->closed = true;
    feed->abandoned = abandon;
    pthread_cond_signal(&feed->changed);
    pthread_mutex_unlock(&feed->lock);
}

bool gc_feed_read(gc_feed *feed, gc_buffer *text) {
    gc_buffer_free(text);
    pthread_mutex_lock(&feed->lock);
    while (!feed->closed && !feed->unread.size) pthread_cond_wait(&feed->changed, &feed->lock);
    *text = feed->unread;
    feed->unread = (gc_buffer){0};
    pthread_mutex_unlock(&feed->lock);
    return text->size > 0;
}

void gc_feed_release(gc_feed *feed) {
    gc_buffer_free(&feed->unread);
    pthread_cond_destroy(&feed->changed);
    pthread_mutex_destroy(&feed->lock);
}
