/* Finds the elements among the instances of a STEP file (ISO 10303-21), such as
 * #12=IFCDOOR('GlobalId',#5,'Name',$,$,#10,#11,...); */
#include "core/decimal.h"
#include "import/ifc/ifc.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_ATTRIBUTE = 2, REPRESENTATION_ATTRIBUTE = 6 }; /* Their positions in every IfcProduct. */

typedef struct membership {
    uint64_t member, container;
} membership;

typedef struct scanner {
    loader *loader;
    const char *at;
    file_location line;
    LIST(membership) memberships;
} scanner;

static void advance_to(scanner *s, const char *end)
{
    for (; s->at < end; s->at++) s->line += *s->at == '\n' || (*s->at == '\r' && s->at[1] != '\n');
}

static void skip_spaces_and_comments(scanner *s)
{
    for (;;) {
        advance_to(s, s->at + strspn(s->at, " \t\r\n"));
        if (s->at[0] != '/' || s->at[1] != '*') return;
        const char *end = strstr(s->at + 2, "*/");
        advance_to(s, end ? end + 2 : s->at + strlen(s->at));
    }
}

/* The closing quote, or the end of the text. A quote within a string is doubled. */
static const char *end_of_string(const char *start)
{
    const char *end = start + strcspn(start, "'");
    while (end[0] && end[1] == '\'') end += 2 + strcspn(end + 2, "'");
    return end;
}

/* Moves to the next of the characters ( ) , ; that is in no string or comment, or to the end of the text. */
static char skip_to_punctuation(scanner *s)
{
    for (;;) {
        advance_to(s, s->at + strcspn(s->at, "(),;'/"));
        if (*s->at == '\'') {
            advance_to(s, end_of_string(s->at + 1));
            s->at += *s->at != '\0';
        } else if (*s->at != '/') {
            return *s->at;
        } else if (s->at[1] == '*') {
            skip_spaces_and_comments(s);
        } else {
            s->at++;
        }
    }
}

/* Reads to the end of a statement. `element` is NULL for a statement of another kind. */
static void read_attributes(scanner *s, ifc_element *element)
{
    int64_t depth = 0, attribute = 0;
    for (char c; (c = skip_to_punctuation(s)) != '\0';) {
        s->at++;
        if (c == ';') return;
        depth += (c == '(') - (c == ')');
        if (!element || c != ',' || depth != 1) continue;
        attribute++;
        skip_spaces_and_comments(s);
        if (attribute == NAME_ATTRIBUTE && *s->at == '\'')
            element->name = vrc_ifc_decode_string(s->loader, s->at + 1, end_of_string(s->at + 1));
        if (attribute == REPRESENTATION_ATTRIBUTE) element->has_representation = *s->at == '#';
    }
}

/* Reads a relation that has one container and a list of members, in either order, after four attributes. */
static void read_memberships(scanner *s)
{
    const size_t first = s->memberships.count;
    uint64_t container = 0;
    int64_t depth = 0, attribute = 0;
    for (char c; (c = skip_to_punctuation(s)) != '\0';) {
        s->at++;
        if (c == ';') break;
        depth += (c == '(') - (c == ')');
        attribute += c == ',' && depth == 1;
        skip_spaces_and_comments(s);
        if (*s->at != '#' || attribute < 4) continue;
        membership m = {0, 0};
        s->at = decimal_read_digits(s->at + 1, depth == 1 ? &container : &m.member);
        if (depth > 1 && !list_add(s->loader, s->memberships, m)) return;
    }
    for (size_t i = first; i < s->memberships.count; i++) s->memberships.items[i].container = container;
}

static bool is_keyword(const char *text, size_t length, const char *upper_case)
{
    for (size_t i = 0; i < length; i++)
        if (!upper_case[i] || (text[i] & ~0x20) != upper_case[i]) return false;
    return !upper_case[length];
}

static void read_instance(scanner *s, ifc_elements *elements)
{
    ifc_element element = {.name = "", .line = s->line};
    s->at = decimal_read_digits(s->at + 1, &element.number);
    skip_spaces_and_comments(s);
    s->at += *s->at == '=';
    skip_spaces_and_comments(s);
    const size_t length = strcspn(s->at, " \t\r\n(/;");
    if (is_keyword(s->at, length, "IFCRELCONTAINEDINSPATIALSTRUCTURE") ||
        is_keyword(s->at, length, "IFCRELAGGREGATES")) {
        read_memberships(s);
        return;
    }
    element.type = vrc_ifc_find_type(s->at, length);
    read_attributes(s, element.type.name ? &element : NULL);
    if (element.type.name) (void)list_add(s->loader, *elements, element);
}

static int compare_numbers(const void *a, const void *b)
{
    const uint64_t first = ((const ifc_element *)a)->number, second = ((const ifc_element *)b)->number;
    return (first > second) - (first < second);
}

bool vrc_ifc_scan(loader *l, const char *text, ifc_elements *elements)
{
    static const char last_statement[] = "END-ISO-10303-21";
    scanner s = {.loader = l, .at = text, .line = 1};
    for (;;) {
        skip_spaces_and_comments(&s);
        if (!loader_ok(l)) return false;
        if (strncmp(s.at, last_statement, sizeof last_statement - 1) == 0) break;
        if (!*s.at)
            return loader_fail(l, VRC_ERROR_FORMAT, s.line, "the file ends before %s", last_statement);
        if (*s.at == '#')
            read_instance(&s, elements);
        else
            read_attributes(&s, NULL);
    }
    if (elements->count) qsort(elements->items, elements->count, sizeof *elements->items, compare_numbers);
    for (size_t i = 0; i < s.memberships.count; i++) {
        ifc_element *member = vrc_ifc_find_element(elements, s.memberships.items[i].member);
        if (member && !member->container)
            member->container = vrc_ifc_find_element(elements, s.memberships.items[i].container);
    }
    return true;
}

ifc_element *vrc_ifc_find_element(const ifc_elements *elements, uint64_t number)
{
    const ifc_element key = {.number = number};
    return elements->count ? bsearch(&key, elements->items, elements->count, sizeof key, compare_numbers)
                           : NULL;
}
