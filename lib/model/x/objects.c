#include "model/x/objects.h"

#include <string.h>

static x_type type_of(const x_objects *o, x_token token) { return vrc_x_type_of(&o->templates, token); }

static void increase_depth(x_objects *o)
{
    if (++o->depth > o->loader->desc.max_depth)
        vrc_loader_stop(o->loader, VRC_ERROR_LIMIT, x_location(&o->tokens),
                        "objects nest deeper than the limit of %u", o->loader->desc.max_depth);
}

static void refuse_end(x_objects *o)
{
    vrc_loader_stop(o->loader, VRC_ERROR_FORMAT, x_location(&o->tokens),
                    "the file ends before a closing brace");
}

static bool is_brace_or_end(x_token token)
{
    return token.kind == X_OPEN || token.kind == X_CLOSE || token.kind == X_END;
}

static bool starts_mesh(const x_objects *o, x_token previous, x_token token)
{
    return token.kind == X_WORD && previous.kind != X_WORD && type_of(o, token) == X_MESH;
}

/* A skipped mesh could leave a hole in a level, so it causes a warning. */
void vrc_x_close_object_from(x_objects *o, x_token token)
{
    const uint64_t depth = o->depth;
    bool is_in_mesh_heading = false;
    for (x_token previous = {X_OPEN, "", 0}; token.kind != X_END;
         previous = token, token = x_next(&o->tokens)) {
        if (token.kind == X_OPEN && is_in_mesh_heading)
            vrc_loader_warn(o->loader, x_location(&o->tokens),
                            "a mesh in an object that is not a frame was skipped");
        if (token.kind == X_OPEN) increase_depth(o);
        if (token.kind == X_CLOSE && --o->depth < depth) return;
        is_in_mesh_heading =
            !is_brace_or_end(token) && (is_in_mesh_heading || starts_mesh(o, previous, token));
    }
    refuse_end(o);
}

void vrc_x_close_object(x_objects *o) { vrc_x_close_object_from(o, x_next(&o->tokens)); }

void vrc_x_skip_object(x_objects *o, const x_object *object)
{
    if (object->type == X_REFERENCE)
        vrc_loader_warn(o->loader, object->location,
                        "the reference to \"%.48s\" is in no frame or material list, and was skipped",
                        object->name);
    else
        vrc_x_close_object(o);
}

static void clear_name(x_objects *o)
{
    o->name_length = 0;
    o->name[0] = o->guid[0] = '\0';
}

/* The format forbids spaces in names, but real files have them. */
static void add_to_name(x_objects *o, x_token token)
{
    if (token.text == o->tokens.guid) {
        memcpy(o->guid, o->tokens.guid, sizeof o->guid);
        return;
    }
    if (token.length == 0 || o->name_length + (o->name_length > 0) + token.length > X_MAX_TEXT) return;
    if (o->name_length > 0) o->name[o->name_length++] = ' ';
    memcpy(o->name + o->name_length, token.text, token.length);
    o->name_length += token.length;
    o->name[o->name_length] = '\0';
}

static x_token next_in_name(x_objects *o)
{
    o->tokens.is_in_name = true;
    const x_token token = x_next(&o->tokens);
    o->tokens.is_in_name = false;
    return token;
}

static void warn_stray_tokens(x_objects *o, file_location location)
{
    vrc_loader_warn(o->loader, location, "words or values that belong to no object were skipped");
}

/* Starts after the opening brace. With nested braces, it is an untyped object and not a reference. */
static x_type read_reference(x_objects *o, file_location location)
{
    x_token token;
    while (!is_brace_or_end(token = next_in_name(o))) add_to_name(o, token);
    if (token.kind == X_CLOSE) return X_REFERENCE;
    warn_stray_tokens(o, location);
    increase_depth(o);
    increase_depth(o);
    vrc_x_close_object(o);
    return X_OTHER;
}

/* Reads from after an object's type to the next brace, and returns that brace. A stray word on an earlier
 * line must not be mistaken for the type, or the object would be skipped. */
static x_token read_heading(x_objects *o, x_object *object)
{
    x_token token;
    while (!is_brace_or_end(token = object->type == X_OTHER ? x_next(&o->tokens) : next_in_name(o))) {
        const bool could_restart =
            object->type == X_OTHER && !o->tokens.in.is_binary && x_location(&o->tokens) != object->location;
        if (could_restart && type_of(o, token) != X_OTHER) {
            warn_stray_tokens(o, object->location);
            object->type = type_of(o, token);
            object->location = x_location(&o->tokens);
            clear_name(o);
        } else {
            add_to_name(o, token);
        }
    }
    return token;
}

static x_token skip_values(x_objects *o)
{
    x_token token = x_next(&o->tokens);
    if (token.kind == X_VALUES || token.kind == X_STRING) warn_stray_tokens(o, x_location(&o->tokens));
    while (token.kind == X_VALUES || token.kind == X_STRING) token = x_next(&o->tokens);
    return token;
}

static void open_object(x_objects *o, const x_object *object)
{
    increase_depth(o);
    if (o->tokens.encoding->is_at_guid(&o->tokens)) add_to_name(o, x_next(&o->tokens));
    if (object->type == X_TEMPLATE)
        vrc_x_declare_template(&o->templates, o->loader, o->name, o->guid, object->location);
}

/* Reads an object's heading or a reference, and returns X_OPEN; or returns what came in their place. */
static x_token_kind read_start(x_objects *o, x_object *object)
{
    clear_name(o);
    x_token token = skip_values(o);
    object->location = x_location(&o->tokens);
    if (token.kind == X_OPEN) object->type = read_reference(o, object->location);
    if (token.kind != X_WORD) return token.kind;

    object->type = type_of(o, token);
    token = read_heading(o, object);
    if (token.kind == X_OPEN)
        open_object(o, object);
    else if (token.kind == X_END && object->type != X_OTHER)
        refuse_end(o);
    else
        warn_stray_tokens(o, object->location);
    return token.kind;
}

x_object vrc_x_next_object(x_objects *o)
{
    x_object object = {.name = o->name, .guid = o->guid};
    x_token_kind found;
    while ((found = read_start(o, &object)) == X_CLOSE && o->depth == 0)
        vrc_loader_warn(o->loader, x_location(&o->tokens), "a closing brace that closes nothing was skipped");
    if (found == X_CLOSE) o->depth--;
    if (found == X_END && o->depth > 0) refuse_end(o);
    if (found != X_OPEN || !loader_ok(o->loader)) object.type = X_NO_MORE;
    return object;
}
