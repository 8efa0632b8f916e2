/* Embree's rays, called as its manual advises. */
#include "peers/embree_scene.h"

#include <string.h>

#ifdef __SSE2__
#include <xmmintrin.h>

/* Embree asks for flush-to-zero and denormals-are-zero, which our own runs must not inherit. */
static unsigned enter_embree(void)
{
    const unsigned before = _mm_getcsr();
    _mm_setcsr(before | 0x8040);
    return before;
}

static void leave_embree(unsigned before) { _mm_setcsr(before); }
#else
static unsigned enter_embree(void) { return 0; }
static void leave_embree(unsigned before) { (void)before; }
#endif

#if EMBREE_MAJOR == 4
typedef struct RTCIntersectArguments query_options;
#define COHERENT RTC_RAY_QUERY_FLAG_COHERENT
#define init_options rtcInitIntersectArguments
#define ARGUMENTS(scene, ray, options) (scene), (ray), (options)
#define SINGLE_ARGUMENTS(scene, ray, options) (scene), (ray), NULL
#else
typedef struct RTCIntersectContext query_options;
#define COHERENT RTC_INTERSECT_CONTEXT_FLAG_COHERENT
#define init_options rtcInitIntersectContext
#define ARGUMENTS(scene, ray, options) (scene), (options), (ray)
#define SINGLE_ARGUMENTS ARGUMENTS
#endif

typedef uint32_t four_words __attribute__((vector_size(16)));

/* Embree loads a ray as whole vectors, and would stall on one that was stored a float at a time. */
static inline void fill_ray(struct RTCRay *out, const vrc_ray *ray)
{
    four_words start, way;
    memcpy(&start, ray, sizeof start);
    memcpy(&way, (const char *)ray + sizeof start, sizeof way);
    const four_words rows[3] = {start, way & (four_words){~0u, ~0u, ~0u, 0}, {way[3], ~0u, 0, 0}};
    memcpy(out, rows, sizeof rows);
}

static RTCScene top_of(const embree_scene *e) { return e->instances ? e->instances : e->mesh; }

void embree_cast_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    RTCScene scene = top_of(target);
    const vrc_ray *rays = queries;
    query_options options;
    init_options(&options);
    const unsigned before = enter_embree();
    for (size_t i = 0; i < count; i++) {
        struct RTCRayHit query;
        fill_ray(&query.ray, &rays[i]);
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(SINGLE_ARGUMENTS(scene, &query, &options));
        answers[i] = query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : MISS;
    }
    leave_embree(before);
}

void embree_block_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    RTCScene scene = top_of(target);
    const vrc_ray *rays = queries;
    query_options options;
    init_options(&options);
    const unsigned before = enter_embree();
    for (size_t i = 0; i < count; i++) {
        struct RTCRay query;
        fill_ray(&query, &rays[i]);
        rtcOccluded1(SINGLE_ARGUMENTS(scene, &query, &options));
        answers[i] = query.tfar < 0 ? 0 : MISS;
    }
    leave_embree(before);
}

/* A packet holds the words of its RTCRays, transposed. */
void *embree_pack(const vrc_ray *rays, size_t count, unsigned width)
{
    enum { WORDS = sizeof(struct RTCRay) / sizeof(uint32_t) };
    uint32_t *packets = bench_allocate(count, sizeof(struct RTCRay));
    for (size_t i = 0; i < count; i++) {
        struct RTCRay ray;
        uint32_t words[WORDS];
        fill_ray(&ray, &rays[i]);
        memcpy(words, &ray, sizeof words);
        for (size_t word = 0; word < WORDS; word++)
            packets[(i / width * WORDS + word) * width + i % width] = words[word];
    }
    return packets;
}

#define DEFINE_CAST_PACKETS(width)                                                                           \
    void embree_cast_packets##width(const void *target, const void *queries, size_t count, answer *answers)  \
    {                                                                                                        \
        const struct RTCRay##width *packets = queries;                                                       \
        _Alignas(64) int valid[width];                                                                       \
        memset(valid, 0xff, sizeof valid);                                                                   \
        query_options options;                                                                               \
        init_options(&options);                                                                              \
        options.flags = COHERENT;                                                                            \
        const unsigned before = enter_embree();                                                              \
        for (size_t i = 0; i < count; i += (width)) {                                                        \
            struct RTCRayHit##width query;                                                                   \
            query.ray = *packets++;                                                                          \
            memset(query.hit.geomID, 0xff, sizeof query.hit.geomID);                                         \
            rtcIntersect##width(valid, ARGUMENTS(top_of(target), &query, &options));                         \
            for (size_t lane = 0; lane < (width); lane++)                                                    \
                answers[i + lane] =                                                                          \
                    query.hit.geomID[lane] != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar[lane] : MISS;         \
        }                                                                                                    \
        leave_embree(before);                                                                                \
    }

DEFINE_CAST_PACKETS(16)
DEFINE_CAST_PACKETS(8)
