/* Saving and restoring a ball. The size of the state is the same for every ball. */
#include "motion/ball/ball_internal.h"

#include "motion/state_archive.h"

enum { STATE_VERSION = 1 };

static void archive_surroundings(vrc_archive *a, vrc_ball *ball, const vrc_scene *scene)
{
    vrc_archive_scene_sync(a, &ball->sync, scene);
    vrc_archive_mover_clocks(a, &ball->clocks);
    vrc_archive_instance(a, &ball->platform.instance);
    vrc_archive_move_clock(a, &ball->platform.clock);
    vrc_archive_float(a, &ball->platform.airborne_time, FLT_MAX);
    vrc_archive_dvec3(a, &ball->platform.last_move, 4 * VRC_MAX_COORDINATE);
    vrc_archive_double(a, &ball->rebound_time, FLT_MAX);
    ball->crusher_count = vrc_archive_integer(a, ball->crusher_count, 1, BALL_MAX_CRUSHERS);
    for (size_t i = 0; i < BALL_MAX_CRUSHERS; i++) {
        ball_crusher unused = {0}, *crusher = i < ball->crusher_count ? &ball->crushers[i] : &unused;
        crusher->has_passed = true; /* No other is kept between steps. */
        vrc_archive_instance(a, &crusher->instance);
        vrc_archive_vec3(a, &crusher->outside, FLT_MAX);
    }
}

static vrc_status archive_ball(vrc_archive *a, vrc_ball *ball, const vrc_scene *scene)
{
    const vrc_status status = vrc_archive_header(a, "BALL", STATE_VERSION);
    if (status != VRC_OK) return status;
    const double radius = ball->radius;
    vrc_archive_double(a, &ball->radius, VRC_MAX_COORDINATE);
    vrc_archive_dvec3(a, &ball->position, VRC_MAX_COORDINATE);
    vrc_archive_dvec3(a, &ball->motion.velocity, VRC_MAX_COORDINATE);
    vrc_archive_dvec3(a, &ball->motion.spin_times_radius, FLT_MAX * double_min(radius, 1));
    vrc_archive_dvec3(a, &ball->orientation.axis, 2);
    vrc_archive_double(a, &ball->orientation.w, 2);
    archive_surroundings(a, ball, scene);

    vrc_ball_report *report = &ball->report;
    vrc_archive_vec3(a, &report->ground_normal, 2);
    vrc_archive_instance(a, &report->ground);
    vrc_archive_u32(a, &report->ground_triangle);
    vrc_archive_bool(a, &report->grounded);
    vrc_archive_bool(a, &report->crushed);
    vrc_archive_checksum(a);
    return a->is_valid && ball->radius == radius ? VRC_OK : VRC_ERROR_FORMAT;
}

size_t vrc_ball_save(const vrc_ball *ball, void *bytes, size_t capacity)
{
    if (!ball) return 0;
    vrc_ball copy = *ball;
    vrc_archive measured = vrc_archive_writer(NULL, 0), written = vrc_archive_writer(bytes, capacity);
    archive_ball(&measured, &copy, NULL);
    if (bytes && capacity >= measured.position) archive_ball(&written, &copy, NULL);
    return measured.position;
}

vrc_status vrc_ball_restore(vrc_ball *ball, const vrc_scene *scene, const void *bytes, size_t size)
{
    if (!ball || !scene || !bytes) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_ball restored = *ball;
    vrc_archive archive = vrc_archive_reader(bytes, size);
    const vrc_status status = archive_ball(&archive, &restored, scene);
    if (status != VRC_OK) return status;
    restored.impact_count = 0;
    vrc_ball_update_report(&restored);
    *ball = restored;
    return VRC_OK;
}
