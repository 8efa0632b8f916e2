/* The state of a ray stream, and the steps that put rays into it: starting a ray, and entering an instance.
 * Each active ray has a slot. A set of slots is a mask of bits. */
#ifndef VRC_BVH_KERNEL_STREAM_STATE_H
#define VRC_BVH_KERNEL_STREAM_STATE_H

#include "bvh/kernel/hit_lanes.h"
#include "simd/bits.h"

enum {
    MAX_STREAM_RAYS = 4096,
    STREAM_SLOTS = 48,
    /* A level holds a node that has children left, so few are used at once. A ray that needs more is cast
       alone. */
    STREAM_LEVELS = 128 / VRC_LANES,
    MAX_REJECTED = 15, /* A ray whose callback rejects more split triangles of one mesh is cast alone. */
    SPARE_SLOT = STREAM_SLOTS /* The unused lanes of a vector write here. */
};

/* A ray prepared for the node test, as in slab_ray. */
typedef struct stream_slabs {
    float slope[3], start;
    float near_offset[3], end;
    float far_offset[3], unit;
    uint32_t near_row[3];
    float origin_error;
} stream_slabs;

/* A ray in the space of the BVH that it is traversing. prepare_rays writes its words in this order. */
typedef struct stream_ray {
    _Alignas(64) stream_slabs slabs;
    uint32_t row[3]; /* From here on, as in shear_ray. */
    float sign;
    float origin[2], shear[2];
    float depth;
    int32_t beyond; /* The first key past the ray's end. */
    float t_limit;  /* No closest hit has a larger t. */
    uint32_t index; /* In the batch. */
    const vrc_bvh *bvh;
    unsigned char *block; /* That BVH's. */
} stream_ray;

/* The candidates that wait for the exact test, and their rays. */
typedef struct candidate_list {
    transform_lanes transform;
    candidate at[VRC_LANES];
    uint32_t ray_index[VRC_LANES];
    uint8_t slot[VRC_LANES];
    size_t count;
    bool has_pose; /* Whether any of them has. */
} candidate_list;

/* The split triangles of a ray's current mesh that the callback has rejected. */
typedef struct rejected_list {
    uint32_t count, triangles[MAX_REJECTED];
} rejected_list;

typedef struct ray_stream {
    /* The stacks. A slot's levels are STREAM_SLOTS apart, from the slot's own index on. */
    _Alignas(64) int32_t keys[STREAM_LEVELS * STREAM_SLOTS][VRC_LANES];
    const uint32_t *refs[STREAM_LEVELS * STREAM_SLOTS];
    int32_t top[STREAM_SLOTS];   /* Each slot's top level. */
    int32_t floor[STREAM_SLOTS]; /* The top that it had before it entered its current BVH. */
    uint32_t ref[STREAM_SLOTS];  /* The node, leaf or instance of its next step. */
    stream_ray rays[STREAM_SLOTS + 1];
    stream_slabs world[STREAM_SLOTS]; /* Saved while a ray is in an instance. */
    vrc_ray_target targets[STREAM_SLOTS];
    rejected_list rejected[STREAM_SLOTS];
    transform_lanes entering;
    candidate_list candidates;
    uint64_t active, in_mesh, at_node, at_leaf, at_instance;
    uint64_t finished[MAX_STREAM_RAYS / 64]; /* A bit for each ray of the batch that was cast alone. */
    vrc_ray_batch *batch;
    const vrc_ray *input;
    vrc_hit *hits;

    /* The rest is used only once a ray has entered a mesh with a packed format. */
    bool has_packed;
    const float *leaves[STREAM_SLOTS];               /* The rows of each slot in at_leaf. */
    uint32_t tile_refs[STREAM_SLOTS][VRC_MAX_WIDTH]; /* The refs of a node for each level of a tile. */
    _Alignas(64) float unpacked[STREAM_SLOTS][VRC_LEAF_ROWS * VRC_LANES];
} ray_stream;

#define ALL_SLOTS (((uint64_t)1 << STREAM_SLOTS) - 1)

VRC_INLINE uint64_t slot_bit(size_t slot) { return (uint64_t)1 << slot; }

VRC_INLINE const float *stream_block(const ray_stream *s, size_t slot)
{
    return (const float *)(s->rays[slot].block + (size_t)s->ref[slot] * VRC_REF_UNIT);
}

static void init_stream(ray_stream *s, vrc_ray_batch *batch, const vrc_ray *rays, vrc_hit *hits)
{
    s->batch = batch, s->input = rays, s->hits = hits;
    s->active = s->in_mesh = s->at_node = s->at_leaf = s->at_instance = 0;
    for (size_t slot = 0; slot < STREAM_SLOTS; slot++) {
        s->top[slot] = s->floor[slot] = 0, s->ref[slot] = 0;
        s->targets[slot] = batch->target;
    }
    memset(s->finished, 0, sizeof s->finished);
    set_every_transform(&s->entering, &batch->target);
    set_every_transform(&s->candidates.transform, &batch->target);
    memset(s->candidates.at, 0, sizeof s->candidates.at);
    memset(s->candidates.ray_index, 0, sizeof s->candidates.ray_index);
    s->candidates.count = 0;
    s->has_packed = !batch->instances && batch->target.bvh->format;
    s->candidates.has_pose = batch->target.pose != NULL;
}

VRC_INLINE bool is_finished(const ray_stream *s, size_t index)
{
    return s->finished[index / 64] >> index % 64 & 1;
}

/* Casts a ray alone, and takes it out of the stream if it still has that slot. Its waiting candidates cannot
 * beat the result. */
static VRC_NOINLINE void finish_ray(ray_stream *s, size_t slot, size_t index)
{
    if (is_finished(s, index)) return;
    s->finished[index / 64] |= (uint64_t)1 << index % 64;
    cast_alone(s->batch, &s->input[index], &s->hits[index]);
    if (s->rays[slot].index != index) return;
    const uint64_t others = ~slot_bit(slot);
    s->active &= others, s->at_node &= others, s->at_leaf &= others, s->at_instance &= others;
}

VRC_INLINE void abandon_ray(ray_stream *s, size_t slot) { finish_ray(s, slot, s->rays[slot].index); }

/* Does the work of make_slab_ray and make_shear_ray for each lane, and writes it to the lane's stream_ray.
 * `xf` may be NULL. Returns a bit for each ray that is batchable. */
static uint32_t prepare_rays(const ray_lanes *world, const transform_lanes *xf, vi indices,
                             float *const to[VRC_LANES])
{
    ray_lanes local;
    if (xf) transform_rays(xf, world, &local);
    const ray_lanes *r = xf ? &local : world;
    const dominant_axes axes = find_dominant_axes(r->direction);
    const vf extent = largest_magnitude(r->origin), margin = vf_mul(extent, vf_splat(VRC_AABB_MARGIN));
    vf slope[3], near_offset[3], far_offset[3], near_row[3], leaf_row[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        slope[axis] =
            vf_min(vf_max(vf_div(axes.unit, r->direction[axis]), vf_splat(-0x1p60f)), vf_splat(0x1p60f));
        const vf grow = vf_mul(vf_abs(slope[axis]), margin);
        near_offset[axis] = vf_mul_add(r->origin[axis], slope[axis], grow);
        far_offset[axis] = vf_mul_sub(r->origin[axis], slope[axis], grow);
        near_row[axis] =
            vf_select(vf_less(slope[axis], vf_splat(0)), vf_splat_bits((2 * axis + 1) * VRC_LANES),
                      vf_splat_bits(2 * axis * VRC_LANES));
        leaf_row[axis] = vf_splat_bits(3 * VRC_LANES * axis);
    }
    const vf end = vf_abs(vf_mul(r->t_max, axes.unit));
    scatter_words(to, 0, slope[0], slope[1], slope[2], vf_abs(vf_mul(r->t_min, axes.unit)));
    scatter_words(to, 4, near_offset[0], near_offset[1], near_offset[2], end);
    scatter_words(to, 8, far_offset[0], far_offset[1], far_offset[2], axes.unit);
    scatter_words(to, 12, near_row[0], near_row[1], near_row[2],
                  vf_mul(extent, vf_splat(xf ? ORIGIN_ERROR : 0)));

    vf row[3], o[3], d[3];
    permute_lanes(axes, leaf_row, row);
    permute_lanes(axes, r->origin, o);
    permute_lanes(axes, r->direction, d);
    const vf sign = vf_select(vf_less(d[2], vf_splat(0)), vf_splat(-1), vf_splat(1)),
             back = vf_negate(axes.unit);
    const vi beyond =
        vi_add(vi_or(vf_bits(vf_min(end, vf_splat(FLT_MAX))), vi_splat(LANE_BITS)), vi_splat(1));
    scatter_words(to, 16, row[0], row[1], row[2], sign);
    scatter_words(to, 20, o[0], o[1], vf_div(d[0], back), vf_div(d[1], back));
    scatter_words(to, 24, vf_mul(o[2], sign), vf_from_bits(beyond), r->t_max, vf_from_bits(indices));
    return vm_bits(batchable_rays(r, axes.unit));
}

VRC_INLINE void enter_bvh(ray_stream *s, size_t slot, const vrc_bvh *bvh)
{
    s->rays[slot].bvh = bvh, s->rays[slot].block = bvh->block;
    s->ref[slot] = bvh->root;
    s->floor[slot] = s->top[slot];
    if (VRC_UNLIKELY(s->batch->accept)) s->rejected[slot].count = 0;
}

/* Starts up to W rays from `first` on. There must be W idle slots. */
VRC_INLINE void start_rays(ray_stream *s, size_t first, size_t count)
{
    const vrc_ray_batch *batch = s->batch;
    const vrc_bvh *bvh = batch->instances ? batch->instances : batch->target.bvh;
    const float *from[VRC_LANES];
    float *to[VRC_LANES];
    uint64_t idle = ALL_SLOTS & ~s->active;
    for (size_t i = 0; i < count; i++, idle &= idle - 1) {
        const size_t slot = vrc_lowest_bit64(idle);
        from[i] = (const float *)&s->input[first + i], to[i] = (float *)&s->rays[slot];
        s->top[slot] = (int32_t)slot - STREAM_SLOTS;
        enter_bvh(s, slot, bvh);
        s->hits[first + i] = vrc_miss();
    }
    for (size_t i = count; i < W; i++)
        from[i] = (const float *)s->input, to[i] = (float *)&s->rays[SPARE_SLOT];
    const uint64_t started = ALL_SLOTS & ~s->active & ~idle;
    s->active |= started, s->at_node |= started;
    s->in_mesh = batch->instances ? s->in_mesh & ~started : ALL_SLOTS;

    ray_lanes rays;
    gather_rays(from, &rays);
    const vi indices = vi_add(vi_splat((int32_t)first), lane_indices());
    const uint32_t batchable = prepare_rays(&rays, batch->target.pose ? &s->entering : NULL, indices, to);
    for (uint32_t bits = ~batchable & ((1u << count) - 1); bits; bits &= bits - 1)
        abandon_ray(s, (size_t)((stream_ray *)to[vrc_lowest_bit(bits)] - s->rays));
}

/* Moves up to W rays of a set into the mesh of the instance that each is at. Returns the rest of the set. */
static uint64_t enter_some_instances(ray_stream *s, uint64_t slots)
{
    const float *from[VRC_LANES];
    float *to[VRC_LANES], t_limit[VRC_LANES] = {0};
    int32_t indices[VRC_LANES] = {0};
    size_t count = 0;
    uint64_t entered = 0;
    for (; slots && count < W; slots &= slots - 1) {
        const size_t slot = vrc_lowest_bit64(slots);
        s->at_instance ^= slot_bit(slot);
        vrc_ray_target *target = &s->targets[slot];
        if (!s->batch->find_target(s->batch, s->ref[slot] >> 1, target)) continue;
        if (!is_batchable(target)) {
            abandon_ray(s, slot);
            continue;
        }
        stream_ray *r = &s->rays[slot];
        s->world[slot] = r->slabs;
        enter_bvh(s, slot, target->bvh);
        entered |= slot_bit(slot);
        s->has_packed |= target->bvh->format != VRC_FORMAT_PLAIN;
        update_transform(&s->entering, count, target);
        from[count] = (const float *)&s->input[r->index], to[count] = (float *)r;
        t_limit[count] = r->t_limit, indices[count] = (int32_t)r->index;
        count++;
    }
    if (!count) return slots;
    s->at_node |= entered, s->in_mesh |= entered;
    for (size_t i = count; i < W; i++)
        from[i] = (const float *)s->input, to[i] = (float *)&s->rays[SPARE_SLOT];

    ray_lanes rays;
    gather_rays(from, &rays);
    rays.t_max = vf_load(t_limit);
    for (uint32_t bits = ~prepare_rays(&rays, &s->entering, vi_load(indices), to) & ((1u << count) - 1); bits;
         bits &= bits - 1)
        abandon_ray(s, (size_t)((stream_ray *)to[vrc_lowest_bit(bits)] - s->rays));
    return slots;
}

VRC_INLINE void enter_instances(ray_stream *s, uint64_t slots, size_t min_count)
{
    while (slots && vrc_bit_count64(slots) >= min_count) slots = enter_some_instances(s, slots);
}

VRC_INLINE void set_end(stream_ray *r, float end)
{
    r->slabs.end = end;
    r->beyond = key_beyond(end);
}

/* Returns a ray to the BVH of instances. Its end becomes a limit on t, rounded up. */
VRC_INLINE void leave_instance(ray_stream *s, size_t slot)
{
    stream_ray *r = &s->rays[slot];
    r->t_limit = float_min(r->t_limit, r->slabs.end / r->slabs.unit * (1 + 0x1p-21f) + FLT_MIN);
    r->slabs = s->world[slot];
    set_end(r, r->t_limit * s->world[slot].unit);
    r->block = s->batch->instances->block;
    s->floor[slot] = (int32_t)slot - STREAM_SLOTS;
}

#endif
