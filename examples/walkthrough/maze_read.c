#include <ctype.h>
#include <stdlib.h>

#include "maze.h"

#define VERSION 1

typedef struct reader {
    maze maze; /* Its rows and columns come from the size line or else from the grid's shape. */
    size_t cell_count, cell_capacity;
    bool has_size;
    bool has_numbered_title; /* Its numbers may be a size that we could not read. */
    int lines_like_columns;  /* How many lines have as many cells as the size has rows. */
    text_line line;
    text_line
        fullest_title; /* The title with the longest run of numbers, to check once the width is known. */
    size_t title_numbers;
    grid_margin margin;
    grid_error *error;
} reader;

static bool read_texture_number(const reader *r, word w, uint8_t *number)
{
    const long value = word_number(w);
    if (value < 0 || value >= MAZE_TEXTURES)
        return grid_fail(r->error, &r->line, w.start, "expected a texture number from 0 to %d, not \"%.*s\"",
                         MAZE_TEXTURES - 1, w.length < 20 ? (int)w.length : 20, w.start);
    *number = (uint8_t)value;
    return true;
}

/* A cell of four digits may be written without spaces, as 0110. */
static bool is_whole_cell(word w)
{
    size_t digits = 0;
    while (digits < w.length && isdigit((unsigned char)w.start[digits])) digits++;
    return digits == SIDE_COUNT && w.length == SIDE_COUNT;
}

static bool read_cell(reader *r, word first)
{
    if (r->cell_count == MAZE_MAX_CELLS)
        return grid_fail(r->error, &r->line, first.start, "there are over %d cells", MAZE_MAX_CELLS);
    maze_cell cell;
    for (side s = BACK; s < SIDE_COUNT; s++) {
        const word w = is_whole_cell(first) ? (word){first.start + s, 1}
                       : s == BACK          ? first
                                            : next_word(&r->line);
        if (!w.length || is_whole_cell(w))
            return grid_fail(r->error, &r->line, first.start, "this cell has %d of its four numbers", (int)s);
        if (!read_texture_number(r, w, &cell.walls[s])) return false;
    }
    r->maze.cells = reserve(r->maze.cells, &r->cell_capacity, r->cell_count + 1, sizeof cell);
    r->maze.cells[r->cell_count++] = cell;
    return true;
}

static bool read_cells(reader *r)
{
    maze *m = &r->maze;
    text_line ahead = r->line;
    if (!check_fields(r->line, is_whole_cell(next_word(&ahead)) ? 1 : SIDE_COUNT, &r->margin, r->error))
        return false;
    int count = 0;
    for (word w; (w = next_word(&r->line)).length; count++) {
        if (r->has_size && (int)r->cell_count == m->rows * m->columns)
            return grid_fail(r->error, &r->line, w.start, "there are more cells than the size of %d by %d",
                             m->rows, m->columns);
        if (!read_cell(r, w)) return false;
    }
    r->lines_like_columns += count == m->rows;
    if (r->has_size) return true;
    if (m->rows++ > 0 && count != m->columns)
        return grid_fail(r->error, &r->line, r->line.start, "this row has %d cells, but the first has %d",
                         count, m->columns);
    m->columns = count;
    return true;
}

/* "3 4", "3x4" or "3 x 4", and nothing after it. */
static bool is_size(text_line line, bool is_named, long *rows, long *columns)
{
    line.extra_separators = "xX";
    const word first = next_word(&line), second = next_word(&line);
    *rows = word_number(first);
    *columns = word_number(second);
    return *rows >= 0 && *columns >= 0 && !next_word(&line).length &&
           (is_named || !is_whole_cell(first) || !is_whole_cell(second));
}

static bool set_size(reader *r, long rows, long columns)
{
    if (r->has_size)
        return grid_fail(r->error, &r->line, r->line.start,
                         "the size is given twice, or this cell lacks two numbers");
    if (rows == 0 || columns == 0 || rows > MAZE_MAX_CELLS / columns)
        return grid_fail(r->error, &r->line, r->line.start, "a maze has from 1 to %d cells", MAZE_MAX_CELLS);
    r->maze.rows = (int)rows;
    r->maze.columns = (int)columns;
    r->has_size = true;
    return true;
}

static bool read_texture(reader *r, word number_word, text_line rest)
{
    uint8_t number = 0;
    if (!read_texture_number(r, number_word, &number)) return false;
    const word name = read_file_name(rest);
    if (number == 0)
        return grid_fail(r->error, &r->line, number_word.start,
                         "0 means no wall, so it cannot have a picture");
    if (!name.length) return grid_fail(r->error, &r->line, name.start, "the picture's file name is missing");
    if (r->maze.textures[number])
        return grid_fail(r->error, &r->line, number_word.start, "texture %d is named twice", number);
    r->maze.textures[number] = format_string("%.*s", (int)name.length, name.start);
    return true;
}

/* The most numbers that follow each other, with a whole cell as four. */
static size_t longest_run(text_line line)
{
    line.extra_separators = "<>*!?";
    size_t run = 0, longest = 0;
    for (word w; (w = next_word(&line)).length;) {
        run = word_number(w) < 0 ? 0 : run + (is_whole_cell(w) ? SIDE_COUNT : 1);
        if (run > longest) longest = run;
    }
    return longest;
}

/* A row with a typo still has mostly numbers, and must be reported, not skipped. */
static bool skip_title(reader *r)
{
    size_t numbers = 0, whole_cells = 0, others = 0;
    text_line line = r->line;
    for (word w; (w = next_word(&line)).length;) {
        whole_cells += is_whole_cell(w);
        if (isdigit((unsigned char)w.start[0]))
            numbers++;
        else
            others++;
    }
    const bool is_row = others == 0 || (numbers >= 3 && others < numbers) || has_spreadsheet_error(line) ||
                        (others == 1 && whole_cells > 1);
    r->has_numbered_title |= !is_row && numbers > 0;
    if (!is_row && longest_run(r->line) > r->title_numbers) {
        r->title_numbers = longest_run(r->line);
        r->fullest_title = r->line;
    }
    return !is_row;
}

/* Blank, or only a ruled line such as +---+---+. */
static bool is_empty(text_line line)
{
    line.extra_separators = "-=+_";
    return !next_word(&line).length;
}

static bool read_line(reader *r)
{
    text_line after_first = r->line;
    const word first = next_word(&after_first);
    text_line after_second = after_first;
    const word second = next_word(&after_second);
    if (is_empty(r->line)) return true;
    if (word_is(first, "texture") && word_number(second) >= 0) return read_texture(r, second, after_second);
    if (r->cell_count > 0) return read_cells(r);

    if (word_is(first, "maze") && word_number(second) >= 0 && !next_word(&after_second).length)
        return word_number(second) <= VERSION ||
               grid_fail(r->error, &r->line, second.start,
                         "this program reads version %d of the format; put # before a title", VERSION);
    long rows, columns;
    const bool is_named = word_is(first, "size");
    if (is_size(is_named ? after_first : r->line, is_named, &rows, &columns))
        return set_size(r, rows, columns);
    return skip_title(r) || read_cells(r);
}

static bool read_all(reader *r, const char *text, size_t size)
{
    text_lines lines;
    if (!begin_lines(text, size, &lines, r->error)) return false;
    while (next_line(&lines, &r->line))
        if (!read_line(r)) return false;

    const maze *m = &r->maze;
    if (r->cell_count == 0)
        return grid_fail(r->error, NULL, NULL, "it has no cells: each is four numbers, as in 1 0 0 1");
    if ((int)r->cell_count < m->rows * m->columns)
        return grid_fail(r->error, NULL, NULL, "it ends after %zu cells, short of its size of %d by %d",
                         r->cell_count, m->rows, m->columns);
    if (r->has_size && m->rows != m->columns && m->rows > 1 && m->columns > 1 &&
        r->lines_like_columns == m->columns)
        return grid_fail(r->error, NULL, NULL,
                         "its size says %d rows, but its table has %d; give the rows first", m->rows,
                         m->columns);
    if (!r->has_size && r->has_numbered_title && m->columns == 1 && m->rows > 1)
        return grid_fail(r->error, NULL, NULL,
                         "with one cell a line, it needs a line \"size ROWS COLUMNS\" above them");
    if (!r->has_size && r->title_numbers >= SIDE_COUNT * (size_t)m->columns)
        return grid_fail(r->error, &r->fullest_title, r->fullest_title.start,
                         "this line has both a row of cells and other text; put # before a comment");
    return true;
}

bool maze_read(const char *text, size_t size, maze *out, grid_error *error)
{
    reader r = {.error = error};
    const bool is_read = read_all(&r, text, size);
    if (!is_read) maze_free(&r.maze);
    *out = r.maze;
    return is_read;
}
