#include "world/statement.h"

#include "math/affine.h"
#include "math/vec3.h"

#include <vrcollide/scene.h>

enum { NEWEST_VERSION = 2 };

/* In the order of vrc_statement_kind, where the kinds of light follow on from `light`. */
static const char *const statement_names[] = {"model",    "object", "group", "start",
                                              "waypoint", "fog",    "light", NULL};
static const char *const light_names[] = {"ambient", "directional", "point", NULL};

/* In the order of vrc_geometry_kind and of vrc_sample_type. */
static const char *const geometry_names[] = {"sphere", "capsule", "box",   "heightfield",
                                             "saved",  "hull",    "solid", NULL};
static const char *const sample_names[] = {"uint8", "uint16", "uint16be", "float32", NULL};

typedef enum property {
    NAME,
    PARENT,
    POSITION,
    ROTATION,
    SCALE,
    MATRIX,
    COLOR,
    LAYERS,
    HIDDEN,
    COLLISION,
    HEADING,
    DIRECTION,
    INTENSITY,
    RANGE,
    FROM,
    TO,
    SENSOR,
    ONE_WAY
} property;

static const char *const property_names[] = {"name",    "parent",    "position",  "rotation", "scale",
                                             "matrix",  "color",     "layers",    "hidden",   "collision",
                                             "heading", "direction", "intensity", "range",    "from",
                                             "to",      "sensor",    "oneway",    NULL};

#define BIT(property) (1u << (property))
#define PARTS_OF_MATRIX (BIT(POSITION) | BIT(ROTATION) | BIT(SCALE))
#define OF_GROUP (BIT(PARENT) | PARTS_OF_MATRIX | BIT(MATRIX))
#define OF_PLACE (BIT(NAME) | BIT(POSITION) | BIT(HEADING))
#define SINCE_VERSION_2 (BIT(SENSOR) | BIT(ONE_WAY))
#define OF_LIGHT (BIT(NAME) | BIT(COLOR) | BIT(INTENSITY))

static const struct {
    const char *title;
    uint32_t properties;
} kinds[] = {
    {"a model", BIT(COLLISION)},
    {"an object",
     OF_GROUP | BIT(NAME) | BIT(COLOR) | BIT(LAYERS) | BIT(HIDDEN) | BIT(COLLISION) | SINCE_VERSION_2},
    {"a group", OF_GROUP},
    {"a start", OF_PLACE},
    {"a waypoint", OF_PLACE},
    {"the fog", BIT(COLOR) | BIT(FROM) | BIT(TO)},
    {"an ambient light", OF_LIGHT},
    {"a directional light", OF_LIGHT | BIT(DIRECTION)},
    {"a point light", OF_LIGHT | BIT(POSITION) | BIT(RANGE)},
};

static void require(vrc_lexer *lexer, bool condition, const char *cause)
{
    if (!condition) vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, lexer->last.line, "%s", cause);
}

static float read_number(vrc_lexer *lexer)
{
    const float number = vrc_lexer_number(lexer);
    if (fabsf(number) > VRC_MAX_COORDINATE)
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, lexer->last.line, "'%.*s' is too large",
                       VRC_TOKEN_ARGS(lexer->last));
    return number;
}

static float read_non_negative(vrc_lexer *lexer)
{
    const float amount = read_number(lexer);
    require(lexer, amount >= 0, "a distance or an intensity cannot be negative");
    return amount;
}

static vrc_vec3 finish_vector(vrc_lexer *lexer, float x)
{
    const float y = read_number(lexer);
    return v3(x, y, read_number(lexer));
}

static vrc_vec3 read_vector(vrc_lexer *lexer) { return finish_vector(lexer, read_number(lexer)); }

static vrc_vec3 read_scale(vrc_lexer *lexer)
{
    const float x = read_number(lexer);
    const vrc_vec3 scale = vrc_lexer_at_number(lexer) ? finish_vector(lexer, x) : v3(x, x, x);
    require(lexer, scale.x != 0 && scale.y != 0 && scale.z != 0, "a scale cannot be zero");
    return scale;
}

static vrc_mat4 read_matrix(vrc_lexer *lexer)
{
    float rows[16] = {[15] = 1};
    int count = 0;
    while (count < 16 && vrc_lexer_at_number(lexer)) rows[count++] = read_number(lexer);
    if (count != 12 && count != 16)
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, lexer->last.line, "a matrix has 12 or 16 numbers, not %d",
                       count);
    vrc_mat4 matrix = vrc_mat4_from_row_major(rows);
    require(lexer, has_affine_last_row(&matrix),
            "a matrix's last row must be 0 0 0 1: the translation is its 4th, 8th and 12th number");
    matrix.m[15] = 1;
    return matrix;
}

static void read_color(vrc_lexer *lexer, bool may_have_opacity, float color[4])
{
    for (int i = 0; i < 3 || (i == 3 && may_have_opacity && vrc_lexer_at_number(lexer)); i++) {
        color[i] = read_number(lexer);
        require(lexer, color[i] >= 0 && color[i] <= 1, "a color's numbers run from 0 to 1");
    }
}

static void require_version_2(vrc_lexer *lexer, const vrc_statement *statement, vrc_token token)
{
    if (statement->version < 2)
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, token.line, "'%.*s' needs a file that begins with 'world 2'",
                       VRC_TOKEN_ARGS(token));
}

static float read_size(vrc_lexer *lexer)
{
    const float size = read_number(lexer);
    require(lexer, size > 0, "a size must be above zero");
    return size;
}

static void read_shape(vrc_lexer *lexer, vrc_geometry *shape)
{
    if (shape->kind == VRC_GEOMETRY_BOX) {
        shape->size.x = read_size(lexer);
        shape->size.y = read_size(lexer);
        shape->size.z = read_size(lexer);
    } else {
        shape->radius = read_size(lexer);
    }
    if (shape->kind == VRC_GEOMETRY_CAPSULE) {
        shape->height = read_size(lexer);
        require(lexer, shape->height >= 2 * shape->radius,
                "a capsule's height is from end to end, so it is at least twice its radius");
    }
    if (vrc_lexer_accept(lexer, "center") || vrc_lexer_accept(lexer, "centre"))
        shape->center = read_vector(lexer);
}

static void read_raw_layout(vrc_lexer *lexer, vrc_geometry *field)
{
    const int type = vrc_token_find(lexer->next, sample_names);
    if (type < 0) {
        vrc_lexer_fail_expected(lexer, "'uint8', 'uint16', 'uint16be' or 'float32'");
        return;
    }
    field->sample_type = (vrc_sample_type)type;
    vrc_lexer_advance(lexer);
    if (!vrc_lexer_at_number(lexer)) return;
    field->columns = vrc_lexer_uint32(lexer);
    field->rows = vrc_lexer_uint32(lexer);
    require(lexer, field->columns >= 2 && field->rows >= 2,
            "a height field has at least 2 columns and 2 rows");
}

static int32_t read_sample_number(vrc_lexer *lexer)
{
    const float number = vrc_lexer_number(lexer);
    const bool is_valid = fabsf(number) < 0x1p24f && (float)(int32_t)number == number;
    require(lexer, is_valid, "the first column and row are whole numbers of less than 2^24 in size");
    return is_valid ? (int32_t)number : 0;
}

/* Consumes a keyword, and records it among those given. */
static void take_once(vrc_lexer *lexer, uint32_t *given, int which)
{
    const vrc_token token = vrc_lexer_advance(lexer);
    if (*given & BIT(which))
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, token.line, "'%.*s' is given twice", VRC_TOKEN_ARGS(token));
    *given |= BIT(which);
}

static void read_height_field(vrc_lexer *lexer, vrc_geometry *field)
{
    enum { CELL, HEIGHT, RAW, FIRST };
    static const char *const options[] = {"cell", "height", "raw", "first", NULL};
    field->sample_type = VRC_SAMPLE_IMAGE;
    field->cell_size = field->height = 1;
    uint32_t given = 0;
    for (int which; (which = vrc_token_find(lexer->next, options)) >= 0;) {
        take_once(lexer, &given, which);
        if (which == CELL) field->cell_size = read_size(lexer);
        if (which == HEIGHT) field->height = read_size(lexer);
        if (which == RAW) read_raw_layout(lexer, field);
        if (which == FIRST) {
            field->first_column = read_sample_number(lexer);
            field->first_row = read_sample_number(lexer);
        }
    }
}

/* In version 1, a geometry's keyword is the name of a file. Returns the file, or a shape's keyword. */
static vrc_token read_geometry(vrc_lexer *lexer, const vrc_statement *statement, const char *what,
                               vrc_geometry *geometry)
{
    vrc_token token = vrc_lexer_name(lexer, what);
    const int kind = vrc_token_find(token, geometry_names);
    if (kind < 0) return token;
    if (statement->version < 2 &&
        (!vrc_lexer_line_continues(lexer) || vrc_token_is(lexer->next, "collision")))
        return token;
    require_version_2(lexer, statement, token);
    geometry->kind = (vrc_geometry_kind)kind;
    if (vrc_geometry_has_file(geometry))
        token = vrc_lexer_name(lexer, "a file");
    else
        read_shape(lexer, geometry);
    if (kind == VRC_GEOMETRY_HEIGHT_FIELD) read_height_field(lexer, geometry);
    return token;
}

static void read_collision(vrc_lexer *lexer, vrc_statement *statement)
{
    if (vrc_lexer_accept(lexer, "none"))
        statement->is_decoration = true;
    else if (statement->kind == VRC_STATEMENT_MODEL)
        statement->collision_file =
            read_geometry(lexer, statement, "a file or 'none'", &statement->collision_geometry);
    else
        vrc_lexer_fail_expected(lexer, "'none' (only a model names a collision file)");
}

static void read_value(vrc_lexer *lexer, property which, vrc_statement *statement)
{
    switch (which) {
    case NAME: statement->name = vrc_lexer_name(lexer, "a name"); break;
    case PARENT: statement->parent = vrc_lexer_name(lexer, "a name"); break;
    case POSITION: statement->position = read_vector(lexer); break;
    case ROTATION: statement->rotation = read_vector(lexer); break;
    case SCALE: statement->scale = read_scale(lexer); break;
    case MATRIX: statement->matrix = read_matrix(lexer); break;
    case COLOR: read_color(lexer, statement->kind == VRC_STATEMENT_OBJECT, statement->color); break;
    case LAYERS: statement->layers = vrc_lexer_uint32(lexer); break;
    case HIDDEN: statement->is_hidden = true; break;
    case COLLISION: read_collision(lexer, statement); break;
    case HEADING: statement->heading = read_number(lexer); break;
    case DIRECTION: statement->direction = read_vector(lexer); break;
    case INTENSITY: statement->intensity = read_non_negative(lexer); break;
    case RANGE: statement->range = read_non_negative(lexer); break;
    case FROM: statement->from = read_non_negative(lexer); break;
    case TO: statement->to = read_non_negative(lexer); break;
    case SENSOR: statement->instance_flags |= VRC_INSTANCE_SENSOR; break;
    case ONE_WAY: statement->instance_flags |= VRC_INSTANCE_ONE_WAY; break;
    }
}

static void refuse_next_token(vrc_lexer *lexer, const vrc_statement *statement)
{
    const vrc_token token = lexer->next;
    const char *cause =
        token.starts_line ? "is neither a statement nor a property of" : "is not a property of";
    const char *hint = "";
    if (vrc_lexer_at_number(lexer))
        cause = "is one number too many for";
    else if (vrc_token_find(token, statement_names) >= 0)
        hint = "; a statement starts its own line";
    else if (!token.starts_line && lexer->last.text == statement->file.text)
        hint = "; put a path that holds a space in double quotes";
    vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, token.line, "'%.*s' %s %s%s", VRC_TOKEN_ARGS(token), cause,
                   kinds[statement->kind].title, hint);
}

static bool statement_continues(const vrc_lexer *lexer)
{
    return lexer->next.text &&
           !(lexer->next.starts_line && vrc_token_find(lexer->next, statement_names) >= 0);
}

static int find_property(vrc_token token)
{
    if (vrc_token_is(token, "colour")) return COLOR;
    return vrc_token_is(token, "one-way") ? ONE_WAY : vrc_token_find(token, property_names);
}

static void read_properties(vrc_lexer *lexer, vrc_statement *statement)
{
    uint32_t given = 0;
    while (statement_continues(lexer)) {
        const int which = find_property(lexer->next);
        if (which < 0 || !(kinds[statement->kind].properties & BIT(which))) {
            refuse_next_token(lexer, statement);
            return;
        }
        take_once(lexer, &given, which);
        if (BIT(which) & SINCE_VERSION_2) require_version_2(lexer, statement, lexer->last);
        require(lexer, !(given & BIT(MATRIX)) || !(given & PARTS_OF_MATRIX),
                "give either a matrix or a position, rotation and scale, not both");
        read_value(lexer, (property)which, statement);
    }
    statement->has_matrix = given & BIT(MATRIX);
    require(lexer, v3_max_abs(statement->direction) > 0, "a direction cannot be zero");
    require(lexer, statement->from < statement->to, "the fog's 'to' must be farther than its 'from'");
}

/* Reads the tokens before the properties. */
static void read_subject(vrc_lexer *lexer, vrc_statement *statement)
{
    if (statement->kind == VRC_STATEMENT_MODEL) {
        statement->name = vrc_lexer_name(lexer, "a name and a file");
        statement->file = read_geometry(lexer, statement, "a file", &statement->geometry);
    } else if (statement->kind == VRC_STATEMENT_OBJECT) {
        statement->model = vrc_lexer_name(lexer, "a model's name");
    } else if (statement->kind == VRC_STATEMENT_GROUP) {
        statement->name = vrc_lexer_name(lexer, "a name");
    } else if (statement->kind == VRC_STATEMENT_AMBIENT) {
        const int light = vrc_token_find(lexer->next, light_names);
        if (light < 0) {
            vrc_lexer_fail_expected(lexer, "'ambient', 'directional' or 'point'");
            return;
        }
        statement->kind = (vrc_statement_kind)(VRC_STATEMENT_AMBIENT + light);
        vrc_lexer_advance(lexer);
    }
}

vrc_statement vrc_default_statement(vrc_statement_kind kind, uint32_t line)
{
    return (vrc_statement){.kind = kind,
                           .line = line,
                           .geometry.kind = VRC_GEOMETRY_MODEL,
                           .collision_geometry.kind = VRC_GEOMETRY_MODEL,
                           .scale = {1, 1, 1},
                           .direction = {0, -1, 0},
                           .color = {1, 1, 1, 1},
                           .intensity = 1,
                           .range = 10,
                           .to = 100,
                           .layers = 1};
}

uint32_t vrc_read_world_version(vrc_lexer *lexer)
{
    return vrc_lexer_version(lexer, "world", NEWEST_VERSION, statement_names);
}

bool vrc_read_statement(vrc_lexer *lexer, uint32_t version, vrc_statement *statement)
{
    const vrc_token token = vrc_lexer_advance(lexer);
    if (!token.text) return false;
    const int kind = vrc_token_find(token, statement_names);
    if (kind < 0) {
        vrc_lexer_fail(lexer, VRC_ERROR_FORMAT, token.line,
                       "'%.*s' is not model, object, group, start, waypoint, light or fog",
                       VRC_TOKEN_ARGS(token));
        return false;
    }
    *statement = vrc_default_statement((vrc_statement_kind)kind, token.line);
    statement->version = version;
    read_subject(lexer, statement);
    read_properties(lexer, statement);
    return lexer->status == VRC_OK;
}
