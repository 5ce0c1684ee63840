#include "verify/engines/sweep/trace.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_EDGES = 1 << 18 };

/* Keeps the edges into the states that have a name, and gives those states that name less 1. */
static bool keep_edges(gc_trace *self, gc_stage *stage, const uint32_t *names) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < stage->edge_count; k++) {
        gc_edge edge = stage->edges[k];
        if (!names[edge.to]) continue;
        edge.to = names[edge.to] - 1;
        stage->edges[count++] = edge;
    }
    self->edges -= stage->edge_count - count;
    stage->edge_count = count;
    gc_edge *kept;
    if (!GC_NEW(&self->arena, kept, count)) return false;
    memcpy(kept, stage->edges, count * sizeof *kept);
    gc_arena_free(&self->arena, stage->edges);
    stage->edges = kept;
    return gc_meter_poll(self->arena.meter);
}

/* Drops the states that lead to none of the last stage's. Most do not, after a few stages. */
static bool prune(gc_trace *self) {
    uint32_t *names = NULL;
    for (size_t index = self->stage_count; index-- > 1;) {
        gc_stage *later = &self->stages[index], *stage = later - 1;
        if (!GC_FIT(&self->arena, names, 0, stage->states)) return false;
        memset(names, 0, stage->states * sizeof *names);
        for (uint32_t k = 0; k < later->edge_count; k++) names[later->edges[k].from] = 1;
        uint32_t count = 0;
        for (uint32_t state = 0; state < stage->states; state++)
            if (names[state]) names[state] = ++count;
        if (count == stage->states && index <= self->pruned_stages) break;
        for (uint32_t k = 0; k < later->edge_count; k++)
            later->edges[k].from = names[later->edges[k].from] - 1;
        stage->states = count;
        if (!keep_edges(self, stage, names)) return false;
    }
    gc_arena_free(&self->arena, names);
    self->pruned_stages = self->stage_count;
    self->pruned_edges = self->edges;
    return true;
}

gc_edge *gc_trace_add(gc_trace *self, int32_t first, int32_t sites, uint32_t states,
                      uint32_t edge_count) {
    gc_stage stage = {.first = first, .sites = sites, .states = states, .edge_count = edge_count};
    if (self->edges > 2 * self->pruned_edges + FEW_EDGES && !prune(self)) return NULL;
    if (!GC_FIT(&self->arena, self->stages, self->stage_count, self->stage_count + 1) ||
        !GC_NEW(&self->arena, stage.edges, edge_count))
        return NULL;
    self->edges += edge_count;
    self->stages[self->stage_count++] = stage;
    return stage.edges;
}

static int compare_edges(const void *first, const void *second) {
    const gc_edge *a = first, *b = second;
    if (a->to != b->to) return a->to < b->to ? -1 : 1;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->xs > b->xs) - (a->xs < b->xs);
}

bool gc_trace_finish(gc_trace *self) {
    assert(self->stage_count > 0 && self->stages[self->stage_count - 1].states == 1);
    if (!prune(self)) return false;
    for (gc_stage *stage = self->stages; stage < self->stages + self->stage_count; stage++) {
        if (!gc_meter_poll(self->arena.meter)) return false;
        qsort(stage->edges, stage->edge_count, sizeof *stage->edges, compare_edges);
    }
    return true;
}

static uint32_t first_edge_into(const gc_stage *stage, uint32_t state) {
    uint32_t low = 0, high = stage->edge_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (stage->edges[middle].to < state)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_other_edge(const gc_stage *stage) {
    const gc_edge *edge = &stage->edges[stage->chosen];
    return stage->chosen + 1 < stage->edge_count && edge[1].to == edge->to;
}

/* Counts like an odometer, whose fastest wheel is the first stage. */
bool gc_trace_next(gc_trace *self, const int32_t *origins, bool *is_x) {
    size_t index = self->is_being_read ? 0 : self->stage_count;
    uint32_t state = 0;
    if (self->is_being_read) {
        while (index < self->stage_count && !has_other_edge(&self->stages[index])) index++;
        if (index == self->stage_count) return self->is_being_read = false;
        state = self->stages[index].edges[++self->stages[index].chosen].from;
    }
    while (index-- > 0) {
        gc_stage *stage = &self->stages[index];
        stage->chosen = first_edge_into(stage, state);
        state = stage->edges[stage->chosen].from;
    }
    for (const gc_stage *stage = self->stages; stage < self->stages + self->stage_count; stage++)
        for (int32_t k = 0; k < stage->sites; k++)
            is_x[origins ? origins[stage->first + k] : stage->first + k] =
                stage->edges[stage->chosen].xs >> k & 1;
    return self->is_being_read = true;
}

/* Each state's ways have `limbs`. A stage has under 2^32 edges, so it adds one limb at most. */
bool gc_trace_count(gc_trace *self, gc_natural *count) {
    mp_limb_t *ways;
    size_t limbs = 1, stride = 1;
    if (!GC_NEW(&self->arena, ways, 1)) return false;
    ways[0] = 1;
    for (const gc_stage *stage = self->stages; stage < self->stages + self->stage_count; stage++) {
        mp_limb_t *sums, carried = 0;
        if (!gc_meter_poll(self->arena.meter) ||
            !GC_NEW_ZEROED(&self->arena, sums, (uint64_t)stage->states * (limbs + 1)))
            return false;
        for (const gc_edge *edge = stage->edges; edge < stage->edges + stage->edge_count; edge++) {
            mp_limb_t *sum = sums + edge->to * (limbs + 1);
            carried |= sum[limbs] += mpn_add_n(sum, sum, ways + edge->from * stride, (long)limbs);
        }
        gc_arena_free(&self->arena, ways);
        ways = sums;
        stride = limbs + 1;
        limbs += carried != 0;
    }
    gc_natural_set(count, ways, limbs);
    gc_arena_free(&self->arena, ways);
    return true;
}
