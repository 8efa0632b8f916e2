/* Assimp misreads valid PLY, STL, DXF and Collada files. Each function here checks a file, and returns an
 * equivalent one in the subset of its format that Assimp reads right. A broken file is refused. */
#ifndef VRC_IMPORT_ASSIMP_REWRITE_HPP
#define VRC_IMPORT_ASSIMP_REWRITE_HPP

#include <array>
#include <cstdint>
#include <string>
#include <vector>

using point = std::array<double, 3>;

struct rewritten_file {
    std::string bytes;
    point offset{};  /* What was subtracted from the positions, in the axes of Assimp's scene. */
    double unit = 0; /* Metres in one unit of Assimp's scene, if the file states it. */
};

rewritten_file rewrite_ply(const std::string &bytes);
rewritten_file rewrite_text_stl(const std::string &text);
rewritten_file rewrite_binary_stl(std::string bytes);
rewritten_file rewrite_dxf(const std::string &text, uint64_t max_triangles);
rewritten_file rewrite_collada(const std::string &bytes);

bool is_binary_stl(const std::string &bytes);

/* Moves surveyed coordinates, which floats would round coarsely, to the origin. Returns what it subtracted.
 */
point move_to_origin(std::vector<point> &positions);

#endif
