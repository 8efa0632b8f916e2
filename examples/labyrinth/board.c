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
    grid_margin margin;
    grid_error *error;
} reader;

static bool is_cell(char c) { return c >= '0' && c <= '4'; }

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_letter(char c) { return isalpha((unsigned char)c) || (unsigned char)c > 127; }

/* The length of the padding at `at`, or of the zero fraction that a spreadsheet writes, as in 3.0. */
static size_t skipped_length(const text_line *line, const char *at, const char *end)
{
    const bool follows_lone_digit =
        at > line->start && is_digit(at[-1]) && (at - 1 == line->start || !is_digit(at[-2]));
    if (*at != '.' || !follows_lone_digit) return padding_length(at, end);
    const char *after = at + 1;
    while (after < end && *after == '0') after++;
    return after == end || padding_length(after, end) ? (size_t)(after - at) : 0;
}

/* Counts the cells from `*at` on, and moves `*at` to the first character that cannot be in a row. */
static int count_cells(const text_line *line, const char **at, const char *end)
{
    int cells = 0;
    for (size_t length; *at < end && (length = is_cell(**at) ? 1 : skipped_length(line, *at, end));
         *at += length)
        cells += is_cell(**at);
    return cells;
}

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
    const char *at = line->end + 1;
    const int cells = 1 + count_cells(line, &at, line->comment_end);
    return at < line->comment_end || cells == 1 || cells != r->board.columns ||
           refuse_character(r, line, line->end);
}

static bool read_row(reader *r)
{
    board *b = &r->board;
    const text_line *line = &r->line;
    r->row_length = 0;
    if (!check_fields(*line, 1, &r->margin, r->error)) return false;
    for (const char *at = line->start; at < line->end;) {
        const size_t skipped = skipped_length(line, at, line->end);
        if (!skipped && !is_cell(*at)) return refuse_character(r, line, at);
        if (!skipped && !add_cell(r, at)) return false;
        at += skipped ? skipped : 1;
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

/* A title that holds as many cells as a row is a row with a note. A number as short as a year counts only at
 * the line's start. */
static bool check_title(const reader *r, const text_line *line)
{
    enum { YEAR_LENGTH = 4 };
    for (const char *at = line->start; at < line->end; at += at < line->end) {
        const bool is_first = at == line->start;
        const int cells = count_cells(line, &at, line->end);
        const bool is_other_number = at < line->end && is_digit(*at);
        if (cells == r->board.columns && cells > (is_first ? 1 : YEAR_LENGTH) && !is_other_number)
            return grid_fail(r->error, line, is_first ? at : line->start,
                             "this line has both a row of cells and other text; put '# ' before a comment");
    }
    return true;
}

static bool check_titles(const reader *r, text_lines lines)
{
    for (text_line line; next_line(&lines, &line);) {
        const char *at = line.start;
        if (is_title(line)) {
            if (!check_title(r, &line)) return false;
        } else if (count_cells(&line, &at, line.end) > 0) {
            break;
        }
    }
    return true;
}

static bool read_lines(reader *r, const char *text, size_t size)
{
    text_lines lines;
    if (!begin_lines(text, size, &lines, r->error)) return false;
    const text_lines all = lines;
    while (next_line(&lines, &r->line))
        if ((r->board.rows > 0 || !is_title(r->line)) && !read_row(r)) return false;
    if (r->board.rows == 0)
        return grid_fail(r->error, NULL, NULL, "there are no cells: each is a digit from 0 to 4");
    if (!check_titles(r, all)) return false;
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
