#include "import/assimp/convert.h"

#include <math.h>
#include <string.h>

/* A numeric entry of the scene's metadata, or NaN. */
static double number_named(const struct aiMetadata *metadata, const char *key)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return NAN;
}

bool vrc_import_fbx_root(const struct aiScene *scene, bool keep_coordinates, vrc_mat4 *transform)
{
    /* Which of the file's axes is to become x, y and z. */
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double centimetres = number_named(scene->mMetaData, "UnitScaleFactor");
    if (!(centimetres > 0 && centimetres < VRC_MAX_COORDINATE)) return false;

    vrc_mat4 conversion = {.m[15] = 1};
    for (int row = 0; row < 3; row++) {
        const double axis = number_named(scene->mMetaData, keys[row][0]);
        if (!(axis >= 0 && axis <= 2)) return false;
        const bool is_reversed = number_named(scene->mMetaData, keys[row][1]) < 0;
        conversion.m[4 * (int)axis + row] = (float)(centimetres / (is_reversed ? -100 : 100));
    }
    if (vrc_mat4_determinant(&conversion) == 0) return false;
    *transform = keep_coordinates ? vrc_mat4_identity() : conversion;
    return true;
}
