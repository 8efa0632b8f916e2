#include "large/terrain.h"

#include "support/property.h"

#include <stdlib.h>

vrc_height_field_desc random_terrain(uint32_t columns, uint32_t rows, float level, float roughness, rng *r)
{
    float *heights = malloc((size_t)columns * rows * sizeof *heights);
    assert_holds(heights);
    for (size_t i = 0; i < (size_t)columns * rows; i++)
        heights[i] = level + random_between(r, -roughness, roughness);
    return (vrc_height_field_desc){.struct_size = sizeof(vrc_height_field_desc),
                                   .columns = columns,
                                   .rows = rows,
                                   .cell_size = 1,
                                   .heights = heights};
}

static vrc_vec3 sample(const vrc_height_field_desc *d, uint32_t column, uint32_t row)
{
    return (vrc_vec3){(float)((int64_t)d->first_column + column) * d->cell_size,
                      d->heights[row * d->columns + column],
                      (float)((int64_t)d->first_row + row) * d->cell_size};
}

soup terrain_triangles(const vrc_height_field_desc *desc)
{
    soup s = {0};
    for (uint32_t r = 0; r + 1 < desc->rows; r++) {
        for (uint32_t c = 0; c + 1 < desc->columns; c++) {
            soup_add(&s, sample(desc, c, r), sample(desc, c, r + 1), sample(desc, c + 1, r));
            soup_add(&s, sample(desc, c + 1, r), sample(desc, c, r + 1), sample(desc, c + 1, r + 1));
        }
    }
    return s;
}

vrc_mesh *terrain_mesh(const vrc_height_field_desc *desc)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_height_field(desc, &mesh, NULL));
    return mesh;
}
