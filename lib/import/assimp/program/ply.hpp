/* The contents of a PLY file, in any of its three encodings. */
#ifndef VRC_IMPORT_ASSIMP_PLY_HPP
#define VRC_IMPORT_ASSIMP_PLY_HPP

#include <string>
#include <vector>

struct ply_type {
    const char *name, *sized_name;
    size_t size;
    bool is_signed, is_float;
};

struct ply_property {
    std::string name;
    const ply_type *type, *count_type; /* Only a list has a count. */
    std::vector<double> values;        /* Those of all the element's items. */
    std::vector<size_t> starts{0};     /* Item i of a list has the values from starts[i] to starts[i + 1]. */
};

struct ply_element {
    std::string name;
    size_t count;
    std::vector<ply_property> properties;
};

struct ply_file {
    std::string texture;
    std::vector<ply_element> elements;
};

/* Names are in lower case. A file whose data does not match its header is refused. */
ply_file parse_ply(const std::string &bytes);

#endif
