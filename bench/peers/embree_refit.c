#include "peers/embree_refit.h"

#include "peers/embree_scene.h"

void embree_build_deformable(embree_scene *e, const bench_scene *scene)
{
    /* Embree refits a geometry only in the two-level BVH of a scene of low quality. */
    e->source = scene;
    e->mesh = rtcNewScene(e->device);
    rtcSetSceneFlags(e->mesh, e->flags | RTC_SCENE_FLAG_DYNAMIC);
    rtcSetSceneBuildQuality(e->mesh, RTC_BUILD_QUALITY_LOW);
    RTCGeometry geometry = rtcNewGeometry(e->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, scene->positions, 0,
                               sizeof(vrc_vec3), scene->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, scene->indices, 0,
                               3 * sizeof(uint32_t), scene->triangle_count);
    rtcAttachGeometry(e->mesh, geometry);
    rtcReleaseGeometry(geometry);
    embree_refit(e);
}

void embree_refit(void *e)
{
    RTCScene mesh = ((embree_scene *)e)->mesh;
    RTCGeometry geometry = rtcGetGeometry(mesh, 0);
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(mesh);
}
