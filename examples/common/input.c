#include "input.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "util.h"

#define DEAD_ZONE 0.15f

bool input_held(const input *in, int button) { return in->down[button] || in->presses[button] > 0; }

bool input_pressed(const input *in, int button) { return in->presses[button] > 0; }

void input_toggle(const input *in, int button, int *setting)
{
    if (in->presses[button] % 2) *setting = !*setting;
}

float input_axis(const input *in, int negative, int positive)
{
    return (float)(input_held(in, positive) - input_held(in, negative));
}

input_pair input_look(const input *in, float dt)
{
    const float mouse = in->mouse_captured ? 0.13f * DEGREES : 0, stick = 140 * DEGREES * dt;
    return (input_pair){in->motion.x * mouse + in->right_stick.x * stick,
                        in->motion.y * mouse + in->right_stick.y * stick};
}

void input_capture_mouse(input *in, bool captured)
{
    if (captured == in->mouse_captured) return;
    in->mouse_captured = captured;
    in->has_last_position = false;
    in->motion = (input_pair){0, 0};
    glfwSetInputMode(in->window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

void input_name_keys(char *text)
{
    for (char *c = text; *c; c++) {
        const bool is_alone = (c == text || !isalnum((unsigned char)c[-1])) && !isalnum((unsigned char)c[1]);
        if (*c < 'A' || *c > 'Z' || !is_alone) continue;
        const char *name = glfwGetKeyName(GLFW_KEY_A + (*c - 'A'), 0);
        if (name && isgraph((unsigned char)name[0]) && !name[1]) *c = (char)toupper((unsigned char)name[0]);
    }
}

static void set_button(input *in, int button, bool down)
{
    if (down && !in->down[button]) in->presses[button]++;
    in->down[button] = down;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode, (void)modifiers;
    if (key != GLFW_KEY_UNKNOWN) set_button(glfwGetWindowUserPointer(window), key, action != GLFW_RELEASE);
}

static void on_mouse_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    set_button(glfwGetWindowUserPointer(window), MOUSE_LEFT + button, action != GLFW_RELEASE);
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    input *in = glfwGetWindowUserPointer(window);
    if (in->has_last_position) {
        in->motion.x += (float)(x - in->last_x);
        in->motion.y -= (float)(y - in->last_y);
    }
    in->last_x = x;
    in->last_y = y;
    in->has_last_position = true;

    int width, height;
    glfwGetWindowSize(window, &width, &height);
    if (width > 0 && height > 0)
        in->cursor = (input_pair){(float)(2 * x / width - 1), (float)(1 - 2 * y / height)};
}

static void on_cursor_enter(GLFWwindow *window, int entered)
{
    input *in = glfwGetWindowUserPointer(window);
    in->cursor_inside = entered;
}

static void on_scroll(GLFWwindow *window, double x, double y)
{
    (void)x;
    input *in = glfwGetWindowUserPointer(window);
    in->wheel += (float)y;
}

void input_attach(input *in, GLFWwindow *window)
{
    in->window = window;
    glfwSetWindowUserPointer(window, in);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_mouse_button);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_cursor_enter);
    glfwSetScrollCallback(window, on_scroll);
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
}

static float past_dead_zone(float value)
{
    return fabsf(value) < DEAD_ZONE ? 0 : (value - copysignf(DEAD_ZONE, value)) / (1 - DEAD_ZONE);
}

static input_pair read_stick(const float *axes)
{
    return (input_pair){past_dead_zone(axes[0]), -past_dead_zone(axes[1])};
}

static void read_gamepad(input *in)
{
    GLFWgamepadstate pad;
    int id = GLFW_JOYSTICK_1;
    while (id <= GLFW_JOYSTICK_LAST && !glfwGetGamepadState(id, &pad)) id++;
    if (id > GLFW_JOYSTICK_LAST)
        pad = (GLFWgamepadstate){
            .axes = {[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1, [GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1}};

    in->left_stick = read_stick(pad.axes + GLFW_GAMEPAD_AXIS_LEFT_X);
    in->right_stick = read_stick(pad.axes + GLFW_GAMEPAD_AXIS_RIGHT_X);
    in->left_trigger = (pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2;
    in->right_trigger = (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2;
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++) set_button(in, PAD_BUTTON(i), pad.buttons[i]);
}

void input_clear(input *in)
{
    memset(in->presses, 0, sizeof in->presses);
    in->motion = (input_pair){0, 0};
    in->wheel = 0;
}

void input_poll(input *in)
{
    glfwPollEvents();
    read_gamepad(in);
}
