/* The faces and block references of a DXF drawing. */
#ifndef VRC_IMPORT_ASSIMP_DXF_HPP
#define VRC_IMPORT_ASSIMP_DXF_HPP

#include "rewrite.hpp"

#include <assimp/types.h>
#include <map>
#include <string_view>

using dxf_matrix = aiMatrix4x4t<double>;
using dxf_vector = aiVector3t<double>;

struct dxf_face {
    std::vector<dxf_vector> corners; /* Three or four. */
    std::string_view layer;
    int color;
};

/* A grid of instances of a block. */
struct dxf_insert {
    std::string block;
    size_t line;
    dxf_matrix grid_to_parent;
    dxf_vector scale, spacing;
    size_t columns, rows;
    std::string_view layer;
};

struct dxf_block {
    dxf_vector base;
    std::vector<dxf_face> faces;
    std::vector<dxf_insert> inserts;
    std::map<std::string, size_t> omitted; /* The first line of each kind of surface that is not read. */
};

struct dxf_drawing {
    dxf_block model_space;
    std::map<std::string, dxf_block> blocks; /* By their names in lower case. */
    double unit = 0;                         /* In metres; zero if it is not stated. */
};

/* The drawing refers to the text. */
dxf_drawing parse_dxf(std::string_view text);

#endif
