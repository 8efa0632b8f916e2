#include "board.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    board board;
    size_t cell_count;
    int row_length; /* So far. */
    text_line line;
    size_t start_line, start_column;
    text_line comment_above; /* The last line without cells, to check once the width is known. */
    grid_error *error;
} reader;

static bool is_cell(char c) { return c >= '0' && c <= '4'; }

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_letter(char c) { return isalpha((unsigned char)c) || (unsigned char)c > 127; }

static bool is_separator(char c) { return strchr(" \t,;\"", c); }

static bool add_cell(reader *r, const char *at)
{
    board *b = &r->board;
    const cell_kind kind = (cell_kind)(*at - '0');
    if (b->rows > 0 && r->row_length == b->columns)
        return grid_fail(r->error, &r->line, at, "this row is longer than the first, which has %d cells",
                         b->columns);
    if (r->row_length == BOARD_MAX_SIDE || b->rows == BOARD_MAX_SIDE)
        return grid_fail(r->error, &r->line, at, "a board may have up to %d cells a side", BOARD_MAX_SIDE);
    if (kind == START) {
        if (r->start_line)
            return grid_fail(r->error, &r->line, at, "a second start; the first is at line %zu, column %zu",
                             r->start_line, r->start_column);
        r->start_line = r->line.number;
        r->start_column = (size_t)(at - r->line.start) + 1;
    }
    if (kind == START || (kind == FLOOR && b->start.row < 0)) b->start = (cell){r->row_length, b->rows};
    b->has_goal |= kind == GOAL;
    b->cells[r->cell_count++] = (unsigned char)kind;
    r->row_length++;
    return true;
}

static bool refuse_character(const reader *r, const text_line *line, const char *at)
{
    if (isgraph((unsigned char)*at))
        return grid_fail(
            r->error, line, at,
            "'%c' is not a cell: use 0 hole, 1 floor, 2 wall, 3 start, 4 goal, or '# ' before a comment",
            *at);
    return grid_fail(r->error, line, at, "the byte 0x%02X is not a cell: use the digits 0 to 4",
                     (unsigned char)*at);
}

/* A # is Shift and 3, and a wall in other games. So a comment that is a row but for its first cell is a typo.
 */
static bool check_comment(const reader *r, const text_line *line)
{
    if (line->end == line->comment_end || *line->end != '#') return true;
    int cells = 1;
    for (const char *at = line->end + 1; at < line->comment_end; at++) {
        if (!is_cell(*at) && !is_separator(*at)) return true;
        cells += is_cell(*at);
    }
    return cells == 1 || cells != r->board.columns || refuse_character(r, line, line->end);
}

static bool read_row(reader *r)
{
    board *b = &r->board;
    const text_line *line = &r->line;
    r->row_length = 0;
    for (const char *at = line->start; at < line->end; at++) {
        if (is_separator(*at)) continue;
        if (!is_cell(*at)) return refuse_character(r, line, at);
        if (!add_cell(r, at)) return false;
    }
    if (r->row_length == 0) {
        r->comment_above = *line;
        return check_comment(r, line);
    }
    if (line->end < line->comment_end && is_cell(line->end[-1])) return refuse_character(r, line, line->end);
    if (r->row_length < b->columns)
        return grid_fail(r->error, line, line->end, "this row has %d cells, but the first has %d",
                         r->row_length, b->columns);
    b->columns = r->row_length;
    return b->rows++ > 0 || check_comment(r, &r->comment_above);
}

static size_t count_matching(const char *at, const char *end, bool (*matches)(char))
{
    size_t count = 0;
    while (at < end) count += matches(*at++);
    return count;
}

/* A title has no digits, or else a real word and few cells. A row with a typo has neither, and
 * must be reported, not skipped. */
static bool is_title(text_line line)
{
    size_t words = 0, lone_cells = 0, digits = 0, cells = 0, letters = 0;
    bool has_real_word = false;
    for (word w; (w = next_word(&line)).length; words++) {
        const char *end = w.start + w.length;
        has_real_word |= w.length >= 3 && count_matching(w.start, w.start + 3, is_letter) == 3;
        lone_cells += w.length == 1 && is_cell(*w.start);
        digits += count_matching(w.start, end, is_digit);
        cells += count_matching(w.start, end, is_cell);
        letters += count_matching(w.start, end, is_letter);
    }
    if (words == 0 || has_spreadsheet_error(line) || (lone_cells >= 3 && 2 * lone_cells > words))
        return false;
    return digits == 0 || (has_real_word && cells <= 2 * letters);
}

static bool read_lines(reader *r, const char *text, size_t size)
{
    text_lines lines;
    if (!begin_lines(text, size, &lines, r->error)) return false;
    while (next_line(&lines, &r->line))
        if ((r->board.rows > 0 || !is_title(r->line)) && !read_row(r)) return false;
    if (r->board.rows == 0)
        return grid_fail(r->error, NULL, NULL, "there are no cells: each is a digit from 0 to 4");
    return r->board.start.row >= 0 ||
           grid_fail(r->error, NULL, NULL, "there is no start (3) and no floor (1) to put the ball on");
}

bool board_parse(const char *text, size_t size, board *out, grid_error *error)
{
    reader r = {.board = {.cells = allocate(size + 1, 1), .start.row = -1}, .error = error};
    if (!read_lines(&r, text, size)) {
        board_free(&r.board);
        return false;
    }
    *out = r.board;
    return true;
}

board board_load(const char *path)
{
    size_t size;
    char *text = read_grid_file(path, &size);
    board b;
    grid_error error;
    const bool is_read = board_parse(text, size, &b, &error);
    free(text);
    if (!is_read) die("%s: %s", path, error.message);
    return b;
}

void board_free(board *b)
{
    free(b->cells);
    *b = (board){0};
}
