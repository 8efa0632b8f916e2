#include "models.h"

#include "invariants.h"
#include "support/counting_allocator.h"

#include <string.h>

const vrc_load_desc keep_coordinates = {.struct_size = sizeof(vrc_load_desc),
                                        .flags = VRC_LOAD_KEEP_COORDINATES};

vrc_model *load_bytes(const void *bytes, size_t size)
{
    vrc_model *model;
    vrc_error error;
    if (vrc_model_load_memory(bytes, size, &keep_coordinates, &model, &error) != VRC_OK)
        fail_msg("%s", error.message);
    assert_string_equal(violated_invariant(model), "");
    return model;
}

vrc_model *load_text(const char *text) { return load_bytes(text, strlen(text)); }

vrc_error load_error(const char *text, const vrc_load_desc *desc, vrc_status status)
{
    vrc_model *model;
    vrc_error error;
    assert_int_equal(vrc_model_load_memory(text, strlen(text), desc, &model, &error), status);
    assert_int_equal(error.status, status);
    assert_null(model);
    return error;
}

void assert_refused(path_loader *load, const char *path, const vrc_load_desc *desc, vrc_status status,
                    const char *message)
{
    vrc_model *model;
    vrc_error error;
    assert_int_equal(load(path, desc, &model, &error), status);
    assert_null(model);
    assert_contains(error.message, message);
}

void assert_handles_failed_allocations(path_loader *load, const char *path)
{
    vrc_status status = VRC_ERROR_OUT_OF_MEMORY;
    for (size_t fail_at = 1; status == VRC_ERROR_OUT_OF_MEMORY; fail_at++) {
        counting_allocator counter;
        counting_allocator_init(&counter, fail_at);
        const vrc_load_desc desc = {.struct_size = sizeof desc, .allocator = &counter.allocator};
        vrc_model *model;
        status = load(path, &desc, &model, NULL);
        assert_int_equal(status, counter.requests >= fail_at ? VRC_ERROR_OUT_OF_MEMORY : VRC_OK);
        vrc_model_destroy(model);
        assert_int_equal(counter.live_blocks, 0);
    }
}

dtriangle triangle_of(const vrc_part *part, uint32_t index)
{
    dtriangle triangle;
    for (size_t i = 0; i < 3; i++)
        triangle.corner[i] = reference_transform(
            &part->transform, d3_from(part->positions[part->indices[3 * (size_t)index + i]]));
    return triangle;
}

model_totals totals_of(const vrc_model *model)
{
    model_totals totals = {0};
    for (size_t p = 0; p < vrc_model_part_count(model); p++) {
        const vrc_part *part = vrc_model_part(model, p);
        totals.triangles += part->triangle_count;
        for (uint32_t t = 0; t < part->triangle_count; t++) {
            const dtriangle triangle = triangle_of(part, t);
            const dvec3 normal = reference_normal(&triangle);
            totals.area += d3_length(normal) / 2;
            totals.volume += d3_dot(normal, triangle.corner[0]) / 6;
        }
    }
    return totals;
}

static void assert_same_array(const void *a, const void *b, size_t size)
{
    assert_int_equal(a == NULL, b == NULL);
    if (a) assert_memory_equal(a, b, size);
}

static void assert_same_material(const vrc_material *a, const vrc_material *b)
{
    assert_string_equal(a->name, b->name);
    assert_string_equal(a->texture, b->texture);
    vrc_material other;
    memcpy(&other, b, sizeof other);
    other.texture_path = a->texture_path; /* Only an import looks for the image. */
    assert_memory_equal(a->color, other.color, sizeof *a - offsetof(vrc_material, color));
}

static void assert_same_part(const vrc_part *a, const vrc_part *b)
{
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_int_equal(a->frame, b->frame);
    assert_string_equal(a->name, b->name);
    assert_memory_equal(&a->transform, &b->transform, sizeof a->transform);
    assert_same_array(a->positions, b->positions, sizeof(vrc_vec3) * a->vertex_count);
    assert_same_array(a->normals, b->normals, sizeof(vrc_vec3) * a->vertex_count);
    assert_same_array(a->texcoords, b->texcoords, sizeof(float) * 2 * a->vertex_count);
    assert_same_array(a->colors, b->colors, sizeof(float) * 4 * a->vertex_count);
    assert_same_array(a->indices, b->indices, sizeof(uint32_t) * 3 * a->triangle_count);
    assert_same_material(a->material, b->material);
}

void assert_same_model(const vrc_model *a, const vrc_model *b)
{
    assert_int_equal(vrc_model_part_count(a), vrc_model_part_count(b));
    assert_int_equal(vrc_model_frame_count(a), vrc_model_frame_count(b));
    assert_int_equal(vrc_model_warning_count(a), vrc_model_warning_count(b));
    for (size_t i = 0; i < vrc_model_part_count(a); i++)
        assert_same_part(vrc_model_part(a, i), vrc_model_part(b, i));
    for (size_t i = 0; i < vrc_model_frame_count(a); i++) {
        const vrc_frame *first = vrc_model_frame(a, i), *second = vrc_model_frame(b, i);
        assert_string_equal(first->name, second->name);
        assert_int_equal(first->parent, second->parent);
        assert_memory_equal(&first->transform, &second->transform, sizeof first->transform);
    }
}
