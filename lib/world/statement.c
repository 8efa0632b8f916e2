#include "world/statement.h"

#include "math/affine.h"
#include "math/vec3.h"

enum { NEWEST_VERSION = 1 };

/* In the order of vrc_statement_kind, where the kinds of light follow on from `light`. */
static const char *const statement_words[] = {"model",    "object", "group", "start",
                                              "waypoint", "fog",    "light", NULL};
static const char *const light_words[] = {"ambient", "directional", "point", NULL};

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
    TO
} property;

static const char *const property_words[] = {
    "name",      "parent",  "position",  "rotation",  "scale", "matrix", "color", "layers", "hidden",
    "collision", "heading", "direction", "intensity", "range", "from",   "to",    NULL};

#define BIT(property) (1u << (property))
#define PARTS_OF_MATRIX (BIT(POSITION) | BIT(ROTATION) | BIT(SCALE))
#define OF_GROUP (BIT(PARENT) | PARTS_OF_MATRIX | BIT(MATRIX))
#define OF_PLACE (BIT(NAME) | BIT(POSITION) | BIT(HEADING))
#define OF_LIGHT (BIT(NAME) | BIT(COLOR) | BIT(INTENSITY))

static const struct {
    const char *title;
    uint32_t properties;
} kinds[] = {
    {"a model", BIT(COLLISION)},
    {"an object", OF_GROUP | BIT(NAME) | BIT(COLOR) | BIT(LAYERS) | BIT(HIDDEN) | BIT(COLLISION)},
    {"a group", OF_GROUP},
    {"a start", OF_PLACE},
    {"a waypoint", OF_PLACE},
    {"the fog", BIT(COLOR) | BIT(FROM) | BIT(TO)},
    {"an ambient light", OF_LIGHT},
    {"a directional light", OF_LIGHT | BIT(DIRECTION)},
    {"a point light", OF_LIGHT | BIT(POSITION) | BIT(RANGE)},
};

static void require(vrc_lexer *words, bool condition, const char *cause)
{
    if (!condition) vrc_lexer_fail(words, VRC_ERROR_FORMAT, words->last.line, "%s", cause);
}

static float read_number(vrc_lexer *words)
{
    const float number = vrc_lexer_number(words);
    if (fabsf(number) > VRC_MAX_COORDINATE)
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, words->last.line, "'%.*s' is too large",
                       VRC_SHOW_TOKEN(words->last));
    return number;
}

static float read_amount(vrc_lexer *words)
{
    const float amount = read_number(words);
    require(words, amount >= 0, "a distance or an intensity cannot be negative");
    return amount;
}

static vrc_vec3 finish_vector(vrc_lexer *words, float x)
{
    const float y = read_number(words);
    return v3(x, y, read_number(words));
}

static vrc_vec3 read_vector(vrc_lexer *words) { return finish_vector(words, read_number(words)); }

static vrc_vec3 read_scale(vrc_lexer *words)
{
    const float x = read_number(words);
    const vrc_vec3 scale = vrc_lexer_at_number(words) ? finish_vector(words, x) : v3(x, x, x);
    require(words, scale.x != 0 && scale.y != 0 && scale.z != 0, "a scale cannot be zero");
    return scale;
}

static vrc_mat4 read_matrix(vrc_lexer *words)
{
    float rows[16] = {[15] = 1};
    int count = 0;
    while (count < 16 && vrc_lexer_at_number(words)) rows[count++] = read_number(words);
    if (count != 12 && count != 16)
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, words->last.line, "a matrix has 12 or 16 numbers, not %d",
                       count);
    vrc_mat4 matrix = vrc_mat4_from_row_major(rows);
    require(words, has_affine_last_row(&matrix),
            "a matrix's last row must be 0 0 0 1: the translation is its 4th, 8th and 12th number");
    matrix.m[15] = 1;
    return matrix;
}

static void read_color(vrc_lexer *words, bool may_have_opacity, float color[4])
{
    for (int i = 0; i < 3 || (i == 3 && may_have_opacity && vrc_lexer_at_number(words)); i++) {
        color[i] = read_number(words);
        require(words, color[i] >= 0 && color[i] <= 1, "a color's numbers run from 0 to 1");
    }
}

static void read_collision(vrc_lexer *words, vrc_statement *statement)
{
    if (vrc_lexer_accept(words, "none"))
        statement->is_decoration = true;
    else if (statement->kind == VRC_STATEMENT_MODEL)
        statement->collision_file = vrc_lexer_name(words, "a file or 'none'");
    else
        vrc_lexer_fail_expected(words, "'none' (only a model names a collision file)");
}

static void read_value(vrc_lexer *words, property which, vrc_statement *statement)
{
    switch (which) {
    case NAME: statement->name = vrc_lexer_name(words, "a name"); break;
    case PARENT: statement->parent = vrc_lexer_name(words, "a name"); break;
    case POSITION: statement->position = read_vector(words); break;
    case ROTATION: statement->rotation = read_vector(words); break;
    case SCALE: statement->scale = read_scale(words); break;
    case MATRIX: statement->matrix = read_matrix(words); break;
    case COLOR: read_color(words, statement->kind == VRC_STATEMENT_OBJECT, statement->color); break;
    case LAYERS: statement->layers = vrc_lexer_whole_number(words); break;
    case HIDDEN: statement->is_hidden = true; break;
    case COLLISION: read_collision(words, statement); break;
    case HEADING: statement->heading = read_number(words); break;
    case DIRECTION: statement->direction = read_vector(words); break;
    case INTENSITY: statement->intensity = read_amount(words); break;
    case RANGE: statement->range = read_amount(words); break;
    case FROM: statement->from = read_amount(words); break;
    case TO: statement->to = read_amount(words); break;
    }
}

static void refuse_next_word(vrc_lexer *words, const vrc_statement *statement)
{
    const vrc_token word = words->next;
    const char *cause =
        word.starts_line ? "is neither a statement nor a property of" : "is not a property of";
    const char *hint = "";
    if (vrc_lexer_at_number(words))
        cause = "is one number too many for";
    else if (vrc_token_find(word, statement_words) >= 0)
        hint = "; a statement starts its own line";
    else if (!word.starts_line && words->last.text == statement->file.text)
        hint = "; put a path that holds a space in double quotes";
    vrc_lexer_fail(words, VRC_ERROR_FORMAT, word.line, "'%.*s' %s %s%s", VRC_SHOW_TOKEN(word), cause,
                   kinds[statement->kind].title, hint);
}

static bool statement_goes_on(const vrc_lexer *words)
{
    return words->next.text &&
           !(words->next.starts_line && vrc_token_find(words->next, statement_words) >= 0);
}

static void read_properties(vrc_lexer *words, vrc_statement *statement)
{
    uint32_t given = 0;
    while (statement_goes_on(words)) {
        const int which =
            vrc_token_is(words->next, "colour") ? COLOR : vrc_token_find(words->next, property_words);
        if (which < 0 || !(kinds[statement->kind].properties & BIT(which))) {
            refuse_next_word(words, statement);
            return;
        }
        const vrc_token word = vrc_lexer_take(words);
        if (given & BIT(which))
            vrc_lexer_fail(words, VRC_ERROR_FORMAT, word.line, "'%.*s' is given twice", VRC_SHOW_TOKEN(word));
        given |= BIT(which);
        require(words, !(given & BIT(MATRIX)) || !(given & PARTS_OF_MATRIX),
                "give either a matrix or a position, rotation and scale, not both");
        read_value(words, (property)which, statement);
    }
    statement->has_matrix = given & BIT(MATRIX);
    require(words, v3_max_abs(statement->direction) > 0, "a direction cannot be zero");
    require(words, statement->from < statement->to, "the fog's 'to' must be farther than its 'from'");
}

/* The words that come before the properties. */
static void read_subject(vrc_lexer *words, vrc_statement *statement)
{
    if (statement->kind == VRC_STATEMENT_MODEL) {
        statement->name = vrc_lexer_name(words, "a name and a file");
        statement->file = vrc_lexer_name(words, "a file");
    } else if (statement->kind == VRC_STATEMENT_OBJECT) {
        statement->model = vrc_lexer_name(words, "a model's name");
    } else if (statement->kind == VRC_STATEMENT_GROUP) {
        statement->name = vrc_lexer_name(words, "a name");
    } else if (statement->kind == VRC_STATEMENT_AMBIENT) {
        const int light = vrc_token_find(words->next, light_words);
        if (light < 0) {
            vrc_lexer_fail_expected(words, "'ambient', 'directional' or 'point'");
            return;
        }
        statement->kind = (vrc_statement_kind)(VRC_STATEMENT_AMBIENT + light);
        vrc_lexer_take(words);
    }
}

void vrc_read_world_version(vrc_lexer *words)
{
    vrc_lexer_version(words, "world", NEWEST_VERSION, statement_words);
}

bool vrc_read_statement(vrc_lexer *words, vrc_statement *statement)
{
    const vrc_token word = vrc_lexer_take(words);
    if (!word.text) return false;
    const int kind = vrc_token_find(word, statement_words);
    if (kind < 0) {
        vrc_lexer_fail(words, VRC_ERROR_FORMAT, word.line,
                       "'%.*s' is not model, object, group, start, waypoint, light or fog",
                       VRC_SHOW_TOKEN(word));
        return false;
    }
    *statement = (vrc_statement){.kind = (vrc_statement_kind)kind,
                                 .line = word.line,
                                 .scale = {1, 1, 1},
                                 .direction = {0, -1, 0},
                                 .color = {1, 1, 1, 1},
                                 .intensity = 1,
                                 .range = 10,
                                 .to = 100,
                                 .layers = 1};
    read_subject(words, statement);
    read_properties(words, statement);
    return words->status == VRC_OK;
}
