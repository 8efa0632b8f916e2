#include <stdlib.h>
#include <string.h>

#include "maze.h"
#include "support/check.h"

static maze read_text(const char *text)
{
    maze m;
    grid_error error;
    if (!maze_read(text, strlen(text), &m, &error)) fail_msg("%s in:\n%s", error.message, text);
    return m;
}

static void every_spelling_gives_the_same_maze(void **state)
{
    (void)state;
    static const maze_cell expected[] = {{{1, 0, 0, 2}}, {{3, 4, 0, 0}}, {{0, 0, 5, 6}}, {{0, 7, 12, 0}}};
    static const char *const spellings[] = {
        "1 0 0 2  3 4 0 0\n0 0 5 6  0 7 12 0\n",
        "1 0 0 2 3 4 0 0\r0 0 5 6 0 7 12 0",
        "\xEF\xBB\xBFmaze 1\r\n\r\n1 0 0 2 3 4 0 0  \r\n \t\r\n0 0 5 6 0 7 12 0\t\r\n\r\n",
        "MAZE 1\nSize: 2 x 2\n1 0 0 2\n3 4 0 0\n0 0 5 6\n0 7 12 0\n",
        "1.0 0.0 0.00 2.0 3 4 0 0\n0 0 5 6 0 7 12.0 0\n",
        "\302\240\302\2401002 3400\n0056\302\2400 7 12 0\n",
        ",1,0,0,2,,3,4,0,0\n,0,0,5,6,,0,7,12,0\n",
        "1002 3400\n+---+---+\n0056 0 7 12 0\n",
        "2 2\n1 0 0 2 3 4 0 0 0 0 5 6 0 7 12 0\n",
        "2X2 # rows by columns\n1,0,0,2 | 3,4,0,0 // back row\n0,0,5,6 | 0,7,12,0\n",
        "Maze of 4 cells\n=======\n{(1, 0, 0, 2), (3, 4, 0, 0)},\n[0;0;5;6] [0;7;12;0]\n",
        "back,right,front,left\n\"1 0 0 2\",\"3 4 0 0\"\n,\n\"0 0 5 6\",\"0 07 12 00\"\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        maze m = read_text(spellings[i]);
        assert_int_equal(m.rows, 2);
        assert_int_equal(m.columns, 2);
        assert_memory_equal(m.cells, expected, sizeof expected);
        maze_free(&m);
    }
}

static void errors_give_line_and_column(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"1,,,1,1,,,1\n,1,1,,,1,1,\n", "line 1, column 2: a field is empty"},
        {"1;1;1;1;;;;;1;1;1;1\n", "line 1, column 8: a field is empty"},
        {"1,0;0,0;0,0;1,0\n", "decimal commas"},
        {"1001 1100 <- start here\n0011 0110\n", "line 1, column 1: this line has both a row"},
        {"# nothing\n", "no cells"},
        {"1 1 1 1 1 1 1 1\r\n\r\n1 1 1 1\r\n", "line 3, column 1: this row has 1 cells, but the first has 2"},
        {"1 1 1 1 2 2 2\n", "line 1, column 9: this cell has 3 of its four"},
        {"1 O 1 1\n", "line 1, column 3: expected a texture number from 0 to 255, not \"O\""},
        {"l 0 1 1 1 1 1 1\n1 1 1 1 1 1 1 1\n", "line 1, column 1: expected a texture number"},
        {"1 1 -1 1\n", "not \"-1\""},
        {"1 1 1 256\n", "not \"256\""},
        {"1 1 1 99999999999999999999999\n", "column 7"},
        {"1 0 1 0011 0001\n", "line 1, column 1: this cell has 3 of its four"},
        {"l001 1100 1100\n0011 0110 0110\n", "line 1, column 1: expected a texture number"},
        {"1 1 1 1 1 1 1 1\n#DIV/0! 1 1 1 1 1 1 1\n", "line 2, column 1: expected a texture number"},
        {"#REF!,#REF!,1,1\n1,1,1,1\n", "line 1, column 1: expected a texture number"},
        {"3 2\n1001 1000 1100\n0011 0010 0110\n", "its size says 3 rows, but its table has 2"},
        {"size 2 2\n1 1 1 1\n", "ends after 1 cells"},
        {"size 1 1\n1 1 1 1\n1 1 1 1\n", "line 3, column 1: there are more cells"},
        {"size 0 4\n", "from 1 to 1000000 cells"},
        {"size 4000000000 4000000000\n", "from 1 to 1000000 cells"},
        {"2 2\n1 1\n", "line 2, column 1: the size is given twice"},
        {"rows 1, columns 2\n1 1 1 1\n1 1 1 1\n", "size ROWS COLUMNS"},
        {"maze 2\n1 1 1 1\n", "reads version 1"},
        {"texture 0 a.png\n", "0 means no wall"},
        {"texture 1\n", "file name is missing"},
        {"texture 1 a.png\ntexture 1 b.png\n", "line 2, column 9: texture 1 is named twice"},
    };
    maze m;
    grid_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(maze_read(cases[i][0], strlen(cases[i][0]), &m, &error));
        assert_contains(error.message, cases[i][1]);
    }
    assert_false(maze_read("\xFF\xFE\x31\0 \0", 6, &m, &error));
    assert_contains(error.message, "UTF-8");
}

static void a_maze_may_be_one_cell_wide(void **state)
{
    (void)state;
    maze m = read_text("maze 1\nA corridor\n1 1 0 1\n0 1 0 1\n0 1 1 1\n");
    assert_true(m.rows == 3 && m.columns == 1);
    maze_free(&m);
}

static void textures_may_name_their_pictures(void **state)
{
    (void)state;
    maze m = read_text("Texture 9 \"old (red) brick.png\"  \r\n9 9 9 9\r\ntexture 2 art\\b.jpg # ours\r\n");
    assert_string_equal(m.textures[9], "old (red) brick.png");
    assert_string_equal(m.textures[2], "art\\b.jpg");
    assert_null(m.textures[1]);
    maze_free(&m);
}

static void a_wall_stands_where_either_side_names_it(void **state)
{
    (void)state;
    maze m = read_text("0 2 0 7  0 0 0 3  0 0 0 4");
    assert_int_equal(maze_wall(&m, (maze_coord){0, 0}, RIGHT), 2);
    assert_int_equal(maze_wall(&m, (maze_coord){0, 1}, LEFT), 3);
    assert_int_equal(maze_wall(&m, (maze_coord){0, 1}, RIGHT), 4);
    assert_int_equal(maze_wall(&m, (maze_coord){0, -1}, RIGHT), 7);
    assert_int_equal(maze_wall(&m, (maze_coord){0, 2}, RIGHT), 0);
    size_t length = 1;
    assert_null(maze_solve(&m, &length));
    assert_int_equal(length, 0);
    maze_free(&m);
}

static int root_of(const int *parents, int cell)
{
    while (parents[cell] != cell) cell = parents[cell];
    return cell;
}

/* Passages that never close a loop, and number one fewer than the cells, join them all. */
static void check_is_a_tree(const maze *m)
{
    int parents[400], passages = 0;
    for (int i = 0; i < m->rows * m->columns; i++) {
        parents[i] = i;
        const int neighbours[] = {i >= m->columns && !m->cells[i].walls[BACK] ? i - m->columns : -1,
                                  i % m->columns && !m->cells[i].walls[LEFT] ? i - 1 : -1};
        for (int k = 0; k < 2; k++) {
            if (neighbours[k] < 0) continue;
            assert_int_equal(m->cells[neighbours[k]].walls[k ? RIGHT : FRONT], 0);
            assert_int_not_equal(root_of(parents, i), root_of(parents, neighbours[k]));
            parents[root_of(parents, neighbours[k])] = root_of(parents, i);
            passages++;
        }
    }
    assert_int_equal(passages, m->rows * m->columns - 1);
}

static void check_solution(const maze *m)
{
    size_t length;
    maze_coord *solution = maze_solve(m, &length);
    assert_non_null(solution);
    assert_ptr_equal(maze_cell_at(m, solution[0]), m->cells);
    assert_true(solution[length - 1].row == m->rows - 1 && solution[length - 1].column == m->columns - 1);
    for (size_t i = 1; i < length; i++) {
        const int down = solution[i].row - solution[i - 1].row,
                  across = solution[i].column - solution[i - 1].column;
        assert_int_equal(abs(down) + abs(across), 1);
        const side crossed = down > 0 ? FRONT : down < 0 ? BACK : across > 0 ? RIGHT : LEFT;
        assert_int_equal(maze_cell_at(m, solution[i - 1])->walls[crossed], 0);
    }
    free(solution);
}

static void generated_mazes_have_one_path_between_any_cells(void **state)
{
    (void)state;
    for (int seed = 0; seed < 400; seed++) {
        maze m = maze_generate(1 + seed / 20, 1 + seed % 20, (uint32_t)seed);
        check_is_a_tree(&m);
        check_solution(&m);
        maze_free(&m);
    }
}

static void the_seed_chooses_the_maze(void **state)
{
    (void)state;
    maze mazes[] = {maze_generate(9, 9, 1), maze_generate(9, 9, 1), maze_generate(9, 9, 2)};
    assert_memory_equal(mazes[0].cells, mazes[1].cells, 81 * sizeof(maze_cell));
    assert_memory_not_equal(mazes[0].cells, mazes[2].cells, 81 * sizeof(maze_cell));
    for (size_t i = 0; i < COUNT_OF(mazes); i++) maze_free(&mazes[i]);
}

static void a_file_name_may_hold_a_comment_mark(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"\"brick #2.png\" # ours", "brick #2.png"},
                                           {"\342\200\234brick #2.png\342\200\235", "brick #2.png"},
                                           {"\"#2//a.png\"", "#2//a.png"},
                                           {"../brick#2.png // ours", "../brick#2.png"},
                                           {"brick.png#ours", "brick.png"},
                                           {",old brick.png,,", "old brick.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = format_string("texture 7 %s\n7777\n", cases[i][0]);
        maze m = read_text(text);
        assert_string_equal(m.textures[7], cases[i][1]);
        maze_free(&m);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_maze),
        cmocka_unit_test(errors_give_line_and_column),
        cmocka_unit_test(a_maze_may_be_one_cell_wide),
        cmocka_unit_test(textures_may_name_their_pictures),
        cmocka_unit_test(a_wall_stands_where_either_side_names_it),
        cmocka_unit_test(generated_mazes_have_one_path_between_any_cells),
        cmocka_unit_test(the_seed_chooses_the_maze),
        cmocka_unit_test(a_file_name_may_hold_a_comment_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
