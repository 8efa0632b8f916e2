/* The wooden labyrinth: tilt the board to roll the ball past the holes to the goal. */
#include "autoplay.h"
#include "paths.h"
#include "textures.h"
#include "view.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const SHIPPED_BOARDS[] = {"1-meadow.board", "2-corridors.board", "3-spiral.board",
                                             "4-bridges.board"};

static const float PAUSE_AT_GOAL = 2.5f; /* Seconds before the next board. */

/* One board, and all that is made from it. */
typedef struct level {
    char *path;
    board board;
    autoplayer autoplayer; /* It has a route only under --autoplay. */
    game game;
    toy toy;
    view view;
    float accumulator; /* Seconds, less than a tick. */
    float time_at_goal;
} level;

static void level_load(level *l, char *path, bool autoplay)
{
    *l = (level){.path = path, .board = board_load(path)};
    if (!autoplay) return;
    if (!l->board.has_goal) die("%s: --autoplay needs a goal (4), and this board has none", path);
    l->autoplayer.route = route_find(&l->board);
    if (l->autoplayer.route.count == 0) die("%s: no route leads from the start to the goal", path);
}

static void level_begin(level *l, const app *a, toy_textures textures)
{
    l->game = game_create(&l->board);
    l->toy = toy_create(a->renderer, &l->board, textures);
    l->view = view_create(&l->toy, &l->game);
    printf("%s: %d by %d cells\n", path_name(l->path), l->board.columns, l->board.rows);
}

static void level_free(level *l)
{
    toy_destroy(&l->toy);
    game_destroy(&l->game);
    free(l->autoplayer.route.turns);
    board_free(&l->board);
    free(l->path);
}

static void level_restart(level *l)
{
    game_restart(&l->game);
    l->time_at_goal = 0;
    puts("restarted");
}

static void level_play(level *l, const app *a)
{
    game *g = &l->game;
    l->accumulator += a->dt;
    while (l->accumulator >= TICK) {
        l->accumulator -= TICK;
        const tilt target_tilt = l->autoplayer.route.count ? autoplay_steer(&l->autoplayer, g)
                                                           : view_target_tilt(&l->view, &a->input);
        const game_event event = game_tick(g, target_tilt);
        if (event == BALL_FELL) printf("fall %d at %.1f s\n", g->falls, g->time);
        if (event == GOAL_REACHED) printf("goal reached in %.1f s, falls: %d\n", g->time, g->falls);
    }
    if (g->is_won) l->time_at_goal += a->dt;
    view_update(&l->view, a, &l->toy, g);
}

static void level_draw(level *l, app *a, bool is_last)
{
    const game *g = &l->game;
    view_draw(&l->view, a, &l->toy, g);
    overlay_text(a->overlay, AT_TOP_LEFT, "%s%s\nTime\t%.1f s\nFalls\t%d", path_name(l->path),
                 l->board.has_goal ? "" : " (free play)", g->time, g->falls);
    if (g->is_won) overlay_text(a->overlay, AT_CENTER, "Goal reached in %.1f s", g->time);
    if (g->is_won && is_last) app_show_keys(a, AT_CENTER, "R plays again, Q quits");
    app_present(a);
}

static char *shipped_board(const app *a, size_t number)
{
    char *name = format_string("boards/%s", SHIPPED_BOARDS[number]), *path = app_data_path(a, name);
    free(name);
    return path;
}

/* Plays the board at `path`, or for NULL each shipped board in turn. */
static void play(app *a, const char *path, bool autoplay)
{
    const size_t count = path ? 1 : LENGTH_OF(SHIPPED_BOARDS);
    size_t number = 0;
    level l;
    level_load(&l, path ? format_string("%s", path) : shipped_board(a, number), autoplay);
    app_open(a);
    const toy_textures textures = {wood_texture(), ball_texture(), chequer_texture()};
    level_begin(&l, a, textures);

    while (app_next_frame(a)) {
        const input *in = &a->input;
        const bool is_last = number + 1 == count, is_over = l.time_at_goal > PAUSE_AT_GOAL;
        if ((is_over && !is_last) || (!path && input_pressed(in, GLFW_KEY_N))) {
            number = (number + 1) % count;
            level_free(&l);
            level_load(&l, shipped_board(a, number), autoplay);
            level_begin(&l, a, textures);
        }
        if (input_pressed(in, GLFW_KEY_R) || input_pressed(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_START)))
            level_restart(&l);
        if (input_pressed(in, GLFW_KEY_Q) || (autoplay && is_last && is_over)) app_quit(a);
        level_play(&l, a);
        fflush(stdout);
        if (app_should_draw(a)) level_draw(&l, a, number + 1 == count && !autoplay);
    }
    level_free(&l);
}

int main(int argc, char **argv)
{
    static const char *path;
    int autoplay = 0;
    struct poptOption options[] = {{"autoplay", 0, POPT_ARG_NONE, &autoplay, 0,
                                    "find a route, play it by tilting, and stop at the goal", NULL},
                                   POPT_TABLEEND};
    const app_desc desc = {
        .name = "labyrinth",
        .usage = "[OPTIONS] [BOARD]\nTilt the board to roll the ball past the holes to the chequered goal.\n"
                 "BOARD is a board file; by default the shipped boards are played in turn.\n",
        .keys = "Arrows\ttilt\nDrag\torbit\nWheel\tzoom\nR\trestart\nN\tnext board\nQ\tquit\n",
        .options = options};
    app *a = app_create(&desc, &path, argc, argv);
    play(a, path, autoplay);
    app_destroy(a);
    return 0;
}
