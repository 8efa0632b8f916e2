/* The public raycasts on a mesh. */
#include "mesh/mesh_internal.h"
#include "shape/triangle_ray.h"

/* Not inlined, so that a raycast on triangles stays a comparison and a jump. */
static VRC_NOINLINE bool cast_at_other_kind(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit)
{
    if (vrc_mesh_is_round(mesh)) return vrc_ray_capsule(ray, &mesh->shape.capsule, hit);
    return hit ? vrc_mesh_closest_hit(mesh, ray, hit) : vrc_mesh_any_hit(mesh, ray);
}

bool vrc_mesh_cast_ray(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit)
{
    if (!mesh || !ray) return false;
    if (VRC_UNLIKELY(mesh->kind != VRC_MESH_KIND_TRIANGLES)) return cast_at_other_kind(mesh, ray, hit);
    return hit ? vrc_mesh_closest_hit(mesh, ray, hit) : vrc_mesh_any_hit(mesh, ray);
}

bool vrc_mesh_blocks_ray(const vrc_mesh *mesh, const vrc_ray *ray)
{
    return vrc_mesh_cast_ray(mesh, ray, NULL);
}

size_t vrc_mesh_cast_rays(const vrc_mesh *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    if (!hits) return 0;
    if (mesh && rays && !vrc_mesh_is_round(mesh))
        return mesh->kernel->cast_rays(&mesh->bvh, rays, count, hits);
    for (size_t i = 0; i < count; i++)
        if (!rays || !vrc_mesh_cast_ray(mesh, &rays[i], &hits[i])) hits[i] = vrc_miss();
    return vrc_count_hits(hits, count);
}

bool vrc_same_surface(float earlier, float later) { return later <= nextafterf(earlier, INFINITY); }

size_t vrc_mesh_cast_ray_all(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hits, size_t capacity,
                             size_t *total)
{
    if (!hits) capacity = 0;
    size_t count = 0;
    if (mesh && ray) {
        vrc_ray rest = *ray;
        vrc_hit hit;
        float last = 0;
        while ((total || count < capacity) && vrc_mesh_cast_ray(mesh, &rest, &hit)) {
            rest.t_min = vrc_t_after(hit.t);
            if (count && vrc_same_surface(last, hit.t)) continue;
            if (count < capacity) hits[count] = hit;
            last = hit.t;
            count++;
        }
    }
    if (total) *total = count;
    return count < capacity ? count : capacity;
}
